package reduce

import (
	"math"

	"seqlens/core/align"
	"seqlens/core/dataset"
	"seqlens/core/linalg"
	"seqlens/core/monitor"
	"seqlens/core/option"
	"seqlens/core/prepare"
)

// discriminant finds the axes that best separate the stages of all classes, for
// any number of alignments, from one factorisation of St + ridge*I.
type discriminant struct {
	scaler prepare.Scaler
	// The classes hold only the independent channels, and total is in their basis.
	independent independentChannels
	classes     []*align.Class
	total       linalg.Whitener
	dims        int
	// scatter is St, which is kept only if it has to be factored again, and ridge is in its unit.
	scatter linalg.Matrix
	ridge   float64
}

func newDiscriminant(sample dataset.Sample, stages int, options option.Values, progress monitor.Progress) (*discriminant, error) {
	scaler, err := fitScaler(sample, options)
	if err != nil {
		return nil, err
	}
	varying, meanVariance := scaler.Varying()
	ridge := max(option.Ridge.In(options), minRidge)
	e := findIndependentChannels(sample, scaler, ridge)
	d := &discriminant{scaler: scaler, independent: e, ridge: ridge * meanVariance, dims: min(option.Dims.In(options), varying)}
	for c := range sample.Classes {
		d.classes = append(d.classes, align.NewClass(e.sample.Class(c), e.scaler, stages))
	}
	total := e.scatter(ridge, progress)
	if shrinkEnergy.In(options) {
		d.scatter = total.Clone()
	}
	d.total, err = whitener(total, d.ridge)
	return d, err
}

// means returns the scaled mean and the frame count of every stage of every class.
func (d *discriminant) means() (means linalg.Matrix, counts []int) {
	means = linalg.New(len(d.classes)*len(d.classes[0].Counts), d.independent.sample.Width)
	for _, class := range d.classes {
		align.Means(means.Data[len(counts)*means.Cols:], class)
		counts = append(counts, class.Counts...)
	}
	return means, counts
}

// weighted returns each stage's mean times the root of its share of the frames.
func (d *discriminant) weighted(stageMeans linalg.Matrix, counts []int) linalg.Matrix {
	means, frames := stageMeans.Clone(), float64(d.independent.sample.Frames())
	for i, count := range counts {
		linalg.Scale(math.Sqrt(float64(count)/frames), means.Row(i))
	}
	return means
}

// solve is Eq. (11) of Su and Wu, with Sb the scatter of the stages' means and
// Sw = St - Sb. The weights W are scaled so that W'(Sw + ridge*I)W = I.
func (d *discriminant) solve(stageMeans linalg.Matrix, counts []int) (weights linalg.Matrix, eigenvalues []float64, err error) {
	weights, eigenvalues, err = DiscriminantAxes(d.total, d.independent.inBasis(d.weighted(stageMeans, counts)), d.dims)
	if err != nil {
		return weights, nil, err
	}
	weights = d.independent.onAllChannels(weights)
	orient(weights, d.scaler)
	return weights, eigenvalues, nil
}

// DiscriminantAxes returns at most dims axes (as columns) that best separate some states, and
// each one's ratio of the variance between states to that within. Total factors the total
// scatter. Each row of means is a state's centred mean, times the root of its share of the frames.
func DiscriminantAxes(total linalg.Whitener, means linalg.Matrix, dims int) (weights linalg.Matrix, eigenvalues []float64, err error) {
	points := means.Transposed()
	total.Whiten(points)
	// Against the total scatter, an eigenvalue is the share of an axis's variance that lies between states.
	shares, axes, err := linalg.TopDirections(points, min(dims, means.Rows-1), minEigenvalue)
	if err != nil {
		return weights, nil, err
	}
	if len(shares) == 0 {
		return weights, nil, errNoAxis()
	}
	for i, share := range shares {
		within := max(1-share, 1e-14)
		linalg.Scale(1/math.Sqrt(within), axes.Row(i))
		eigenvalues = append(eigenvalues, share/within)
	}
	weights = axes.Transposed()
	total.Restore(weights)
	return weights, eigenvalues, nil
}
