package linalg

import (
	"math"

	"seqlens/core/linalg/kernel"
)

// Points holds long float32 vectors row by row, for their inner products.
type Points struct {
	// Width is a multiple of [kernel.PathLanes].
	Width int
	Data  []float32
}

// PaddedWidth returns the Width that holds so many values.
func PaddedWidth(values int) int { return padded[float32](values) }

// NewPoints returns so many rows of zeros.
func NewPoints(rows, width int) Points { return Points{width, make([]float32, rows*width)} }

// Len returns the number of rows.
func (p Points) Len() int { return len(p.Data) / p.Width }

// Row returns row i, not a copy.
func (p Points) Row(i int) []float32 { return p.Data[i*p.Width : (i+1)*p.Width] }

// Slice returns rows from..to-1, not a copy.
func (p Points) Slice(from, to int) Points { return Points{p.Width, p.Data[from*p.Width : to*p.Width]} }

// SquaredLengths returns each row's.
func (p Points) SquaredLengths() []float64 {
	squares := make([]float64, p.Len())
	for i := range squares {
		squares[i] = float64(kernel.Dot32(p.Row(i), p.Row(i)))
	}
	return squares
}

// Dots writes the inner product of row i of a and row j of b to dst[i*stride+j].
func Dots(dst []float64, stride int, a, b Points) {
	const tileRows, rowsInCache = 4, 16
	var tile kernel.Row
	store := func(i, j int, four []float32) {
		out := dst[i*stride+j:][:tileRows]
		out[0], out[1], out[2], out[3] = float64(four[0]), float64(four[1]), float64(four[2]), float64(four[3])
	}
	tiled := b.Len() / tileRows * tileRows
	for top := 0; top < a.Len(); top += rowsInCache {
		bottom := min(top+rowsInCache, a.Len())
		for j := 0; j < tiled; j += tileRows {
			rows, i := b.Data[j*b.Width:], top
			for ; i+2 <= bottom; i += 2 {
				kernel.DotTile(&tile, a.Slice(i, i+2).Data, rows)
				store(i, j, tile[:tileRows])
				store(i+1, j, tile[tileRows:])
			}
			if i < bottom {
				kernel.DotFour(&tile, a.Row(i), rows)
				store(i, j, tile[:tileRows])
			}
		}
		for j := tiled; j < b.Len(); j++ {
			for i := top; i < bottom; i++ {
				dst[i*stride+j] = float64(kernel.Dot32(a.Row(i), b.Row(j)))
			}
		}
	}
}

// Gram returns the inner products of all pairs of rows, in the upper triangle.
func (p Points) Gram() Matrix {
	const band = 16
	n := p.Len()
	gram := New(n, n)
	for top := 0; top < n; top += band {
		Dots(gram.Data[top*n+top:], n, p.Slice(top, min(top+band, n)), p.Slice(top, n))
	}
	return gram
}

// Combine returns one weighted sum of the rows for each column of weights (rows x sums).
func (p Points) Combine(weights Matrix) Points {
	const lanes = kernel.PathLanes
	mixtures, zero := make([]float32, len(weights.Data)), new(kernel.Row)
	for i := range weights.Rows {
		for j, weight := range weights.Row(i) {
			mixtures[j*weights.Rows+i] = float32(weight)
		}
	}
	sums, panel := NewPoints(weights.Cols, p.Width), make([]float32, p.Len()*lanes)
	for j := 0; j < p.Width; j += lanes {
		kernel.FillPanel(panel, p.Data[j:], p.Width, math.MaxFloat32)
		kernel.Strip(sums.Data[j:], p.Width, mixtures, weights.Rows, 1, weights.Cols, panel, zero[:])
	}
	return sums
}

// Quantized is [Points] rounded to a byte a value, which is all that a model file needs of them.
type Quantized struct {
	// Steps holds what one unit is worth in each row.
	Steps Floats `json:"steps"`
	// Data holds signed bytes.
	Data []byte `json:"data"`
}

// Quantize rounds each row to the finest step that its largest value allows.
func Quantize(p Points) Quantized {
	q := Quantized{make([]float64, p.Len()), make([]byte, len(p.Data))}
	for i := range q.Steps {
		var lowest, highest kernel.Row
		kernel.PanelExtremes(&lowest, &highest, p.Row(i))
		largest := float32(1e-20)
		for lane := range lowest {
			largest = max(largest, -lowest[lane], highest[lane])
		}
		q.Steps[i] = float64(largest) / math.MaxInt8
		out, scale := q.Data[i*p.Width:][:p.Width], math.MaxInt8/float64(largest)
		for j, value := range p.Row(i) {
			out[j] = byte(int8(math.Floor(float64(value)*scale + 0.5)))
		}
	}
	return q
}

// Is reports whether there are so many whole rows of this width.
func (q Quantized) Is(rows, width int) bool {
	return rows > 0 && len(q.Steps) == rows && len(q.Data) == rows*width
}

// Points returns the rounded values.
func (q Quantized) Points() Points {
	p := NewPoints(len(q.Steps), len(q.Data)/len(q.Steps))
	q.CopyTo(p)
	return p
}

// CopyTo writes the rounded values to points of their shape.
func (q Quantized) CopyTo(p Points) {
	for i, step := range q.Steps {
		row, unit := p.Row(i), float32(step)
		for j, level := range q.Data[i*p.Width:][:len(row)] {
			row[j] = unit * float32(int8(level))
		}
	}
}
