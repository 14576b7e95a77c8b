package align

import (
	"math"

	"seqlens/core/linalg"
	"seqlens/core/linalg/kernel"
)

const lanes = kernel.PathLanes

// Template is a class's stage means, packed for segmenting.
type Template struct {
	stages  int
	targets Targets
}

// Set packs the means (stages x width).
func (t *Template) Set(means linalg.Matrix) {
	t.stages = means.Rows
	t.targets.Set(t.passes()*lanes, means.Cols, func(i int) []float64 {
		if stage := i/lanes*lanes + kernel.LaneStage(i); stage < means.Rows {
			return means.Row(stage)
		}
		return nil
	})
}

func (t *Template) passes() int { return (t.stages + lanes - 1) / lanes }

// Segmenter cuts sequences into stages, reusing its buffers.
type Segmenter struct {
	// Warp is the paper's a: a stage lasts 1 to ceil(Warp*frames/stages) frames.
	Warp float64

	table kernel.StageTable
}

// Segment solves Eq. (1) of Su and Wu in O(frames*stages): it returns the least
// sum of squared distances from each frame to the mean of its stage. Unless
// ends is nil, ends[j] gets the frame after the last of stage j. The sequence
// must have at least as many frames as the template has stages.
func (s *Segmenter) Segment(x Sequence, template *Template, ends []int32) float32 {
	frames, stages := x.Len(), template.stages
	longest := min(frames, int(math.Ceil(s.Warp*float64(frames)/float64(stages))))
	s.table.Reset(frames, stages, longest)
	for pass := range template.passes() {
		costs, stride := s.table.Costs(pass)
		template.targets.distances(costs, stride, x, pass*lanes)
	}
	return s.table.Solve(ends)
}
