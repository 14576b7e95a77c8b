// Package view computes what is drawn: the three directions to look along, each
// trial's path there, and each class's mean path and quartile bands. Its
// resampling and smoothing are for display, and never reach a model.
package view

import (
	"slices"

	"seqlens/core/dataset"
	"seqlens/core/linalg"
	"seqlens/core/monitor"
	"seqlens/core/note"
	"seqlens/core/option"
	"seqlens/core/pipeline"
)

var (
	classesOption = option.New[[]string]("classes",
		"The classes to show; all by default. The view turns to the directions that best separate them.")
	alongOption = option.New[[]int]("along",
		"Look along these two or three of the model's axes instead.").Between(1, 100_000)
	alignedOption = option.New[bool]("aligned",
		"Warp each trial's time to the stages of its own class. This uses its label.").Or(false)
	trialsOption = option.New[int]("trials",
		"The most trials to draw. Means and bands always come from all of them.").Or(750).Between(0, 1_000_000)
	curvesOption = option.New[[]string]("curves",
		"Channels to draw against time, in their own units, in place of the view's axes.")

	// Options describes every option of a view.
	Options = []option.Spec{classesOption.Spec, alongOption.Spec, alignedOption.Spec, trialsOption.Spec, curvesOption.Spec}
)

// Request says what to show. Sequences are numbered through Data and then Test.
type Request struct {
	Model *pipeline.Model `json:"-"`
	// Test may be nil. All of it counts as held out.
	Data, Test *dataset.Dataset `json:"-"`
	// HeldOut lists the sequences of Data that the model was not fitted on.
	HeldOut []int `json:"heldOut"`
	// Unseen says that the model was fitted on none of Data. The model's templates
	// then stand in for its training data.
	Unseen bool `json:"unseen"`
	// Include lists sequences that thinning must not drop.
	Include []int         `json:"include"`
	Options option.Values `json:"options"`
	// Progress may be nil.
	Progress monitor.Progress `json:"-"`
}

// View is one picture of the data. Every path in it is Points x 3.
type View struct {
	Axes   []Axis `json:"axes"`
	Points int    `json:"points"`
	// Classes names all the classes, and Means holds those that are shown.
	Classes []string `json:"classes"`
	Means   []Mean   `json:"means"`
	// Trials holds those to draw, out of Total.
	Trials []*Trial `json:"trials"`
	Total  int      `json:"total"`
	// HeldOut counts the held-out ones among Total.
	HeldOut int `json:"heldOut"`
	// Wild counts the trials that lie so far out that they were left out of the means.
	Wild int `json:"wild,omitempty"`
	// Curves holds the channels that the `curves` option names.
	Curves []Curve `json:"curves,omitempty"`
	// BandsHeldOut is set if the bands come from held-out trials alone.
	BandsHeldOut bool `json:"bandsHeldOut"`
	// Focused is set if the axes were chosen to separate the shown classes.
	Focused bool `json:"focused"`
	Aligned bool `json:"aligned"`
	// Timed is set if durations are in the data's unit of time, and not in frames.
	Timed bool        `json:"timed"`
	Notes []note.Note `json:"notes"`
}

// Make computes a view.
func Make(r Request) (*View, error) {
	options, err := option.Check(r.Options, Options)
	if err != nil {
		return nil, err
	}
	v := &View{Aligned: alignedOption.In(options), Timed: r.Data.Times != nil && (r.Test == nil || r.Test.Times != nil)}
	trials, err := v.project(r, r.Progress.Part(0, 0.45))
	if err != nil {
		return nil, err
	}
	trials, err = v.choose(trials, classesOption.In(options))
	if err != nil {
		return nil, err
	}
	v.Points = 1
	if slices.ContainsFunc(trials, func(t *Trial) bool { return t.frames.Rows > 1 }) {
		v.Points = pathPoints
	}
	classes := byClass(trials)
	if err := v.aim(classes, r.Model.Dims(), alongOption.In(options), r.Progress.Part(0.45, 0.6)); err != nil {
		return nil, err
	}
	v.trace(trials, r.Progress.Part(0.6, 0.75))
	v.Wild = markWild(trials)
	bands := bandRule{anonymous: trialsOption.In(options) == 0}
	v.BandsHeldOut = len(classes) > 0 && !slices.ContainsFunc(classes, func(c class) bool { return len(c.heldOut()) < bands.fewest() })
	for i, c := range classes {
		c.segment(r.Model, r.Progress.Part(0.75, 1).Nth(i, len(classes)))
		v.Means = append(v.Means, v.summarize(c, bands))
	}
	v.Trials = thin(class(trials).recorded(), trialsOption.In(options), r.Include)
	v.frame(trials)
	return v, v.addCurves(r.Data, classes, curvesOption.In(options), bands)
}

// trace gives each trial its path along the view's axes.
func (v *View) trace(trials []*Trial, progress monitor.Progress) {
	dims := trials[0].frames.Cols
	if dims == 1 {
		v.Axes = slices.Insert(v.Axes, 0, spareAxis(v.Points))
	}
	basis := linalg.New(coordinates, dims)
	for a, axis := range v.Axes {
		copy(basis.Row(a), axis.Weights)
	}
	for i, t := range trials {
		path := smooth(resample(linalg.Product(t.frames.View(), basis.T()), v.Points))
		if dims == 1 {
			t.spread(path)
		}
		t.setPath(path)
		progress.Step(i+1, len(trials))
	}
}
