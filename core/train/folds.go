package train

import (
	"slices"

	"seqlens/core/dataset"
	"seqlens/core/score"
	"seqlens/core/split"
)

// foldCount is the number of folds in which a fit cross-validates its own training data.
const foldCount = 3

// innerFolds divides a fit's labelled sequences for calibration and tuning. Unlike the
// folds of a study, these depend on the sequences' content and not on their order, and each
// leaves some of every class to train on.
type innerFolds struct {
	// splits starts with the one that tests most, and is empty if nothing can be held out.
	splits []split.Split
	// class and unit hold each sequence's, by its index in the data. A unit is what must share a fold.
	class, unit map[int]int
}

func newInnerFolds(data *dataset.Dataset, indexes []int, seed int) innerFolds {
	members := data.Sample(indexes).Labelled().Members
	sizes := classSizes(data, indexes)
	folds := dealFolds(members, sizes, split.Units(data, true), seed)
	if len(folds.splits) == 0 && data.Groups != nil { // The groups are the classes.
		folds = dealFolds(members, sizes, split.Units(data, false), seed)
	}
	return folds
}

// dealFolds takes members in the order of their content, the size of each class, and the unit of every sequence in the data.
func dealFolds(members []dataset.Member, sizes, unitOf []int, seed int) innerFolds {
	f := innerFolds{class: map[int]int{}, unit: map[int]int{}}
	renumbered := map[int]int{}
	var classes, units []int
	for _, member := range members {
		unit, seen := renumbered[unitOf[member.Index]]
		if !seen {
			unit = len(renumbered)
			renumbered[unitOf[member.Index]] = unit
		}
		f.class[member.Index] = member.Class
		f.unit[member.Index] = unit
		classes = append(classes, member.Class)
		units = append(units, unit)
	}
	if len(renumbered) < 2 {
		return f
	}
	outside := slices.DeleteFunc(dataset.Indexes(len(unitOf)), func(i int) bool {
		_, inside := f.class[i]
		return inside
	})
	// With more folds than a class has sequences, the tested classes would be just those left with
	// fewer to learn from, and the scores would look worse than they are.
	count := min(foldCount, len(renumbered), max(slices.Max(sizes), 2))
	assigned := score.Folds(classes, units, count, uint64(seed))
	for fold := range count {
		trainable := map[int]bool{}
		for i, class := range classes {
			trainable[class] = trainable[class] || assigned[i] != fold
		}
		var held []int
		for i, member := range members {
			if assigned[i] == fold && trainable[member.Class] {
				held = append(held, member.Index)
			}
		}
		if held != nil {
			f.splits = append(f.splits, split.Split{Held: slices.Sorted(slices.Values(slices.Concat(held, outside))), Tested: held})
		}
	}
	slices.SortStableFunc(f.splits, func(a, b split.Split) int { return len(b.Tested) - len(a.Tested) })
	return f
}
