// Package score assigns folds and measures predictions. It sees labels and indexes alone, never a frame.
package score

import (
	"cmp"
	"math/rand/v2"
	"slices"
)

// Folds deals sequences into k folds, and returns each one's fold. Sequences of
// one unit stay together, and each class is spread as evenly as that allows.
// Classes and units count from 0; a class of -1 is no label. There must be at
// least k units with a label, and then no fold is without one.
func Folds(classes, units []int, k int, seed uint64) []int {
	classCount := slices.Max(classes) + 2
	members := make([][]int, slices.Max(units)+1)
	totals := make([]float64, classCount)
	for i, unit := range units {
		members[unit] = append(members[unit], i)
		totals[classes[i]+1]++
	}
	rand.New(rand.NewPCG(seed, 0)).Shuffle(len(members), func(i, j int) { members[i], members[j] = members[j], members[i] })
	slices.SortStableFunc(members, func(a, b []int) int { return cmp.Compare(len(b), len(a)) })

	folds := make([]int, len(classes))
	held, labelled := make([]float64, k*classCount), make([]int, k)
	for _, unit := range members {
		// A unit goes where its classes are scarcest, which is the choice that
		// least raises the squared shares of each class in each fold.
		best, least := 0, 0.0
		for fold := range k {
			crowding := 0.0
			for _, i := range unit {
				class := classes[i] + 1
				crowding += held[fold*classCount+class] / (totals[class] * totals[class])
			}
			if fold == 0 || cmp.Or(cmp.Compare(min(labelled[fold], 1), min(labelled[best], 1)),
				cmp.Compare(crowding, least), cmp.Compare(labelled[fold], labelled[best])) < 0 {
				best, least = fold, crowding
			}
		}
		for _, i := range unit {
			folds[i] = best
			held[best*classCount+classes[i]+1]++
			if classes[i] >= 0 {
				labelled[best]++
			}
		}
	}
	return folds
}
