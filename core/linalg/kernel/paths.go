package kernel

import "math"

// PathLanes is the number of stages, or of reference sequences, that one pass
// of a dynamic programme handles. Costs come as rows of this width, one a frame,
// and are not negative beyond rounding.
const PathLanes = 8

// Unreachable is the cost of a path that does not exist.
var Unreachable = float32(math.Inf(1))

// StageLane returns the column of a pass in which stage j stands. Even stages
// fill one vector and odd ones the other, so one lane shift passes every
// stage's result to the next.
func StageLane(j int) int { return j&1*4 + j%PathLanes/2 }

// LaneStage is the inverse of [StageLane].
func LaneStage(lane int) int { return lane%4*2 + lane%PathLanes/4 }

// Stages advances Eq. (1) of Su and Wu over eight stages that each last 1 to
// longest frames. On entry, done[t] is the least cost of covering the first t
// frames with all earlier stages; on return it includes these eight. Row t of
// entry gets that cost as it stood before each stage. Scratch needs longest+1 rows.
//
// The minimum over a stage's possible starts slides without a branch (van Herk,
// Gil and Werman): frames go in blocks of longest, and a stage starts either in
// this block or in a suffix of the one before.
//
//go:noinline
func Stages(entry, done, cost, scratch []float32, longest int) {
	frames := len(done) - 1
	in, through := first(entry, (frames+1)*PathLanes), first(done, frames+1)
	c, suffix := first(cost, frames*PathLanes), first(scratch, (longest+1)*PathLanes)
	never := splat32(Unreachable)
	for i := 0; i <= longest*PathLanes; i += PathLanes {
		store32(suffix, i, never)
		store32(suffix, i+4, never)
	}
	even, odd := shiftIn(done[0], never), never
	done[0] = Unreachable
	store32(in, 0, even)
	store32(in, 4, odd)
	for start := 0; ; start += longest {
		end := min(start+longest, frames)
		openEven, openOdd := never, never
		var sumEven, sumOdd f32x4
		for t := start; t < end; t++ {
			row, back := t*PathLanes, (t-start+1)*PathLanes
			costEven, costOdd := load32(c, row), load32(c, row+4)
			openEven, openOdd = least(openEven, even).Add(costEven), least(openOdd, odd).Add(costOdd)
			sumEven, sumOdd = sumEven.Add(costEven), sumOdd.Add(costOdd)
			odd = least(openEven, load32(suffix, back).Add(sumEven))
			last := least(openOdd, load32(suffix, back+4).Add(sumOdd))
			even = shiftIn(*at32(through, t+1), last)
			*at32(through, t+1) = last.GetElem(3)
			store32(in, row+PathLanes, even)
			store32(in, row+PathLanes+4, odd)
		}
		if end == frames {
			return
		}
		bestEven, bestOdd := never, never
		var restEven, restOdd f32x4
		for t := end - 1; t > start; t-- {
			row, back := t*PathLanes, (t-start)*PathLanes
			restEven, restOdd = restEven.Add(load32(c, row)), restOdd.Add(load32(c, row+4))
			bestEven = least(bestEven, load32(in, row).Add(restEven))
			bestOdd = least(bestOdd, load32(in, row+4).Add(restOdd))
			store32(suffix, back, bestEven)
			store32(suffix, back+4, bestOdd)
		}
	}
}

// StageStart returns the latest frame at which the stage in the given lane can
// start so as to finish at end for the total that [Stages] found.
func StageStart(entry, cost []float32, lane, end, longest int, total float32) int {
	in, c := first(entry, end*PathLanes), first(cost, end*PathLanes)
	// These sums run in another order, so they match the total only to rounding.
	enough := total * (1 + 0x1p-22)
	start, best, sum := end-1, Unreachable, float32(0)
	for t := end - 1; t >= max(end-longest, 0); t-- {
		sum += *at32(c, t*PathLanes+lane)
		candidate := *at32(in, t*PathLanes+lane) + sum
		if candidate <= enough {
			return t
		}
		if candidate < best {
			start, best = t, candidate
		}
	}
	return start
}

// Warp advances dynamic time warping by one frame of eight references. Row i+1
// of path holds the least cost of reaching query frame i, and row 0 the cell
// before the first; it is overwritten column by column.
//
//go:noinline
func Warp(path, cost []float32) {
	p, c := first(path, len(cost)+PathLanes), first(cost, len(cost))
	low, high := splat32(Unreachable), splat32(Unreachable)
	diagonalLow, diagonalHigh := load32(p, 0), load32(p, 4)
	store32(p, 0, low)
	store32(p, 4, high)
	for row := 0; row < len(cost); row += PathLanes {
		oldLow, oldHigh := load32(p, row+PathLanes), load32(p, row+PathLanes+4)
		low = least(low, least(oldLow, diagonalLow)).Add(load32(c, row))
		high = least(high, least(oldHigh, diagonalHigh)).Add(load32(c, row+4))
		store32(p, row+PathLanes, low)
		store32(p, row+PathLanes+4, high)
		diagonalLow, diagonalHigh = oldLow, oldHigh
	}
}

// Fill sets every value of x.
//
//go:noinline
func Fill(x []float32, value float32) {
	p, v := first(x, len(x)), splat32(value)
	i := 0
	for ; i+8 <= len(x); i += 8 {
		store32(p, i, v)
		store32(p, i+4, v)
	}
	for ; i < len(x); i++ {
		*at32(p, i) = value
	}
}

// FirstWithin returns the first row of distances in which some value is below
// that row's reach or its lane's, or else the number of rows.
//
//go:noinline
func FirstWithin(distances, rowReach, laneReach []float32) int {
	rows := len(distances) / PathLanes
	d, r, l := first(distances, 0), first(rowReach, rows), first(laneReach, PathLanes)
	low, high := load32(l, 0), load32(l, 4)
	for row := range rows {
		reach := splat32(*at32(r, row))
		if anyBelow(load32(d, row*PathLanes), reach, low) || anyBelow(load32(d, row*PathLanes+4), reach, high) {
			return row
		}
	}
	return rows
}
