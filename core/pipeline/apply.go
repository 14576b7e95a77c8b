package pipeline

import (
	"slices"

	"seqlens/core/align"
	"seqlens/core/classify"
	"seqlens/core/dataset"
	"seqlens/core/linalg"
	"seqlens/core/option"
	"seqlens/core/reduce"
)

// Transform returns data on the model's axes, with its ids, labels, groups and
// times. The map is linear, or for a kernel smooth: no value is bounded.
func (m *Model) Transform(data *dataset.Dataset, progress option.Progress) (*dataset.Dataset, error) {
	in, err := m.meet(data)
	if err != nil {
		return nil, err
	}
	dims, frames := m.Dims(), data.Offsets[data.Len()]
	if err := checkBytes(8*float64(len(data.Frames)+frames*dims), "this transform", "transform the data in parts"); err != nil {
		return nil, err
	}
	out := *data
	out.Channels, out.Named, out.Reading, out.Stages = dataset.Numbered("axis", dims), true, nil, nil
	out.Frames = make([]float64, 0, frames*dims)
	projector, stride := reduce.NewProjector[float64](m.Projection.Shown(m.Scaler), m.Projection), align.Stride(dims)
	const block = 256
	rows := make([]float64, block*stride)
	for i := range data.Len() {
		for part := range slices.Chunk(in.read(i), block*len(m.Channels)) {
			projector.Apply(rows, stride, part)
			for t := range len(part) / len(m.Channels) {
				out.Frames = append(out.Frames, rows[t*stride:t*stride+dims]...)
			}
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
	Notes  []option.Note
}

// Predict classifies the given sequences, or all if indexes is nil. It never
// reads their labels.
func (m *Model) Predict(data *dataset.Dataset, indexes []int, progress option.Progress) (*Prediction, error) {
	if m.Classifier == nil {
		return nil, option.Errorf(option.BadOption, "this model only projects; to predict, fit it on labelled data with a `classifier`")
	}
	if indexes == nil {
		indexes = dataset.Indexes(data.Len())
	}
	p := &Prediction{Classes: make([]int, len(indexes)), Scores: linalg.New(len(indexes), len(m.Classes))}
	score := m.Classifier.Scorer()
	var err error
	p.Notes, err = m.embedEach(data, indexes, progress, func(i int, x align.Sequence) {
		score(p.Scores.Row(i), x)
		p.Classes[i] = toLeads(p.Scores.Row(i))
	})
	return p, err
}

// Stages returns each frame's stage, from 1, in the template that fits its
// sequence best. It returns nil if the model has no templates.
func (m *Model) Stages(data *dataset.Dataset, progress option.Progress) ([]int32, error) {
	templates, ok := m.Classifier.(*classify.Stages)
	if !ok {
		return nil, nil
	}
	stages, scores := make([]int32, data.Offsets[data.Len()]), make([]float64, len(m.Classes))
	score, stage := templates.Scorer(), templates.Stager()
	_, err := m.embedEach(data, dataset.Indexes(data.Len()), progress, func(i int, x align.Sequence) {
		score(scores, x)
		stage(stages[data.Offsets[i]:data.Offsets[i+1]], x, toLeads(scores))
	})
	return stages, err
}

// PartMeans returns each sequence's mean on the axes within equal parts of its length (parts x dims).
func (s *Subspace) PartMeans(data *dataset.Dataset, parts int) ([]linalg.Matrix, error) {
	means := make([]linalg.Matrix, data.Len())
	_, err := s.model.embedEach(data, dataset.Indexes(data.Len()), nil, func(i int, x align.Sequence) { means[i] = x.PartMeans(parts) })
	return means, err
}

// embedEach visits sequences as a classifier sees them: bounded, scaled and projected.
func (m *Model) embedEach(data *dataset.Dataset, indexes []int, progress option.Progress, visit func(i int, x align.Sequence)) ([]option.Note, error) {
	in, err := m.meet(data)
	if err != nil {
		return nil, err
	}
	var embedding reduce.Embedding
	projector := reduce.NewProjector[float32](m.Scaler, m.Projection)
	one := dataset.Sample{Width: len(m.Channels), Members: make([]dataset.Member, 1)}
	for i, index := range indexes {
		one.Members[0].Frames = in.readBounded(index)
		visit(i, embedding.Embed(projector, one)[0])
		progress.Step(i+1, len(indexes))
	}
	return in.notes(), nil
}

// toLeads replaces scores by leads over the best other class, and returns the winner.
func toLeads(scores []float64) (winner int) {
	best := slices.Max(scores)
	winner = slices.Index(scores, best)
	scores[winner] = slices.Min(scores)
	second := slices.Max(scores)
	for c := range scores {
		scores[c] -= best
	}
	scores[winner] = best - second
	return winner
}
