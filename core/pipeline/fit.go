package pipeline

import (
	"slices"

	"seqlens/core/align"
	"seqlens/core/classify"
	"seqlens/core/conform"
	"seqlens/core/dataset"
	"seqlens/core/describe"
	"seqlens/core/fault"
	"seqlens/core/linalg"
	"seqlens/core/monitor"
	"seqlens/core/note"
	"seqlens/core/option"
	"seqlens/core/phrase"
	"seqlens/core/prepare"
	"seqlens/core/reduce"
	"seqlens/core/score"
)

// Subspace is a fitted projection, on which any number of classifiers can be fitted.
type Subspace struct {
	model   Model
	data    *dataset.Dataset
	indexes []int
	// sample holds the derived inputs, and recorded each sequence's channels at their full rate, by its index in the data.
	sample    dataset.Sample
	recorded  []describe.Recording
	templates []linalg.Matrix
}

// FitSubspace learns the scaling and the projection from the given sequences.
// The options must have passed [option.Check].
func FitSubspace(recorded *dataset.Dataset, indexes []int, given option.Values, progress monitor.Progress) (*Subspace, error) {
	conversion := conform.Learn(recorded, indexes)
	data, notes, err := conversion.Apply(recorded)
	if err != nil {
		return nil, err
	}
	sample := data.Sample(indexes)
	options := resolve(Expand(recorded, indexes, given))
	method := methodIn(options)
	if err := checkClasses(data, sample, method); err != nil {
		return nil, err
	}
	if unlabelled := len(sample.Members) - len(sample.Labelled().Members); unlabelled > 0 && !method.UsesUnlabelled {
		notes = append(notes, note.Infof("unlabelled", "%s left out %s without a label", method.Name, phrase.Count(unlabelled, "sequence")))
		sample = sample.Labelled()
	}
	if err := checkMemory(data, sample, options); err != nil {
		return nil, err
	}
	points, anchorNotes, err := AnchoredPoints(recorded, options)
	if err != nil {
		return nil, err
	}
	s := &Subspace{data: recorded, indexes: indexes, sample: sample, model: Model{
		Overview:   Overview{Options: options, Reading: recorded.ForNewFiles(), Channels: data.Channels, Classes: sample.Classes},
		Named:      data.Named,
		Conversion: conversion,
		Features:   prepare.FitFeatures(sample, points, options),
	}}
	m := &s.model
	m.Features.Flags = len(conversion.Indicators)
	s.derive(progress.Part(0, 0.15))
	m.renumberRepairs(recorded)
	methodNotes, err := s.project(progress.Part(0.15, 1))
	if err != nil {
		return nil, err
	}
	m.HoldsLoneSequence = hasLoneSequence(s.sample)
	m.Notes = slices.Concat(notes, anchorNotes, repairNotes(m.Findings.Distrusted), methodNotes, m.fitNotes(given))
	return s, nil
}

// project fits the method on the derived sample, and returns its notes.
func (s *Subspace) project(progress monitor.Progress) ([]note.Note, error) {
	m := &s.model
	in := reduce.Input{Sample: s.sample, Options: m.Options, Progress: progress}
	if m.Features.Energy {
		in.Energies = len(m.Channels)
	}
	result, err := methodIn(m.Options).Fit(in)
	if err != nil {
		return nil, err
	}
	m.Scaler, m.Projection = result.Scaler, result.Projection
	m.Eigenvalues, m.Objective = result.Eigenvalues, result.Objective
	s.templates = result.Templates
	return result.Notes, nil
}

// Finish fits the classifier that the options choose.
func (s *Subspace) Finish(given option.Values, progress monitor.Progress) (*Model, error) {
	m := s.model
	given = Expand(s.data, s.indexes, given).With(ProjectionOptions(m.Options))
	if len(m.Classes) == 0 {
		given[Classifier.Name] = NoClassifier
	}
	m.Options = resolve(given)
	kind := ClassifierIn(m.Options)
	if kind.Fit == nil {
		return &m, nil
	}
	if err := checkClassifierMemory(s.data, s.sample, kind, m.Dims()); err != nil {
		return nil, err
	}
	var embedding reduce.Embedding
	projector := reduce.NewProjector[float32](m.Scaler, m.Projection)
	_, longest := s.sample.Labelled().Extent()
	var err error
	m.Classifier, err = kind.Fit(classify.Input{
		Classes:   len(m.Classes),
		Class:     func(c, most int) []align.Sequence { return embedding.Embed(projector, s.sample.Class(c).Few(most)) },
		Recorded:  s.recordedOf,
		Channels:  m.Scaler.WithChannels(dataset.Indexes(len(m.Channels))),
		Units:     s.units(),
		Longest:   longest,
		Templates: s.templates,
		Options:   m.Options,
		Progress:  progress,
	})
	return &m, err
}

// recordedOf returns the full-rate channels of at most so many sequences of a class.
func (s *Subspace) recordedOf(class, most int) (sequences []*describe.Recording) {
	for _, member := range s.sample.Class(class).Few(most).Members {
		sequences = append(sequences, &s.recorded[member.Index])
	}
	return sequences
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

// hasLoneSequence reports whether some class is a single sequence, or copies of one. Its
// template is then that sequence's own stage means.
func hasLoneSequence(sample dataset.Sample) bool {
	for c := range sample.Classes {
		members := sample.Class(c).Members // They are sorted by content.
		if slices.Equal(members[0].Frames, members[len(members)-1].Frames) {
			return true
		}
	}
	return false
}

func checkClasses(data *dataset.Dataset, sample dataset.Sample, method reduce.Method) error {
	switch {
	case len(sample.Classes) >= method.MinClasses:
		return nil
	case len(sample.Classes) == 0:
		return ErrNoLabels(data, "fitting")
	default:
		return fault.Errorf(fault.BadData, "%s needs at least two classes, but the training data has only %q", method.Name, sample.Classes[0])
	}
}

// ErrNoLabels says how to give data the labels that a job needs. Needer names the job.
func ErrNoLabels(data *dataset.Dataset, needer string) error {
	switch reading := data.Reading; {
	case reading != nil && len(reading.LabelCandidates) > 0:
		return fault.Errorf(fault.Ambiguous, "%s needs labels, but no column is named like one; set `label` to the right one of %s",
			needer, phrase.Quote(reading.LabelCandidates...)).About("label", reading.LabelCandidates...)
	case len(data.Events) > 0:
		return fault.Errorf(fault.BadData, "%s needs labels, but only the events have them; cut them into trials first, or learn to find them with `scan` (in the page, on the timeline)", needer)
	case reading != nil:
		return fault.Errorf(fault.BadData, "%s needs labels, but no sequence has one; give them with `label`, `pattern` or `labelFile`", needer)
	}
	return fault.Errorf(fault.BadData, "%s needs labels, but no sequence has one", needer)
}

func (m *Model) fitNotes(given option.Values) (notes []note.Note) {
	var constant []string
	for i, scale := range m.Scaler.Scale[:len(m.Channels)] {
		if scale == 0 {
			constant = append(constant, m.Channels[i])
		}
	}
	if constant != nil {
		notes = append(notes, note.Infof("constant-channels", "constant channels get no weight: %s", phrase.Quote(constant...)))
	}
	if m.Features.Compression != nil {
		notes = append(notes, note.Infof("compressed", "the sequences' amplitudes span orders of magnitude, so the channels were put on a log scale"))
	}
	if asked := option.Dims.In(given); option.Dims.Given(given) && option.Dims.Given(m.Options) && m.Dims() < asked {
		notes = append(notes, note.Infof("fewer-dims", "`dims` is %d, but the data supports only %d", asked, m.Dims()))
	}
	return notes
}
