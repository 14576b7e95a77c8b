package kernel

import (
	"math/rand/v2"
	"slices"
	"testing"
)

func squaredDistance(a, b []float32) (sum float32) {
	for i := range a {
		sum += (a[i] - b[i]) * (a[i] - b[i])
	}
	return sum
}

// leastCost tries every way to give each of the stages 1 to longest of the frames.
func leastCost(frames, means [][]float32, longest int) float32 {
	if len(means) == 0 && len(frames) == 0 {
		return 0
	}
	best, cost := Unreachable, float32(0)
	for n := 1; len(means) > 0 && n <= min(longest, len(frames)); n++ {
		cost += squaredDistance(frames[n-1], means[0])
		best = min(best, cost+leastCost(frames[n:], means[1:], longest))
	}
	return best
}

// setEveryCost fills a table with each frame's cost at every cut, through SetCut and SetCosts.
func setEveryCost(table *StageTable, frames, means []float32, width int) {
	count, stages, stride := len(frames)/width, len(means)/width, CutStride(width)
	cuts := make([]float32, max(stages-1, CutsAtOnce)*stride)
	var tiles []CutTile
	for cut := range stages - 1 {
		SetCut(cuts[cut*stride:], means[cut*width:], means[cut*width:], width)
		for frame := range count {
			tile := CutTile{Frames: [2]int32{int32(frame), int32(count - 1 - frame)}, Cut: int32(max(cut+1-CutsAtOnce, 0))}
			tiles = append(tiles, tile)
		}
	}
	table.Reset(count, stages)
	table.SetCosts(tiles, slices.Concat(frames, make([]float32, 3)), count, width, cuts)
}

func TestStageTableFindsTheCheapestSegmentation(t *testing.T) {
	random := rand.New(rand.NewPCG(2, 2))
	var table StageTable
	for range 200 {
		stages, width := 2+random.IntN(9), 1+random.IntN(6)
		count := stages + random.IntN(5)
		longest := min((count+stages-1)/stages+random.IntN(3), count)
		flatFrames, flatMeans := smallIntegers[float32](random, count*width), smallIntegers[float32](random, stages*width)
		frames, means := slices.Collect(slices.Chunk(flatFrames, width)), slices.Collect(slices.Chunk(flatMeans, width))

		setEveryCost(&table, flatFrames, flatMeans, width)
		table.Solve(0, count, longest)
		ends := make([]int32, stages)
		table.Trace(ends, make([]int32, stages))

		got, from := float32(0), int32(0)
		for stage, end := range ends {
			got += leastCost(frames[from:end], means[stage:stage+1], longest)
			from = end
		}
		if want := leastCost(frames, means, longest); got != want {
			t.Fatalf("%d frames cut at %v cost %g, want %g", count, ends, got, want)
		}
		if table.Trace(make([]int32, stages), ends) {
			t.Fatalf("the best ends %v were reported to have moved", ends)
		}
	}
}

func TestWarpFollowsTheRecurrence(t *testing.T) {
	const frames, width = 2 * WarpRows, 3
	random := rand.New(rand.NewPCG(3, 3))
	x, query := smallIntegers[float32](random, frames*width), make([]float32, SpreadSize(frames, width))
	for i := range frames {
		Spread(query, x[i*width:][:width], i)
	}
	// The base is larger than any product can be negative, as a frame's squared norm would be.
	base := slices.Repeat([]float32{60}, frames*PathLanes)
	path := make([]float32, (frames+1)*PathLanes)
	Fill(path[PathLanes:], Unreachable)
	var limits [PathLanes]float32
	Fill(limits[:], Unreachable)

	for column := range 5 {
		panel, previous := smallIntegers[float32](random, (width+1)*PathLanes), slices.Clone(path)
		want := slices.Repeat([]float32{Unreachable}, len(path))
		for at := range base {
			frame, lane := at/PathLanes, at%PathLanes
			cost := base[at] + panel[lane]
			for k := range width {
				cost += x[frame*width+k] * panel[(k+1)*PathLanes+lane]
			}
			want[at+PathLanes] = cost + min(want[at], previous[at], previous[at+PathLanes])
		}
		from, to := Warp(path, base, query, panel, &limits, 1)
		if from != 0 || to != frames || !slices.Equal(path, want) {
			t.Fatalf("column %d: frames %d to %d are live, with costs %v, want %v", column, from, to, path, want)
		}
	}
	clear(limits[:])
	if from, to := Warp(path, base, query, make([]float32, (width+1)*PathLanes), &limits, 1); from != to {
		t.Errorf("frames %d to %d are live under limits of 0", from, to)
	}
}

func TestFirstWithinTakesEitherRadius(t *testing.T) {
	distances := slices.Repeat([]float32{5}, 3*PathLanes)
	distances[PathLanes+6] = 2
	for _, c := range []struct {
		rowRadius  []float32
		lastRadius float32
		want       int
	}{{[]float32{5, 2, 5}, 2, 3}, {[]float32{1, 1, 6}, 1, 2}, {[]float32{1, 1, 1}, 3, 1}} {
		laneRadius := []float32{1, 1, 1, 1, 1, 1, c.lastRadius, c.lastRadius}
		if got := FirstWithin(distances, c.rowRadius, laneRadius); got != c.want {
			t.Errorf("radii %v and %v: got row %d, want %d", c.rowRadius, laneRadius, got, c.want)
		}
	}
}
