package kernel

import "unsafe"

// The loops in this file go down the rows of a few channels at a time, so that
// what belongs to a channel stays in registers.

// sweepRows is how many rows are swept while they are in the cache.
const sweepRows = 32

// sweep holds the bookkeeping for one block of rows. Its steps and sizes are in bytes.
type sweep struct {
	src, a, b, centre unsafe.Pointer
	srcStep, size     int
	column, width     int
}

// start returns the first value of the current column, and the address at which its rows end.
func (s *sweep) start(bytes int) (x unsafe.Pointer, end uintptr) {
	x = unsafe.Add(s.src, bytes*s.column)
	return x, uintptr(x) + uintptr(s.size)
}

// Moments adds each channel's sum and sum of squares about centre.
func Moments(sum, squares, frames, centre []float64) {
	width := len(centre)
	s := sweep{a: first(sum, width), b: first(squares, width), centre: first(centre, width), srcStep: 8 * width, width: width}
	for len(frames) >= width {
		n := min(sweepRows, len(frames)/width) * width
		s.src, s.size, frames = first(frames, n), 8*n, frames[n:]
		s.moments()
	}
}

//go:noinline
func (s *sweep) moments() {
	for s.column = 0; s.column+4 <= s.width; s.column += 4 {
		c0, c1 := load64(s.centre, s.column), load64(s.centre, s.column+2)
		var sum0, sum1, squares0, squares1 f64x2
		x, end := s.start(8)
		for step := s.srcStep; ; {
			d0, d1 := load64(x, 0).Sub(c0), load64(x, 2).Sub(c1)
			sum0, sum1, squares0, squares1 = sum0.Add(d0), sum1.Add(d1), squares0.Add(d0.Mul(d0)), squares1.Add(d1.Mul(d1))
			if x = unsafe.Add(x, step); uintptr(x) >= end {
				break
			}
		}
		addTo(s.a, s.column, sum0, sum1)
		addTo(s.b, s.column, squares0, squares1)
	}
	for ; s.column < s.width; s.column++ {
		c, sum, squares := *at64(s.centre, s.column), 0.0, 0.0
		x, end := s.start(8)
		for step := s.srcStep; ; {
			d := *at64(x, 0) - c
			sum, squares = sum+d, squares+d*d
			if x = unsafe.Add(x, step); uintptr(x) >= end {
				break
			}
		}
		*at64(s.a, s.column) += sum
		*at64(s.b, s.column) += squares
	}
}

func addTo(p unsafe.Pointer, at int, low, high f64x2) {
	store64(p, at, load64(p, at).Add(low))
	store64(p, at+2, load64(p, at+2).Add(high))
}

// Standardize writes (frame - centre) * scale, computed in float64, to rows of
// dst that are stride apart. It may work in place.
func Standardize[T Float](dst []T, stride int, frames, centre, scale []float64) {
	width, size := len(centre), int(unsafe.Sizeof(T(0)))
	c, k := first(centre, width), first(scale, width)
	for top := 0; len(frames) >= width; top += sweepRows {
		rows := min(sweepRows, len(frames)/width)
		x, out, i := first(frames, rows*width), first(dst[top*stride:], (rows-1)*stride+width), 0
		end := uintptr(x) + uintptr(8*rows*width)
		for ; i+4 <= width; i += 4 {
			standardizeFour[T](out, x, c, k, i, end, size*stride, 8*width)
		}
		for ; i < width; i++ {
			standardizeOne[T](out, x, centre[i], scale[i], i, end, size*stride, 8*width)
		}
		frames = frames[rows*width:]
	}
}

//go:noinline
func standardizeFour[T Float](out, x, centre, scale unsafe.Pointer, i int, end uintptr, outStep, step int) {
	c0, c1, k0, k1 := load64(centre, i), load64(centre, i+2), load64(scale, i), load64(scale, i+2)
	for x, out = unsafe.Add(x, 8*i), unsafe.Add(out, i*int(unsafe.Sizeof(T(0)))); ; {
		z0, z1, z := load64(x, 0).Sub(c0).Mul(k0), load64(x, 2).Sub(c1).Mul(k1), (*[4]T)(out)
		z[0], z[1], z[2], z[3] = T(z0.GetElem(0)), T(z0.GetElem(1)), T(z1.GetElem(0)), T(z1.GetElem(1))
		if x, out = unsafe.Add(x, step), unsafe.Add(out, outStep); uintptr(x) >= end {
			return
		}
	}
}

//go:noinline
func standardizeOne[T Float](out, x unsafe.Pointer, centre, scale float64, i int, end uintptr, outStep, step int) {
	for x, out = unsafe.Add(x, 8*i), unsafe.Add(out, i*int(unsafe.Sizeof(T(0)))); ; {
		*(*T)(out) = T((*at64(x, 0) - centre) * scale)
		if x, out = unsafe.Add(x, step), unsafe.Add(out, outStep); uintptr(x) >= end {
			return
		}
	}
}

// AddRows adds the start of each row to sum. A row must have room for whole
// vectors of 4. Each block of rows is summed in float32.
func AddRows(sum []float64, rows []float32, stride int) {
	width := len(sum)
	s := sweep{a: first(sum, width), srcStep: 4 * stride, width: width}
	for len(rows) >= stride {
		n := min(sweepRows, len(rows)/stride) * stride
		s.src, s.size, rows = first(rows[:stride], (width+3)&^3), 4*n, rows[n:]
		s.addRows()
	}
}

//go:noinline
func (s *sweep) addRows() {
	for s.column = 0; s.column < s.width; s.column += 4 {
		var sum f32x4
		x, end := s.start(4)
		for step := s.srcStep; ; {
			sum = sum.Add(load32(x, 0))
			if x = unsafe.Add(x, step); uintptr(x) >= end {
				break
			}
		}
		out, left := unsafe.Add(s.a, 8*s.column), s.width-s.column
		if *at64(out, 0) += float64(sum.GetElem(0)); left > 1 {
			if *at64(out, 1) += float64(sum.GetElem(1)); left > 2 {
				if *at64(out, 2) += float64(sum.GetElem(2)); left > 3 {
					*at64(out, 3) += float64(sum.GetElem(3))
				}
			}
		}
	}
}
