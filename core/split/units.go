package split

import (
	"slices"

	"seqlens/core/dataset"
	"seqlens/core/score"
)

// Observations divides sequences into units that are independent evidence.
type Observations struct {
	// Units holds each sequence's unit, from 0.
	Units []int
	// Over says what a unit is: "groups", "recordings", "blocks" or "sequences".
	Over string
}

// Units numbers, from 0, the sets of sequences that must share a fold: those of one recording,
// copies, windows that share frames, neighbouring rows of a stream and, if grouped is set,
// those of one group.
func Units(data *dataset.Dataset, grouped bool) []int {
	groups := groupKeys(data, grouped)
	k := kinshipWithin(data, groups != nil)
	return score.Units(data.Len(), groups, data.Recordings, k.pieces, k.separableCopies())
}

// Observe returns the groups as units, if there are several and grouped is set. Otherwise a
// unit is a recording, a block of a stream, or a sequence with its copies.
func Observe(data *dataset.Dataset, grouped bool) Observations {
	if groups := groupKeys(data, grouped); groups != nil {
		return Observations{score.Units(data.Len(), groups, data.Recordings), "groups"}
	}
	return kinshipWithin(data, false).observations(data)
}

// observations returns the units that count as independent evidence, which may be larger than those that the
// folds keep whole. A class that is one unbroken run, or copies of one sequence, must be divided among the
// folds, and is still one observation.
func (k *dependence) observations(data *dataset.Dataset) Observations {
	runs := slices.Repeat([]int{-1}, data.Len())
	for i, class := range k.classes {
		if slices.Contains(k.singleRuns, class) {
			runs[i] = class
		}
	}
	units := score.Units(data.Len(), data.Recordings, k.pieces, k.copies.originals, runs)
	switch {
	case slices.Max(units) == 0:
		return Observations{dataset.Indexes(data.Len()), "sequences"}
	case k.blocked:
		return Observations{units, "blocks"}
	case data.Recordings != nil || k.pieces != nil:
		return Observations{units, "recordings"}
	default:
		return Observations{units, "sequences"}
	}
}

// groupKeys returns each sequence's group, or nil unless several are to be kept whole.
func groupKeys(data *dataset.Dataset, grouped bool) []int {
	names, groups := dataset.Index(data.Groups)
	if !grouped || len(names) < 2 {
		return nil
	}
	return groups
}

func kinshipWithin(data *dataset.Dataset, grouped bool) *dependence {
	_, classes := dataset.Index(data.Labels)
	if data.Labels == nil {
		classes = slices.Repeat([]int{-1}, data.Len())
	}
	k := findDependence(classes, data)
	k.findPieces(data, grouped)
	return k
}
