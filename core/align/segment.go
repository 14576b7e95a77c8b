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

	cost, entry, done, scratch []float32
}

// Segment solves Eq. (1) of Su and Wu in O(frames*stages): it returns the least
// sum of squared distances from each frame to the mean of its stage. Unless
// ends is nil, ends[j] gets the frame after the last of stage j. The sequence
// must have at least as many frames as the template has stages.
func (s *Segmenter) Segment(x Sequence, template *Template, ends []int32) float32 {
	frames, stages := x.Len(), template.stages
	longest := min(frames, int(math.Ceil(s.Warp*float64(frames)/float64(stages))))
	size, passes := (frames+1)*lanes, template.passes()
	if len(s.cost) < passes*cap(s.done)*lanes || cap(s.done) <= frames {
		s.done = linalg.Resize(s.done, frames+1)
		room := passes * cap(s.done) * lanes
		s.cost, s.entry, s.scratch = make([]float32, room), make([]float32, room), make([]float32, room/passes)
	}
	done := s.done[:frames+1]
	kernel.Fill(done, kernel.Unreachable)
	done[0] = 0
	for pass := range passes {
		template.targets.Distances(s.cost[pass*size:], x, pass*lanes)
		kernel.Stages(s.entry[pass*size:], done, s.cost[pass*size:], s.scratch, longest)
	}
	return kernel.Trace(ends, s.entry, s.cost, done, stages, longest)
}
