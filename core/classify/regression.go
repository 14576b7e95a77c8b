package classify

import (
	"seqlens/core/linalg"
	"seqlens/core/linalg/kernel"
	"seqlens/core/monitor"
)

// Regression is a ridge regression of the class on points of mean squared length 1, with the
// sum of a linear and a Gaussian kernel. The exact Gaussian kernel would store every training
// point, so this is Nyström's approximation of it, on centres that each average several.
type Regression struct {
	// Linear holds one row of weights a class. It is empty if there was too much data to learn them.
	Linear  linalg.Quantized `json:"linear,omitzero"`
	Centres linalg.Quantized `json:"centres"`
	// Coefficients (classes x centres) weighs a point's similarity to each centre.
	Coefficients linalg.Matrix `json:"coefficients"`
	// Offsets holds one value a class, which includes its share of the training data.
	Offsets linalg.Floats `json:"offsets"`
}

// These did well across data sets, in cross-validation on their training splits.
const (
	// The similarity of two points is exp(-gaussianGamma x their squared distance).
	gaussianGamma = 0.6
	linearWeight  = 0.6
)

// These bound a fit's time and the model's size.
const (
	mostCentres      = 600
	mostCentreValues = 1 << 20
	// The linear kernel needs a system as large as the points are many or long, whichever is less.
	mostLinearSystem = 1200
)

// regress takes centred points.
func regress(points *descriptions, progress monitor.Progress) (Regression, error) {
	n, sizes := points.count, points.sizes
	clusterSize := max(leastAveraged, (n-1)/max(min(mostCentres, mostCentreValues/points.width), 1)+1)
	centres := linalg.Points{Width: points.width, Data: make([]float32, 0, centreCount(sizes, clusterSize)*points.width)}
	for c := range sizes {
		own := progress.Part(0, 0.2).Nth(c, len(sizes))
		centres.Data = appendCentres(centres.Data, points.ofClass(c, own), clusterSize)
		own.Step(1, 1)
	}
	r := Regression{Centres: linalg.Quantize(centres)}
	r.Centres.CopyTo(centres) // The fit must see them as they are saved.
	basis, err := newNystromBasis(centres)
	if err != nil {
		return r, err
	}
	problem := ridgeProblem{points: points, basis: basis}
	var solution ridgeSolution
	if n <= min(mostLinearSystem, points.width+centres.Len()) {
		solution, err = problem.solveDual(progress.Part(0.2, 1))
	} else {
		// Each class has a centre, so with very many classes the centres alone fill the system.
		withLinear := points.width <= mostLinearSystem && points.width+centres.Len() <= mostLinearSystem+mostCentres
		solution, err = problem.solvePrimal(withLinear, progress.Part(0.2, 1))
	}
	if err != nil {
		return r, err
	}
	if solution.linear.Data != nil {
		r.Linear = linalg.Quantize(solution.linear)
	}
	for _, size := range sizes {
		r.Offsets = append(r.Offsets, float64(size)/float64(n))
	}
	for i, mean := range solution.means {
		linalg.Axpy(-mean, solution.weights.Row(i), r.Offsets)
	}
	basis.whitener.Restore(solution.weights)
	r.Coefficients = solution.weights.Transposed()
	return r, nil
}

// nystromBasis gives points coordinates whose inner products approximate their Gaussian similarity.
type nystromBasis struct {
	centres  linalg.Points
	squares  []float64
	whitener linalg.Whitener
}

func newNystromBasis(centres linalg.Points) (nystromBasis, error) {
	const jitter = 1e-3 // It lets centres coincide, and dwarfs float32's rounding.
	b := nystromBasis{centres: centres, squares: centres.SquaredLengths()}
	similarities := centres.Gram()
	for i, square := range b.squares {
		toSimilarities(similarities.Row(i)[i:], square, b.squares[i:])
	}
	similarities.AddDiagonal(jitter)
	var err error
	b.whitener, err = linalg.NewWhitener(similarities)
	return b, err
}

// toSimilarities replaces one point's inner products with others by its similarities to them.
// It takes the squared lengths of that point and of the others.
func toSimilarities(dots []float64, square float64, squares []float64) {
	for i, dot := range dots {
		dots[i] = linalg.Exp(-gaussianGamma * max(square+squares[i]-2*dot, 0))
	}
}

// features returns the points' coordinates, with a column a point, in dst's memory.
func (b nystromBasis) features(dst linalg.Matrix, points linalg.Points, progress monitor.Progress) linalg.Matrix {
	const centresAtOnce = 16
	count := b.centres.Len()
	features, squares := dst.Reshape(count, points.Len()), points.SquaredLengths()
	for from := 0; from < count; from += centresAtOnce {
		to := min(from+centresAtOnce, count)
		linalg.Dots(features.Slice(from, to).Data, features.Cols, b.centres.Slice(from, to), points)
		for i := from; i < to; i++ {
			toSimilarities(features.Row(i), b.squares[i], squares)
		}
		progress.Step(to, count)
	}
	b.whitener.Whiten(features)
	return features
}

// centerRows subtracts each row's mean, and returns the means.
func centerRows(m linalg.Matrix) []float64 {
	means := make([]float64, m.Rows)
	for i := range means {
		row := m.Row(i)
		means[i] = linalg.Sum(row) / float64(m.Cols)
		for j := range row {
			row[j] -= means[i]
		}
	}
	return means
}

func (r *Regression) valid(classes, width int) bool {
	centres := len(r.Centres.Steps)
	return (r.Linear.Steps == nil || r.Linear.Is(classes, width)) && r.Centres.Is(centres, width) &&
		r.Coefficients.Is(classes, centres) && len(r.Offsets) == classes
}

// predictor returns the function that writes a point's score for each class.
func (r *Regression) predictor() func(scores []float64, point []float32) {
	centres := r.Centres.Points()
	linear := linalg.Points{Width: centres.Width}
	if r.Linear.Steps != nil {
		linear = r.Linear.Points()
	}
	squares, similarities := centres.SquaredLengths(), make([]float64, centres.Len())
	return func(scores []float64, point []float32) {
		one := linalg.Points{Width: len(point), Data: point}
		linalg.Dots(similarities, 0, one, centres)
		toSimilarities(similarities, float64(kernel.Dot32(point, point)), squares)
		clear(scores)
		linalg.Dots(scores, 0, one, linear)
		for c, offset := range r.Offsets {
			scores[c] += offset + linalg.Dot(similarities, r.Coefficients.Row(c))
		}
	}
}
