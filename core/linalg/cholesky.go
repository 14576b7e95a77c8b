package linalg

import (
	"errors"

	"gonum.org/v1/gonum/blas"
	"gonum.org/v1/gonum/lapack/gonum"
)

var lapack gonum.Implementation

// Whitener holds the Cholesky factor U of a scatter S = U'U, and changes
// coordinates so that S becomes the identity.
type Whitener struct{ upper Matrix }

// NewWhitener factors a positive definite scatter, whose memory it takes over.
func NewWhitener(scatter Matrix) (Whitener, error) {
	if !lapack.Dpotrf(blas.Upper, scatter.Rows, scatter.Data, scatter.Cols) {
		return Whitener{}, errors.New("the scatter is not positive definite")
	}
	for i := range scatter.Rows {
		clear(scatter.Row(i)[:i])
	}
	return Whitener{scatter}, nil
}

// Whiten overwrites each column x, a point, with inv(U')x.
func (w Whitener) Whiten(points Matrix) { substitute(w.upper.T(), true, points.View()) }

// Restore overwrites each column v, a direction in whitened space, with inv(U)v:
// the weights that give the same coordinate from a point that was not whitened.
func (w Whitener) Restore(directions Matrix) { substitute(w.upper.View(), false, directions.View()) }

// Solve overwrites each column b with inv(S)b.
func (w Whitener) Solve(b Matrix) {
	w.Whiten(b)
	w.Restore(b)
}
