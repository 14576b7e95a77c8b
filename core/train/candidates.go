package train

import (
	"fmt"
	"math"
	"slices"

	"seqlens/core/dataset"
	"seqlens/core/job"
	"seqlens/core/option"
	"seqlens/core/pipeline"
	"seqlens/core/split"
)

// variations lists the changes to try. Each helps one kind of data and harms another, which
// is why the default cannot make it. Each tests one idea, so that two which gain can be joined.
func variations(data *dataset.Dataset) []option.Values {
	if data.Vectors() {
		return []option.Values{{"ridge": 0.003}, {"ridge": 0.05}, {"ridge": 0.5}, {"classifier": "stages"}}
	}
	changes := []option.Values{
		{"center": true}, // Offsets differ between people or sessions.
		{"trim": true},   // Idle time differs.
		{"robust": true}, // Sensors glitch.
		{"bins": 32, "stages": 8, "dims": 12, "ridge": 0.3}, // Noise swamps a simple movement.
	}
	if len(data.Points) > 1 {
		return append(changes, option.Values{"anchor": true}) // The body's place and size differ.
	}
	return append(changes, option.Values{"stages": 24, "warp": 4.0}) // The movement is intricate.
}

// candidate is a change to the default model, with its held-out record so far.
type candidate struct {
	// options is what results from the change.
	change, options option.Values

	heldOut *heldOut
	// folds counts those that it was tested on, and failed is set if any could not be fitted.
	folds   int
	failed  bool
	correct int
	// losses holds each held-out sequence's log loss, after calibration.
	losses []float64
}

func newCandidate(j job.Job, change option.Values) *candidate {
	training, _ := trainingPart(j.Data)
	options := pipeline.Override(pipeline.Best(j.Data, training).With(change), j.Options)
	delete(options, pipeline.Plain.Name)
	return &candidate{change: change, options: option.Pick(options, pipeline.Reads(options))}
}

func (c *candidate) key() string { return fmt.Sprint(c.options) }

// candidates returns the distinct settings to cross-validate, the default first.
func candidates(j job.Job) []*candidate {
	all := []*candidate{newCandidate(j, nil)}
	for _, change := range variations(j.Data) {
		next := newCandidate(j, change)
		if !slices.ContainsFunc(all, func(c *candidate) bool { return c.key() == next.key() }) {
			all = append(all, next)
		}
	}
	return all
}

// record adds the answers of the next folds, and scores all that it has.
func (c *candidate) record(folds innerFolds, answers []split.Answer, classSizes []int) {
	if c.heldOut == nil {
		c.heldOut = &heldOut{folds: folds}
	}
	for _, answer := range answers {
		c.failed = c.failed || answer.Failure != nil
		if !c.failed {
			c.heldOut.add(folds.splits[c.folds].Tested, answer.Scores, answer.Novelty)
		}
		c.folds++
	}
	if c.failed {
		return
	}
	confidence := c.heldOut.fitSoftmax(pipeline.ClassifierIn(c.options), classSizes)
	probabilities := make([]float64, len(classSizes))
	c.correct, c.losses = 0, nil
	for _, row := range c.heldOut.rows {
		c.losses = append(c.losses, row.logLoss(confidence, probabilities))
		if row.correct() {
			c.correct++
		}
	}
}

func (c *candidate) loss() (mean float64) {
	if c.failed {
		return math.Inf(1)
	}
	for _, loss := range c.losses {
		mean += loss / float64(len(c.losses))
	}
	return mean
}

// gainOver returns how much lower c's log loss is than the other's, on the sequences that
// both were tested on, in standard errors. It is not positive unless c also gets as many right.
func (c *candidate) gainOver(other *candidate) float64 {
	switch {
	case c.failed:
		return math.Inf(-1)
	case other.failed:
		return math.Inf(1)
	}
	gain, squares := other.loss()-c.loss(), 0.0
	for i, loss := range c.losses {
		deviation := other.losses[i] - loss - gain
		squares += deviation * deviation
	}
	if squares == 0 || gain > 0 && c.correct < other.correct {
		return 0
	}
	return gain / (math.Sqrt(squares) / float64(len(c.losses)))
}
