package study

import (
	"cmp"
	"slices"

	"seqlens/core/score"
	"seqlens/core/split"
)

// SensorImportance is the held-out accuracy of models fitted again with one sensor
// alone, and without it. Weights and shuffled channels would both mislead: they
// credit a sensor that others can replace.
type SensorImportance struct {
	Name     string   `json:"name"`
	Channels []string `json:"channels"`
	Alone    float64  `json:"alone"`
	Without  float64  `json:"without"`
	// Loss is the report's baseline less the accuracy without this sensor.
	Loss float64 `json:"loss"`
	// Interval is that of the loss, and AloneInterval that of the accuracy alone. Each is widened
	// so that those of all the sensors hold together with 95% confidence.
	Interval      Interval `json:"interval"`
	AloneInterval Interval `json:"aloneInterval"`
	// Needed is set if the interval of the loss lies above zero.
	Needed bool `json:"needed"`
	// Informative is set if that of the accuracy alone lies above chance.
	Informative bool `json:"informative"`
	// Differs is set if the classes differ in one of its channels, by the permutation test of the phases.
	// With few people that shows far smaller effects than an accuracy can.
	Differs bool `json:"differs"`
	// Matters is set if the sensor passed any of the three tests.
	Matters bool `json:"matters"`
}

// measurer judges predictions for a design's tested sequences, which come split by split.
type measurer struct {
	truth []int
	whole *Evaluation
	// order holds the place of each of those sequences in the evaluation's predictions.
	order []int
}

func newMeasurer(d *split.Design, whole *Evaluation) measurer {
	m := measurer{whole: whole}
	places := split.Places(d.Classes)
	for _, own := range d.Splits {
		for _, index := range own.Tested {
			at, _ := slices.BinarySearchFunc(whole.Predictions, index, func(p split.HeldOutPrediction, index int) int { return p.Index - index })
			m.order = append(m.order, at)
			m.truth = append(m.truth, places[d.Tested.Labels[index]])
		}
	}
	return m
}

// outcomes marks the right predictions. Where there are none, as for a sensor that never
// moves and so gives no model, the commonest class is the answer.
func (m measurer) outcomes(predicted []int) []bool {
	if predicted == nil {
		classes := m.whole.PerClass
		commonest := slices.MaxFunc(classes, func(a, b score.ClassMetrics) int { return a.Tested - b.Tested })
		predicted = slices.Repeat([]int{slices.Index(classes, commonest)}, len(m.truth))
	}
	right := make([]bool, len(m.truth))
	for k, class := range predicted {
		right[m.order[k]] = class == m.truth[k]
	}
	return right
}

// fallsShort reports whether a stand-in misses much of what the model sees: it is clearly less
// accurate, and loses over a third of the model's lead over chance.
func (m measurer) fallsShort(predicted []int) bool {
	e, standIn := m.whole, m.outcomes(predicted)
	gap, _ := e.trials.Lead(e.outcomes, standIn, 1)
	return gap > 0 && e.Accuracy-score.Accuracy(standIn) > (e.Accuracy-e.Chance)/3
}

// measure fills in the sensors. Subsets holds the predictions with all of them and then,
// if there are several, with each alone and without it. Differing is that of [phase.Findings].
func (m measurer) measure(e *Explanation, found []sensor, channels []string, subsets [][]int, differing []bool) {
	if len(found) == 1 {
		subsets = [][]int{subsets[0], subsets[0], nil}
	}
	trials, all := m.whole.trials, m.outcomes(subsets[0])
	e.Baseline = score.Accuracy(all)
	flawless, _ := trials.Interval(m.outcomes(m.truth), len(found))
	for i, sensor := range found {
		alone, without := m.outcomes(subsets[2*i+1]), m.outcomes(subsets[2*i+2])
		s := SensorImportance{Name: sensor.name, Alone: score.Accuracy(alone), Without: score.Accuracy(without)}
		for _, channel := range sensor.channels {
			s.Channels = append(s.Channels, channels[channel])
			s.Differs = s.Differs || differing != nil && differing[channel]
		}
		s.Loss = e.Baseline - s.Without
		low, high := trials.Lead(all, without, len(found))
		s.Interval = Interval{low, high, e.Over}
		low, high = trials.Interval(alone, len(found))
		s.AloneInterval = Interval{low, high, e.Over}
		s.Needed = s.Interval.Low > 0
		s.Informative = s.AloneInterval.Low > e.Chance
		s.Matters = s.Needed || s.Informative || s.Differs
		e.Sensors = append(e.Sensors, s)
	}
	e.TooFew = flawless <= e.Chance && differing == nil && !slices.ContainsFunc(e.Sensors, func(s SensorImportance) bool { return s.Matters })
	slices.SortStableFunc(e.Sensors, func(a, b SensorImportance) int {
		return cmp.Or(cmp.Compare(b.standing(), a.standing()), cmp.Compare(b.Alone, a.Alone))
	})
}

// standing ranks a sensor in the report: by its loss if that is proven, then 0 for any other sensor that
// matters, and else -1.
func (s SensorImportance) standing() float64 {
	switch {
	case s.Needed:
		return s.Loss
	case s.Matters:
		return 0
	default:
		return -1
	}
}
