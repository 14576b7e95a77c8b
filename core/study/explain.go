package study

import (
	"slices"

	"seqlens/core/dataset"
	"seqlens/core/fault"
	"seqlens/core/job"
	"seqlens/core/monitor"
	"seqlens/core/note"
	"seqlens/core/option"
	"seqlens/core/phase"
	"seqlens/core/phrase"
	"seqlens/core/pipeline"
	"seqlens/core/prepare"
	"seqlens/core/probe"
	"seqlens/core/split"
	"seqlens/core/train"
)

var (
	between = option.New[[]string]("between", "The classes to tell apart. By default, all.")
	sensors = option.New[[]string]("sensors", "Sensors or channels to treat as one, each set as arm=wrist+elbow.")
	refit   = option.New[bool]("refit",
		"Measure each sensor by fitting the model itself again, which is slow. By default a quick linear model stands in, unless you set an option of the model or it is far less accurate.")

	// ExplainOptions describes what Explain takes besides the options of a fit.
	ExplainOptions = slices.Concat([]option.Spec{between.Spec, sensors.Spec, refit.Spec}, split.Options)
)

// maxRefitted is the most sensors for which the model itself is fitted again.
const maxRefitted = 64

// Explanation is the report on which sensors matter, and when classes differ.
type Explanation struct {
	Protocol split.Protocol `json:"protocol"`
	// Accuracy is the model's, with all sensors.
	Accuracy float64 `json:"accuracy"`
	Chance   float64 `json:"chance"`
	// Over is what counts as one observation, as in an accuracy's interval.
	Over string `json:"over" ts:"Interval[\"over\"]"`
	// Refitted is set if the sensors were measured with the model itself, and not with a quick linear one.
	Refitted bool `json:"refitted"`
	// Baseline is the accuracy, with all sensors, of the model that measured them.
	Baseline float64 `json:"baseline"`
	// TooFew is set if the observations are so few that not even a flawless sensor could be shown to matter.
	TooFew bool `json:"tooFew"`
	// Sensors starts with those that are needed, the greatest loss first. Then come the others that matter, and then
	// the rest, each with the best alone first.
	Sensors []SensorImportance `json:"sensors"`
	// Phases starts with the most confused pair.
	Phases []phase.PairPhases `json:"phases"`
	Notes  []note.Note        `json:"notes"`
}

type explanationStep = job.Step[Task, *Explanation]

// nextExplanation evaluates the model and probes the sensors in one round. If the model itself
// must measure them, those fits are a second round. The last step finds the phases.
func nextExplanation(j job.Job, outcomes []Outcome, progress monitor.Progress) (explanationStep, error) {
	d, options, err := singleModel(j, "explain")
	if err != nil {
		return explanationStep{}, err
	}
	found, err := findSensors(j.Data.Channels, sensors.In(j.Options))
	if err != nil {
		return explanationStep{}, err
	}
	notes := d.Notes
	if train.Tune.In(options) {
		options = options.With(option.Values{train.Tune.Name: false})
		notes = append(notes, note.Infof("not-tuned", "tuning every refit would take too long, so the settings that it starts from were used"))
	}
	probing := usesProbe(j, len(found))
	firstRound := modelTasks(j, d, options)
	if probing {
		firstRound = append(firstRound, Task{Probe: true})
	}
	if len(outcomes) == 0 {
		share := 0.7
		if !probing {
			share = 1 / float64(len(found)+2)
		}
		return explanationStep{Tasks: firstRound, Share: share}, checkScoreMemory(d, 1)
	}
	// Another round may follow, so this takes no share of the progress.
	whole, err := evaluate(d, outcomes[:len(d.Splits)], 0, progress.Part(0, 0))
	if err != nil {
		return explanationStep{}, err
	}

	e := &Explanation{Protocol: d.Protocol, Accuracy: whole.Accuracy, Chance: whole.Chance, Over: whole.Interval.Over, Baseline: whole.Accuracy}
	m := newMeasurer(d, whole)
	var subsets [][]int
	switch {
	case probing && (refit.Given(j.Options) || len(found) > maxRefitted || !m.fallsShort(outcomes[len(d.Splits)].Predicted[0])):
		subsets = outcomes[len(d.Splits)].Predicted
	case len(found) > maxRefitted:
		notes = append(notes, note.Warnf("many-sensors", "%d sensors are too many to refit one by one; join them into at most %d with `sensors`", len(found), maxRefitted))
		found = nil
	case len(found) > 1 && len(outcomes) == len(firstRound):
		return explanationStep{Tasks: refitTasks(j, d, options, found), Share: 0.95}, nil
	default:
		e.Refitted = true
		subsets = refitPredictions(d, slices.Concat(outcomes[:len(d.Splits)], outcomes[len(firstRound):]))
	}
	phases, phaseNotes, err := findPhases(j, d, whole, progress)
	if err != nil {
		return explanationStep{}, err
	}
	if found != nil {
		m.measure(e, found, j.Data.Channels, subsets, phases.Differing)
	}
	e.Phases = phases.Pairs
	e.Notes = addNotes(slices.Concat(notes, phaseNotes), whole.Notes)
	return explanationStep{Result: e}, nil
}

// usesProbe reports whether to try the quick linear model on the sensors. It cleans the data
// as the user asks, but is no stand-in for a model that the user has shaped.
func usesProbe(j job.Job, sensorCount int) bool {
	if sensorCount < 2 || j.Data.Width() > probe.MaxChannels {
		return false
	}
	if refit.Given(j.Options) {
		return !refit.In(j.Options)
	}
	shaping := option.Pick(j.Options, pipeline.Options)
	for _, spec := range append([]option.Spec{option.Seed.Spec}, prepare.Cleaning...) {
		delete(shaping, spec.Name)
	}
	if pipeline.Method.In(shaping) == pipeline.Method.Default {
		delete(shaping, pipeline.Method.Name)
	}
	return len(shaping) == 0 || sensorCount > maxRefitted
}

// restrict takes the other classes out of training and testing, and keeps the folds.
func restrict(d *split.Design, data *dataset.Dataset, classes []string) error {
	classes, _ = dataset.Index(classes)
	if _, unknown := split.SharedNames(data.Labels, classes); unknown != nil || len(classes) < 2 {
		return fault.Errorf(fault.BadOption, "`between` must name at least two of the classes %s", phrase.Quote(d.Classes...)).About(between.Name, d.Classes...)
	}
	d.Classes = classes
	for fold := range d.Splits {
		own := &d.Splits[fold]
		own.Tested = slices.DeleteFunc(own.Tested, func(i int) bool { return !slices.Contains(classes, d.Tested.Labels[i]) })
		for i, label := range data.Labels {
			if label != "" && !slices.Contains(classes, label) {
				own.Held = append(own.Held, i)
			}
		}
		slices.Sort(own.Held)
		own.Held = slices.Compact(own.Held)
	}
	d.Splits = slices.DeleteFunc(d.Splits, func(s split.Split) bool { return len(s.Tested) == 0 })
	if len(d.Splits) == 0 {
		return fault.Errorf(fault.BadData, "the test set has none of the classes in `between`")
	}
	return nil
}
