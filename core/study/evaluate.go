package study

import (
	"slices"

	"seqlens/core/dataset"
	"seqlens/core/fault"
	"seqlens/core/job"
	"seqlens/core/monitor"
	"seqlens/core/note"
	"seqlens/core/option"
	"seqlens/core/pipeline"
	"seqlens/core/score"
	"seqlens/core/split"
	"seqlens/core/train"
)

// Evaluation is the report on one method and classifier.
type Evaluation struct {
	score.Metrics
	Interval Interval `json:"interval"`
	// BeatsChance is set if the interval lies above chance.
	BeatsChance bool           `json:"beatsChance"`
	Protocol    split.Protocol `json:"protocol"`
	// Options holds every option that had an effect on the fits.
	Options option.Values `json:"options" ts:"FitOptions"`
	// Tuned holds what tuning chose within each split; Options is then the last of them.
	Tuned []option.Values `json:"tuned,omitempty" ts:"FitOptions[]"`
	// Axes is the most axes that any split supported.
	Axes        int                       `json:"axes"`
	Classes     []string                  `json:"classes"`
	PerGroup    []GroupAccuracy           `json:"perGroup"`
	Predictions []split.HeldOutPrediction `json:"predictions"`
	Notes       []note.Note               `json:"notes"`

	// outcomes marks the right predictions, and trials says how independent they are.
	outcomes []bool
	trials   score.Trials
}

// Interval is the 95% confidence interval of an accuracy, or of a difference between two.
type Interval struct {
	Low  float64 `json:"low"`
	High float64 `json:"high"`
	// Over is what counts as one observation.
	Over string `json:"over" ts:"\"groups\" | \"recordings\" | \"blocks\" | \"sequences\""`
}

// GroupAccuracy is the accuracy on one group.
type GroupAccuracy struct {
	Group    string  `json:"group"`
	Tested   int     `json:"tested"`
	Accuracy float64 `json:"accuracy"`
}

type evaluationStep = job.Step[Task, *Evaluation]

func nextEvaluation(j job.Job, outcomes []Outcome, progress monitor.Progress) (evaluationStep, error) {
	d, options, err := singleModel(j, "evaluate")
	if err != nil {
		return evaluationStep{}, err
	}
	if len(outcomes) == 0 {
		return evaluationStep{Tasks: modelTasks(j, d, options)}, checkScoreMemory(d, 1)
	}
	report, err := evaluate(d, outcomes, 0, progress)
	if err != nil {
		return evaluationStep{}, err
	}
	if train.Tune.In(j.Options) {
		for _, outcome := range outcomes {
			report.Tuned = append(report.Tuned, outcome.Answers[0].Options)
		}
	}
	if option.Seed.Given(report.Options) {
		report.Options[option.Seed.Name] = option.Seed.In(j.Options)
	}
	report.Notes = slices.Concat(pipeline.Unused(j.Options, pipeline.Reads(report.Options)), d.Notes, report.Notes)
	return evaluationStep{Result: report}, nil
}

// singleModel plans the splits of a study of one model, and returns that model's options.
func singleModel(j job.Job, purpose string) (*split.Design, option.Values, error) {
	if pipeline.Classifier.In(j.Options) == pipeline.NoClassifier {
		return nil, nil, fault.Errorf(fault.BadOption, "there is nothing to %s without a `classifier`", purpose)
	}
	d, err := split.ForScoring(j, purpose)
	if err == nil && between.Given(j.Options) {
		err = restrict(d, j.Data, between.In(j.Options))
	}
	return d, option.Pick(j.Options, train.Options), err
}

// evaluate pools one model's answers over the outcomes of [modelTasks].
func evaluate(d *split.Design, outcomes []Outcome, model int, progress monitor.Progress) (*Evaluation, error) {
	e := &Evaluation{Protocol: d.Protocol, Classes: d.Classes}
	answers := make([]split.Answer, len(outcomes))
	for fold, outcome := range outcomes {
		answer := outcome.Answers[model]
		answers[fold] = answer
		e.Options = answer.Options
		e.Axes = max(e.Axes, answer.Dims)
		e.Notes = addNotes(e.Notes, answer.Notes)
	}
	predictions, err := d.Pool(answers)
	if err != nil {
		return nil, err
	}
	e.Predictions = predictions

	n, places := len(predictions), split.Places(d.Classes)
	truth, predicted, scores := make([]int, n), make([]int, n), make([][]float64, n)
	e.outcomes = make([]bool, n)
	for i, prediction := range predictions {
		truth[i] = places[prediction.Label]
		predicted[i] = places[prediction.Predicted]
		scores[i] = prediction.Scores
		e.outcomes[i] = truth[i] == predicted[i]
	}
	e.Metrics = score.Measure(d.Classes, truth, predicted, scores, progress)
	e.PerGroup = accuracyByGroup(predictions)

	units, over := testedUnits(d, predictions)
	e.trials = score.NewTrials(truth, units, d.Protocol.Kind != "test")
	low, high := e.trials.Interval(e.outcomes, 1)
	e.Interval = Interval{low, high, over}
	e.BeatsChance = low > e.Chance
	return e, nil
}

func accuracyByGroup(predictions []split.HeldOutPrediction) []GroupAccuracy {
	groups := make([]string, len(predictions))
	for i, prediction := range predictions {
		groups[i] = prediction.Group
	}
	names, places := dataset.Index(groups)
	outcomes := make([][]bool, len(names))
	for i, group := range places {
		if group >= 0 {
			outcomes[group] = append(outcomes[group], predictions[i].Label == predictions[i].Predicted)
		}
	}
	accuracies := make([]GroupAccuracy, len(names))
	for group, name := range names {
		accuracies[group] = GroupAccuracy{name, len(outcomes[group]), score.Accuracy(outcomes[group])}
	}
	return accuracies
}

// testedUnits returns the independent unit of each prediction. If all are of one person or
// recording, the result can only be about that one, and its sequences are the units.
func testedUnits(d *split.Design, predictions []split.HeldOutPrediction) (units []int, over string) {
	for _, prediction := range predictions {
		units = append(units, d.Observations.Units[prediction.Index])
	}
	if slices.Min(units) == slices.Max(units) {
		return dataset.Indexes(len(units)), "sequences"
	}
	return units, d.Observations.Over
}

// addNotes keeps the first note of each code, since every fold says much the same.
func addNotes(notes, more []note.Note) []note.Note {
	for _, added := range more {
		if !slices.ContainsFunc(notes, func(n note.Note) bool { return n.Code == added.Code }) {
			notes = append(notes, added)
		}
	}
	return notes
}
