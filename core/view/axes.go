package view

import (
	"fmt"
	"slices"

	"seqlens/core/fault"
	"seqlens/core/linalg"
	"seqlens/core/monitor"
)

// Axis is one coordinate of a view.
type Axis struct {
	Title string `json:"title"`
	// Weights gives the coordinate from the model's axes. It is empty for the
	// spare axis, against which a model with a single axis is drawn.
	Weights []float64 `json:"weights"`
	// Low and High frame the means, the bands and all drawn trials but strays.
	Low  float64 `json:"low"`
	High float64 `json:"high"`
}

// aim chooses the axes: those asked for, else the focus, else the model's first.
func (v *View) aim(classes []class, dims int, asked []int, progress monitor.Progress) error {
	if len(asked) == 0 && len(classes) > 1 && dims > 1 {
		directions, err := focus(classes, dims, min(v.Points, focusPoints), progress)
		if err != nil {
			return err
		}
		v.Focused = directions.Rows > 1
		if v.Focused {
			for a := range directions.Rows {
				v.Axes = append(v.Axes, Axis{Title: fmt.Sprintf("View axis %d", a+1), Weights: directions.Row(a)})
			}
			return nil
		}
	}
	if len(asked) == 0 {
		asked = []int{1, 2, 3}[:min(coordinates, dims)]
	}
	if len(asked) < min(2, dims) || len(asked) > min(coordinates, dims) || slices.Max(asked) > dims {
		return fault.Errorf(fault.BadOption, "`along` must name two or three axes, and the model's run from 1 to %d", dims)
	}
	for _, number := range asked {
		weights := make([]float64, dims)
		weights[number-1] = 1
		v.Axes = append(v.Axes, Axis{Title: fmt.Sprintf("Axis %d", number), Weights: weights})
	}
	return nil
}

func spareAxis(points int) Axis {
	if points == 1 {
		return Axis{Title: "Row"}
	}
	return Axis{Title: "% of movement"}
}

// spread fills in the coordinate of the spare axis on the trial's path.
func (t *Trial) spread(path linalg.Matrix) {
	if path.Rows == 1 {
		path.Row(0)[0] = float64(t.Index + 1)
		return
	}
	for i := range path.Rows {
		path.Row(i)[0] = 100 * shareAt(i, path.Rows)
	}
}
