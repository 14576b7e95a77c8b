package kernel

import "unsafe"

// Lanes returns the width of a panel: the number of T's in two vectors.
func Lanes[T Float]() int { return 32 / int(unsafe.Sizeof(T(0))) }

// Strip multiplies a matrix by one panel, in register tiles of four rows:
//
//	dst[i*stride+j] = bias[j] + sum over k of a[i*row+k*col] * panel[k*lanes+j]
//
// for i < rows and j < [Lanes]. The panel's length gives the range of k.
func Strip[T Float](dst []T, stride int, a []T, row, col, rows int, panel, bias []T) {
	lanes, size := Lanes[T](), int(unsafe.Sizeof(T(0)))
	depth := len(panel) / lanes
	c, left := first(dst, (rows-1)*stride+lanes), first(a, (rows-1)*row+(depth-1)*col+1)
	b, start := first(panel, lanes), first(bias, lanes)
	strip := strip32
	if size == 8 {
		strip = strip64
	}
	if rows < 4 {
		for i := range rows { // Steps of zero make a tile of one row.
			strip(unsafe.Add(c, i*stride*size), 0, unsafe.Add(left, i*row*size), 0, col, 1, depth, b, start)
		}
		return
	}
	strip(c, stride, left, row, col, rows/4, depth, b, start)
	if last := rows - 4; rows%4 != 0 { // The last tile overlaps the one before.
		strip(unsafe.Add(c, last*stride*size), stride, unsafe.Add(left, last*row*size), row, col, 1, depth, b, start)
	}
}

func step32(c0, c1 f32x4, a float32, b0, b1 f32x4) (f32x4, f32x4) {
	x := splat32(a)
	return c0.Add(x.Mul(b0)), c1.Add(x.Mul(b1))
}

//go:noinline
func strip32(dst unsafe.Pointer, stride int, left unsafe.Pointer, row, col, tiles, depth int, panel, bias unsafe.Pointer) {
	for tile := range tiles {
		c00, c01 := load32(bias, 0), load32(bias, 4)
		c10, c11, c20, c21, c30, c31 := c00, c01, c00, c01, c00, c01
		k := 0
		for ; k+1 < depth; k += 2 {
			a, b := unsafe.Add(left, 4*(4*tile*row+k*col)), unsafe.Add(panel, 32*k)
			b0, b1 := load32(b, 0), load32(b, 4)
			c00, c01 = step32(c00, c01, *at32(a, 0), b0, b1)
			c10, c11 = step32(c10, c11, *at32(a, row), b0, b1)
			c20, c21 = step32(c20, c21, *at32(a, 2*row), b0, b1)
			c30, c31 = step32(c30, c31, *at32(a, 3*row), b0, b1)
			a = unsafe.Add(a, 4*col)
			b0, b1 = load32(b, 8), load32(b, 12)
			c00, c01 = step32(c00, c01, *at32(a, 0), b0, b1)
			c10, c11 = step32(c10, c11, *at32(a, row), b0, b1)
			c20, c21 = step32(c20, c21, *at32(a, 2*row), b0, b1)
			c30, c31 = step32(c30, c31, *at32(a, 3*row), b0, b1)
		}
		if k < depth {
			a, b := unsafe.Add(left, 4*(4*tile*row+k*col)), unsafe.Add(panel, 32*k)
			b0, b1 := load32(b, 0), load32(b, 4)
			c00, c01 = step32(c00, c01, *at32(a, 0), b0, b1)
			c10, c11 = step32(c10, c11, *at32(a, row), b0, b1)
			c20, c21 = step32(c20, c21, *at32(a, 2*row), b0, b1)
			c30, c31 = step32(c30, c31, *at32(a, 3*row), b0, b1)
		}
		c := unsafe.Add(dst, 4*4*tile*stride)
		store32(c, 0, c00)
		store32(c, 4, c01)
		store32(c, stride, c10)
		store32(c, stride+4, c11)
		store32(c, 2*stride, c20)
		store32(c, 2*stride+4, c21)
		store32(c, 3*stride, c30)
		store32(c, 3*stride+4, c31)
	}
}

func step64(c0, c1 f64x2, a float64, b0, b1 f64x2) (f64x2, f64x2) {
	x := splat64(a)
	return c0.Add(x.Mul(b0)), c1.Add(x.Mul(b1))
}

//go:noinline
func strip64(dst unsafe.Pointer, stride int, left unsafe.Pointer, row, col, tiles, depth int, panel, bias unsafe.Pointer) {
	for tile := range tiles {
		c00, c01 := load64(bias, 0), load64(bias, 2)
		c10, c11, c20, c21, c30, c31 := c00, c01, c00, c01, c00, c01
		k := 0
		for ; k+1 < depth; k += 2 {
			a, b := unsafe.Add(left, 8*(4*tile*row+k*col)), unsafe.Add(panel, 32*k)
			b0, b1 := load64(b, 0), load64(b, 2)
			c00, c01 = step64(c00, c01, *at64(a, 0), b0, b1)
			c10, c11 = step64(c10, c11, *at64(a, row), b0, b1)
			c20, c21 = step64(c20, c21, *at64(a, 2*row), b0, b1)
			c30, c31 = step64(c30, c31, *at64(a, 3*row), b0, b1)
			a = unsafe.Add(a, 8*col)
			b0, b1 = load64(b, 4), load64(b, 6)
			c00, c01 = step64(c00, c01, *at64(a, 0), b0, b1)
			c10, c11 = step64(c10, c11, *at64(a, row), b0, b1)
			c20, c21 = step64(c20, c21, *at64(a, 2*row), b0, b1)
			c30, c31 = step64(c30, c31, *at64(a, 3*row), b0, b1)
		}
		if k < depth {
			a, b := unsafe.Add(left, 8*(4*tile*row+k*col)), unsafe.Add(panel, 32*k)
			b0, b1 := load64(b, 0), load64(b, 2)
			c00, c01 = step64(c00, c01, *at64(a, 0), b0, b1)
			c10, c11 = step64(c10, c11, *at64(a, row), b0, b1)
			c20, c21 = step64(c20, c21, *at64(a, 2*row), b0, b1)
			c30, c31 = step64(c30, c31, *at64(a, 3*row), b0, b1)
		}
		c := unsafe.Add(dst, 8*4*tile*stride)
		store64(c, 0, c00)
		store64(c, 2, c01)
		store64(c, stride, c10)
		store64(c, stride+2, c11)
		store64(c, 2*stride, c20)
		store64(c, 2*stride+2, c21)
		store64(c, 3*stride, c30)
		store64(c, 3*stride+2, c31)
	}
}

// Pack fills a panel from cols columns of a strided matrix, and pads it with zeros.
//
//go:noinline
func Pack[T Float](panel []T, a []float64, row, col, cols int) {
	lanes := Lanes[T]()
	depth := len(panel) / lanes
	source := first(a, (depth-1)*row+(cols-1)*col+1)
	if cols < lanes {
		clear(panel)
	}
	j := 0
	for ; j+4 <= cols; j += 4 {
		for k := range depth {
			x, out := unsafe.Add(source, 8*(k*row+j*col)), (*[4]T)(panel[k*lanes+j:])
			out[0], out[1], out[2], out[3] = T(*at64(x, 0)), T(*at64(x, col)), T(*at64(x, 2*col)), T(*at64(x, 3*col))
		}
	}
	for ; j < cols; j++ {
		for k := range depth {
			panel[k*lanes+j] = T(*at64(source, k*row+j*col))
		}
	}
}
