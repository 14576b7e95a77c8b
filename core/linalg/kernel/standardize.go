package kernel

import "unsafe"

// Standardize writes (frame - centre) * scale, computed in float64, to rows of
// dst that are stride apart. It may work in place.
func Standardize[T Float](dst []T, stride int, frames, centre, scale []float64) {
	width, size := len(centre), int(unsafe.Sizeof(T(0)))
	s := scaling[T]{centre: first(centre, width), scale: first(scale, width), width: width, step: 8 * width, stride: size * stride}
	for rows := len(frames) / width; rows > 0; rows -= blockRows {
		n := min(rows, blockRows)
		s.out, s.block, s.lastRow = first(dst, (n-1)*stride+width), first(frames, n*width), uintptr((n-1)*s.step)
		if width > prefetchedWidth {
			touch(s.block, n*s.step)
		}
		s.run()
		if rows > n {
			dst, frames = dst[n*stride:], frames[n*width:]
		}
	}
}

// scaling holds the bookkeeping for one block of rows. Like [Moments], it goes down four channels at a time,
// whose centres and scales then stay in registers. Step, stride and lastRow are in bytes.
type scaling[T Float] struct {
	out, block, centre, scale   unsafe.Pointer
	width, column, step, stride int
	lastRow                     uintptr
}

//go:noinline
func (s *scaling[T]) run() {
	size := int(unsafe.Sizeof(T(0)))
	for s.column = 0; s.column+4 <= s.width; s.column += 4 {
		c0, c1, k0, k1 := load64(s.centre, s.column), load64(s.centre, s.column+2), load64(s.scale, s.column), load64(s.scale, s.column+2)
		x, out := unsafe.Add(s.block, 8*s.column), unsafe.Add(s.out, size*s.column)
		for step, stride, last := s.step, s.stride, uintptr(x)+s.lastRow; ; {
			low, high := load64(x, 0).Sub(c0).Mul(k0), load64(x, 2).Sub(c1).Mul(k1)
			z := (*[4]T)(out)
			z[0], z[1], z[2], z[3] = T(low.GetElem(0)), T(low.GetElem(1)), T(high.GetElem(0)), T(high.GetElem(1))
			if uintptr(x) >= last {
				break
			}
			x, out = unsafe.Add(x, step), unsafe.Add(out, stride)
		}
	}
	for ; s.column < s.width; s.column++ {
		c, k := *at64(s.centre, s.column), *at64(s.scale, s.column)
		x, out := unsafe.Add(s.block, 8*s.column), unsafe.Add(s.out, size*s.column)
		for step, stride, last := s.step, s.stride, uintptr(x)+s.lastRow; ; {
			*(*T)(out) = T((*at64(x, 0) - c) * k)
			if uintptr(x) >= last {
				break
			}
			x, out = unsafe.Add(x, step), unsafe.Add(out, stride)
		}
	}
}
