package classify

import (
	"math"

	"seqlens/core/describe"
	"seqlens/core/linalg"
	"seqlens/core/linalg/kernel"
	"seqlens/core/monitor"
)

// weighFigures returns each figure's mean, and the scale that gives the descriptions a mean squared length of about 1.
// Each block starts with its weight's share of that, and then the figures that tell the classes
// apart take from those that do not. Otherwise a thousand figures of noise would drown a decisive one.
func weighFigures(described *descriptions, blocks []describe.Block, progress monitor.Progress) (mean, scale []float64) {
	n := described.count
	mean, within, total := sumSquares(described, progress)
	scale = scaleByBlock(total, n, blocks)
	var before, after float64
	for i, unweighted := range scale {
		if unweighted == 0 {
			continue
		}
		gain := relevance(float64(total[i]), float64(within[i]), n, len(described.sizes))
		before += unweighted * unweighted * float64(total[i])
		after += unweighted * unweighted * float64(total[i]) * gain
		scale[i] *= math.Sqrt(gain)
	}
	if after > 0 {
		linalg.Scale(math.Sqrt(before/after), scale)
	}
	return mean, scale
}

// sumSquares returns each figure's mean, and its sums of squares within the classes and in all.
// It reads each class once, and merges the classes' means as Chan, Golub and LeVeque (1979) do.
func sumSquares(described *descriptions, progress monitor.Progress) (mean []float64, within, total []float32) {
	width := described.width
	within, total = make([]float32, width), make([]float32, width)
	allMean, classMean, gap := make([]float32, width), make([]float32, width), make([]float32, width)
	seen := float32(0)
	for c := range described.sizes {
		points := described.ofClass(c, progress.Nth(c, len(described.sizes)))
		size := float32(points.Len())
		clear(classMean)
		for i := range points.Len() {
			kernel.AddScaled(classMean, 1/size, points.Row(i))
		}
		for i := range points.Len() {
			kernel.AddSquaredDifference(within, points.Row(i), classMean)
		}
		kernel.Subtract(gap, classMean, allMean)
		kernel.AddScaled(allMean, size/(seen+size), gap)
		kernel.Multiply(gap, gap, gap)
		kernel.AddScaled(total, seen*size/(seen+size), gap)
		seen += size
	}
	kernel.AddScaled(total, 1, within)
	return convert[float64](allMean), within, total
}

// scaleByBlock takes each figure's sum of squares over n descriptions. It gives each block its weight's
// share of their variance, and within a block moves the deviations a quarter of the way (in logs) to being equal.
func scaleByBlock(squares []float32, n int, blocks []describe.Block) []float64 {
	const (
		// Below this deviation, a figure varies only by float32's rounding.
		rounding = 1e-4
		// A block that barely varies in training is not magnified past this variance.
		leastVariance = 1e-2
	)
	totalWeight := 0.0
	for _, block := range blocks {
		totalWeight += block.Weight
	}
	scale, from := make([]float64, len(squares)), 0
	for _, block := range blocks {
		variance := 0.0
		for i := from; i < from+block.Size; i++ {
			if deviation := math.Sqrt(float64(squares[i]) / float64(n)); deviation > rounding {
				scale[i] = 1 / math.Sqrt(math.Sqrt(deviation))
				variance += deviation * math.Sqrt(deviation)
			}
		}
		linalg.Scale(math.Sqrt(block.Weight/totalWeight/max(variance, leastVariance)), scale[from:from+block.Size])
		from += block.Size
	}
	return scale
}

// relevance returns the factor for a figure's variance, given its sums of squares in all and within
// the classes. It is a power of the F statistic, and that power falls to 0 at one sequence a class.
func relevance(total, within float64, n, classes int) float64 {
	const (
		power = 0.55
		// leastWithin is a share of the total variance. It bounds F where a figure is constant in each class.
		leastWithin = 1e-3
	)
	if n == classes || classes == 1 {
		return 1
	}
	free := float64(n - classes)
	f := (total - within) / float64(classes-1) / (within/free + leastWithin*total/float64(n-1))
	return linalg.Exp(power * free / float64(n) * linalg.Log(max(f, 1)))
}
