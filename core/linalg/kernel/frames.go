package kernel

import "math"

// The loops in this file take frames row by row, as wide as the vectors that they fill.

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
