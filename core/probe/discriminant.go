package probe

import (
	"math"
	"slices"

	"seqlens/core/dataset"
	"seqlens/core/linalg"
	"seqlens/core/linalg/kernel"
)

// MaxChannels bounds the covariances, of which a fit holds a few dozen.
const MaxChannels = 1500

// Fold divides summarised sequences between training and testing.
type Fold struct {
	Training, Tested []int
	// Classes holds the class of each training sequence, below ClassCount.
	Classes    []int
	ClassCount int
}

// discriminant is a linear discriminant on one feature, with the points that it is to score.
type discriminant struct {
	// covariance is within the classes (channels x channels).
	covariance linalg.Matrix
	// means has a row a class, and points one a tested sequence. Both are centred on the training mean.
	means, points linalg.Matrix
	// variances holds each channel's over all classes, and centre its mean.
	variances, centre []float64
}

func (s Summaries) newDiscriminant(feature Feature, fold Fold) discriminant {
	x := s.Table(feature, fold.Training)
	n := float64(x.Rows)
	d := discriminant{
		covariance: linalg.New(s.Width, s.Width), means: linalg.New(fold.ClassCount, s.Width), points: s.Table(feature, fold.Tested),
	}
	d.centre, d.variances = x.MeansAndDeviations()
	for c, deviation := range d.variances {
		d.variances[c] = deviation * deviation
	}
	ones := slices.Repeat([]float64{1}, s.Width)
	kernel.Standardize(x.Data, s.Width, x.Data, d.centre, ones)
	kernel.Standardize(d.points.Data, s.Width, d.points.Data, d.centre, ones)
	sizes := fold.classSizes()
	for row, class := range fold.Classes {
		linalg.Axpy(1/sizes[class], x.Row(row), d.means.Row(class))
	}
	for row, class := range fold.Classes {
		linalg.Axpy(-1, d.means.Row(class), x.Row(row))
	}
	d.covariance.AddGram(1/n, x.View(), linalg.Double)
	d.covariance.Mirror()
	return d
}

func (f Fold) classSizes() []float64 {
	sizes := make([]float64, f.ClassCount)
	for _, class := range f.Classes {
		sizes[class]++
	}
	return sizes
}

// discriminants fits one discriminant to each of several features that have the channels' units. All use the
// same channel scales. With few sequences, each covariance is also shrunk towards the others.
func (s Summaries) discriminants(features []Feature, fold Fold) ([]discriminant, error) {
	all := make([]discriminant, len(features))
	pooled, variances := linalg.New(s.Width, s.Width), make([]float64, s.Width)
	for k, feature := range features {
		all[k] = s.newDiscriminant(feature, fold)
		linalg.Axpy(1/float64(len(all)), all[k].covariance.Data, pooled.Data)
		linalg.Axpy(1/float64(len(all)), all[k].variances, variances)
	}
	scales := make([]float64, s.Width)
	for c, variance := range variances {
		if deviation := math.Sqrt(variance); deviation > 1e-13*math.Abs(all[0].centre[c]) {
			scales[c] = 1 / deviation
		}
	}
	width, freedom := float64(s.Width), float64(max(len(fold.Training)-fold.ClassCount, 0))
	borrowed := width / (width + freedom)
	// With under two observations a channel, a covariance is all but singular.
	ridge := 1e-6 + max(0, 1-float64(len(all))*freedom/(2*width))
	for _, d := range all {
		linalg.Scale(1-borrowed, d.covariance.Data)
		linalg.Axpy(borrowed, pooled.Data, d.covariance.Data)
		d.standardize(scales)
		if err := d.regularize(ridge, scales); err != nil {
			return nil, err
		}
	}
	return all, nil
}

func (d discriminant) standardize(scales []float64) {
	zeros := make([]float64, len(scales))
	for _, m := range []linalg.Matrix{d.covariance, d.means, d.points} {
		kernel.Standardize(m.Data, m.Cols, m.Data, zeros, scales)
	}
	for c, scale := range scales {
		linalg.Scale(scale, d.covariance.Row(c))
	}
}

// regularize adds the ridge, and then a share of the eigenvalues' geometric mean. That is near
// the sensors' own noise; the arithmetic mean is near the largest movement that they have in
// common, and would drown the small differences that remain once it is cancelled.
func (d discriminant) regularize(ridge float64, scales []float64) error {
	const share = 0.3
	varying := 0.0
	for c, scale := range scales {
		if scale == 0 {
			d.covariance.Row(c)[c] = 1
		} else {
			d.covariance.Row(c)[c] += ridge
			varying++
		}
	}
	whitener, err := linalg.NewWhitener(d.covariance.Clone())
	if err != nil {
		return err
	}
	d.covariance.AddDiagonal(share * math.Exp(whitener.LogDeterminant()/max(varying, 1)))
	return nil
}

// addScores adds, with the given sign, the log likelihood of each point (row) under each class
// (column) on the given channels, less a term that is the same for all classes.
func (d discriminant) addScores(scores linalg.Matrix, sign float64, channels []int) error {
	covariance := linalg.New(len(channels), len(channels))
	for row, c := range channels {
		kernel.Gather(covariance.Row(row), d.covariance.Row(c), d.covariance.Cols, channels)
	}
	whitener, err := linalg.NewWhitener(covariance)
	if err != nil {
		return err
	}
	means := columnsOf(d.means, channels)
	weights := means.Transposed()
	whitener.Solve(weights)
	linalg.Scale(sign, weights.Data)
	scores.AddProduct(columnsOf(d.points, channels).View(), weights.View())
	offsets := make([]float64, means.Rows)
	for class := range offsets {
		for c, mean := range means.Row(class) {
			offsets[class] -= mean * weights.Row(c)[class] / 2
		}
	}
	for row := range scores.Rows {
		linalg.Axpy(1, offsets, scores.Row(row))
	}
	return nil
}

func columnsOf(m linalg.Matrix, columns []int) linalg.Matrix {
	return linalg.Wrap(dataset.AppendColumns(nil, m.Data, m.Cols, columns), len(columns))
}

// dual returns the discriminant whose scores on some channels are exactly what those channels
// add to all the others. By the formula for a partitioned inverse, it has the inverse
// covariance P for a covariance, and Px for each point x.
func (d discriminant) dual() (discriminant, error) {
	whitener, err := linalg.NewWhitener(d.covariance.Clone())
	if err != nil {
		return discriminant{}, err
	}
	precision := linalg.Identity(d.covariance.Rows)
	whitener.Solve(precision)
	return discriminant{
		covariance: precision,
		means:      linalg.Product(d.means.View(), precision.View()),
		points:     linalg.Product(d.points.View(), precision.View()),
	}, nil
}

// Scores returns each tested sequence's score (tested x classes) from the given features alone.
func (s Summaries) Scores(features []Feature, fold Fold) (linalg.Matrix, error) {
	scores := linalg.New(len(fold.Tested), fold.ClassCount)
	for _, feature := range features {
		fitted, err := s.discriminants([]Feature{feature}, fold)
		if err != nil {
			return scores, err
		}
		if err := fitted[0].addScores(scores, 1, dataset.Indexes(s.Width)); err != nil {
			return scores, err
		}
	}
	return scores, nil
}

// Whitened returns a feature of the given sequences (sequences x channels), in coordinates
// in which it varies about equally in every direction. It reads no label.
func (s Summaries) Whitened(feature Feature, sequences []int) (linalg.Matrix, error) {
	fitted, err := s.discriminants([]Feature{feature}, Fold{sequences, sequences, make([]int, len(sequences)), 1})
	if err != nil {
		return linalg.Matrix{}, err
	}
	whitener, err := linalg.NewWhitener(fitted[0].covariance)
	if err != nil {
		return linalg.Matrix{}, err
	}
	points := fitted[0].points.Transposed()
	whitener.Whiten(points)
	return points.Transposed(), nil
}
