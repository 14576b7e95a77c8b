package align

import "seqlens/core/linalg"

// Sums keeps the sum of each stage's frames. When the alignment changes, only
// the frames that a boundary crossed are read again.
type Sums struct {
	// Counts holds the number of frames in each stage.
	Counts []int

	seen Alignment
	add  func(sum []float64, sequence, from, to int)
	// Row j of gained and lost sums the frames that the end of stage j has moved over.
	start, gained, lost linalg.Matrix
}

// NewSums sums the stages of an alignment. The function adds frames from..to-1
// of one sequence to sum.
func NewSums(alignment Alignment, width int, add func(sum []float64, sequence, from, to int)) *Sums {
	stages := alignment.Stages
	s := &Sums{
		Counts: make([]int, stages), seen: alignment.Clone(), add: add,
		start: linalg.New(stages, width), gained: linalg.New(stages, width), lost: linalg.New(stages, width),
	}
	for i := range len(alignment.ends) / stages {
		from := 0
		for j, end := range alignment.Ends(i) {
			add(s.start.Row(j), i, from, int(end))
			s.Counts[j] += int(end) - from
			from = int(end)
		}
	}
	return s
}

// Follow brings the sums up to a changed alignment, and reports whether it had changed.
func (s *Sums) Follow(alignment Alignment) (changed bool) {
	for at, end := range alignment.ends {
		if s.seen.ends[at] == end {
			continue
		}
		i, j, was, is := at/alignment.Stages, at%alignment.Stages, int(s.seen.ends[at]), int(end)
		if is > was {
			s.add(s.gained.Row(j), i, was, is)
		} else {
			s.add(s.lost.Row(j), i, is, was)
		}
		s.Counts[j] += is - was
		s.Counts[j+1] -= is - was
		s.seen.ends[at], changed = end, true
	}
	return changed
}

// Means writes each stage's mean (stages x width).
func (s *Sums) Means(means linalg.Matrix) {
	clear(means.Data)
	for j, count := range s.Counts {
		mean, share := means.Row(j), 1/float64(count)
		linalg.Axpy(share, s.start.Row(j), mean)
		linalg.Axpy(share, s.gained.Row(j), mean)
		linalg.Axpy(-share, s.lost.Row(j), mean)
		if j > 0 {
			linalg.Axpy(-share, s.gained.Row(j-1), mean)
			linalg.Axpy(share, s.lost.Row(j-1), mean)
		}
	}
}
