package train

import (
	"math"
	"slices"

	"seqlens/core/linalg"
	"seqlens/core/pipeline"
)

// inverseTemperatureFor returns the factor that makes the median winning lead about 20 to 1.
// It stands in for the usual one of a classifier that has none.
func inverseTemperatureFor(sequences int, leads func(i int) []float64) float64 {
	const logOdds = 3
	winning := make([]float64, sequences)
	for i := range winning {
		winning[i] = slices.Max(leads(i))
	}
	slices.Sort(winning)
	return logOdds / max(winning[sequences/2], 1e-12)
}

// The inverse temperatures that are tried, as logs of their ratio to the usual one. The
// lowest stands for scores that mean nothing.
const (
	lowestLogRatio    = -6.0
	logRatioStep      = 0.2
	temperatures      = 42
	noSignalBelief    = 0.25
	likeliestLogRatio = -0.5
	logRatioSpread    = 1.0
	// Folds train on each other's test data, which makes their scores correlated, so each
	// observation counts for less than one.
	observationWorth = 0.85
)

// softmaxAt completes a softmax, given its inverse temperature.
type softmaxAt func(inverseTemperature float64) *pipeline.Confidence

// fitTemperature returns the softmax at a quantile of the inverse temperature's posterior. With few
// observations that stays near the usual value if the scores were right, and falls to nothing if
// they were no better than chance.
func (h *heldOut) fitTemperature(softmax softmaxAt, usual, quantile float64) *pipeline.Confidence {
	// The loss has one minimum, so no lower value matters once the posterior is this far past its peak.
	const negligible = 40
	logPosterior, peak := slices.Repeat([]float64{math.Inf(-1)}, temperatures), math.Inf(-1)
	for step := temperatures - 1; step >= 0; step-- {
		logRatio := lowestLogRatio + logRatioStep*float64(step)
		belief := noSignalBelief
		if step > 0 { // A Laplace distribution, whose long tail leaves room for a weak signal.
			belief = (1 - noSignalBelief) * logRatioStep * math.Exp(-math.Abs(logRatio-likeliestLogRatio)/logRatioSpread) / (2 * logRatioSpread)
		}
		logPosterior[step] = math.Log(belief) - observationWorth*h.totalLogLoss(softmax(usual*math.Exp(logRatio)))
		if logPosterior[step] < peak-negligible {
			break
		}
		peak = max(peak, logPosterior[step])
	}
	var posterior [temperatures]float64
	for step, log := range logPosterior {
		posterior[step] = math.Exp(log - peak)
	}
	step, left := 0, quantile*linalg.Sum(posterior[:])
	for posterior[step] < left {
		left -= posterior[step]
		step++
	}
	withinStep := left/posterior[step] - 0.5
	return softmax(usual * math.Exp(lowestLogRatio+logRatioStep*(float64(step)+withinStep)))
}

// totalLogLoss sums the log loss over the observations.
func (h *heldOut) totalLogLoss(c *pipeline.Confidence) (total float64) {
	var probabilities []float64
	for row := range h.sample() {
		probabilities = linalg.Resize(probabilities, len(row.leads))
		total += row.weight * row.logLoss(c, probabilities)
	}
	return total
}

// logLoss writes the row's probabilities, and returns minus the log of its own class's.
func (r heldOutRow) logLoss(c *pipeline.Confidence, probabilities []float64) float64 {
	c.Probabilities(probabilities, r.leads)
	return -math.Log(probabilities[r.class])
}
