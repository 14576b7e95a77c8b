package pipeline

import (
	"math"

	"seqlens/core/align"
	"seqlens/core/classify"
	"seqlens/core/dataset"
	"seqlens/core/describe"
	"seqlens/core/fault"
	"seqlens/core/linalg"
	"seqlens/core/linalg/kernel"
	"seqlens/core/monitor"
	"seqlens/core/note"
	"seqlens/core/prepare"
	"seqlens/core/reduce"
)

// Transform returns data on the model's axes, with its ids, labels, groups, times,
// rate and events. Every frame is kept, idle or not, and no value is bounded.
func (m *Model) Transform(data *dataset.Dataset, progress monitor.Progress) (*dataset.Dataset, error) {
	in, err := m.adapt(data)
	if err != nil {
		return nil, err
	}
	dims, frames := m.Dims(), data.Offsets[data.Len()]
	if err := checkBytes(8*float64(len(data.Frames)+frames*dims), "this transform", "transform the data in parts"); err != nil {
		return nil, err
	}
	out := *data
	out.Channels, out.Named, out.Reading, out.Stages = dataset.Numbered("axis", dims), true, nil, nil
	out.Units, out.Points, out.Bones, out.Absent = nil, nil, nil, nil
	padded := make([]float64, frames*dims+kernel.PathLanes)
	out.Frames = padded[:frames*dims]
	projector := reduce.NewProjector[float64](m.Projection.Shown(m.Scaler), m.Projection)
	var binned []float64
	for i := range data.Len() {
		derived, own := in.read(i), padded[data.Offsets[i]*dims:]
		if derived.Binned() {
			binned = linalg.Resize(binned, derived.Len()*dims+kernel.PathLanes)
			projector.Apply(binned, dims, derived.Inputs.Data)
			derived.Interpolate(linalg.Wrap(own[:data.Length(i)*dims], dims), linalg.Wrap(binned[:derived.Len()*dims], dims))
		} else {
			projector.Apply(own, dims, derived.Inputs.Data)
		}
		progress.Step(i+1, data.Len())
	}
	out.Notes = in.notes()
	return &out, nil
}

// Prediction is a model's answer for some sequences.
type Prediction struct {
	// Classes holds each sequence's class, as an index into the model's.
	Classes []int
	// Scores (sequences x classes) holds each class's lead over the best other
	// one, so the winner's is positive and sequences can be ranked by it.
	Scores linalg.Matrix
	// Novelty is higher the less a sequence is like any class.
	Novelty []float64
	// Probabilities (sequences x classes) and Unfamiliar are empty if the model has no Confidence.
	Probabilities linalg.Matrix
	Unfamiliar    []bool
	Notes         []note.Note
}

// Predict classifies the given sequences, or all if indexes is nil. It never
// reads their labels.
func (m *Model) Predict(data *dataset.Dataset, indexes []int, progress monitor.Progress) (*Prediction, error) {
	if m.Classifier == nil {
		return nil, fault.Errorf(fault.BadOption, "this model only projects; to predict, fit it on labelled data with a `classifier`")
	}
	if indexes == nil {
		indexes = dataset.Indexes(data.Len())
	}
	n := len(indexes)
	p := &Prediction{Classes: make([]int, n), Scores: linalg.New(n, len(m.Classes)), Novelty: make([]float64, n)}
	score := m.Classifier.Scorer()
	in, err := m.embedEach(data, indexes, progress, func(i int, x align.Sequence, derived prepare.Derived) {
		p.Novelty[i] = score(p.Scores.Row(i), classify.Query{Projected: x, Recorded: &describe.Recording{Frames: derived.Recorded}, Progress: progress.Nth(i, n)})
		p.Classes[i] = classify.Leads(p.Scores.Row(i))
	})
	if err != nil {
		return nil, err
	}
	p.Notes = in.notes()
	if m.Confidence != nil {
		m.addConfidence(p, in.motions)
	}
	return p, nil
}

// addConfidence fills in the probabilities and the flags.
func (m *Model) addConfidence(p *Prediction, motions []float64) {
	// The scores of a frozen sequence are no evidence, so it gets little more than the prior.
	const frozenEvidence = 1e-3
	priorDecides := m.Confidence.Shares != nil
	p.Probabilities = linalg.New(p.Scores.Rows, p.Scores.Cols)
	for i, novelty := range p.Novelty {
		confidence, leads := *m.Confidence, p.Scores.Row(i)
		frozen := motions[i] < frozenShare*confidence.LeastMotion
		if frozen {
			confidence.InverseTemperature *= frozenEvidence
			if confidence.Shares != nil { // Its LogPrior goes with the scores, and alone is not the prior.
				confidence.Smoothing = 1 - frozenEvidence
			}
		}
		confidence.Probabilities(p.Probabilities.Row(i), leads)
		if priorDecides {
			confidence.toScores(leads, p.Probabilities.Row(i))
			p.Classes[i] = classify.Leads(leads)
		}
		p.Unfamiliar = append(p.Unfamiliar, frozen || novelty > confidence.NoveltyThreshold)
	}
}

// Stages returns each frame's stage, from 1, in the template of the class
// predicted for it. It returns nil if the model has no templates.
func (m *Model) Stages(data *dataset.Dataset, progress monitor.Progress) ([]int32, error) {
	if m.Templates() == nil {
		return nil, nil
	}
	stages, scores := make([]int32, data.Offsets[data.Len()]), make([]float64, len(m.Classes))
	score, stage := m.Classifier.Scorer(), m.Templates().Stager()
	_, err := m.embedEach(data, dataset.Indexes(data.Len()), progress, func(i int, x align.Sequence, derived prepare.Derived) {
		score(scores, classify.Query{Projected: x, Recorded: &describe.Recording{Frames: derived.Recorded}})
		active, step := make([]int32, x.Len()), m.Conversion.Step(data, i)
		stage(active, x, classify.Leads(scores))
		for t := range data.Length(i) { // Idle frames, and those that resampling left out, take the nearest stage.
			row := derived.Of(int(math.Round(float64(t)/step))) - derived.From
			stages[data.Offsets[i]+t] = active[min(max(row, 0), len(active)-1)]
		}
	})
	return stages, err
}

// embedEach visits sequences as a classifier sees them: resampled, derived, trimmed,
// bounded, scaled and projected. It returns the adapter that read them.
func (m *Model) embedEach(data *dataset.Dataset, indexes []int, progress monitor.Progress, visit func(i int, x align.Sequence, derived prepare.Derived)) (*adapter, error) {
	in, err := m.adapt(data)
	if err == nil {
		err = in.resample()
	}
	if err != nil {
		return nil, err
	}
	var embedding reduce.Embedding
	projector := reduce.NewProjector[float32](m.Scaler, m.Projection)
	for i, index := range indexes {
		derived := in.read(index)
		visit(i, embedding.EmbedOne(projector, in.bound(derived)), derived)
		progress.Step(i+1, len(indexes))
	}
	return in, nil
}
