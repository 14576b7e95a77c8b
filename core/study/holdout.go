package study

import (
	"seqlens/core/dataset"
	"seqlens/core/job"
	"seqlens/core/monitor"
	"seqlens/core/option"
	"seqlens/core/pipeline"
	"seqlens/core/split"
	"seqlens/core/train"
)

// HoldOut fits a model without the first fold of a default evaluation, and returns it with that fold's
// sequences. Training trials look better separated than new ones will be, so a picture needs trials that the
// axes have not seen. It does not tune.
func HoldOut(data *dataset.Dataset, options option.Values, progress monitor.Progress) (*pipeline.Model, []int, error) {
	options, err := option.Check(options, train.Options)
	if err != nil {
		return nil, nil, err
	}
	d, err := split.ForScoring(job.Job{Data: data}, "holding out")
	if err != nil {
		return nil, nil, err
	}
	first := d.Splits[0]
	subspace, err := train.FitSubspace(data, first.Training(data.Len()), options, progress.Part(0, 0.8))
	if err != nil {
		return nil, nil, err
	}
	model, err := subspace.Finish(options, progress.Part(0.8, 1))
	return model, first.Held, err
}
