package train

import (
	"errors"

	"seqlens/core/dataset"
	"seqlens/core/job"
	"seqlens/core/monitor"
	"seqlens/core/option"
	"seqlens/core/pipeline"
	"seqlens/core/split"
)

// Task is one projection fitted on one split, with the classifiers to test on it.
type Task struct {
	// Models holds the options of each model. They differ only in their classifiers.
	Models []option.Values `json:"models"`
	Split  split.Split     `json:"split"`
}

// Tasks returns one task a split. Each is seeded by its place and the job's seed.
func Tasks(j job.Job, splits []split.Split, models ...option.Values) []Task {
	seed := option.Pick(j.Options, []option.Spec{option.Seed.Spec})
	tasks := make([]Task, len(splits))
	for fold := range splits {
		tasks[fold].Split = splits[fold]
		for _, options := range models {
			tasks[fold].Models = append(tasks[fold].Models, Seeded(seed.With(options), fold))
		}
	}
	return tasks
}

// Seeded returns the options with the seed of the given fold.
func Seeded(options option.Values, fold int) option.Values {
	return options.With(option.Values{option.Seed.Name: (option.Seed.In(options) + fold) % (1 << 32)})
}

// Run does a task, and returns one answer a model. A model that the data cannot serve is
// no error: its answer holds the failure.
func Run(j job.Job, task Task, progress monitor.Progress) ([]split.Answer, error) {
	models := make([]option.Values, len(task.Models))
	for i, options := range task.Models {
		checked, err := option.Check(options, Options) // JSON has lost their types.
		if err != nil {
			return nil, err
		}
		models[i] = checked
	}
	tested := j.Test
	if tested == nil {
		tested = j.Data
	}
	finish := startFit(j.Data, task.Split.Training(j.Data.Len()), models[0], progress.Part(0, 0.6))
	answers := make([]split.Answer, len(models))
	for i, options := range models {
		own := progress.Part(0.6, 1).Nth(i, len(models))
		model, err := finish(options, own.Nth(0, 2))
		if err == nil {
			answers[i], err = task.Split.Test(model, tested, own.Nth(1, 2))
		}
		if err != nil && !errors.As(err, &answers[i].Failure) {
			return nil, err
		}
	}
	return answers, nil
}

type finishFunc func(option.Values, monitor.Progress) (*pipeline.Model, error)

// startFit fits what a task's models share, and returns the function that finishes each.
// Tuning shares nothing: it is nested, and sees only this split's training data.
func startFit(data *dataset.Dataset, training []int, shared option.Values, progress monitor.Progress) finishFunc {
	if Tune.In(shared) {
		return func(options option.Values, _ monitor.Progress) (*pipeline.Model, error) {
			subset := data.Subset(training)
			subset.InTest = nil // The split has already said what to train on.
			return Fit(subset, options, progress)
		}
	}
	subspace, err := FitSubspace(data, training, shared, progress)
	if err != nil {
		return func(option.Values, monitor.Progress) (*pipeline.Model, error) { return nil, err }
	}
	return func(options option.Values, progress monitor.Progress) (*pipeline.Model, error) {
		// A task reports no probabilities, so calibration matters only where it moves decisions.
		kind := pipeline.ClassifierIn(pipeline.Expand(data, training, options))
		calibrates := Calibrate.In(options) && decidesByPrior(kind, subspace.classSizes())
		if calibrates {
			subspace.ExpectRefits()
		}
		model, err := subspace.Finish(options, progress.Nth(0, 2))
		if err == nil && calibrates {
			model.Confidence = subspace.calibrate(model, subspace.crossValidate(model, options, progress.Nth(1, 2)))
		}
		return model, err
	}
}
