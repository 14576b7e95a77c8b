package reduce

import (
	"seqlens/core/align"
	"seqlens/core/dataset"
	"seqlens/core/linalg"
	"seqlens/core/linalg/kernel"
	"seqlens/core/prepare"
)

// Projection maps scaled frames to the learned axes.
type Projection struct {
	// Weights is inputs x axes. Without it, the scaled channels are the axes.
	Weights linalg.Matrix `json:"weights,omitzero"`
}

// Dims returns the number of axes, given the number of channels.
func (p Projection) Dims(channels int) int {
	if p.Weights.Data == nil {
		return channels
	}
	return p.Weights.Cols
}

// Fits reports whether a stored projection is whole, and takes so many channels.
func (p Projection) Fits(channels int) bool {
	return p.Weights.Data == nil || p.Weights.Is(channels, p.Weights.Cols)
}

// blockFrames is how many frames are scaled at a time: no copy of the whole
// data is ever made, and each block is used while it is in the cache.
const blockFrames = 256

// Projector scales and projects frames in precision T, reusing its buffers.
type Projector[T kernel.Float] struct {
	scaler prepare.Scaler
	dims   int
	affine *linalg.Affine[T]
	block  []T
}

// NewProjector packs a projection for use.
func NewProjector[T kernel.Float](scaler prepare.Scaler, projection Projection) *Projector[T] {
	p := &Projector[T]{scaler: scaler, dims: projection.Dims(len(scaler.Mean))}
	if projection.Weights.Data != nil {
		p.affine = new(linalg.Affine[T])
		p.affine.Set(projection.Weights.View(), nil)
	}
	return p
}

// Apply writes projected frames to rows of dst, whose stride must be at least
// [align.Stride] of the number of axes.
func (p *Projector[T]) Apply(dst []T, stride int, frames []float64) {
	width := len(p.scaler.Mean)
	if p.affine == nil {
		prepare.Apply(p.scaler, dst, stride, frames)
		return
	}
	for from := 0; from*width < len(frames); from += blockFrames {
		block := frames[from*width : min(len(frames), (from+blockFrames)*width)]
		p.block = linalg.Resize(p.block, len(block))
		prepare.Apply(p.scaler, p.block, width, block)
		p.affine.Apply(dst[from*stride:], stride, p.block, width, len(block)/width)
	}
}

// Embedding holds projected sequences, ready to align, in memory that the next
// Embed reuses.
type Embedding struct {
	data      []float32
	sequences []align.Sequence
}

// Embed projects the members of a sample.
func (e *Embedding) Embed(p *Projector[float32], sample dataset.Sample) []align.Sequence {
	stride := align.Stride(p.dims)
	e.data = linalg.Resize(e.data, sample.Frames()*stride)
	e.sequences = linalg.Resize(e.sequences, len(sample.Members))
	free := e.data
	for i, member := range sample.Members {
		size := sample.Length(i) * stride
		e.sequences[i], free = align.Sequence{Data: free[:size], Width: p.dims}, free[size:]
		p.Apply(e.sequences[i].Data, stride, member.Frames)
		e.sequences[i].Measure()
	}
	return e.sequences
}
