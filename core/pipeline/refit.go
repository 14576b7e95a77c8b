package pipeline

import (
	"slices"

	"seqlens/core/classify"
	"seqlens/core/dataset"
	"seqlens/core/fault"
	"seqlens/core/linalg"
	"seqlens/core/linalg/kernel"
	"seqlens/core/monitor"
	"seqlens/core/reduce"
)

// Refitted is what a model said of training sequences that it was refitted without.
type Refitted struct {
	// Indexes lists the sequences, by their place in the data.
	Indexes []int
	// Leads (sequences x classes) and Novelty are as in a [Prediction].
	Leads   linalg.Matrix
	Novelty []float64
}

// ExpectRefits makes the next [Subspace.Finish] keep what a [Subspace.Refit] can share.
func (s *Subspace) ExpectRefits() {
	const mostKept = 2500 // descriptions, of up to 8 KB each
	for _, member := range s.sample.Members[:min(mostKept, len(s.sample.Members))] {
		s.recorded[member.Index].Keep = true
	}
}

// Refit fits a model of this subspace again, without the tested and the excluded sequences,
// and scores the tested ones. It shares with the first fit only the derived inputs and the
// recordings' descriptions, which no label has touched.
func (s *Subspace) Refit(model *Model, tested, excluded []int, progress monitor.Progress) (Refitted, error) {
	const training, testing, neither = 0, 1, 2
	roles := make([]byte, s.data.Len())
	for _, index := range tested {
		roles[index] = testing
	}
	for _, index := range excluded {
		roles[index] = neither
	}
	only := func(role byte) dataset.Sample {
		part := s.sample
		part.Members = slices.DeleteFunc(slices.Clone(part.Members), func(m dataset.Member) bool { return roles[m.Index] != role })
		return part
	}
	fold := *s
	fold.sample = only(training)
	for c, name := range fold.sample.Classes {
		if len(fold.sample.Class(c).Members) == 0 {
			return Refitted{}, fault.Errorf(fault.BadData, "no sequence of %q is left to learn from", name)
		}
	}
	if _, err := fold.project(progress.Part(0, 0.45)); err != nil {
		return Refitted{}, err
	}
	refitted, err := fold.Finish(model.Options, progress.Part(0.45, 0.8))
	if err != nil {
		return Refitted{}, err
	}
	return fold.score(refitted, only(testing), progress.Part(0.8, 1)), nil
}

// score classifies members of the subspace's derived sample.
func (s *Subspace) score(m *Model, sample dataset.Sample, progress monitor.Progress) Refitted {
	r := Refitted{Leads: linalg.New(len(sample.Members), len(m.Classes))}
	var embedding reduce.Embedding
	score, projector := m.Classifier.Scorer(), reduce.NewProjector[float32](m.Scaler, m.Projection)
	moments, bounded := linalg.New(2, sample.Width), make([]bool, sample.Width)
	for i, member := range sample.Members {
		clear(moments.Data)
		kernel.Moments(moments.Row(0), moments.Row(1), member.Frames, m.Scaler.Mean)
		x := embedding.EmbedOne(projector, m.bound(member.Frames, moments, bounded))
		r.Indexes = append(r.Indexes, member.Index)
		query := classify.Query{Projected: x, Recorded: &s.recorded[member.Index], Progress: progress.Nth(i, len(sample.Members))}
		r.Novelty = append(r.Novelty, score(r.Leads.Row(i), query))
		classify.Leads(r.Leads.Row(i))
		progress.Step(i+1, len(sample.Members))
	}
	return r
}
