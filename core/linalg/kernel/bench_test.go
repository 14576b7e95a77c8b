package kernel

import (
	"fmt"
	"testing"
)

func benchmarkStrip[T Float](b *testing.B, depth int) {
	const rows = 64
	lanes := Lanes[T]()
	dst, a, panel := make([]T, rows*lanes), make([]T, rows*depth), make([]T, depth*lanes)
	for range b.N {
		Strip(dst, lanes, a, depth, 1, rows, panel, panel)
	}
	b.ReportMetric(float64(2*rows*lanes*depth*b.N)/float64(b.Elapsed().Nanoseconds()), "GFLOP/s")
}

func BenchmarkStrip(b *testing.B) {
	for _, depth := range []int{13, 61, 256} {
		b.Run(fmt.Sprint("float32/depth=", depth), func(b *testing.B) { benchmarkStrip[float32](b, depth) })
		b.Run(fmt.Sprint("float64/depth=", depth), func(b *testing.B) { benchmarkStrip[float64](b, depth) })
	}
}

func BenchmarkCuts(b *testing.B) {
	const frames = 64
	var table StageTable
	table.Reset(frames, PathLanes)
	var tiles []CutTile
	for t := int32(0); t < frames; t += 2 {
		tiles = append(tiles, CutTile{[2]int32{t, t + 1}, t % 4})
	}
	for _, depth := range []int{13, 24, 60, 192} {
		x, cuts := make([]float32, (frames+1)*depth), make([]float32, PathLanes*CutStride(depth))
		b.Run(fmt.Sprint("depth=", depth), func(b *testing.B) {
			for range b.N {
				table.SetCosts(tiles, x, frames, depth, cuts)
			}
			b.ReportMetric(float64(2*frames*CutsAtOnce*depth*b.N)/float64(b.Elapsed().Nanoseconds()), "GFLOP/s")
		})
	}
}

func BenchmarkWarp(b *testing.B) {
	const frames, depth = 52, 20
	path, query := make([]float32, (frames+1)*PathLanes), make([]float32, SpreadSize(frames, depth))
	base, panel := make([]float32, frames*PathLanes), make([]float32, (depth+1)*PathLanes)
	var limits [PathLanes]float32
	Fill(limits[:], Unreachable)
	for range b.N {
		Warp(path, base, query, panel, &limits, frames)
	}
	b.ReportMetric(float64(2*frames*PathLanes*depth*b.N)/float64(b.Elapsed().Nanoseconds()), "GFLOP/s")
}

// BenchmarkPeak multiplies and adds in registers alone: the most that any kernel could do.
func BenchmarkPeak(b *testing.B) {
	const steps = 1000
	values := make([]float32, 64)
	for range b.N {
		spin(values, steps)
	}
	b.ReportMetric(float64(4*2*12*2*steps*b.N)/float64(b.Elapsed().Nanoseconds()), "GFLOP/s")
}

//go:noinline
func spin(values []float32, steps int) {
	p := first(values, 64)
	x := load32(p, 60)
	a, b, c, d, e, f := load32(p, 4), load32(p, 8), load32(p, 12), load32(p, 16), load32(p, 20), load32(p, 24)
	g, h, i, j, k, l := load32(p, 28), load32(p, 32), load32(p, 36), load32(p, 40), load32(p, 44), load32(p, 48)
	twice := func(v f32x4) f32x4 { return v.Mul(x).Add(x).Mul(x).Add(x) }
	for range steps {
		a, b, c, d, e, f = twice(a), twice(b), twice(c), twice(d), twice(e), twice(f)
		g, h, i, j, k, l = twice(g), twice(h), twice(i), twice(j), twice(k), twice(l)
	}
	store32(p, 4, a.Add(b).Add(c).Add(d).Add(e).Add(f).Add(g).Add(h).Add(i).Add(j).Add(k).Add(l))
}

// BenchmarkFrames reports millions of values a second, or of frames for the table.
func BenchmarkFrames(b *testing.B) {
	const rows = 48
	for _, width := range []int{6, 13, 60} {
		frames, vector, narrow := make([]float64, rows*width), make([]float64, width), make([]float32, rows*(width+4))
		for name, loop := range map[string]func(){
			"Standardize": func() { Standardize(narrow, width+4, frames, vector, vector) },
			"Moments":     func() { Moments(vector, frames[:width], frames, frames[width:2*width]) },
			"Transfer":    func() { Transfer(vector, vector, frames, vector) },
			"AppendNorms": func() { AppendNorms(narrow, width+4, width) },
		} {
			b.Run(fmt.Sprint(name, "/width=", width), func(b *testing.B) { rate(b, len(frames), loop) })
		}
	}
	var table StageTable
	table.Reset(rows, PathLanes)
	costs, ends := make([]float32, rows*PathLanes), make([]int32, PathLanes)
	for i := range costs {
		costs[i] = float32(i*i%17 - 8)
	}
	b.Run("StageTable", func(b *testing.B) {
		rate(b, rows, func() {
			copy(table.Costs(0), costs)
			table.Solve(0, rows, rows/4)
			table.Trace(ends, ends)
		})
	})
}

func rate(b *testing.B, size int, loop func()) {
	for range b.N {
		loop()
	}
	b.ReportMetric(1000*float64(size*b.N)/float64(b.Elapsed().Nanoseconds()), "M/s")
}
