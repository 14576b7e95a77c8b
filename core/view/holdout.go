package view

import (
	"slices"

	"seqlens/core/dataset"
	"seqlens/core/option"
	"seqlens/core/pipeline"
	"seqlens/core/study"
)

// HoldOut fits a model again without the first fold of a default evaluation, and
// returns it with that fold's sequences. A supervised picture of training data
// flatters; this gives one with trials that the axes have not seen.
func HoldOut(model *pipeline.Model, data *dataset.Dataset, progress option.Progress) (*pipeline.Model, []int, error) {
	plan, err := study.Next(study.Job{Kind: "evaluate", Data: study.OutlineOf(data)}, nil)
	if err != nil {
		return nil, nil, err
	}
	held := plan.Tasks[0].Split.Held
	training := slices.DeleteFunc(dataset.Indexes(data.Len()), func(i int) bool {
		_, found := slices.BinarySearch(held, i)
		return found
	})
	subspace, err := pipeline.FitSubspace(data, training, model.Options, progress)
	if err != nil {
		return nil, nil, err
	}
	refitted, err := subspace.Finish(model.Options, nil)
	return refitted, held, err
}
