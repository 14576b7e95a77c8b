package kernel

import "unsafe"

// StageTable solves Eq. (1) of Su and Wu: it gives each stage, in order, 1 to
// longest frames, at the least total cost. One pass handles eight stages.
//
// Its input is how much more each frame costs in stage j than in stage j+1, or
// in the last stage than in none. With sum[j][t] the total of that over the
// first t frames, a path costs the sum of every sum[j][end of stage j]. So
//
//	best[j][t] = sum[j][t] + before[j-1][t]
//	before[j][t] = the least of best[j][t-longest..t-1]
//
// That minimum slides without a branch (van Herk, Gil and Werman): frames go in
// blocks of longest, and a window is a suffix of one block and a prefix of the next.
type StageTable struct {
	// cells holds several tables (planes) of plane values each. A plane has a row of
	// [PathLanes] values for each frame, and row t-1 is for the first t frames.
	cells         []float32
	plane, stages int
	// columns[j] is how many bytes lie between a frame's first cost and that of stage j.
	columns []int32

	// costs is the start of the first pass's plane, and final how many bytes later the last pass's starts.
	costs unsafe.Pointer
	final int

	// The rest is the state of the current pass, with sizes in bytes. earlier points to
	// the values of before for the last stage of the previous pass.
	rows, zeros, unreachable, suffix, earlier unsafe.Pointer
	size, block, toBest                       int
	// Only the first pass adds offset. It has no previous pass, so earlier is zero for the
	// first block, in which stage 0 may end, and unreachable after that.
	isFirst bool
	offset  float32
}

// The planes are one of zeros, one of [Unreachable], one for the suffix minima, and then two
// for each pass: its costs, which are overwritten with before, and its values of best.
const (
	zeroPlane = iota
	unreachablePlane
	suffixPlane
	passPlanes
)

const rowBytes = 4 * PathLanes

// StageLane returns the column of a pass in which stage j stands. Even stages
// fill one vector and odd ones the other, so one lane shift passes every
// stage's result to the next.
func StageLane(j int) int { return j&1<<2 | j&7>>1 }

// Passes returns the number of passes that it takes to cover the stages.
func Passes(stages int) int { return int(uint(stages+PathLanes-1) / PathLanes) }

// Reset makes room for the frames of one or more sequences.
func (t *StageTable) Reset(frames, stages int) {
	// Each plane ends in a spare row, since the suffix loop goes backwards two rows at a
	// time, and may write one row before the start of the next plane.
	if (frames+1)*PathLanes > t.plane || stages != t.stages {
		t.allocate(frames, stages)
	}
}

func (t *StageTable) allocate(frames, stages int) {
	t.plane, t.stages = (frames+1+frames/4)*PathLanes, stages
	t.cells = make([]float32, (passPlanes+2*Passes(stages))*t.plane)
	Fill(t.cells[unreachablePlane*t.plane:][:t.plane-PathLanes], Unreachable)
	t.columns = make([]int32, Passes(stages)*PathLanes)
	for j := range t.columns {
		t.columns[j] = int32(4 * (j/PathLanes*2*t.plane + StageLane(j)))
	}
	start := func(plane int) unsafe.Pointer { return unsafe.Pointer(&t.cells[plane*t.plane]) }
	t.zeros, t.unreachable, t.suffix, t.costs = start(zeroPlane), start(unreachablePlane), start(suffixPlane), start(passPlanes)
	t.toBest = 4 * t.plane
	t.final = (Passes(stages) - 1) * 2 * t.toBest
}

// row returns the first pass's costs of frame from, and panics unless the table holds the frames from..to-1.
func (t *StageTable) row(from, to int) unsafe.Pointer {
	if uint(from) >= uint(to) || to*PathLanes >= t.plane {
		panic("kernel: the frames lie outside the stage table")
	}
	return unsafe.Add(t.costs, from*rowBytes)
}

// Costs returns the rows to fill for one pass.
func (t *StageTable) Costs(pass int) []float32 {
	return t.cells[(passPlanes+2*pass)*t.plane:][:t.plane-PathLanes]
}

// Solve returns the least cost of the frames from..to-1, and overwrites their costs.
// longest is at most the number of frames, and stages*longest at least that.
//
// The cost is the difference of two sums about as large as offset, so its rounding
// error is relative to offset.
func (t *StageTable) Solve(from, to, longest int) (cost, offset float32) {
	t.rows, t.size, t.block = t.row(from, to), (to-from)*rowBytes, longest*rowBytes
	// The function least needs values that are not negative. Adding offset to every path ensures that.
	offset = magnitude(t.rows, t.size)
	for at := 0; at < t.final; {
		at += 2 * t.toBest
		offset += magnitude(unsafe.Add(t.rows, at), t.size)
	}
	t.offset, t.earlier, t.isFirst = offset, t.zeros, true
	t.pass(t.rows)
	for at := 0; at < t.final; {
		t.offset, t.earlier, t.isFirst = 0, unsafe.Add(t.rows, at), false
		at += 2 * t.toBest
		t.pass(unsafe.Add(t.rows, at))
	}
	return *at32(unsafe.Add(t.rows, t.final+t.toBest+t.size-rowBytes), StageLane(t.stages-1)) - offset, offset
}

// magnitude returns the sum of the absolute values in the rows.
//
//go:noinline
func magnitude(p unsafe.Pointer, size int) float32 {
	var a, b f32x4
	end := uintptr(p) + uintptr(size)
	if size&rowBytes != 0 {
		a, b, p = load32(p, 0).Abs(), load32(p, 4).Abs(), unsafe.Add(p, rowBytes)
	}
	if size&(2*rowBytes) != 0 {
		a, b, p = a.Add(rowMagnitude(p, 0)), b.Add(rowMagnitude(p, 1)), unsafe.Add(p, 2*rowBytes)
	}
	for ; uintptr(p) < end; p = unsafe.Add(p, 4*rowBytes) {
		a, b = a.Add(rowMagnitude(p, 0)).Add(rowMagnitude(p, 2)), b.Add(rowMagnitude(p, 1)).Add(rowMagnitude(p, 3))
	}
	return total(a.Add(b))
}

func rowMagnitude(p unsafe.Pointer, row int) f32x4 {
	return load32(p, 8*row).Abs().Add(load32(p, 8*row+4).Abs())
}

//go:noinline
func (t *StageTable) pass(p unsafe.Pointer) {
	var sumOdd f32x4
	sumEven, end := shiftIn(t.offset, sumOdd), uintptr(p)+uintptr(t.size)
	toSuffix, toEarlier := gap(p, t.unreachable), gap(p, t.earlier)
	for {
		openEven, openOdd := splat32(Unreachable), splat32(Unreachable)
		for toBest, stop := t.toBest, min(uintptr(p)+uintptr(t.block), end); ; {
			suffix, best := unsafe.Add(p, toSuffix), unsafe.Add(p, toBest)
			beforeEven, beforeOdd := least(openEven, load32(suffix, 0)), least(openOdd, load32(suffix, 4))
			sumEven, sumOdd = sumEven.Add(load32(p, 0)), sumOdd.Add(load32(p, 4))
			even, odd := sumEven.Add(shiftIn(*at32(unsafe.Add(p, toEarlier), PathLanes-1), beforeOdd)), sumOdd.Add(beforeEven)
			store32(p, 0, beforeEven)
			store32(p, 4, beforeOdd)
			store32(best, 0, even)
			store32(best, 4, odd)
			openEven, openOdd = least(openEven, even), least(openOdd, odd)
			p = unsafe.Add(p, rowBytes)
			if uintptr(p) >= stop {
				break
			}
		}
		if uintptr(p) >= end {
			return
		}
		even, odd := splat32(Unreachable), splat32(Unreachable)
		for best, suffix, top := unsafe.Add(p, t.toBest), unsafe.Add(t.suffix, t.block), uintptr(t.suffix); ; {
			best, suffix = unsafe.Add(best, -2*rowBytes), unsafe.Add(suffix, -2*rowBytes)
			even, odd = least(even, load32(best, 8)), least(odd, load32(best, 12))
			store32(suffix, 8, even)
			store32(suffix, 12, odd)
			even, odd = least(even, load32(best, 0)), least(odd, load32(best, 4))
			store32(suffix, 0, even)
			store32(suffix, 4, odd)
			if uintptr(suffix) <= top {
				break
			}
		}
		toSuffix = gap(p, t.suffix)
		if t.isFirst {
			toEarlier = gap(p, t.unreachable)
		}
	}
}

func gap(from, to unsafe.Pointer) int { return int(uintptr(to) - uintptr(from)) }

// Trace finds the path of the last Solve. It writes the end of each stage (exclusive) to ends, and reports
// whether any differs from old. Among paths of equal cost it prefers old's ends, and then the latest ones.
//
//go:noinline
func (t *StageTable) Trace(ends, old []int32) (moved bool) {
	// With pointers, a stage that keeps its end takes one jump.
	to, from := unsafe.Pointer(unsafe.SliceData(ends[:t.stages])), unsafe.Pointer(unsafe.SliceData(old[:t.stages]))
	end, j := int(uint(t.size)/rowBytes), t.stages-1
	for {
		*(*int32)(unsafe.Add(to, 4*j)) = int32(end)
		if j == 0 {
			return moved
		}
		j--
		before := unsafe.Add(t.rows, int32At(unsafe.Pointer(unsafe.SliceData(t.columns)), j)-rowBytes)
		best, wanted := unsafe.Add(before, t.toBest), bitsAt(before, end)
		earliest, was := max(end-int(uint(t.block)/rowBytes), 1), int32At(from, j)
		if uint(was-earliest) >= uint(end-earliest) || bitsAt(best, was) != wanted {
			was, moved = latest(best, wanted, earliest, end-1), true
		}
		end = was
	}
}

// latest returns the last row from earliest to row in which a column has the wanted bits.
//
//go:noinline
func latest(column unsafe.Pointer, wanted uint32, earliest, row int) int {
	for row > earliest && bitsAt(column, row) != wanted {
		row--
	}
	return row
}

func bitsAt(column unsafe.Pointer, row int) uint32 {
	return *(*uint32)(unsafe.Add(column, row*rowBytes))
}
