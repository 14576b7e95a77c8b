package permute

import (
	"math"

	"seqlens/core/linalg"
	"seqlens/core/monitor"
)

// SpreadRatio returns the standard deviation of the smaller unpaired class over that of the
// larger, as the geometric mean over the features that vary. It is 1 for classes of one size, and if there are pairs.
//
// Permutations take the classes to be alike in all respects. Where this ratio is well above 1
// they find too many differences in the mean, and a wild bootstrap must check them.
func (t Table) SpreadRatio() float64 {
	if t.contrast.Pairs() > 0 || len(t.contrast.Unpaired[0]) == len(t.contrast.Unpaired[1]) {
		return 1
	}
	variance := func(values []float64) float64 {
		n := len(values)
		return float64(n) * newMoments(n, 1).variance(linalg.Sum(values), linalg.Dot(values, values))
	}
	logs, count := 0.0, 0.0
	for f := range t.Features() {
		smaller, larger := t.classes(f)
		if len(smaller) > len(larger) {
			smaller, larger = larger, smaller
		}
		if a, b := variance(smaller), variance(larger); a > 0 && b > 0 {
			logs += math.Log(a/b) / 2
			count++
		}
	}
	return math.Exp(logs / max(count, 1))
}

// wildSigns is some of the draws of a wild bootstrap: for each unpaired class, a random
// sign for every observation (draws x observations).
type wildSigns [2]labels

// multipliers returns those numbered from..to-1 of each contrast.
func (s Scheme) multipliers(contrasts []*Contrast, from, to int, progress monitor.Progress) []wildSigns {
	all := make([]wildSigns, len(contrasts))
	for k, c := range contrasts {
		all[k] = wildSigns{newLabels(to-from, len(c.Unpaired[0]), -1), newLabels(to-from, len(c.Unpaired[1]), -1)}
	}
	var signs []float64
	for number := from; number < to; number++ {
		sign := s.signs(number, 2)
		for k, c := range contrasts {
			for class, observations := range c.Unpaired {
				signs = signs[:0]
				for _, observation := range observations {
					signs = append(signs, sign(observation.Unit))
				}
				all[k][class].set(number-from, signs)
			}
		}
		progress.Step(number-from+1, to-from)
	}
	return all
}

// raiseWild is [maximizer.raise] for a wild bootstrap of Welch's t. It flips the signs of the
// residuals about each class's mean, so each class keeps its own spread.
func (m *maximizer) raiseWild(squaredMaxima []float64, t Table, multipliers wildSigns) {
	residuals := [2]linalg.Matrix{linalg.New(t.Features(), multipliers[0].observations), linalg.New(t.Features(), multipliers[1].observations)}
	for f := range t.Features() {
		first, second := t.classes(f)
		for class, values := range [2][]float64{first, second} {
			copy(residuals[class].Row(f), values)
			centre(residuals[class].Row(f))
		}
	}
	m.pairedSums = multipliers[0].weigh(m.pairedSums, residuals[0])
	m.secondSums = multipliers[1].weigh(m.secondSums, residuals[1])
	// The first class stands in for the pairs: its signs flip likewise, and its squares stay.
	first, second := newMoments(residuals[0].Cols, 1), newMoments(residuals[1].Cols, 1)
	s := student{weights: weights{-first.perValue, second.perValue}, pairs: first, second: second}
	s.first.perFreedom = second.perFreedom
	for f := range t.Features() {
		a, b := residuals[0].Row(f), residuals[1].Row(f)
		s.raise(squaredMaxima, m.pairedSums.Row(f), m.secondSums.Row(f), m.secondSums.Row(f), linalg.Dot(a, a), linalg.Dot(b, b))
	}
}
