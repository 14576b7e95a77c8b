package pipeline

import (
	"fmt"
	"slices"

	"seqlens/core/dataset"
	"seqlens/core/option"
	"seqlens/core/reduce"
)

// autoMethod is the choice of the most accurate model that we know.
const autoMethod = "auto"

// sequenceDefaults holds the settings that did best across many sets of sequences, in
// cross-validation on their training splits.
var sequenceDefaults = option.Values{
	"classifier": "kernel", "velocity": true, "energy": true, "trimLong": true, "compress": true, "bins": 128,
	"stages": 16, "warp": 3.0, "dims": 30, "prune": true, "shrinkEnergy": true, "ridge": 0.03, "alignment": "brief",
}

// maxDerivedChannels is the width up to which velocity and energy are worth
// tripling it: a fit's cost grows with its square.
const maxDerivedChannels = 400

// Data of many channels gets half the bins. There each step costs most, and the finer ones gained no accuracy.
const leastWideChannels, wideBins = 24, 64

// Expand returns the options with the defaults that depend on the data filled in, so that
// they name a method. Expanding them again changes nothing.
func Expand(data *dataset.Dataset, indexes []int, given option.Values) option.Values {
	expanded := shapeOf(data, indexes).publishedDefaults(given)
	if Method.In(given) == autoMethod && !Plain.In(given) {
		expanded = Best(data, indexes)
	}
	return Override(expanded, given)
}

// Best returns the settings of the most accurate model that we know for these sequences.
func Best(data *dataset.Dataset, indexes []int) option.Values {
	s := shapeOf(data, indexes)
	best := s.publishedDefaults(nil)
	if s.vectors {
		best[Classifier.Name] = "kernel"
		return best
	}
	best = best.With(sequenceDefaults)
	if s.width >= leastWideChannels {
		best["bins"] = wideBins
	}
	if s.width > maxDerivedChannels {
		best = best.With(option.Values{"velocity": false, "energy": false, "shrinkEnergy": false})
	}
	return best
}

// Override returns the defaults, which name a method, changed by the options that were given.
func Override(defaults, given option.Values) option.Values {
	options := defaults.With(given)
	if Method.In(given) == autoMethod {
		options[Method.Name] = defaults[Method.Name]
	}
	if option.Dims.Given(given) && !reduce.Prune.Given(given) { // Who asks for so many axes wants them.
		delete(options, reduce.Prune.Name)
	}
	return options
}

// shape is what the defaults need to know of the training data.
type shape struct {
	width, labelled, unlabelled int
	vectors, severalClasses     bool
}

func shapeOf(data *dataset.Dataset, indexes []int) shape {
	s := shape{width: data.Width(), vectors: true}
	firstLabel := ""
	for _, i := range indexes {
		s.vectors = s.vectors && data.Length(i) == 1
		label := data.Label(i)
		if label == "" {
			s.unlabelled++
			continue
		}
		if s.labelled == 0 {
			firstLabel = label
		}
		s.labelled++
		s.severalClasses = s.severalClasses || label != firstLabel
	}
	return s
}

// publishedDefaults names the method for the data's shape. A table of vectors has far
// fewer frames to learn from than sequences do, so it gets a larger ridge; but a caller
// who names `ltlda` always gets the paper's.
func (s shape) publishedDefaults(given option.Values) option.Values {
	defaults, method := option.Values{Method.Name: "ltlda"}, Method.In(given)
	switch {
	case !s.vectors || !s.severalClasses:
	case method == autoMethod && s.unlabelled > 0:
		defaults[Method.Name] = "aglda"
	case method == autoMethod || method == "lda":
		// The scatter gets less certain as the channels catch up with the rows.
		crowding := float64(s.width) / float64(s.labelled)
		defaults[option.Ridge.Name] = min(max(crowding*crowding/2, option.Ridge.In(nil)), 0.5)
	}
	return defaults
}

// withBothDefaults returns the specs as users read them. An option whose default depends
// on whether a method is named has no fixed one, and its help gives both.
func withBothDefaults(specs []option.Spec) []option.Spec {
	specs = slices.Clone(specs)
	for i, spec := range specs {
		if best, differs := sequenceDefaults[spec.Name]; differs {
			specs[i].Help += fmt.Sprintf(" Default: %v for sequences, or %v with a named `method`.", best, spec.Default)
			specs[i].Default = nil
		}
	}
	return specs
}
