package detect

import (
	"seqlens/core/detect/snapshot"
	"seqlens/core/detect/steps"
	"seqlens/core/linalg"
)

// Adaptation lets a search follow the gains of its channels. On another person or day, an
// electrode reads stronger or a limb moves less, and then all steps lie off their states in one way.
type Adaptation struct {
	// Centres holds each density's means on the axes, in the order of [Emission.densities] and without the background's.
	Centres linalg.Matrix `json:"centres"`
	// Filter (axes x axes) keeps that part of a step's error which gains can explain.
	Filter linalg.Matrix `json:"filter"`
}

// gainFilter returns [Adaptation.Filter]: ridge regression on the ways in which the gains move a step.
func gainFilter(e *Emission, spec *steps.Spec) linalg.Matrix {
	const ridge = 0.3
	gains := spec.Gains()
	moves := linalg.New(len(gains), e.Axes.Cols)
	for channel, features := range gains {
		for _, feature := range features {
			linalg.Axpy(e.Scaler.Scale[feature], e.Axes.Row(feature), moves.Row(channel))
		}
	}
	filter := linalg.Product(moves.T(), moves.View())
	damped := filter.Clone()
	damped.AddDiagonal(ridge * filter.Trace() / float64(min(moves.Rows, moves.Cols)))
	solver, err := linalg.NewWhitener(damped)
	if err != nil {
		return linalg.Matrix{} // No gain moves a step at all.
	}
	solver.Solve(filter)
	return filter
}

const (
	// The shift is renewed every roundSteps steps, from one step in every sampleSteps.
	roundSteps  = 32
	sampleSteps = 4
	// What training showed counts as priorSteps steps of a stream, and a step fades over memorySteps.
	priorSteps  = 30
	memorySteps = 300
)

// adapter learns from a stream's own steps how far they lie off their best states.
type adapter struct {
	*Adaptation
	// open is [Detector.Open].
	open  bool
	steps int
	// shift is taken from each step on the axes, and errors sums what is left of them in this round.
	shift, errors []float64
}

func newAdapter(d *Detector) *adapter {
	axes := d.Emission.Axes.Cols
	return &adapter{Adaptation: &d.Emission.Adaptation, open: d.Open, shift: make([]float64, axes), errors: make([]float64, axes)}
}

// due returns how many steps may be scored with the present shift. Rounds count from the
// stream's start, so that it makes no difference how its frames are divided.
func (a *adapter) due() int { return roundSteps - a.steps%roundSteps }

// observe takes the scorer's step t.
func (a *adapter) observe(s *scorer, t int) {
	if a.Filter.Rows == 0 || a.steps%sampleSteps != sampleSteps-1 {
		return
	}
	state := s.bestState(t)
	// Rest that was never learned takes a first or last stage. It is stiller than they were, but through no gain.
	if stage := state % stages; a.open && (stage == 0 || stage == stages-1) {
		return
	}
	centre := a.Centres.Row(state)
	for i, value := range s.point(t) {
		a.errors[i] += float64(value) - centre[i]
	}
}

// advance counts a step, and renews the shift if that ends a round.
func (a *adapter) advance() {
	a.steps++
	if a.steps%roundSteps != 0 {
		return
	}
	share := sampleSteps / (priorSteps + min(float64(a.steps), memorySteps))
	for i := range a.Filter.Rows {
		a.shift[i] += share * linalg.Dot(a.Filter.Row(i), a.errors)
	}
	clear(a.errors)
}

func (a *adapter) reset() {
	a.steps = 0
	clear(a.shift)
	clear(a.errors)
}

func (a *adapter) list(c *snapshot.Codec) {
	c.Int(&a.steps)
	c.Floats(&a.shift)
	c.Floats(&a.errors)
}
