// Package pipeline is one fit with fixed options: scaling, a projection and a
// classifier, held together as a [Model] that saves to a file.
package pipeline

import (
	"slices"

	"seqlens/core/align"
	"seqlens/core/classify"
	"seqlens/core/dataset"
	"seqlens/core/linalg"
	"seqlens/core/option"
	"seqlens/core/prepare"
	"seqlens/core/reduce"
	"seqlens/core/score"
)

// Model projects and classifies new data. Nothing changes it once it is made.
type Model struct {
	// Options holds the value of every option that had an effect.
	Options  option.Values    `json:"options"`
	Reading  *dataset.Reading `json:"reading,omitempty"`
	Channels []string         `json:"channels"`
	Named    bool             `json:"named"`
	Classes  []string         `json:"classes"`
	// Shortest and Longest are the extreme lengths in training.
	Shortest int `json:"shortest"`
	Longest  int `json:"longest"`

	Scaler     prepare.Scaler    `json:"scaler"`
	Projection reduce.Projection `json:"projection"`
	// Classifier is nil in a model that only projects.
	Classifier classify.Classifier `json:"classifier,omitempty"`

	Eigenvalues linalg.Floats `json:"eigenvalues"`
	Objective   linalg.Floats `json:"objective"`
	Notes       []option.Note `json:"notes,omitempty"`
}

// Dims returns the number of axes.
func (m *Model) Dims() int { return m.Projection.Dims(len(m.Channels)) }

// Fit learns a model from all of data, which must have passed its Check.
func Fit(data *dataset.Dataset, options option.Values, progress option.Progress) (*Model, error) {
	options, err := option.Check(options, Options)
	if err != nil {
		return nil, err
	}
	subspace, err := FitSubspace(data, nil, options, progress.Part(0, 0.8))
	if err != nil {
		return nil, err
	}
	model, err := subspace.Finish(options, progress.Part(0.8, 1))
	if err != nil {
		return nil, err
	}
	model.Notes = slices.Concat(Unused(options, Reads(model.Options)), model.Notes)
	if model.KeepsRecordings() {
		model.Notes = append(model.Notes, option.Warnf("holds-recordings",
			"this model holds frames of the training recordings, so share it only as you would share them"))
	}
	return model, nil
}

// KeepsRecordings reports whether the model holds frames of its training data.
func (m *Model) KeepsRecordings() bool {
	return methodIn(m.Options).KeepsRecordings || classifierIn(m.Options).KeepsRecordings
}

// Subspace is a fitted projection, on which any number of classifiers can be fitted.
type Subspace struct {
	model     Model
	data      *dataset.Dataset
	sample    dataset.Sample
	templates []linalg.Matrix
}

// FitSubspace learns the scaling and the projection from the given sequences, or
// from all if indexes is nil. The options must have passed [option.Check].
func FitSubspace(data *dataset.Dataset, indexes []int, given option.Values, progress option.Progress) (*Subspace, error) {
	sample := data.Sample(indexes)
	options := resolve(vectorDefaults(sample, given).With(given))
	method := methodIn(options)
	if err := checkClasses(data, sample, method); err != nil {
		return nil, err
	}
	var notes []option.Note
	if unlabelled := len(sample.Members) - len(sample.Labelled().Members); unlabelled > 0 && !method.UsesUnlabelled {
		notes = append(notes, option.Notef("unlabelled", "%s left out %s without a label", method.Name, option.Count(unlabelled, "sequence")))
		sample = sample.Labelled()
	}
	if err := checkMemory(data, sample, options); err != nil {
		return nil, err
	}
	result, err := method.Fit(reduce.Input{Sample: sample, Options: options, Progress: progress})
	if err != nil {
		return nil, err
	}
	m := Model{
		Options: options, Reading: data.ForNewFiles(), Channels: data.Channels, Named: data.Named, Classes: sample.Classes,
		Scaler: result.Scaler, Projection: result.Projection, Eigenvalues: result.Eigenvalues, Objective: result.Objective,
	}
	m.Shortest, m.Longest = sample.Extent()
	m.Notes = slices.Concat(notes, result.Notes, m.fitNotes(given))
	return &Subspace{m, data, sample, result.Templates}, nil
}

// Finish fits the classifier that the options choose.
func (s *Subspace) Finish(given option.Values, progress option.Progress) (*Model, error) {
	m := s.model
	given = given.With(ProjectionOptions(m.Options))
	if len(m.Classes) == 0 {
		given[Classifier.Name] = NoClassifier
	}
	m.Options = resolve(given)
	kind := classifierIn(m.Options)
	if kind.Fit == nil {
		return &m, nil
	}
	var embedding reduce.Embedding
	projector := reduce.NewProjector[float32](m.Scaler, m.Projection)
	_, longest := s.sample.Labelled().Extent()
	var err error
	m.Classifier, err = kind.Fit(classify.Input{
		Classes:   len(m.Classes),
		Class:     func(c int) []align.Sequence { return embedding.Embed(projector, s.sample.Class(c)) },
		Units:     s.units(),
		Longest:   longest,
		Templates: s.templates,
		Options:   m.Options,
		Progress:  progress,
	})
	return &m, err
}

// units joins the labelled members that come from one group or recording.
func (s *Subspace) units() []int {
	members := s.sample.Labelled().Members
	var names []string
	var recordings []int
	for _, member := range members {
		if s.data.Groups != nil {
			names = append(names, s.data.Groups[member.Index])
		}
		if s.data.Recordings != nil {
			recordings = append(recordings, s.data.Recordings[member.Index])
		}
	}
	distinct, groups := dataset.Index(names)
	if len(distinct) < 2 {
		groups = nil
	}
	return score.Units(len(members), groups, recordings)
}

func checkClasses(data *dataset.Dataset, sample dataset.Sample, method reduce.Method) error {
	switch {
	case len(sample.Classes) >= method.MinClasses:
		return nil
	case len(sample.Classes) == 0:
		return ErrNoLabels(data.Reading, method.Name)
	default:
		return option.Errorf(option.BadData, "%s needs at least two classes, but the training data has only %q", method.Name, sample.Classes[0])
	}
}

// ErrNoLabels asks for the label column, on behalf of something that needs one.
func ErrNoLabels(reading *dataset.Reading, needer string) error {
	if reading == nil || len(reading.LabelCandidates) == 0 {
		return option.Errorf(option.BadData, "%s needs labels, but no sequence has one", needer)
	}
	return option.Errorf(option.Ambiguous, "%s needs labels, but no column is named like one; set `label` to the right one of %s",
		needer, option.Quote(reading.LabelCandidates...)).About("label", reading.LabelCandidates...)
}

func (m *Model) fitNotes(given option.Values) (notes []option.Note) {
	var constant []string
	for i, scale := range m.Scaler.Scale {
		if scale == 0 {
			constant = append(constant, m.Channels[i])
		}
	}
	if constant != nil {
		notes = append(notes, option.Notef("constant-channels", "constant channels get no weight: %s", option.Quote(constant...)))
	}
	if asked := option.Dims.In(given); option.Dims.Given(given) && option.Dims.Given(m.Options) && m.Dims() < asked {
		notes = append(notes, option.Notef("fewer-dims", "`dims` is %d, but the data supports only %d", asked, m.Dims()))
	}
	return notes
}
