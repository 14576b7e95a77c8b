package kernel

import "unsafe"

// StageTable solves Eq. (1) of Su and Wu: it gives each stage, in order, 1 to
// longest frames, at the least total cost. One pass handles eight stages.
//
// The minimum over a stage's possible starts slides without a branch (van Herk,
// Gil and Werman): frames go in blocks of longest, and a stage starts either in
// this block or in a suffix of the one before.
type StageTable struct {
	// cells has a row a frame, so that one pointer reaches all that a step needs.
	cells                   []float32
	frames, stages, longest int
	// stride is a row's length, and step the same in bytes.
	stride, step int
}

// The parts of row t, for each pass.
const (
	doneAt   = 0  // the least cost of the first t frames under all earlier passes
	costAt   = 4  // frame t's cost in each stage
	entryAt  = 12 // the least cost of the first t frames before each stage
	suffixAt = 20 // the best start in the block before from which a stage can reach frame t
	passSize = 28
)

// stageLane returns the column of a pass in which stage j stands. Even stages
// fill one vector and odd ones the other, so one lane shift passes every
// stage's result to the next.
func stageLane(j int) int { return j&1<<2 | j&7>>1 }

// LaneStage returns the stage that stands in a column.
func LaneStage(lane int) int { return lane%4*2 + lane%PathLanes/4 }

// Reset readies the table for a sequence. Longest is at most frames, and must let the stages cover them.
func (t *StageTable) Reset(frames, stages, longest int) {
	stride := (stages+PathLanes-1)/PathLanes*passSize + 4
	if size := (frames + longest + 1) * stride; stride != t.stride || len(t.cells) < size {
		t.cells = make([]float32, size+size/4)
		Fill(t.cells, Unreachable)
		t.cells[doneAt] = 0
	}
	t.frames, t.stages, t.longest, t.stride, t.step = frames, stages, longest, stride, 4*stride
}

// Costs returns the rows, stride apart, to fill with each frame's costs in one pass's stages.
func (t *StageTable) Costs(pass int) (rows []float32, stride int) {
	return t.cells[pass*passSize+costAt:], t.stride
}

// Solve returns the least cost and, unless ends is nil, writes the frame after
// the last of each stage. Of equal paths it takes the one whose stages start latest.
func (t *StageTable) Solve(ends []int32) float32 {
	for pass := 0; pass*PathLanes < t.stages; pass++ {
		t.solvePass(unsafe.Pointer(&t.cells[pass*passSize]))
	}
	total := t.cells[t.frames*t.stride+t.stages/PathLanes*passSize+doneAt]
	if t.stages%PathLanes != 0 {
		total = t.cells[t.frames*t.stride+t.entryOf(t.stages)]
	}
	if ends != nil {
		t.trace(ends[:t.stages], total)
	}
	return total
}

func (t *StageTable) entryOf(stage int) int {
	return int(uint(stage)/PathLanes)*passSize + entryAt + stageLane(stage)
}

func (t *StageTable) solvePass(top unsafe.Pointer) {
	never, step := splat32(Unreachable), t.step
	store32(top, entryAt, shiftIn(*at32(top, doneAt), never))
	store32(top, entryAt+4, never)
	block, size := t.longest*step, t.frames*step
	noSuffixes(top, uintptr(top)+uintptr(block), step)
	for from := 0; ; from += block {
		forward(unsafe.Add(top, from), uintptr(top)+uintptr(min(from+block, size)), step)
		if from+block >= size {
			return
		}
		suffixes(unsafe.Add(top, from+block), uintptr(top)+uintptr(from), step, block)
	}
}

//go:noinline
func noSuffixes(p unsafe.Pointer, end uintptr, step int) {
	for never := splat32(Unreachable); ; {
		store32(p, suffixAt, never)
		store32(p, suffixAt+4, never)
		if p = unsafe.Add(p, step); uintptr(p) >= end {
			return
		}
	}
}

// forward goes through one block. A stage that starts within it is open.
//
//go:noinline
func forward(p unsafe.Pointer, end uintptr, step int) {
	even, odd, openEven, openOdd := load32(p, entryAt), load32(p, entryAt+4), splat32(Unreachable), splat32(Unreachable)
	var sumEven, sumOdd f32x4
	for {
		costEven, costOdd := load32(p, costAt), load32(p, costAt+4)
		openEven, openOdd = least(openEven, even).Add(costEven), least(openOdd, odd).Add(costOdd)
		sumEven, sumOdd = sumEven.Add(costEven), sumOdd.Add(costOdd)
		odd = least(openEven, load32(p, suffixAt).Add(sumEven))
		last := least(openOdd, load32(p, suffixAt+4).Add(sumOdd))
		p = unsafe.Add(p, step)
		even = shiftIn(*at32(p, doneAt), last)
		*at32(p, passSize+doneAt) = last.GetElem(3)
		store32(p, entryAt, even)
		if store32(p, entryAt+4, odd); uintptr(p) >= end {
			return
		}
	}
}

// suffixes goes back through the block that ends at p, and gives row r of the
// next block the best start after row r of this one.
//
//go:noinline
func suffixes(p unsafe.Pointer, top uintptr, step, block int) {
	bestEven, bestOdd := splat32(Unreachable), splat32(Unreachable)
	var restEven, restOdd f32x4
	for {
		p = unsafe.Add(p, -step)
		store32(unsafe.Add(p, block), suffixAt, bestEven)
		store32(unsafe.Add(p, block), suffixAt+4, bestOdd)
		restEven, restOdd = restEven.Add(load32(p, costAt)), restOdd.Add(load32(p, costAt+4))
		bestEven = least(bestEven, load32(p, entryAt).Add(restEven))
		if bestOdd = least(bestOdd, load32(p, entryAt+4).Add(restOdd)); uintptr(p) <= top {
			return
		}
	}
}

func (t *StageTable) trace(ends []int32, total float32) {
	ends[len(ends)-1] = int32(t.frames)
	for j := len(ends) - 1; j > 0; j-- {
		column, end := unsafe.Pointer(&t.cells[t.entryOf(j)]), int(ends[j])
		start := latestStart(unsafe.Add(column, end*t.step), unsafe.Add(column, max(end-t.longest, j)*t.step), t.step, total)
		ends[j-1], total = int32(uint32(uintptr(start)-uintptr(column))/uint32(t.step)), *(*float32)(start)
	}
}

// latestStart walks back along one stage's entries, to the one that gives the total.
//
//go:noinline
func latestStart(p, earliest unsafe.Pointer, step int, total float32) (start unsafe.Pointer) {
	// These sums run in another order, so they match the total only to rounding.
	enough, best, sum := total*(1+0x1p-22), Unreachable, float32(0)
	for start = earliest; ; {
		p = unsafe.Add(p, -step)
		sum += *at32(p, costAt-entryAt)
		candidate := *at32(p, 0) + sum
		if candidate <= enough {
			return p
		}
		if candidate < best {
			start, best = p, candidate
		}
		if uintptr(p) <= uintptr(earliest) {
			return start
		}
	}
}
