package train

import (
	"math"
	"slices"

	"seqlens/core/classify"
	"seqlens/core/dataset"
	"seqlens/core/linalg"
	"seqlens/core/pipeline"
)

// classSizes counts the sequences of each class that came with a label.
func (s Subspace) classSizes() []int { return classSizes(s.data, s.indexes) }

func classSizes(data *dataset.Dataset, indexes []int) []int {
	labels := make([]string, len(indexes))
	for i, index := range indexes {
		labels[i] = data.Label(index)
	}
	classes, places := dataset.Index(labels)
	sizes := make([]int, len(classes))
	for _, class := range places {
		if class >= 0 {
			sizes[class]++
		}
	}
	return sizes
}

// aboutEqual reports whether the sizes differ no more than those of equally common classes
// would: Pearson's chi-squared is within one standard deviation of its mean.
func aboutEqual(sizes []int) bool {
	total := 0
	for _, size := range sizes {
		total += size
	}
	expected, freedom := float64(total)/float64(len(sizes)), float64(len(sizes)-1)
	chiSquared := 0.0
	for _, size := range sizes {
		chiSquared += (float64(size) - expected) * (float64(size) - expected) / expected
	}
	return chiSquared <= freedom+math.Sqrt(2*freedom)
}

// decidesByPrior reports whether calibration can change a classifier's decisions.
func decidesByPrior(kind classify.Kind, classSizes []int) bool {
	return kind.UsesPrior && !aboutEqual(classSizes)
}

// logPrior returns the weighted log of each class's size, relative to the largest.
func logPrior(classSizes []int, weight float64) (logs []float64) {
	largest := float64(slices.Max(classSizes))
	for _, size := range classSizes {
		logs = append(logs, weight*math.Log(float64(size)/largest))
	}
	return logs
}

// fitPriorWeight returns the weight of the log prior that suits the held-out rows best at an inverse
// temperature, by Newton's method from a guess. A classifier that learned the classes' shares needs
// less of them again, or even some taken away; but all of them where its scores are worth nothing.
func (h *heldOut) fitPriorWeight(inverseTemperature float64, classSizes []int, guess float64) float64 {
	const (
		// A wide normal belief decides where the rows cannot.
		likeliest, variance    = 0.5, 25
		mostSteps, longestStep = 30, 0.5
		tolerance              = 0.01
	)
	weight, logs, probabilities := guess, logPrior(classSizes, 1), make([]float64, len(classSizes))
	for range mostSteps {
		softmax := pipeline.Confidence{InverseTemperature: inverseTemperature, LogPrior: logPrior(classSizes, weight)}
		slope, curvature := (likeliest-weight)/variance, 1.0/variance
		for row := range h.sample() {
			softmax.Probabilities(probabilities, row.leads)
			mean := linalg.Dot(probabilities, logs)
			slope += row.weight * (logs[row.class] - mean)
			for class, probability := range probabilities {
				curvature += row.weight * probability * (logs[class] - mean) * (logs[class] - mean)
			}
		}
		step := min(max(slope/curvature, -longestStep), longestStep)
		weight += step
		if math.Abs(step) < tolerance {
			break
		}
	}
	return weight
}

// shrinkToShares mixes the probabilities with the classes' shares. A rare class is called only at
// scores that its held-out sequences reached too, so the fewer of those were recognised, and the
// more were missed, the less such a call may claim.
func (h *heldOut) shrinkToShares(c *pipeline.Confidence, classSizes []int) {
	// The shares count for priorWorth sequences if all were missed, and for almost none once half are
	// recognised. Both figures suit simulated studies with 2 to 50 examples of a rare class.
	const priorWorth, power = 20, 5
	commonest, probabilities := slices.Index(classSizes, slices.Max(classSizes)), make([]float64, len(classSizes))
	var recognised, others float64
	for _, row := range h.rows {
		if row.class != commonest {
			c.Probabilities(probabilities, row.leads)
			recognised += row.weight * probabilities[row.class]
			others += row.weight
		}
	}
	if others > 0 {
		doubt := priorWorth * math.Pow(1-recognised/others, power)
		c.Smoothing += (1 - c.Smoothing) * doubt / (doubt + recognised)
	}
	c.Shares = make([]float64, len(classSizes))
	for class, size := range classSizes {
		c.Shares[class] = float64(size)
	}
	linalg.Scale(1/linalg.Sum(c.Shares), c.Shares)
}
