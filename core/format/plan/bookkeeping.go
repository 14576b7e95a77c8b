package plan

import (
	"iter"
	"math"
	"math/bits"
	"slices"

	"seqlens/core/dataset"
	"seqlens/core/format/reading"
)

const shortestCount = 4

// counts reports whether a column goes up by one from row to row, of the file or of each
// sequence. One that is named like a count may go up by any one whole number.
func (t *tablePlan) counts(c *column) bool {
	step := 1.0
	if c.Unit == "" && t.Rows > 1 && (numberingWords.occursIn(c.Name) || plain(c.Name) == "") {
		var steps []float64
		for row := 1; row < min(t.Rows, 100); row++ {
			steps = append(steps, t.value(row, c)-t.value(row-1, c))
		}
		step = max(1, median(steps))
	}
	steps := t.Rows - t.cuts.len()
	return t.countsInFiles(c, step) || steps >= shortestCount && t.countsAlong(c, step, t.cuts.steps, steps)
}

func (t *tablePlan) countsInFiles(c *column, step float64) bool {
	inFiles := func(yield func(from, to int) bool) {
		for row := 1; row < t.Rows; row++ {
			if t.Source.Run(row) == t.Source.Run(row-1) && !yield(row-1, row) {
				return
			}
		}
	}
	return !c.isText() && t.Rows >= shortestCount && t.Rows > len(t.sheets) && t.countsAlong(c, step, inFiles, t.Rows-len(t.sheets))
}

// countsAlong reports whether a column rises by step between the given pairs of rows. One pair in eight may
// differ, since counters wrap and packets get lost.
func (t *tablePlan) countsAlong(c *column, step float64, steps iter.Seq2[int, int], total int) bool {
	const stepsASlip = 8
	slips := 0
	for from, to := range steps {
		before, after := t.value(from, c), t.value(to, c)
		if after != before+step {
			slips++
		}
		// A measurement in whole numbers also stays the same or falls by one, which a counter never does.
		if !isWhole(after) || slips*stepsASlip > total || after == before || after == before-1 {
			return false
		}
	}
	return true
}

// isPacketCounter reports whether a column counts the rows from 0 to a power of two less one, such as 255, and
// then starts again. The ids of interleaved sequences look the same, but there each time stands on several
// rows.
func (t *tablePlan) isPacketCounter(c *column) bool {
	const fewestBits = 4
	if !t.countsInFiles(c, 1) {
		return false
	}
	least, most, falls := math.Inf(1), 0.0, false
	for row := range t.Rows {
		least, most = min(least, t.value(row, c)), max(most, t.value(row, c))
		falls = falls || row > 0 && t.value(row, c) < t.value(row-1, c) && t.Source.Run(row) == t.Source.Run(row-1)
	}
	timesRepeat := slices.ContainsFunc(t.columns, func(other *column) bool {
		return roleOf(other.Name) == dataset.RoleTime && len(t.Words(other.Column, false).Values)*2 <= t.Rows
	})
	return falls && least == 0 && most+1 >= 1<<fewestBits && bits.OnesCount64(uint64(most+1)) == 1 && !timesRepeat
}

// isSecondClock reports whether a column never falls, and either holds numbers as large as times since 1970,
// or advances at the same pace as the table's clock.
func (t *tablePlan) isSecondClock(c *column) bool {
	large, paced := true, t.clock != nil && t.clock.hasKnownUnit() && c.Unit == ""
	var own, clock float64
	for from, to := range t.cuts.steps {
		step := t.value(to, c) - t.value(from, c)
		large = large && t.value(from, c) > 1e9
		if !(step >= 0) || !large && !paced {
			return false
		}
		if paced {
			own, clock = own+step, clock+t.clock.ticks.times[to]-t.clock.ticks.times[from]
		}
	}
	// A distance walked at 1 m/s also keeps pace with a clock in seconds, so only a finer unit such as
	// milliseconds counts.
	return t.cuts.len() < t.Rows && !t.isConstantWithin(c) && (large || keepsPace(own, clock*t.clock.ticks.unit) && own > 10*clock*t.clock.ticks.unit)
}

// bookkeepingOf returns why some named channels of an array are no measurements, unless an
// option, a model or an export says which are.
func (p *planner) bookkeepingOf(part *Part, sensor string) (reasons map[string]string, err error) {
	if part.Matrices == nil || !part.Named || part.Beside != nil || part.Description != nil || p.hasModel() ||
		p.given(reading.Channels.Spec) || part.Length(0) < shortestCount {
		return nil, nil
	}
	m := part.Matrices.List[0]
	if part.Matrices.Transposed {
		m = m.Transposed(p.job)
	}
	full := fullNames(sensor, part.Channels)
	changes, err := p.roleChanges(full, part.Channels)
	if err != nil {
		return nil, err
	}
	ignored := p.find(reading.Ignore.Spec, full, part.Channels)
	isOpen := func(c int) bool {
		return !slices.Contains(ignored, c) && !slices.ContainsFunc(changes, func(change roleChange) bool { return change.place == c })
	}
	values := m.Values[:part.Length(0)*m.Columns]
	columns := trackerColumns{names: part.Channels, isOpen: isOpen, all: func(c int, test func(float64) bool) bool {
		for at := c; at < len(values); at += m.Columns {
			if !test(values[at]) && !math.IsNaN(values[at]) {
				return false
			}
		}
		return true
	}}
	sure, doubtful := columns.find()
	if doubtful != nil {
		return nil, reading.In(part.Source(), 0, askIfMeasured(dataset.Pick(full, doubtful)))
	}
	reasons = map[string]string{}
	for c, name := range part.Channels {
		namesClock := isClock(name) && plain(name) != "t" || name == "t" || stampWords.occursIn(name) || counterWords.occursIn(name)
		if slices.Contains(sure, c) {
			reasons[name] = trackersConfidence
		} else if namesClock && isOpen(c) && rises(values[c:], m.Columns) {
			reasons[name] = "a clock"
		}
	}
	return reasons, nil
}

// rises reports whether the values that lie a stride apart are each above the one before.
func rises(values []float64, stride int) bool {
	for at := stride; at < len(values); at += stride {
		if !(values[at] > values[at-stride]) {
			return false
		}
	}
	return true
}
