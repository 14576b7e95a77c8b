package align

import (
	"math"

	"seqlens/core/linalg"
	"seqlens/core/linalg/kernel"
)

const lanes = kernel.PathLanes

// Segmenter cuts sequences into stages, reusing its buffers.
type Segmenter struct {
	// Warp is the paper's a: a stage lasts 1 to ceil(Warp*frames/stages) frames.
	Warp float64

	table kernel.StageTable
	ends  []int32
}

// Segment solves Eq. (1) of Su and Wu in O(frames*stages): it returns the least
// sum of squared distances from each frame to the mean of its stage. Unless
// ends is nil, ends[j] gets the end of stage j (exclusive). The sequence
// must have at least as many frames as the template has stages.
func (s *Segmenter) Segment(x Sequence, template *Template, ends []int32) float64 {
	frames, stages := x.Len(), template.means.Rows
	s.table.Reset(frames, stages)
	for pass := range kernel.Passes(stages) {
		template.costs.ApplyPanel(s.table.Costs(pass), lanes, x.Data, x.Stride(), frames, pass*lanes)
	}
	cost, offset := s.table.Solve(0, frames, s.longest(frames, stages))
	// The cost is a float32 difference of sums as large as offset. If it is small beside them,
	// or the sequence is long, too few digits are left, and it is added up again in float64.
	const mostCancellation = 1000
	imprecise := float64(offset)*math.Sqrt(float64(frames)) > mostCancellation*float64(cost)
	if ends != nil || imprecise {
		s.ends = linalg.Resize(s.ends, stages)
		clear(s.ends)
		s.table.Trace(s.ends, s.ends)
		copy(ends, s.ends)
	}
	if imprecise {
		return template.costAlong(x, s.ends)
	}
	return float64(cost)
}

// longest returns the most frames that one stage may last.
func (s *Segmenter) longest(frames, stages int) int {
	if s.Warp >= float64(stages) {
		return frames
	}
	return int(math.Ceil(s.Warp * float64(frames) / float64(stages)))
}
