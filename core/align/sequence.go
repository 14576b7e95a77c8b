// Package align matches sequences in time: it cuts a sequence into the stages
// of a template, learns templates, and measures dynamic time warping distances.
// It works in float32, on frames that were centred and scaled in float64.
package align

import (
	"seqlens/core/linalg"
	"seqlens/core/linalg/kernel"
)

// Sequence holds frames of Width values in rows of [Stride]. Each frame's
// squared length follows it, so that squared distances are one matrix product.
type Sequence struct {
	Data  []float32
	Width int
}

// Stride returns the length of a row: room for the squared length, and for
// the whole panels that a projection writes.
func Stride(width int) int {
	return max(width+1, (width+kernel.PathLanes-1)/kernel.PathLanes*kernel.PathLanes)
}

// NewSequence converts a matrix of frames.
func NewSequence(frames linalg.Matrix) Sequence {
	x := Sequence{make([]float32, frames.Rows*Stride(frames.Cols)), frames.Cols}
	for t := range frames.Rows {
		row := x.Frame(t)
		for i, value := range frames.Row(t) {
			row[i] = float32(value)
		}
	}
	x.Measure()
	return x
}

// Measure fills in the squared lengths, once the frames are written.
func (x Sequence) Measure() { kernel.AppendNorms(x.Data, x.Stride(), x.Width) }

// DistanceWeights returns the affine map that gives a frame x's squared distance from each
// point m. Its input is a row of a [Sequence], which holds x and then |x|^2:
//
//	|x - m|^2 = (x, |x|^2) . (-2m, 1) + |m|^2.
func DistanceWeights(points linalg.Matrix) (weights linalg.Matrix, biases []float64) {
	weights, biases = linalg.New(points.Rows, points.Cols+1), make([]float64, points.Rows)
	for i := range biases {
		m, row := points.Row(i), weights.Row(i)
		linalg.Axpy(-2, m, row)
		row[points.Cols], biases[i] = 1, linalg.Dot(m, m)
	}
	return weights, biases
}

// Stride returns the length of a row.
func (x Sequence) Stride() int { return Stride(x.Width) }

// Len returns the number of frames.
func (x Sequence) Len() int { return len(x.Data) / x.Stride() }

// Frame returns frame t, not a copy.
func (x Sequence) Frame(t int) []float32 { return x.Data[t*x.Stride():][:x.Width] }

// Slice returns frames from..to-1, not a copy.
func (x Sequence) Slice(from, to int) Sequence {
	return Sequence{x.Data[from*x.Stride() : to*x.Stride()], x.Width}
}

// Matrix returns a float64 copy of the frames.
func (x Sequence) Matrix() linalg.Matrix {
	frames := linalg.New(x.Len(), x.Width)
	for t := range frames.Rows {
		row := frames.Row(t)
		for i, value := range x.Frame(t) {
			row[i] = float64(value)
		}
	}
	return frames
}

// Part returns the frames from..to-1 of the given part, out of parts equal ones. In a sequence
// that is too short for that, parts share frames.
func Part(frames, part, parts int) (from, to int) {
	from = part * frames / parts
	return from, max((part+1)*frames/parts, from+1)
}
