package study

import (
	"errors"
	"maps"
	"slices"

	"seqlens/core/dataset"
	"seqlens/core/linalg"
	"seqlens/core/option"
	"seqlens/core/pipeline"
)

// Task is one projection fitted on one split, with the classifiers to score on it.
type Task struct {
	Options option.Values `json:"options"`
	// Classifiers holds, for each classifier, the options that it adds.
	Classifiers []option.Values `json:"classifiers"`
	Split       Split           `json:"split"`
}

// Outcome holds one answer for each classifier of a task.
type Outcome []Answer

// Answer is what one fitted model said of the tested sequences.
type Answer struct {
	// Failure is set, and nothing else, if the data cannot serve this model.
	Failure *option.Error `json:"failure,omitempty"`

	Options   option.Values `json:"options,omitempty"`
	Dims      int           `json:"dims"`
	Classes   []string      `json:"classes"`
	Predicted []int         `json:"predicted"`
	Scores    linalg.Matrix `json:"scores"`
	Notes     []option.Note `json:"notes,omitempty"`
}

// Run does one task. Test is nil unless the job had a test set.
func Run(data, test *dataset.Dataset, task Task, progress option.Progress) (Outcome, error) {
	if test == nil {
		test = data
	}
	options, err := option.Check(task.Options, pipeline.Options)
	if err != nil {
		return nil, err
	}
	subspace, subspaceErr := pipeline.FitSubspace(data, task.Split.training(data.Len()), options, progress.Part(0, 0.6))
	outcome := make(Outcome, len(task.Classifiers))
	for i, added := range task.Classifiers {
		share := 0.4 / float64(len(outcome))
		if err = subspaceErr; err == nil {
			outcome[i], err = answer(subspace, merge(options, added), test, task.Split.Tested, progress.Part(0.6+float64(i)*share, 0.6+float64(i+1)*share))
		}
		if err != nil && !errors.As(err, &outcome[i].Failure) {
			return nil, err
		}
	}
	return outcome, nil
}

func answer(subspace *pipeline.Subspace, options option.Values, test *dataset.Dataset, tested []int, progress option.Progress) (Answer, error) {
	options, err := option.Check(options, pipeline.Options)
	if err != nil {
		return Answer{}, err
	}
	model, err := subspace.Finish(options, progress.Part(0, 0.5))
	if err != nil {
		return Answer{}, err
	}
	prediction, err := model.Predict(test, tested, progress.Part(0.5, 1))
	if err != nil {
		return Answer{}, err
	}
	return Answer{
		Options: model.Options, Dims: model.Dims(), Classes: model.Classes,
		Predicted: prediction.Classes, Scores: prediction.Scores, Notes: slices.Concat(model.Notes, prediction.Notes),
	}, nil
}

// merge returns base overridden by added.
func merge(base, added option.Values) option.Values {
	merged := option.Values{}
	maps.Copy(merged, base)
	maps.Copy(merged, added)
	return merged
}

func withFitOptions(specs []option.Spec) []option.Spec {
	return option.Distinct(slices.Concat(specs, pipeline.Options))
}

// foldOptions returns the options of the fit on one split, seeded by its place.
func foldOptions(options option.Values, fold int) option.Values {
	seed := (option.Seed.In(options) + fold) % (1 << 32)
	return merge(option.Pick(options, pipeline.Options), option.Values{option.Seed.Name: seed})
}
