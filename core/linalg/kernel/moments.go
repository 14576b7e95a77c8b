package kernel

import "unsafe"

const (
	blockRows = 32
	// The processor prefetches down a column only if rows are at most this wide.
	prefetchedWidth = 16
)

// Moments adds each channel's sum and sum of squares about centre. It goes down a
// block's rows four channels at a time, so that their sums stay in registers.
func Moments(sum, squares, frames, centre []float64) {
	width := len(centre)
	m := moments{sum: first(sum, width), squares: first(squares, width), centre: first(centre, width), step: 8 * width, width: width}
	for frames = frames[:len(frames)-len(frames)%width]; len(frames) > 0; {
		n := min(blockRows*width, len(frames))
		m.block, m.size, frames = first(frames, n), 8*n, frames[n:]
		if width > prefetchedWidth {
			touch(m.block, m.size)
		}
		m.run()
	}
}

// touch reads memory in order, which brings it into the cache much sooner than going down columns does.
//
//nolint:unparam // Without a result, the compiler would drop the reads.
//go:noinline
func touch(p unsafe.Pointer, size int) (bits byte) {
	const line = 64
	for at := 0; at+4*line <= size; at += 4 * line {
		lines := (*[4 * line]byte)(unsafe.Add(p, at))
		bits |= lines[0] | lines[line] | lines[2*line] | lines[3*line]
	}
	return bits
}

// moments holds the bookkeeping for one block of rows. Step and size are in bytes.
type moments struct {
	block, sum, squares, centre unsafe.Pointer
	step, size, column, width   int
}

// start returns the first value of the current column, and the address of its last.
func (m *moments) start() (x unsafe.Pointer, last uintptr) {
	x = unsafe.Add(m.block, 8*m.column)
	return x, uintptr(x) + uintptr(m.size-m.step)
}

//go:noinline
func (m *moments) run() {
	for m.column = 0; m.column+4 <= m.width; m.column += 4 {
		c0, c1 := load64(m.centre, m.column), load64(m.centre, m.column+2)
		var sum0, sum1, squares0, squares1 f64x2
		x, last := m.start()
		for step := m.step; ; {
			d0, d1 := load64(x, 0).Sub(c0), load64(x, 2).Sub(c1)
			sum0, sum1, squares0, squares1 = sum0.Add(d0), sum1.Add(d1), squares0.Add(d0.Mul(d0)), squares1.Add(d1.Mul(d1))
			if uintptr(x) >= last {
				break
			}
			x = unsafe.Add(x, step)
		}
		addTo(m.sum, m.column, sum0, sum1)
		addTo(m.squares, m.column, squares0, squares1)
	}
	for ; m.column < m.width; m.column++ {
		c, sum, squares := *at64(m.centre, m.column), 0.0, 0.0
		x, last := m.start()
		for step := m.step; ; {
			d := *at64(x, 0) - c
			sum, squares = sum+d, squares+d*d
			if uintptr(x) >= last {
				break
			}
			x = unsafe.Add(x, step)
		}
		*at64(m.sum, m.column) += sum
		*at64(m.squares, m.column) += squares
	}
}

func addTo(p unsafe.Pointer, at int, low, high f64x2) {
	store64(p, at, load64(p, at).Add(low))
	store64(p, at+2, load64(p, at+2).Add(high))
}
