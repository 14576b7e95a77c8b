package detect

import (
	"seqlens/core/detect/steps"
	"seqlens/core/linalg"
)

// What the discriminant is told to expect of new people and days, as variances of the standardised features.
const (
	// anyChange is expected of every feature, offsetChange of each channel's level, and gainChange of its activity.
	anyChange    = 0.25
	offsetChange = 0.7
	gainChange   = 1
	// fewSources is the number of people up to which training shows next to nothing of how people differ.
	fewSources = 5
	// eventWeight is how much more an error counts that lasts for a whole event. The errors of single steps average out.
	eventWeight = 4
)

// scarcity returns how far the expected changes must stand in for people that training lacks: from 1 down to 0.
// Without people, each recording counts as one.
func (t Training) scarcity() float64 {
	type source struct {
		class, recording int
		person           string
	}
	seen := map[source]bool{}
	for _, mark := range t.Marks {
		switch {
		case mark.Class == Idle:
		case t.Data.Groups != nil && t.Data.Groups[mark.Sequence] != "":
			seen[source{class: mark.Class, person: t.Data.Groups[mark.Sequence]}] = true
		default:
			seen[source{class: mark.Class, recording: mark.Sequence}] = true
		}
	}
	share := min(fewSources*float64(t.Classes)/float64(len(seen)), 1)
	return share * share
}

// addExpectedChanges adds to the scatter of the first features what training is too small to show.
func (t *table) addExpectedChanges(scatter linalg.Matrix) {
	for _, change := range t.ignored {
		scatter.AddGram(1, linalg.Wrap(change[:scatter.Cols], scatter.Cols).View(), linalg.Double)
	}
	scatter.AddDiagonal(t.scarcity * anyChange)
	for first := 0; first < t.localFeatures; first += steps.ChannelFeatures {
		scatter.Row(first + steps.Level)[first+steps.Level] += t.scarcity * offsetChange
		// A gain moves both logs of activity alike.
		for _, i := range []int{steps.Activity, steps.NearActivity} {
			scatter.Row(first + i)[first+steps.Activity] += t.scarcity * gainChange
			scatter.Row(first + i)[first+steps.NearActivity] += t.scarcity * gainChange
		}
	}
}

// addEventErrors adds to a scatter how whole events outside one fold lie off their states' means.
func (t *table) addEventErrors(scatter linalg.Matrix, sums *stateSums, heldOut int) {
	means, _ := sums.meansWithout(heldOut, scatter.Cols)
	errors := linalg.Matrix{Cols: scatter.Cols}
	for _, e := range t.examples {
		if e.fold == heldOut || e.shifted {
			continue
		}
		errors.Data = append(errors.Data, make([]float64, errors.Cols)...)
		errors.Rows++
		own, share := errors.Row(errors.Rows-1), 1/float64(e.to-e.from)
		for row := e.from; row < e.to; row++ {
			linalg.Axpy(share, t.rows.Row(row)[:errors.Cols], own)
			linalg.Axpy(-share, means.Row(t.states[row]), own)
		}
	}
	if errors.Rows > 0 {
		scatter.AddGram(eventWeight/float64(errors.Rows), errors.View(), linalg.Single)
	}
}
