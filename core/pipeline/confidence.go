package pipeline

import (
	"math"
	"slices"

	"seqlens/core/linalg"
)

// Confidence turns a classifier's scores into probabilities and flags.
type Confidence struct {
	// InverseTemperature multiplies the scores before the softmax.
	InverseTemperature float64 `json:"inverseTemperature"`
	// LogPrior is added to that product. It is nil if the classes are about equally common.
	LogPrior linalg.Floats `json:"logPrior,omitempty"`
	// Smoothing is the part of the probability that is spread over the classes whatever the
	// scores: by their Shares, or evenly if those are nil. With Shares, the probabilities also decide the class.
	Smoothing float64       `json:"smoothing,omitempty"`
	Shares    linalg.Floats `json:"shares,omitempty"`
	// NoveltyThreshold is the novelty beyond which a sequence fits no class.
	NoveltyThreshold float64 `json:"noveltyThreshold"`
	// LeastMotion is how much the stillest training sequence moved.
	LeastMotion float64 `json:"leastMotion,omitempty"`
	// Calibrated is set if these come from cross-validation on the training data,
	// and are not the classifier's usual ones.
	Calibrated bool `json:"calibrated"`
}

// Probabilities writes one sequence's probabilities, given each class's lead over the best other.
func (c *Confidence) Probabilities(dst, leads []float64) {
	for class, lead := range leads {
		dst[class] = c.InverseTemperature * min(lead, 0)
	}
	highest := 0.0
	if c.LogPrior != nil {
		linalg.Axpy(1, c.LogPrior, dst)
		highest = slices.Max(dst)
	}
	for class, logit := range dst {
		dst[class] = linalg.Exp(logit - highest)
	}
	scale, share := (1-c.Smoothing)/linalg.Sum(dst), 1/float64(len(dst))
	for class, odds := range dst {
		if c.Shares != nil {
			share = c.Shares[class]
		}
		dst[class] = scale*odds + c.Smoothing*share
	}
}

// toScores writes scores that rank the classes as their probabilities do, in the classifier's unit.
func (c *Confidence) toScores(dst, probabilities []float64) {
	for class, probability := range probabilities {
		dst[class] = math.Log(probability) / c.InverseTemperature
	}
}

func (c *Confidence) valid(classes int) bool {
	return c.InverseTemperature > 0 && !math.IsInf(c.InverseTemperature, 0) && 0 <= c.Smoothing && c.Smoothing <= 1 &&
		(c.LogPrior == nil || len(c.LogPrior) == classes) && (c.Shares == nil || len(c.Shares) == classes && slices.Min(c.Shares) > 0)
}
