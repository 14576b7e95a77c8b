// Package train is the whole fit that users ask for. Package pipeline fits once with
// fixed options; this one adds what takes more than one fit: tuning, calibration and
// self-training.
package train

import (
	"cmp"
	"slices"

	"seqlens/core/dataset"
	"seqlens/core/job"
	"seqlens/core/monitor"
	"seqlens/core/note"
	"seqlens/core/option"
	"seqlens/core/phrase"
	"seqlens/core/pipeline"
	"seqlens/core/prepare"
	"seqlens/core/split"
)

// The options of a fit that take more than one fit.
var (
	Tune = option.New[bool]("tune",
		"Choose the other options by cross-validation on the training data. Those that you set stay as they are.").Or(false)
	Calibrate = option.New[bool]("calibrate",
		"Set the probabilities and the limit for unfamiliar sequences by cross-validation. Without it, a fit is quicker and gives neither.").Or(true)
	selfTraining = option.New[bool]("selfTrain",
		"Let unlabelled sequences join LT-LDA's training under their likeliest labels.").Or(true)

	// OwnOptions describes those that package pipeline does not know.
	OwnOptions = []option.Spec{Tune.Spec, Calibrate.Spec, selfTraining.Spec}

	// Options describes every option of a fit, the three main choices first.
	Options = option.Distinct(slices.Concat(pipeline.Options[:2], []option.Spec{Tune.Spec}, pipeline.Options, OwnOptions))
)

// Fitting returns the job that learns a model. Its tasks are those of tuning, if the options
// call for that, and its last step fits on all the data.
func Fitting() job.Kind[Task, []split.Answer, *pipeline.Model] {
	return job.Kind[Task, []split.Answer, *pipeline.Model]{Options: Options, Next: next, Run: Run}
}

// Fit learns a model from all of data, which must have passed its Check.
func Fit(data *dataset.Dataset, options option.Values, progress monitor.Progress) (*pipeline.Model, error) {
	return Fitting().Serially(data, nil, options, progress)
}

type step = job.Step[Task, *pipeline.Model]

func next(j job.Job, outcomes [][]split.Answer, progress monitor.Progress) (step, error) {
	training, notes := trainingPart(j.Data)
	options := j.Options
	var tuned tuningResult
	if Tune.In(options) {
		round := tune(j, training, outcomes)
		if round.Tasks != nil {
			return step{Tasks: round.Tasks, Share: round.Share}, nil
		}
		tuned = round.Result
		options = pipeline.Override(tuned.options, options)
	}
	model, err := fitAndCalibrate(j.Data, training, options, tuned.heldOut, progress)
	if err != nil {
		return step{}, err
	}
	model.Tuning = tuned.trials
	model.Notes = slices.Concat(pipeline.Unused(j.Options, pipeline.Reads(model.Options)), notes, model.Notes, tuned.notes, sharingNotes(model))
	return step{Result: model}, nil
}

// fitAndCalibrate is the last fit. Held is nil unless tuning has already cross-validated these options.
func fitAndCalibrate(data *dataset.Dataset, training []int, options option.Values, held *heldOut, progress monitor.Progress) (*pipeline.Model, error) {
	crossValidates := held == nil && (Calibrate.In(options) || prepare.Robust.In(options))
	fitting := progress
	if crossValidates {
		fitting = progress.Part(0, 0.5)
	}
	subspace, err := FitSubspace(data, training, options, fitting.Part(0, 0.6))
	if err != nil {
		return nil, err
	}
	if crossValidates {
		subspace.ExpectRefits()
	}
	model, err := subspace.Finish(options, fitting.Part(0.6, 1))
	if err != nil || model.Classifier == nil {
		return model, err
	}
	if crossValidates {
		held = subspace.crossValidate(model, options, progress.Part(0.5, 1))
	}
	selfTrained := subspace.pseudoLabels.unlabelled != nil
	if held == nil && !selfTrained {
		return model, nil
	}
	held = cmp.Or(held, new(heldOut))
	confidence := subspace.calibrate(model, held)
	if prepare.Robust.In(options) {
		model.Findings.Mislabelled = held.mislabelled(data, model, confidence)
	}
	if selfTrained {
		model.Findings.LabelNext, err = subspace.leastSure(model, confidence)
	}
	if Calibrate.In(options) {
		model.Confidence = confidence
	}
	return model, err
}

// trainingPart returns all the sequences, unless the files set some aside for testing.
func trainingPart(data *dataset.Dataset) ([]int, []note.Note) {
	training, test := data.GivenSplit()
	if training == nil {
		return dataset.Indexes(data.Len()), nil
	}
	return training, []note.Note{note.Infof("given-split",
		"the model did not learn from the %s that the files set aside for testing; load with `part: all` to use every file", phrase.Count(len(test), "sequence"))}
}

// sharingNotes warns if the model gives away a recording.
func sharingNotes(model *pipeline.Model) []note.Note {
	switch {
	case !model.KeepsRecordings():
		return nil
	case model.HoldsLoneSequence:
		return []note.Note{note.Warnf("holds-recordings",
			"a class has only one recording, which this model therefore outlines, so share it only as you would share the recordings")}
	default:
		return []note.Note{note.Warnf("holds-recordings",
			"this model holds frames of the training recordings, so share it only as you would share them")}
	}
}
