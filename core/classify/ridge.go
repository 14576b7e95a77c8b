package classify

import (
	"math"

	"seqlens/core/linalg"
	"seqlens/core/monitor"
)

// ridgeProblem regresses an indicator of each class on the points and on their Nyström
// features, all centred.
type ridgeProblem struct {
	points *descriptions
	basis  nystromBasis
}

type ridgeSolution struct {
	// weights (features x classes) apply to the features less their means.
	weights linalg.Matrix
	means   []float64
	// linear is empty, or holds the points' weights, with a row a class.
	linear linalg.Points
}

// solveDual solves a system with a row a point.
func (p ridgeProblem) solveDual(progress monitor.Progress) (ridgeSolution, error) {
	points, n, sizes := p.points.all(nil), p.points.count, p.points.sizes
	features := p.basis.features(linalg.Matrix{}, points, progress.Nth(0, 2))
	means := centerRows(features)
	gram := points.Gram()
	linalg.Scale(linearWeight, gram.Data)
	gram.AddGram(1, features.View(), linalg.Single)
	targets := linalg.New(n, len(sizes))
	for c, size := range sizes {
		for i := range n {
			targets.Row(i)[c] = -float64(size) / float64(n)
		}
		for i := range size {
			targets.Row(p.points.starts[c] + i)[c]++
		}
	}
	dual, err := p.solveLikeliest(gram, targets, progress.Nth(1, 2), func(solution linalg.Matrix, _ float64) float64 {
		return linalg.Dot(targets.Data, solution.Data)
	})
	if err != nil {
		return ridgeSolution{}, err
	}
	weights := linalg.Product(features.View(), dual.View())
	linalg.Scale(linearWeight, dual.Data)
	return ridgeSolution{weights, means, points.Combine(dual)}, nil
}

// solvePrimal solves a system with a row a feature and, if withLinear is set, one for each of the points' values.
func (p ridgeProblem) solvePrimal(withLinear bool, progress monitor.Progress) (ridgeSolution, error) {
	n, count := p.points.count, p.basis.centres.Len()
	size := count
	if withLinear {
		size += p.points.width
	}
	gram, sums := p.moments(size, progress.Part(0, 0.9))
	// Once the inputs are centred, their products with a class's indicator are their sums over the class.
	means := make([]float64, count)
	for j := range means {
		means[j] = linalg.Sum(sums.Row(j)) / float64(n)
		for c, members := range p.points.sizes {
			sums.Row(j)[c] -= float64(members) * means[j]
		}
	}
	for j, mean := range means {
		linalg.Axpy(-float64(n)*mean, means[j:], gram.Row(j)[j:count])
	}
	targetSquares := 0.0
	for _, size := range p.points.sizes {
		targetSquares += float64(size) * (1 - float64(size)/float64(n))
	}
	weights, err := p.solveLikeliest(gram, sums, progress.Part(0.9, 1), func(solution linalg.Matrix, ridge float64) float64 {
		return (targetSquares - linalg.Dot(sums.Data, solution.Data)) / ridge
	})
	if err != nil || !withLinear {
		return ridgeSolution{weights: weights, means: means}, err
	}
	onPoints := weights.Slice(count, size).Transposed()
	linalg.Scale(math.Sqrt(linearWeight), onPoints.Data)
	return ridgeSolution{weights.Slice(0, count), means, linalg.Points{Width: p.points.width, Data: convert[float32](onPoints.Data)}}, nil
}

// moments returns the Gram matrix of the first so many inputs, which are the features and then the
// points' values, and their sums over each class (inputs x classes). It holds the features of a few points at a time.
func (p ridgeProblem) moments(size int, progress monitor.Progress) (gram, sums linalg.Matrix) {
	const pointsAtOnce = 256
	count := p.basis.centres.Len()
	gram, sums = linalg.New(size, size), linalg.New(size, len(p.points.sizes))
	block, linearScale := linalg.New(pointsAtOnce, size), math.Sqrt(linearWeight)
	var features linalg.Matrix
	p.points.inBatches(pointsAtOnce, progress, func(points linalg.Points, classes []int) {
		features = p.basis.features(features, points, nil)
		for j := range count {
			for i, feature := range features.Row(j) {
				block.Data[i*size+j] = feature
			}
		}
		for i, class := range classes {
			inputs := block.Row(i)
			for j, value := range points.Row(i)[:size-count] {
				inputs[count+j] = linearScale * float64(value)
			}
			for j, input := range inputs {
				sums.Data[j*sums.Cols+class] += input
			}
		}
		gram.AddGram(1, block.Slice(0, len(classes)).View(), linalg.Single)
	})
	return gram, sums
}

// ridges holds the values to choose among. The least suits classes that lie apart; those
// that overlap need more, or the regression would follow single points.
var ridges = []float64{0.02, 0.08, 0.3, 1.2}

// leastForChoice is the mean size of a class below which the likelihood overrates a large ridge.
const leastForChoice = 20

// solveLikeliest returns inv(gram + ridge*I)b, from the upper triangle of gram, and may overwrite both. It raises
// the ridge for as long as that makes the targets Y likelier under a Gaussian process with this kernel K.
// Misfit returns trace(Y' inv(K + ridge*I) Y), given a solution.
func (p ridgeProblem) solveLikeliest(gram, b linalg.Matrix, progress monitor.Progress, misfit func(solution linalg.Matrix, ridge float64) float64) (best linalg.Matrix, err error) {
	if p.points.count < leastForChoice*len(p.points.sizes) {
		_, err = solveRidge(gram, b, ridges[0], progress)
		return b, err
	}
	freedom := float64(p.points.count - 1) // Centring took one.
	leastDeviance := math.Inf(1)
	for i, ridge := range ridges {
		solution := b.Clone()
		factor, err := solveRidge(gram.Clone(), solution, ridge, progress.Nth(i, len(ridges)))
		if err != nil {
			return best, err
		}
		logDeterminant := factor.LogDeterminant() + (freedom-float64(gram.Rows))*math.Log(ridge)
		deviance := freedom*math.Log(misfit(solution, ridge)) + logDeterminant
		if i > 0 && !(deviance < leastDeviance) {
			break
		}
		best, leastDeviance = solution, deviance
	}
	return best, nil
}

// solveRidge replaces b by inv(gram + ridge*I)b, and returns that sum's factor, which takes over gram's memory.
func solveRidge(gram, b linalg.Matrix, ridge float64, progress monitor.Progress) (linalg.Whitener, error) {
	gram.AddDiagonal(ridge)
	factor, err := linalg.NewWhitener(gram)
	if err != nil {
		return factor, err
	}
	progress.Step(1, 2)
	factor.Solve(b)
	progress.Step(2, 2)
	return factor, nil
}
