package kernel

import (
	"math"
	"slices"
	"unsafe"
)

// The loops in this file take frames row by row. Unless a width is given, a frame is as long as
// the slices that hold one value for each channel.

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
		sum := total(squares)
		for ; i < width; i++ {
			sum += *at32(x, i) * *at32(x, i)
		}
		*at32(x, width) = sum
	}
}

// Transfer subtracts each (frame - centre) from the sum from, and adds it to the sum to.
//
//go:noinline
func Transfer(from, to, frames, centre []float64) {
	width := len(centre)
	f, t, c := first(from, width), first(to, width), first(centre, width)
	for row := 0; row < len(frames); row += width {
		x, i := first(frames[row:], width), 0
		for ; i+4 <= width; i += 4 {
			low, high := load64(x, i).Sub(load64(c, i)), load64(x, i+2).Sub(load64(c, i+2))
			addTo(t, i, low, high)
			store64(f, i, load64(f, i).Sub(low))
			store64(f, i+2, load64(f, i+2).Sub(high))
		}
		for ; i < width; i++ {
			value := *at64(x, i) - *at64(c, i)
			*at64(t, i) += value
			*at64(f, i) -= value
		}
	}
}

// Gather writes the given columns of each row of frames to dst.
func Gather(dst, frames []float64, width int, columns []int) {
	if len(columns) == 0 || len(frames) == 0 {
		return
	}
	_, _ = frames[:width][slices.Min(columns)], frames[:width][slices.Max(columns)]
	for at, out := 0, 0; at < len(frames); at, out = at+width, out+len(columns) {
		gatherRow(first(dst[out:], len(columns)), first(frames[at:], width), columns)
	}
}

//go:noinline
func gatherRow(out, x unsafe.Pointer, columns []int) {
	i := 0
	for ; i+4 <= len(columns); i += 4 {
		c, z := (*[4]int)(columns[i:]), (*[4]float64)(unsafe.Add(out, 8*i))
		z[0], z[1], z[2], z[3] = *at64(x, c[0]), *at64(x, c[1]), *at64(x, c[2]), *at64(x, c[3])
	}
	for ; i < len(columns); i++ {
		*at64(out, i) = *at64(x, columns[i])
	}
}

// Extremes updates each channel's running minimum (low) and maximum (high) with the frames.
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
