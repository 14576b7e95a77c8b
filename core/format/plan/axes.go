package plan

import (
	"math"
	"slices"
	"strings"

	"seqlens/core/fault"
	"seqlens/core/format/reading"
)

// findTimeAxis decides for each variable whether its matrices are channels x frames.
func (a *arrayPlan) findTimeAxis() error {
	for _, collections := range a.sideBySide {
		var open []Matrix
		for _, c := range collections {
			if !c.oriented {
				open = append(open, c.matrices...)
			}
		}
		open = slices.DeleteFunc(open, func(m Matrix) bool { return len(m.Values) == 0 })
		if len(open) == 0 {
			continue
		}
		transposed, reason, err := a.channelsFirst(open, collections[0])
		if err != nil {
			return reading.In(collections[0].source, 0, err)
		}
		order := "frames x channels"
		if transposed {
			order = "channels x frames"
		}
		for _, c := range collections {
			if !c.oriented {
				c.transposed, c.layout = transposed, c.layout+", "+order
			}
		}
		a.because("a sequence is %s, since %s", order, reason)
	}
	return nil
}

// channelsFirst reports whether the matrices are channels x frames. It tries each kind of evidence, the
// strongest first, and asks if none decides.
func (a *arrayPlan) channelsFirst(matrices []Matrix, c *collection) (transposed bool, reason string, err error) {
	byOption := strings.HasPrefix(reading.Axes.In(a.job.Options), "channels")
	first := matrices[0]
	isBag := c.in.Format == "arff" && first.Columns > 1
	switch {
	case a.job.Explicit(reading.Axes.Spec), isBag && a.given(reading.Axes.Spec):
		return byOption, "`axes` says so", nil
	case isBag:
		a.job.Notef("axes", "each sequence was taken to be %d channels of %d frames, as in the UEA archive; "+
			"if its rows are frames, set `axes` to frames-channels", first.Rows, first.Columns)
		return true, "the UEA archive's ARFF files have a row a channel", nil
	}
	channels := c.channelNames()
	width := len(channels)
	if width == 0 {
		width = a.job.Like.Width
	}
	for _, e := range []struct {
		reason                     string
		framesFirst, channelsFirst func(Matrix) bool
		breaksTies                 bool
	}{
		{"time is the axis whose length varies", func(m Matrix) bool { return m.Rows != first.Rows }, func(m Matrix) bool { return m.Columns != first.Columns }, false},
		{"the number of channels is known", func(m Matrix) bool { return m.Columns == width }, func(m Matrix) bool { return m.Rows == width }, channels != nil},
		{"time is the axis that is padded", Matrix.endsInEmptyRow, Matrix.endsInEmptyColumn, false},
		{"the other axis has a length of 1", func(m Matrix) bool { return m.Columns == 1 }, func(m Matrix) bool { return m.Rows == 1 }, first.Rows == first.Columns},
	} {
		frames, swapped := slices.ContainsFunc(matrices, e.framesFirst), slices.ContainsFunc(matrices, e.channelsFirst)
		if frames != swapped || frames && e.breaksTies {
			return !frames, e.reason, nil
		}
	}
	if a.given(reading.Axes.Spec) {
		return byOption, "the model's files were so", nil
	}
	return a.bySmoothness(matrices)
}

func (a *arrayPlan) bySmoothness(matrices []Matrix) (transposed bool, reason string, err error) {
	const shortestSmooth, fewChannels = 8, 16
	rows, columns := matrices[0].Rows, matrices[0].Columns
	down, along := roughness(matrices, a.job)
	switch {
	case rows >= shortestSmooth && down < 0.8 && (1.3*down < along || rows >= columns && down < 2*along):
		return false, "values are smooth along the first axis", nil
	case columns >= shortestSmooth && along < 0.8 && 1.3*along < down && (columns > fewChannels || columns > rows):
		return true, "values are smooth along the last axis", nil
	case columns <= fewChannels && (rows >= columns || columns < shortestSmooth):
		a.noteAxes(rows, columns, "channels-frames")
		return false, "few channels and many frames are usual", nil
	case rows < 10 && columns >= 10*rows:
		a.noteAxes(columns, rows, "frames-channels")
		return true, "few channels and many frames are usual", nil
	}
	return false, "", fault.Errorf(fault.Ambiguous, "a sequence is %d x %d numbers, and nothing shows which axis is time; set `axes` to "+
		"frames-channels for %[1]d frames of %[2]d channels, or to channels-frames for %[1]d channels of %[2]d frames",
		rows, columns).About(reading.Axes.Name, "frames-channels", "channels-frames")
}

func (a *arrayPlan) noteAxes(frames, channels int, other string) {
	a.job.Notef("axes", "nothing shows which axis is time, so a sequence was taken to be %d frames of %d channels; "+
		"if it is the other way round, set `axes` to %s", frames, channels, other)
}

func (m Matrix) endsInEmptyRow() bool { return m.filledRows() < m.Rows }

// filledRows returns the number of rows before the trailing ones that are all NaN.
func (m Matrix) filledRows() int {
	end := len(m.Values)
	for end > 0 && math.IsNaN(m.Values[end-1]) {
		end--
	}
	return (end + m.Columns - 1) / m.Columns
}

func (m Matrix) endsInEmptyColumn() bool { return m.filledColumns() < m.Columns }

func (m Matrix) filledColumns() (filled int) {
	for row := 0; row < m.Rows && filled < m.Columns; row++ {
		filled = max(filled, Matrix{m.Columns, 1, m.Values[row*m.Columns:][:m.Columns]}.filledRows())
	}
	return filled
}

// roughness returns how much neighbours differ down the columns and along the rows: 1 for
// noise, and near 0 for a smooth curve. Each row's and column's mean is taken off first,
// since a channel's offset would pass for smoothness.
func roughness(matrices []Matrix, job *reading.Job) (down, along float64) {
	const enough = 200_000 // values
	var variance float64
	var values, downs, alongs int
	for i := 0; i < len(matrices) && values < enough; i++ {
		m := matrices[i].centred(job)
		for at, value := range m.Values {
			variance += value * value
			values++
			if at >= m.Columns {
				down += (value - m.Values[at-m.Columns]) * (value - m.Values[at-m.Columns])
				downs++
			}
			if at%m.Columns > 0 {
				along += (value - m.Values[at-1]) * (value - m.Values[at-1])
				alongs++
			}
		}
	}
	noise := 2 * variance / float64(values)
	return down / float64(downs) / noise, along / float64(alongs) / noise
}

// centred returns the top left of a matrix less the means of its rows and columns, with 0 for a gap.
func (m Matrix) centred(job *reading.Job) Matrix {
	const most = 1000 // rows and columns
	out := Matrix{Rows: min(m.Rows, most), Columns: min(m.Columns, most)}
	for row := range out.Rows {
		out.Values = append(out.Values, m.Values[row*m.Columns:][:out.Columns]...)
	}
	for range 2 {
		for row := range slices.Chunk(out.Values, out.Columns) {
			sum, n := 0.0, 0.0
			for _, value := range row {
				if !math.IsNaN(value) {
					sum, n = sum+value, n+1
				}
			}
			for i := range row {
				row[i] -= sum / n
			}
		}
		out = out.Transposed(job)
	}
	for at, value := range out.Values {
		if math.IsNaN(value) {
			out.Values[at] = 0
		}
	}
	return out
}

// smoothestAxis returns the axis of an array of sequences along which values change far less than
// along its second, as in sequences x coordinates x frames x joints, or else 1.
func smoothestAxis(values []float64, shape []int) (best int) {
	const shortestSmooth, enough, farLess = 8, 200_000, 2
	change := func(axis int) float64 {
		stride, sum, count := product(shape[axis+1:]), 0.0, 0
		for at := stride; at < len(values) && count < enough; at++ {
			if difference := math.Abs(values[at] - values[at-stride]); at/stride%shape[axis] > 0 && !math.IsNaN(difference) {
				sum, count = sum+difference, count+1
			}
		}
		return sum / float64(count)
	}
	best, least := 1, change(1)/farLess
	for axis := 2; axis < len(shape); axis++ {
		if shape[axis] >= max(shortestSmooth, shape[1]) && change(axis) < least {
			best, least = axis, change(axis)
		}
	}
	return best
}

// withAxisSecond moves an axis of an array in place, so that it follows the first.
func withAxisSecond(values []float64, shape []int, axis int) ([]float64, []int) {
	before, length, after := product(shape[1:axis]), shape[axis], product(shape[axis+1:])
	held := make([]float64, before*length*after)
	for sequence := range slices.Chunk(values, len(held)) {
		copy(held, sequence)
		for run := range before * length {
			copy(sequence[(run%length*before+run/length)*after:], held[run*after:][:after])
		}
	}
	return values, []int{shape[0], length, before * after}
}

func product(lengths []int) int {
	n := 1
	for _, length := range lengths {
		n *= length
	}
	return n
}
