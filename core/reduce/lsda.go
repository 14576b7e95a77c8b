package reduce

import (
	"math"

	"seqlens/core/align"
	"seqlens/core/hmm"
	"seqlens/core/linalg"
	"seqlens/core/option"
	"seqlens/core/prepare"
)

var stateOptions = []option.Spec{option.Dims.Spec, option.States.Spec, option.Ridge.Spec, option.Scale.Spec}

var lsda = Method{
	Name:       "lsda",
	Help:       "Linear sequence discriminant analysis (reconstructed): separates the classes' hidden Markov states.",
	Options:    stateOptions,
	MadeFor:    Sequences,
	MinClasses: 2,
	Scatters:   2,
	Fit: func(in Input) (*Result, error) {
		space, err := newStateSpace(in)
		if err != nil {
			return nil, err
		}
		eigenvalues, axes, err := space.solve(space.priors, minEigenvalue)
		if err != nil {
			return nil, err
		}
		return space.result(axes, eigenvalues), nil
	},
}

// stateSpace holds every class's HMM state means, whitened by the states' pooled
// scatter Sw + ridge*I, and the warping path between each pair of classes.
type stateSpace struct {
	scaler prepare.Scaler
	within linalg.Whitener
	// means (states x rank) is in the coordinates of basis (rank x channels), which spans them.
	means, basis linalg.Matrix
	// paths pairs rows of means, for each pair of classes; priors holds their p_i*p_j.
	paths  [][][2]int
	priors []float64
	dims   int
}

func newStateSpace(in Input) (*stateSpace, error) {
	sample := in.Sample
	scaler, err := fitScaler(sample, in.Options)
	if err != nil {
		return nil, err
	}
	var embedding Embedding
	projector := NewProjector[float32](scaler, Projection{})
	models, occupancy := hmm.TrainClasses(len(sample.Classes), option.States.In(in.Options),
		func(c int) []align.Sequence { return embedding.Embed(projector, sample.Class(c)) }, in.Progress.Part(0, 0.7))

	ridge := max(option.Ridge.In(in.Options), minRidge)
	within := totalScatter(sample, scaler, ridge, in.Progress.Part(0.7, 0.8))
	s := &stateSpace{scaler: scaler, dims: option.Dims.In(in.Options)}
	var means, weighted []float64
	starts := make([]int, len(models))
	for c, model := range models {
		starts[c] = len(means) / sample.Width
		means, weighted = append(means, model.Means.Data...), append(weighted, model.Means.Data...)
		for state, frames := range occupancy[c] {
			linalg.Scale(math.Sqrt(frames/float64(sample.Frames())), linalg.Wrap(weighted, sample.Width).Row(starts[c]+state))
		}
		for other := range c {
			path := align.Path(models[other].Means, model.Means)
			for i := range path {
				path[i] = [2]int{starts[other] + path[i][0], starts[c] + path[i][1]}
			}
			s.paths = append(s.paths, path)
			s.priors = append(s.priors, float64(len(sample.Class(other).Members)*len(sample.Class(c).Members))/math.Pow(float64(len(sample.Members)), 2))
		}
	}
	within.AddGram(-1, linalg.Wrap(weighted, sample.Width).View(), linalg.Double)
	_, meanVariance := scaler.Varying()
	if s.within, err = whitener(within, ridge*meanVariance); err != nil {
		return nil, err
	}
	points := linalg.Wrap(means, sample.Width).Transposed()
	s.within.Whiten(points)
	if _, s.basis, err = linalg.TopDirections(points, points.Cols, minEigenvalue); err != nil {
		return nil, err
	}
	if s.basis.Rows == 0 {
		return nil, errNoAxis()
	}
	s.means = linalg.Product(points.T(), s.basis.T())
	return s, nil
}

// solve returns the leading eigenvectors, as rows, of the sum of weight * B_ij over the pairs of classes.
func (s *stateSpace) solve(weights []float64, floor float64) ([]float64, linalg.Matrix, error) {
	// That sum is M'LM, for the Laplacian L of all the paths.
	laplacian := linalg.New(s.means.Rows, s.means.Rows)
	for pair, path := range s.paths {
		for _, step := range path {
			a, b := laplacian.Row(step[0]), laplacian.Row(step[1])
			a[step[0]] += weights[pair]
			b[step[1]] += weights[pair]
			a[step[1]] -= weights[pair]
			b[step[0]] -= weights[pair]
		}
	}
	between := linalg.Product(s.means.T(), linalg.Product(laplacian.View(), s.means.View()).View())
	values, axes, err := linalg.TopEigen(between, s.dims, floor)
	if err == nil && len(values) == 0 {
		err = errNoAxis()
	}
	return values, axes, err
}

func (s *stateSpace) result(axes linalg.Matrix, eigenvalues []float64) *Result {
	weights := linalg.Product(s.basis.T(), axes.T())
	s.within.Restore(weights)
	orient(weights, s.scaler)
	return &Result{Scaler: s.scaler, Projection: Projection{Weights: weights}, Eigenvalues: eigenvalues}
}
