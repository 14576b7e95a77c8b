package prepare

import (
	"math"
	"slices"

	"seqlens/core/linalg"
)

// activeSpan returns the frames from..to-1 between leaving the first pose and
// reaching the last. Longer rests at either end do not move it.
func (r *Range) activeSpan(x linalg.Matrix) (from, to int) {
	if x.Rows < 4 {
		return 0, x.Rows
	}
	steps := make([]float64, x.Rows-1)
	for t := range steps {
		steps[t] = r.distance(x.Row(t), x.Row(t+1))
	}
	noise := median(steps)
	from = r.idleFrames(x, noise, func(t int) int { return t })
	to = x.Rows - r.idleFrames(x, noise, func(t int) int { return x.Rows - 1 - t })
	if to-from < 4 { // A single step, between two rests.
		return 0, x.Rows
	}
	return from, to
}

// idleFrames counts, in the given order, the frames that stay near the first.
func (r *Range) idleFrames(x linalg.Matrix, noise float64, frame func(t int) int) int {
	const reachShare, noiseMargin, mostShare = 0.1, 1.5, 0.5
	distances := make([]float64, x.Rows)
	for t := range distances {
		distances[t] = r.distance(x.Row(frame(0)), x.Row(frame(t)))
	}
	farthest := slices.Max(distances)
	near := min(reachShare*farthest+noiseMargin*noise, mostShare*farthest)
	return max(slices.IndexFunc(distances, func(d float64) bool { return d > near })-1, 0)
}

func (r *Range) distance(a, b []float64) float64 {
	sum := 0.0
	for i, spread := range r.Spread {
		if spread > 0 {
			z := (a[i] - b[i]) / spread
			sum += min(z*z, 1e200)
		}
	}
	return math.Sqrt(sum)
}

// median sorts the values.
func median(values []float64) float64 {
	slices.Sort(values)
	return (values[(len(values)-1)/2] + values[len(values)/2]) / 2
}
