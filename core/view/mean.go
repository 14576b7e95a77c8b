package view

import (
	"slices"

	"seqlens/core/linalg"
)

// fewestForBands is how many held-out trials each class needs for the bands to use no others.
const fewestForBands = 5

// Mean sums up one class.
type Mean struct {
	Label string `json:"label"`
	// Path is the mean of Count training trials, stage by stage. Stages and
	// Duration are their means too.
	Count    int       `json:"count"`
	Path     []float64 `json:"path"`
	Stages   []float64 `json:"stages"`
	Duration float64   `json:"duration"`
	// Lower, Median and Upper are the quartiles at each point of the movement.
	Lower  []float64 `json:"lower"`
	Median []float64 `json:"median"`
	Upper  []float64 `json:"upper"`
}

// summarize also moves the class's trials to aligned time, if the view is in it.
func (v *View) summarize(c class) Mean {
	typical, size := c.typical(), v.Points*coordinates
	share := 1 / float64(len(typical))
	m := Mean{Label: c[0].Label, Count: len(typical), Path: make([]float64, size), Stages: make([]float64, len(c[0].Stages))}
	for _, t := range typical {
		linalg.Axpy(share, t.Stages, m.Stages)
		m.Duration += share * t.Duration
	}
	// A plain mean would blur the turns that trials take at different times.
	for _, t := range typical {
		linalg.Axpy(share, warp(t.Path, t.Stages, m.Stages).Data, m.Path)
	}
	m.Path = smooth(linalg.Wrap(m.Path, coordinates)).Data // Warping leaves a kink where stages meet.
	if v.Aligned {
		for _, t := range c {
			t.Path = warp(t.Path, t.Stages, m.Stages)
		}
	}

	if v.BandsHeldOut {
		c = c.heldOut()
	}
	values := make([]float64, len(c))
	for at := range size {
		for i, t := range c {
			values[i] = t.Path.Data[at]
		}
		slices.Sort(values)
		m.Lower = append(m.Lower, quantile(values, 0.25))
		m.Median = append(m.Median, quantile(values, 0.5))
		m.Upper = append(m.Upper, quantile(values, 0.75))
	}
	return m
}

// quantile interpolates between ranks as NumPy and R do, which none of gonum's kinds does.
func quantile(sorted []float64, p float64) float64 {
	var value [1]float64
	interpolate(value[:], linalg.Wrap(sorted, 1), p)
	return value[0]
}
