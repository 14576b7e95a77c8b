package reduce

import (
	"seqlens/core/align"
	"seqlens/core/dataset"
	"seqlens/core/linalg"
	"seqlens/core/linalg/kernel"
	"seqlens/core/option"
	"seqlens/core/prepare"
)

// stagedClasses holds each class's alignment, and its stages' sums in the
// original space. Only one class at a time is ever held projected.
type stagedClasses struct {
	sample     dataset.Sample
	scaler     prepare.Scaler
	stages     int
	alignments []align.Alignment
	sums       []*align.Sums
	segmenter  align.Segmenter
	embedding  Embedding
	// scaled keeps each class's frames from the first round, if the data is small.
	scaled []align.Sequence
	small  bool
}

func newStagedClasses(sample dataset.Sample, scaler prepare.Scaler, stages int, warp float64) *stagedClasses {
	s := &stagedClasses{sample: sample, scaler: scaler, stages: stages, segmenter: align.Segmenter{Warp: warp}}
	s.small = sample.Frames()*sample.Width <= keptValues
	unused := make([]float64, sample.Width)
	for c := range sample.Classes {
		class := sample.Class(c)
		s.alignments = append(s.alignments, align.Uniform(stages, len(class.Members), class.Length))
		s.sums = append(s.sums, align.NewSums(s.alignments[c], class.Width, func(sum []float64, i, from, to int) {
			kernel.Moments(sum, unused, class.Members[i].Frames[from*class.Width:to*class.Width], scaler.Mean)
		}))
	}
	return s
}

// realign runs Algorithm 1 on each class in the given space.
func (s *stagedClasses) realign(space Projection, progress option.Progress) (moved bool) {
	if s.stages == 1 {
		return false
	}
	projector := NewProjector[float32](s.scaler, space)
	for c, alignment := range s.alignments {
		s.segmenter.Learn(s.embed(projector, c), alignment)
		moved = s.sums[c].Follow(alignment) || moved
		progress.Step(c+1, len(s.alignments))
	}
	return moved
}

// keptValues is the size up to which a float32 copy of the data is worth its memory.
const keptValues = 4 << 20

func (s *stagedClasses) embed(projector *Projector[float32], c int) []align.Sequence {
	class := s.sample.Class(c)
	if c < len(s.scaled) {
		return s.embedding.embedScaled(projector, class, s.scaled[c])
	}
	if projector.affine != nil || !s.small {
		return s.embedding.Embed(projector, class)
	}
	var kept Embedding
	sequences := kept.Embed(projector, class)
	s.scaled = append(s.scaled, kept.Joined)
	return sequences
}

// means returns the scaled mean and the frame count of every stage of every class.
func (s *stagedClasses) means() (means linalg.Matrix, counts []int) {
	means = linalg.New(len(s.sums)*s.stages, s.sample.Width)
	for c, sums := range s.sums {
		sums.Means(means.Slice(c*s.stages, (c+1)*s.stages))
		counts = append(counts, sums.Counts...)
	}
	kernel.Standardize(means.Data, means.Cols, means.Data, make([]float64, means.Cols), s.scaler.Scale)
	return means, counts
}
