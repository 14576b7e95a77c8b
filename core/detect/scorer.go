package detect

import (
	"seqlens/core/align"
	"seqlens/core/linalg"
	"seqlens/core/linalg/kernel"
	"seqlens/core/reduce"
)

// lanes is the length of a row of scores, which has room for a density's means.
const lanes = kernel.PathLanes

// scorer is an [Emission] packed for use. It reuses its buffers.
type scorer struct {
	axes      int
	projector *reduce.Projector[float32]
	// densities holds the classes', then those of idle time, and last the background's.
	densities []packedDensity

	shift, projected, whitened []float32
}

type packedDensity struct {
	whiten, measure linalg.Affine[float32]
	means           int
	logPeak         float32
	// scores holds a row for each step last scored, with the log likelihood at each mean.
	scores []float32
}

func newScorer(e *Emission) *scorer {
	s := &scorer{axes: e.Axes.Cols, projector: reduce.NewProjector[float32](e.Scaler, reduce.Projection{Weights: e.Axes})}
	s.shift = make([]float32, align.Stride(s.axes))
	for _, d := range e.densities() {
		packed := packedDensity{means: d.Means.Rows, logPeak: float32(d.logPeak())}
		packed.whiten.SetUpper(d.Whitening)
		weights, biases := align.DistanceWeights(d.Means)
		packed.measure.Set(weights.T(), biases)
		s.densities = append(s.densities, packed)
	}
	return s
}

// score sets every density's scores for some steps, with a shift taken from each on the axes.
func (s *scorer) score(features linalg.Matrix, shift []float64) {
	rows, stride := features.Rows, align.Stride(s.axes)
	s.projected = linalg.Resize(s.projected, rows*stride)
	s.whitened = linalg.Resize(s.whitened, rows*stride)
	s.projector.Apply(s.projected, stride, features.Data)
	for i, value := range shift {
		s.shift[i] = float32(value)
	}
	for t := range rows {
		row := s.projected[t*stride:][:stride]
		kernel.Subtract(row, row, s.shift)
	}
	for i := range s.densities {
		d := &s.densities[i]
		d.scores = linalg.Resize(d.scores, rows*lanes)
		d.whiten.Apply(s.whitened, stride, s.projected, stride, rows)
		align.Sequence{Data: s.whitened, Width: s.axes}.Measure()
		d.measure.Apply(d.scores, lanes, s.whitened, stride, rows)
		kernel.StudentLogs(d.scores, d.logPeak, float32(tailPower(s.axes)), freedom)
	}
}

// point returns where the step t that was last scored lies on the axes.
func (s *scorer) point(t int) []float32 { return s.projected[t*align.Stride(s.axes):][:s.axes] }

// bestState returns the row of [Adaptation.Centres] under which the step t is most likely.
func (s *scorer) bestState(t int) (best int) {
	state, highest := 0, s.densities[0].scores[t*lanes]
	for i := range len(s.densities) - 1 {
		d := &s.densities[i]
		for _, score := range d.scores[t*lanes:][:d.means] {
			if score > highest {
				best, highest = state, score
			}
			state++
		}
	}
	return best
}
