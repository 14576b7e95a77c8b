package reduce

import (
	"seqlens/core/option"
)

var lda = Method{
	Name:       "lda",
	Help:       "Linear discriminant analysis of the frames, ignoring their order.",
	Options:    []option.Spec{option.Dims.Spec, option.Ridge.Spec, option.Scale.Spec},
	MinClasses: 2,
	Scatters:   2,
	Fit:        fitLDA,
}

// fitLDA is LT-LDA's eigenproblem with one stage a class.
func fitLDA(in Input) (*Result, error) {
	solver, err := newDiscriminant(in.Sample, 1, in.Options, in.Progress)
	if err != nil {
		return nil, err
	}
	weights, eigenvalues, err := solver.solve(solver.means())
	return &Result{Scaler: solver.scaler, Projection: Projection{Weights: weights}, Eigenvalues: eigenvalues}, err
}
