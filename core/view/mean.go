package view

import "seqlens/core/linalg"

// Mean sums up one class.
type Mean struct {
	Label string `json:"label"`
	// Path is the mean of Count training trials, stage by stage. Stages and
	// Duration are their means too. With a Count of 0, it is the model's template.
	Count    int       `json:"count"`
	Path     []float64 `json:"path"`
	Stages   []float64 `json:"stages"`
	Duration float64   `json:"duration"`
	// Lower, Median and Upper are the quartiles at each point of the movement. With too
	// few trials for a band, Lower and Upper are empty and Median repeats Path.
	Lower  []float64 `json:"lower"`
	Median []float64 `json:"median"`
	Upper  []float64 `json:"upper"`
}

// summarize also moves the class's trials to aligned time, if the view is in it.
func (v *View) summarize(c class, bands bandRule) Mean {
	typical := c.typical()
	share := 1 / float64(len(typical))
	m := Mean{Label: c[0].Label, Count: len(typical.recorded()), Path: make([]float64, v.Points*coordinates), Stages: make([]float64, len(c[0].Stages))}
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
			t.setPath(warp(t.Path, t.Stages, m.Stages))
		}
	}

	if v.BandsHeldOut {
		c = c.heldOut()
	}
	bands.addBand(&m, c.recorded())
	return m
}
