package kernel

import "math"

// PathLanes is the number of stages, or of reference sequences, that one pass
// of a dynamic programme handles. Costs come as rows of this width, one a frame,
// and are not negative beyond rounding.
const PathLanes = 8

// Unreachable is the cost of a path that does not exist.
var Unreachable = float32(math.Inf(1))

// stageLane returns the column of a pass in which stage j stands. Even stages
// fill one vector and odd ones the other, so one lane shift passes every
// stage's result to the next.
func stageLane(j int) int { return j&1<<2 | j&7>>1 }

// LaneStage returns the stage that stands in a column.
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

// Trace reads the passes of [Stages], which lie end to end in entry and cost with
// one row more than there are frames. It returns the least cost and, unless ends
// is nil, writes the frame after the last of each stage. Of equal paths it takes
// the one whose stages start latest.
//
//go:noinline
func Trace(ends []int32, entry, cost, done []float32, stages, longest int) float32 {
	end, size := len(done)-1, len(done)*PathLanes
	column := func(stage int) int { return int(uint(stage)/PathLanes)*size + stageLane(stage) }
	in, c := first(entry, (stages+PathLanes-1)/PathLanes*size), first(cost, (stages+PathLanes-1)/PathLanes*size)
	least := done[end]
	if stages%PathLanes != 0 {
		least = *at32(in, column(stages)+end*PathLanes)
	}
	total := least
	for j := len(ends) - 1; j >= 0; j-- {
		if ends[j] = int32(end); j == 0 {
			break
		}
		// These sums run in another order, so they match the total only to rounding.
		enough, best, sum := total*(1+0x1p-22), Unreachable, float32(0)
		top := column(j)
		for t, earliest := end-1, max(end-longest, j); t >= earliest && best > enough; t-- {
			sum += *at32(c, top+t*PathLanes)
			if candidate := *at32(in, top+t*PathLanes) + sum; candidate < best {
				end, best = t, candidate
			}
		}
		total = *at32(in, top+end*PathLanes)
	}
	return least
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
