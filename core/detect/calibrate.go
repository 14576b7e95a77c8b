package detect

import (
	"math"
	"slices"

	"seqlens/core/linalg"
)

// Calibration turns the evidence for a candidate into its probability.
//
// A candidate's fit is its lead over the background, as a share of the lead that its class
// had in training. A movement that was never learned takes the nearest class, but fits it poorly.
type Calibration struct {
	// UsualFit is the median fit of held-out events.
	UsualFit float64 `json:"usualFit"`
	// UsualLead is the median [streamLead.mean] of held-out streams, or 0 if it is unknown.
	UsualLead float64 `json:"usualLead,omitempty"`
	// LeastFamiliarity is the [Detector.familiarity] below which a candidate is more likely a movement that was never learned.
	LeastFamiliarity float64 `json:"leastFamiliarity"`
	// Weights are a logistic regression's, on what [Detector.evidence] returns.
	Weights linalg.Floats `json:"weights"`
	// NoSignal is set if the marked events were no more alike than any stretches are. No candidate is then believed.
	NoSignal bool `json:"noSignal,omitempty"`
}

// priorWeights suit most data, and a calibration moves from them only as far as its held-out events warrant.
var priorWeights = [...]float64{-1.1, 1.1, 0.65, 0.6, -1.45}

// priorPrecision is high, since held-out events come from few people and are far from independent.
// A hundred of them without an error must not make a model certain of the next person.
const priorPrecision = 20

func (c Calibration) valid() bool { return c.UsualFit > 0 && len(c.Weights) == len(priorWeights) }

func (d *Detector) fit(c candidate) float64 {
	return c.OverBackground / d.Emission.Usual[c.Class]
}

// evidence returns a candidate's inputs to the regression.
func (d *Detector) evidence(c candidate) [len(priorWeights)]float64 {
	const fullFit = 1.2
	return [...]float64{1, min(d.fit(c)/(d.Calibration.UsualFit*d.kinship(c.stream)), fullFit), math.Asinh(c.OverRivals), math.Asinh(c.OverIdle), c.Oddness}
}

// familiarity is a candidate's fit, with a bonus if no other class comes near it. A new
// person fits every class worse, but still one far better than the rest. A new movement does not.
// Where no new movement is expected, a near rival is only a matter of which label is right.
func (d *Detector) familiarity(c candidate) float64 {
	const weight, usualLead = 0.1, 1.5
	if len(d.Chains) == 1 || d.unbroken() {
		return d.fit(c)
	}
	return d.fit(c) + weight*(math.Asinh(c.OverRivals)-usualLead)
}

func (d *Detector) probability(c candidate) float64 {
	const (
		softness = 0.05
		// Rest of a kind that training did not show fits about as well as the background, and must stay below the limit.
		lowestLimit = 0.1
	)
	if d.Calibration.NoSignal {
		return 0
	}
	evidence := d.evidence(c)
	limit := max(d.Calibration.LeastFamiliarity*d.kinship(c.stream), lowestLimit)
	return logistic(linalg.Dot(d.Calibration.Weights, evidence[:])) * logistic((d.familiarity(c)-limit)/softness)
}

func logistic(x float64) float64 { return 1 / (1 + math.Exp(-x)) }

// trial is a candidate in held-out data.
type trial struct {
	candidate
	// by is the detector that found it.
	by  *Detector
	hit bool
}

// calibrate learns from held-out candidates, of which there may be none.
func (d *Detector) calibrate(trials []trial) Calibration {
	const (
		// Without held-out events, these two stand in.
		unknownUsualFit = 0.5
		unknownLeast    = 0.25
		lowestUsualFit  = 0.3
		// The limit is the familiarity that lostShare of the held-out events fall below, plus wholeDataGain:
		// the final detector learns from all folds, and so fits new events better than those that found these.
		lostShare     = 0.05
		wholeDataGain = 0.08
		// With fewer held-out events a class than this, the limit moves toward unknownLeast.
		enoughEvents = 6
		// Other people and days fit worse than any that were held out, so it stays below this.
		highestLeast = 0.5
	)
	c := Calibration{UsualFit: unknownUsualFit, LeastFamiliarity: unknownLeast, Weights: slices.Clone(priorWeights[:])}
	var fits, familiarities, leads []float64
	for _, t := range trials {
		if t.hit {
			leads = append(leads, t.stream.mean())
			fits = append(fits, t.by.fit(t.candidate))
			familiarities = append(familiarities, t.by.familiarity(t.candidate))
		}
	}
	if fits == nil {
		return c
	}
	c.UsualFit = max(quantile(fits, 0.5), lowestUsualFit)
	trust := min(float64(len(fits))/float64(enoughEvents*len(d.Chains)), 1)
	c.LeastFamiliarity = min(trust*(quantile(familiarities, lostShare)+wholeDataGain)+(1-trust)*unknownLeast, highestLeast)
	// Where training held nothing but events, a poor fit is more likely one of them too.
	if d.unbroken() {
		c.LeastFamiliarity = 0
	}
	inputs, hits := linalg.New(len(trials), len(priorWeights)), make([]bool, len(trials))
	for i, t := range trials {
		t.by.Calibration = c
		evidence := t.by.evidence(t.candidate)
		copy(inputs.Row(i), evidence[:])
		hits[i] = t.hit
	}
	regress(c.Weights, priorPrecision, inputs, hits)
	c.UsualLead = quantile(leads, 0.5)
	return c
}

// regress moves weights from their prior, which they hold at first, to the most probable
// logistic regression of hits on inputs. Its steps are Newton's, shortened so that none overshoots.
func regress(weights []float64, priorPrecision float64, inputs linalg.Matrix, hits []bool) {
	const rounds = 20
	prior, n := slices.Clone(weights), len(weights)
	for range rounds {
		gradient, curvature := linalg.New(n, 1), linalg.New(n, n)
		linalg.Axpy(priorPrecision, prior, gradient.Data)
		linalg.Axpy(-priorPrecision, weights, gradient.Data)
		curvature.AddDiagonal(priorPrecision)
		for i, hit := range hits {
			x := inputs.Row(i)
			p := logistic(linalg.Dot(weights, x))
			residual := -p
			if hit {
				residual++
			}
			linalg.Axpy(residual, x, gradient.Data)
			for j, value := range x {
				linalg.Axpy(p*(1-p)*value, x, curvature.Row(j))
			}
		}
		solver, err := linalg.NewWhitener(curvature)
		if err != nil {
			return
		}
		solver.Solve(gradient)
		linalg.Axpy(1/(1+math.Sqrt(linalg.Dot(gradient.Data, gradient.Data))), gradient.Data, weights)
	}
}

// quantile sorts values, and returns the one that this share of them lie below, by linear interpolation.
func quantile(values []float64, share float64) float64 {
	slices.Sort(values)
	whole, part := math.Modf(share * float64(len(values)-1))
	low := int(whole)
	return values[low] + part*(values[min(low+1, len(values)-1)]-values[low])
}
