package train

import (
	"seqlens/core/classify"
	"seqlens/core/linalg"
	"seqlens/core/pipeline"
)

// moreDataGain is how much surer a model may be than its refits, which had two thirds of its data.
const moreDataGain = 1.1

// calibrate learns the model's probabilities and its limit of novelty from held-out scores.
func (s Subspace) calibrate(model *pipeline.Model, held *heldOut) *pipeline.Confidence {
	kind := pipeline.ClassifierIn(model.Options)
	if kind.InverseTemperature == 0 && len(held.rows) == 0 {
		// The training sequences' own leads are then the only scale there is.
		kind.InverseTemperature = 1
		if own, err := model.Predict(s.data, s.indexes, nil); err == nil {
			kind.InverseTemperature = inverseTemperatureFor(own.Scores.Rows, own.Scores.Row)
		}
	}
	sizes := s.classSizes()
	confidence := held.fitSoftmax(kind, sizes)
	if decidesByPrior(kind, sizes) {
		held.shrinkToShares(confidence, sizes)
		linalg.Scale(moreDataGain, confidence.LogPrior) // So that the gain moves no decision.
	}
	confidence.InverseTemperature *= moreDataGain
	confidence.NoveltyThreshold = held.noveltyThreshold()
	confidence.LeastMotion = s.LeastMotion()
	confidence.Calibrated = len(held.rows) > 0
	return confidence
}

// fitSoftmax returns the softmax that the held-out scores support.
func (h *heldOut) fitSoftmax(kind classify.Kind, classSizes []int) *pipeline.Confidence {
	usual := kind.InverseTemperature
	if usual == 0 {
		usual = inverseTemperatureFor(len(h.rows), func(i int) []float64 { return h.rows[i].leads })
	}
	// As in Laplace's rule of succession, n observations never support more than about 1 - 1/n.
	smoothing := 1 / (h.observations + 4)
	if !decidesByPrior(kind, classSizes) {
		const median = 0.5
		var prior []float64
		if !aboutEqual(classSizes) {
			prior = logPrior(classSizes, 1)
		}
		return h.fitTemperature(func(inverseTemperature float64) *pipeline.Confidence {
			return &pipeline.Confidence{InverseTemperature: inverseTemperature, LogPrior: prior, Smoothing: smoothing}
		}, usual, median)
	}
	// The models that call a rare class most are those whose few examples flattered it, so the median would overstate the calls.
	const cautiousQuantile = 0.3
	// The weight falls from 1 about in proportion to the inverse temperature, so each fit starts the next.
	fall := 0.0
	return h.fitTemperature(func(inverseTemperature float64) *pipeline.Confidence {
		priorWeight := h.fitPriorWeight(inverseTemperature, classSizes, 1-fall*inverseTemperature)
		fall = (1 - priorWeight) / inverseTemperature
		return &pipeline.Confidence{InverseTemperature: inverseTemperature, LogPrior: logPrior(classSizes, priorWeight), Smoothing: smoothing}
	}, usual, cautiousQuantile)
}
