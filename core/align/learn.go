package align

import (
	"slices"

	"seqlens/core/linalg"
	"seqlens/core/linalg/kernel"
)

// MaxRounds caps each of LT-LDA's two loops.
const MaxRounds = 30

// Alignment holds, for each sequence of a class, the end of each stage.
type Alignment struct {
	Stages int
	ends   []int32
}

// Uniform puts frame t of each sequence in stage floor(t*stages/T).
func Uniform(stages, sequences int, length func(i int) int) Alignment {
	a := Alignment{stages, make([]int32, sequences*stages)}
	for i := range sequences {
		frames := length(i)
		for j := range stages {
			a.ends[i*stages+j] = int32(((j+1)*frames + stages - 1) / stages)
		}
	}
	return a
}

// Ends returns the stage ends of sequence i, not a copy.
func (a Alignment) Ends(i int) []int32 { return a.ends[i*a.Stages : (i+1)*a.Stages] }

// Clone returns a copy.
func (a Alignment) Clone() Alignment { return Alignment{a.Stages, slices.Clone(a.ends)} }

// Learn is Algorithm 1 of Su and Wu for one class. Starting from the given
// alignment, it takes the stage means and segments every sequence against them,
// until nothing moves. It returns the last means.
func (s *Segmenter) Learn(sequences []Sequence, alignment Alignment) linalg.Matrix {
	width := sequences[0].Width
	sums := NewSums(alignment, width, func(sum []float64, i, from, to int) {
		kernel.AddRows(sum, sequences[i].Slice(from, to).Data, Stride(width))
	})
	means := linalg.New(alignment.Stages, width)
	sums.Means(means)
	var template Template
	for round := 0; round < MaxRounds && alignment.Stages > 1; round++ {
		template.Set(means)
		for i, x := range sequences {
			s.Segment(x, &template, alignment.Ends(i))
		}
		if !sums.Follow(alignment) {
			break
		}
		sums.Means(means)
	}
	return means
}
