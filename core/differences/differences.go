// Package differences says in which channels, when and by how much classes differ, in the
// channels' own units. It tests every channel at every point of the movement, and then tells
// differences in timing from differences in shape. It fits no classifier.
package differences

import (
	"slices"

	"seqlens/core/conform"
	"seqlens/core/dataset"
	"seqlens/core/fault"
	"seqlens/core/job"
	"seqlens/core/monitor"
	"seqlens/core/option"
	"seqlens/core/permute"
	"seqlens/core/split"
)

var (
	between = option.New[[]string]("between",
		"The classes to compare, the reference first. By default all of them.")
	reference = option.New[string]("reference",
		"The class that the others are compared with. By default one named like control or baseline, or else the first.")
	paired = option.New[bool]("paired",
		"Whether the same people did both classes. The groups show that by default; without groups, the nth sequence of each class is one person's.")
	timing = option.New[bool]("timing",
		"Also align the trials in time, to tell differences in timing from differences in shape.").Or(true)
	permutations = option.New[int]("permutations",
		"The most permutations to try. By default 10,000, or 1,000 for large data.").Between(100, 1_000_000)

	// Options describes every option that [Finding] takes.
	Options = []option.Spec{
		between.Spec, reference.Spec, paired.Spec, timing.Spec, option.Stages.Spec, permutations.Spec, split.IgnoreGroups.Spec, option.Seed.Spec,
	}
)

// Finding is the job that compares classes. It has no tasks: its one step does all the work.
var Finding = job.Kind[struct{}, struct{}, *Differences]{
	Options: Options,
	Next: func(j job.Job, _ []struct{}, progress monitor.Progress) (job.Step[struct{}, *Differences], error) {
		report, err := find(j.Data, j.Options, progress)
		return job.Step[struct{}, *Differences]{Result: report}, err
	},
}

const (
	// curvePoints is the number of points at which a movement is compared: every 1% of it.
	curvePoints = 101
	// maxBytes bounds what the tests and the alignment hold.
	maxBytes = 1.6e9
	// maxPoints bounds the report's curves, which JavaScript holds as plain arrays.
	maxPoints = 10_000 * curvePoints
	// largeValues is the size of the observations' curves from which fewer permutations are tried.
	largeValues = 250_000
)

// analysis is what all the tests of one report share.
type analysis struct {
	*design
	data    *dataset.Dataset
	options option.Values
	points  int
	panels  []panel
	scheme  permute.Scheme
}

func find(recorded *dataset.Dataset, options option.Values, progress monitor.Progress) (*Differences, error) {
	d, err := newDesign(recorded, options)
	if err != nil {
		return nil, err
	}
	conversion := conform.Learn(recorded, slices.Concat(d.members...))
	conversion.Indicators = nil
	data, notes := conversion.Values(recorded)
	a := &analysis{design: d, data: data, options: options, points: curvePoints, panels: d.panelsOf(data)}
	if data.Vectors() {
		a.points = 1
	}
	if err := a.plan(); err != nil {
		return nil, err
	}

	withTiming := timing.In(options) && a.points > 1 && a.scheme.Count > 0
	share := 1.0
	if withTiming {
		share = 0.4
	}
	curves := a.measure(nil, progress.Part(0, 0.1*share))
	null := a.nullOf(curves.tables(), progress.Part(0.1*share, 0.9*share))
	report := &Differences{
		Classes: d.samples(), Over: d.over, TooFew: a.scheme.Count == 0, Permutations: a.scheme.Count, Exact: a.scheme.Exact,
		CurveTest: curves.test(null, permute.Level, nil, progress.Part(0.9*share, share)),
		Notes:     slices.Concat(d.notes(options), a.absenceNotes(), slices.DeleteFunc(notes, isAboutModels)),
	}
	if withTiming {
		report.Timing, report.Shape = a.separateTiming(report.CurveTest, progress.Part(share, 1))
	}
	report.Test = a.describeTest(report, null.bootstrapped)
	report.Summary = a.summarize(report)
	return report, nil
}

// plan chooses the permutations, unless no panel has enough observations to be tested.
func (a *analysis) plan() error {
	var contrasts []*permute.Contrast
	values := 0.0
	for _, p := range a.panels {
		values += float64(p.contrast.Units()+p.contrast.Pairs()) * float64(a.points*len(p.channels))
		if p.testable() {
			contrasts = append(contrasts, p.contrast)
		}
	}
	if err := a.checkSize(values); err != nil {
		return err
	}
	most := 10_000
	switch {
	case permutations.Given(a.options):
		most = permutations.In(a.options)
	case values > largeValues:
		most = 1000
	}
	if contrasts != nil {
		a.scheme = permute.NewScheme(contrasts, most, uint64(option.Seed.In(a.options)))
	}
	return nil
}

// checkSize takes the number of values in the observations' curves, of which a test holds two copies.
func (a *analysis) checkSize(values float64) error {
	const wayOut = "use fewer `channels`, or choose classes with `between`"
	if curves := a.data.Width() * len(a.labels); curves*a.points > maxPoints {
		return fault.Errorf(fault.TooLarge, "the report would have %d curves, one for each channel and class, and holds at most %d; %s", curves, maxPoints/a.points, wayOut)
	}
	bytes := 16 * values
	if timing.In(a.options) && a.points > 1 {
		// A registration holds its trials as they are, smoothed, and as residuals.
		bytes += 3 * 8 * float64(len(slices.Concat(a.members...))*min(a.data.Width(), mostGuides)*curvePoints)
	}
	if bytes > maxBytes {
		return fault.Errorf(fault.TooLarge, "comparing these classes needs about %.1f GB, and there is room for %.1f GB; %s", bytes/1e9, maxBytes/1e9, wayOut)
	}
	return nil
}
