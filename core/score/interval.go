package score

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/mathext"
)

// Tally counts predictions.
type Tally struct{ Tested, Correct int }

// Trials describes the tested sequences, for statements on how sure an accuracy is. Its
// methods take outcomes: whether a model classified each of those sequences correctly.
type Trials struct {
	// units holds each sequence's unit, from 0, and sizes counts each unit's sequences.
	units []int
	sizes []float64
	// cellSize is the mean number of sequences that one unit has of one class.
	cellSize       float64
	chance         float64
	crossValidated bool
}

// NewTrials takes each tested sequence's class, and its unit: the person or recording, which
// is what was sampled independently.
func NewTrials(classes, units []int, crossValidated bool) Trials {
	t := Trials{units: Units(len(units), units), crossValidated: crossValidated}
	t.sizes = make([]float64, slices.Max(t.units)+1)
	cells := map[[2]int]bool{}
	classSizes := make([]int, slices.Max(classes)+1)
	for i, unit := range t.units {
		t.sizes[unit]++
		cells[[2]int{unit, classes[i]}] = true
		classSizes[classes[i]]++
	}
	t.cellSize = ratio(len(units), len(cells))
	t.chance = ratio(slices.Max(classSizes), len(units))
	return t
}

// Units counts the independent units.
func (t Trials) Units() int { return len(t.sizes) }

// Chance is the accuracy of always answering with the commonest class.
func (t Trials) Chance() float64 { return t.chance }

// Accuracy returns the share of outcomes that are right.
func Accuracy(outcomes []bool) float64 {
	correct := 0
	for _, right := range outcomes {
		if right {
			correct++
		}
	}
	return ratio(correct, len(outcomes))
}

// Interval returns the confidence interval of an accuracy, wide enough for the given number of intervals to
// hold together with 95% confidence. It is Wilson's interval with an effective sample size, which follows from
// how much the units differ. Few errors cannot show that, so one imagined cell of errors is added (a cell is
// one unit's sequences of one class). A flawless result counts each cell as one observation.
func (t Trials) Interval(outcomes []bool, intervals int) (low, high float64) {
	n, accuracy := float64(len(outcomes)), Accuracy(outcomes)
	normal, student := t.squaredQuantiles(intervals)
	between := t.varianceOfSum(func(i int) float64 { return indicator(outcomes[i]) })
	measured := (student*between + normal*t.cellSize*t.cellSize) / (n*accuracy*(1-accuracy) + t.cellSize)
	largest := 0.0 // At worst, all of a unit's outcomes are the same.
	for _, size := range t.sizes {
		largest += normal * size * size / n
	}
	width := min(max(measured, normal), largest) / n
	plausible := func(p float64) bool {
		return (p-accuracy)*(p-accuracy) <= width*t.inflation(p)*p*(1-p)
	}
	return boundary(accuracy, 0, plausible), boundary(accuracy, 1, plausible)
}

// Lead returns the confidence interval of one model's accuracy less another's, paired by unit.
// Of so many intervals together, all hold with 95% confidence.
func (t Trials) Lead(first, second []bool, intervals int) (low, high float64) {
	gain := func(i int) float64 { return indicator(first[i]) - indicator(second[i]) }
	// The variance is at least that of independent sequences, even if the units happen to agree.
	disagreements := 0.0
	for i := range first {
		disagreements += math.Abs(gain(i))
	}
	normal, student := t.squaredQuantiles(intervals)
	squaredMargin := max(student*t.varianceOfSum(gain), normal*max(disagreements, 1))
	a, b := Accuracy(first), Accuracy(second)
	lead, margin := a-b, math.Sqrt(squaredMargin*t.inflation((a+b)/2))/float64(len(first))
	return max(lead-margin, -1), min(lead+margin, 1)
}

// inflation is the factor by which cross-validation raises the variance of an accuracy. Two
// sequences in different folds each help to classify the other, so their outcomes go together.
// At chance that doubles the variance, and the effect fades with the errors.
func (t Trials) inflation(accuracy float64) float64 {
	switch {
	case !t.crossValidated:
		return 1
	case accuracy <= t.chance:
		return 2
	default:
		return 1 + (1-accuracy)/(1-t.chance)
	}
}

// varianceOfSum is the cluster-robust variance of the sum of a value over the sequences.
func (t Trials) varianceOfSum(value func(i int) float64) (variance float64) {
	sums := make([]float64, len(t.sizes))
	mean := 0.0
	for i, unit := range t.units {
		sums[unit] += value(i)
		mean += value(i) / float64(len(t.units))
	}
	for unit, sum := range sums {
		residual := sum - mean*t.sizes[unit]
		variance += residual * residual
	}
	return variance * ratio(len(sums), len(sums)-1)
}

// squaredQuantiles returns the squares of the two-sided critical values of the normal
// distribution and of Student's t, with Bonferroni's correction for so many intervals.
func (t Trials) squaredQuantiles(intervals int) (normal, student float64) {
	risk := 0.05 / float64(intervals)
	z := math.Sqrt2 * math.Erfcinv(risk)
	freedom := float64(max(len(t.sizes)-1, 1))
	x := mathext.InvRegIncBeta(freedom/2, 0.5, risk)
	return z * z, freedom * (1 - x) / x
}

// boundary bisects for the last point on the way from inside to outside that passes the test.
func boundary(inside, outside float64, passes func(float64) bool) float64 {
	for range 40 {
		if middle := (inside + outside) / 2; passes(middle) {
			inside = middle
		} else {
			outside = middle
		}
	}
	return inside
}

func indicator(condition bool) float64 {
	if condition {
		return 1
	}
	return 0
}
