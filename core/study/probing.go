package study

import (
	"slices"

	"seqlens/core/conform"
	"seqlens/core/dataset"
	"seqlens/core/job"
	"seqlens/core/monitor"
	"seqlens/core/option"
	"seqlens/core/pipeline"
	"seqlens/core/prepare"
	"seqlens/core/probe"
	"seqlens/core/split"
)

// probeFolds returns the design's splits as package probe takes them, and each sequence's place in the
// design's classes, or -1. The sequences of a test set are numbered after the training set's.
func probeFolds(j job.Job, d *split.Design) (folds []probe.Fold, classes []int) {
	labels, firstTested := j.Data.Labels, 0
	if j.Test != nil {
		labels = slices.Concat(labels, j.Test.Labels)
		firstTested = j.Data.Len()
	}
	places := split.Places(d.Classes)
	for _, label := range labels {
		class, known := places[label]
		if !known {
			class = -1
		}
		classes = append(classes, class)
	}
	for _, own := range d.Splits {
		fold := probe.Fold{ClassCount: len(d.Classes)}
		for _, i := range own.Training(j.Data.Len()) {
			if classes[i] >= 0 {
				fold.Training = append(fold.Training, i)
				fold.Classes = append(fold.Classes, classes[i])
			}
		}
		for _, i := range own.Tested {
			fold.Tested = append(fold.Tested, firstTested+i)
		}
		folds = append(folds, fold)
	}
	return folds, classes
}

// summarize sums up all the sequences, numbered as in [probeFolds]. How to convert and clean
// them is learned from the given ones alone.
func summarize(j job.Job, training []int, progress monitor.Progress) (probe.Summaries, error) {
	data, test, err := conformed(j, training)
	if err != nil {
		return probe.Summaries{}, err
	}
	points, _, err := pipeline.AnchoredPoints(data, j.Options)
	if err != nil {
		return probe.Summaries{}, err
	}
	cleaning := option.Pick(j.Options, prepare.Cleaning)
	deriver := prepare.Deriver{Features: prepare.FitFeatures(data.Sample(training), points, cleaning), Channels: data.Width()}
	frames := func(i int) []float64 {
		if i < data.Len() {
			return deriver.Derive(data.Sequence(i)).Active()
		}
		return deriver.Derive(test.Sequence(i - data.Len())).Active()
	}
	count := data.Len()
	if test != nil {
		count += test.Len()
	}
	return probe.Summarize(count, data.Width(), min(option.Stages.In(j.Options), data.Longest()), frames, progress), nil
}

// conformed returns the job's sets as a model would take them: with the same channels and
// units, and at one rate. It adds no channel.
func conformed(j job.Job, training []int) (data, test *dataset.Dataset, err error) {
	conversion := conform.Learn(j.Data, training)
	conversion.Indicators = nil
	data, _, err = conversion.Apply(j.Data)
	if err != nil || j.Test == nil {
		return data, nil, err
	}
	test, err = split.Matched(j.Test, j.Data)
	if err != nil {
		return nil, nil, err
	}
	test, _, err = conversion.Apply(test)
	return data, test, err
}

// probeSensors returns the quick linear model's predictions, split by split: with all the
// sensors, and then with each alone and without it.
func probeSensors(j job.Job, progress monitor.Progress) ([][]int, error) {
	d, _, err := singleModel(j, "explain")
	if err != nil {
		return nil, err
	}
	found, err := findSensors(j.Data.Channels, sensors.In(j.Options))
	if err != nil {
		return nil, err
	}
	folds, _ := probeFolds(j, d)
	predicted := make([][]int, 1+2*len(found))
	for k, fold := range folds {
		own := progress.Nth(k, len(folds))
		summaries, err := summarize(j, fold.Training, own.Nth(0, 3))
		if err != nil {
			return nil, err
		}
		model, err := summaries.Fit(fold, own.Nth(1, 3))
		if err != nil {
			return nil, err
		}
		predicted[0] = append(predicted[0], model.Predict()...)
		for i, sensor := range found {
			alone, without, err := model.PredictSubsets(sensor.channels)
			if err != nil {
				return nil, err
			}
			predicted[2*i+1] = append(predicted[2*i+1], alone...)
			predicted[2*i+2] = append(predicted[2*i+2], without...)
			own.Nth(2, 3).Step(i+1, len(found))
		}
	}
	return predicted, nil
}
