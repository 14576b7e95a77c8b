package kernel

import (
	"math"
	"unsafe"
)

// The loops in this file take frames row by row, as wide as their centre.

// Moments adds each channel's sum and sum of squares about centre.
//
//go:noinline
func Moments(sum, squares, frames, centre []float64) {
	width := len(centre)
	s, q, c := first(sum, width), first(squares, width), first(centre, width)
	for row := 0; row < len(frames); row += width {
		x := first(frames[row:], width)
		i := 0
		for ; i+4 <= width; i += 4 {
			d0, d1 := load64(x, i).Sub(load64(c, i)), load64(x, i+2).Sub(load64(c, i+2))
			store64(s, i, load64(s, i).Add(d0))
			store64(s, i+2, load64(s, i+2).Add(d1))
			store64(q, i, load64(q, i).Add(d0.Mul(d0)))
			store64(q, i+2, load64(q, i+2).Add(d1.Mul(d1)))
		}
		for ; i < width; i++ {
			d := *at64(x, i) - *at64(c, i)
			*at64(s, i) += d
			*at64(q, i) += d * d
		}
	}
}

// Standardize writes (frame - centre) * scale, computed in float64, to rows of
// dst that are stride apart.
func Standardize[T Float](dst []T, stride int, frames, centre, scale []float64) {
	width := len(centre)
	rows := len(frames) / width
	if rows == 0 {
		return
	}
	standardize[T](first(dst, (rows-1)*stride+width), stride, first(frames, 0), first(centre, width), first(scale, width), rows, width)
}

//go:noinline
func standardize[T Float](dst unsafe.Pointer, stride int, frames, c, s unsafe.Pointer, rows, width int) {
	size := int(unsafe.Sizeof(T(0)))
	for row := range rows {
		x, out := unsafe.Add(frames, 8*row*width), unsafe.Add(dst, size*row*stride)
		i := 0
		for ; i+4 <= width; i += 4 {
			z0 := load64(x, i).Sub(load64(c, i)).Mul(load64(s, i))
			z1 := load64(x, i+2).Sub(load64(c, i+2)).Mul(load64(s, i+2))
			z := (*[4]T)(unsafe.Add(out, size*i))
			z[0], z[1], z[2], z[3] = T(z0.GetElem(0)), T(z0.GetElem(1)), T(z1.GetElem(0)), T(z1.GetElem(1))
		}
		for ; i < width; i++ {
			*(*T)(unsafe.Add(out, size*i)) = T((*at64(x, i) - *at64(c, i)) * *at64(s, i))
		}
	}
}

// AppendNorms writes each row's squared length after its first width values.
//
//go:noinline
func AppendNorms(rows []float32, stride, width int) {
	for row := 0; row < len(rows); row += stride {
		x := first(rows[row:], width+1)
		var squares f32x4
		i := 0
		for ; i+4 <= width; i += 4 {
			v := load32(x, i)
			squares = squares.Add(v.Mul(v))
		}
		sum := squares.GetElem(0) + squares.GetElem(1) + squares.GetElem(2) + squares.GetElem(3)
		for ; i < width; i++ {
			sum += *at32(x, i) * *at32(x, i)
		}
		*at32(x, width) = sum
	}
}

// AddRows adds to sum, in float64, the start of each row.
//
//go:noinline
func AddRows(sum []float64, rows []float32, stride int) {
	width := len(sum)
	s := first(sum, width)
	for row := 0; row < len(rows); row += stride {
		x := first(rows[row:], width)
		i := 0
		for ; i+4 <= width; i += 4 {
			*at64(s, i) += float64(*at32(x, i))
			*at64(s, i+1) += float64(*at32(x, i+1))
			*at64(s, i+2) += float64(*at32(x, i+2))
			*at64(s, i+3) += float64(*at32(x, i+3))
		}
		for ; i < width; i++ {
			*at64(s, i) += float64(*at32(x, i))
		}
	}
}

// Extremes widens each channel's low and high to take in the frames.
//
//go:noinline
func Extremes(low, high, frames []float64) {
	width := len(low)
	l, h := first(low, width), first(high, width)
	for row := 0; row < len(frames); row += width {
		x := first(frames[row:], width)
		for i := 0; i+2 <= width; i += 2 {
			store64(l, i, load64(l, i).Min(load64(x, i)))
			store64(h, i, load64(h, i).Max(load64(x, i)))
		}
		if last := width - 1; width%2 == 1 {
			value := splat64(*at64(x, last))
			low[last], high[last] = value.Min(splat64(low[last])).GetElem(0), value.Max(splat64(high[last])).GetElem(0)
		}
	}
}

// AddChanges adds to sum each channel's absolute changes between frames that are lag apart.
//
//go:noinline
func AddChanges(sum, frames []float64, lag int) {
	width := len(sum)
	s := first(sum, width)
	for row := lag * width; row < len(frames); row += width {
		x, before := first(frames[row:], width), first(frames[row-lag*width:], width)
		i := 0
		for ; i+4 <= width; i += 4 {
			store64(s, i, load64(s, i).Add(load64(x, i).Sub(load64(before, i)).Abs()))
			store64(s, i+2, load64(s, i+2).Add(load64(x, i+2).Sub(load64(before, i+2)).Abs()))
		}
		for ; i < width; i++ {
			*at64(s, i) += math.Abs(*at64(x, i) - *at64(before, i))
		}
	}
}
