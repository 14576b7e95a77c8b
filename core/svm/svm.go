// Package svm solves linear support vector machines without a threshold, by
// coordinate descent on the dual (Hsieh et al., ICML 2008).
package svm

import (
	"math"
	"math/rand/v2"

	"seqlens/core/dataset"
	"seqlens/core/linalg"
)

// Loss is the penalty on a point whose margin is under 1.
type Loss int

// The losses of a margin m: max(0, 1-m), or its square.
const (
	Hinge Loss = iota
	SquaredHinge
)

// Machine minimises |w|^2/2 + cost * sum of loss(sign[i] * w.point[i]). It keeps
// its solution, so that the next Solve after a small change is short.
type Machine struct {
	// Weights is w. It always equals the sum of dual[i] * sign[i] * point[i].
	Weights []float64

	points             linalg.Matrix
	loss               Loss
	signs, dual, norms []float64
	random             *rand.Rand
}

// New starts from w = 0, with every sign +1. It only reads the points (n x d).
func New(points linalg.Matrix, loss Loss, seed uint64) *Machine {
	n := points.Rows
	m := &Machine{
		Weights: make([]float64, points.Cols), points: points, loss: loss,
		signs: make([]float64, n), dual: make([]float64, n), norms: make([]float64, n), random: rand.New(rand.NewPCG(seed, 0)),
	}
	for i := range n {
		m.signs[i], m.norms[i] = 1, linalg.Dot(points.Row(i), points.Row(i))
	}
	return m
}

// SetSide puts point i on the positive side or the negative, and reports whether it changed sides.
func (m *Machine) SetSide(i int, positive bool) bool {
	if positive == (m.signs[i] > 0) {
		return false
	}
	m.set(i, 0)
	m.signs[i] *= -1
	return true
}

func (m *Machine) set(i int, dual float64) {
	if dual != m.dual[i] {
		linalg.Axpy((dual-m.dual[i])*m.signs[i], m.points.Row(i), m.Weights)
		m.dual[i] = dual
	}
}

// Solve descends until no projected gradient exceeds the tolerance, or it has
// done the work of so many passes over all the points.
func (m *Machine) Solve(cost, tolerance float64, passes int) {
	upper, softening := cost, 0.0
	if m.loss == SquaredHinge {
		upper, softening = math.Inf(1), 0.5/cost
	}
	n := m.points.Rows
	order := dataset.Indexes(n)
	// Points that rest firmly on a bound leave the active set, until the others settle.
	active, worstBefore := n, math.Inf(1)
	for work := 0; work < passes*n; {
		m.random.Shuffle(active, func(i, j int) { order[i], order[j] = order[j], order[i] })
		whole, worst := active == n, 0.0
		work += active
		for at := 0; at < active; at++ {
			i := order[at]
			gradient := m.signs[i]*linalg.Dot(m.Weights, m.points.Row(i)) - 1 + softening*m.dual[i]
			if m.dual[i] == 0 && gradient >= 0 || m.dual[i] == upper && gradient <= 0 {
				if math.Abs(gradient) > worstBefore {
					active--
					order[at], order[active] = order[active], i
					at--
				}
				continue
			}
			worst = max(worst, math.Abs(gradient))
			m.set(i, min(max(m.dual[i]-gradient/(m.norms[i]+softening), 0), upper))
		}
		if worstBefore = worst; worst <= tolerance {
			if whole {
				return
			}
			active, worstBefore = n, math.Inf(1)
		}
	}
}
