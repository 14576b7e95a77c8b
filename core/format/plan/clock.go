package plan

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"seqlens/core/dataset"
	"seqlens/core/fault"
	"seqlens/core/format/reading"
	"seqlens/core/names"
	"seqlens/core/phrase"
	"seqlens/core/units"
)

// clockKind is how strongly a column's name suggests time, from the most to the least.
type clockKind int

const (
	namedTime     clockKind = iota // time, timestamp, elapsed
	namedStamp                     // Unit7_Timestamp, epoch (ms)
	namedLikeTime                  // device clock, X [s]; or dates under any name
	namedT                         // which may be a temperature
	namedFrame                     // frame, packet counter
	namedIndex                     // index and step, which may be a finger and a step count
	namedProgress                  // % of the gait cycle
	noClock
)

func (t *tablePlan) kindOf(c *column) clockKind {
	switch word := plain(c.Name); {
	case progressWords.occursIn(c.Name) && (c.Unit == "" || c.Unit == "%"):
		return namedProgress
	case c.Unit != "" && units.Known(c.Unit) && units.KindOf(c.Unit) != units.Time:
		return noClock
	case word == "t":
		return namedT
	case isClock(c.Name) || word == "date":
		return namedTime
	case vocabulary("index step").matches(c.Name):
		return namedIndex
	case frameWords.matches(c.Name) || counterWords.occursIn(c.Name) || c.wraps:
		return namedFrame
	case vocabulary("start end onset duration").occursIn(c.Name) && !vocabulary("since").occursIn(c.Name): // The row is then a window or an event, and no frame.
		return noClock
	case stampWords.occursIn(c.Name):
		return namedStamp
	case timeWords.occursIn(c.Name) || units.KindOf(c.Unit) == units.Time || namesTimeUnit(c.Name) || t.clockParts != nil && c == t.clockParts[0].column,
		c.isText() && strings.Contains(c.FirstText, ":") && isTime(c.FirstText),
		t.headless() && !t.isSeries() && (c == t.columns[0] || c == t.columns[1] && t.countsInFiles(t.columns[0], 1)):
		return namedLikeTime
	}
	return noClock
}

// namesTimeUnit recognises names such as msec and t_ms.
func namesTimeUnit(name string) bool {
	words := names.Words(name)
	return (len(words) == 1 || len(words) == 2 && words[0] == "t") && units.KindOf(words[len(words)-1]) == units.Time
}

// findClock finds the columns that time or count the frames, and takes the best.
func (t *tablePlan) findClock() error {
	for _, c := range t.columns {
		if c.final == dataset.RoleTime {
			c.role, c.settled = c.final, true
		}
	}
	chosen := t.isChosen(dataset.RoleTime)
	t.findClockParts()
	candidates := t.where(func(c *column) bool { return c.role == dataset.RoleTime || c.role == "" && t.kindOf(c) != noClock })
	candidates = slices.DeleteFunc(candidates, func(c *column) bool {
		return t.dismissIfNoTime(c, candidates) || slices.IndexFunc(t.clockParts, func(part clockPart) bool { return part.column == c }) > 0 && !c.settled
	})
	if len(candidates) == 0 {
		return nil
	}
	within := t.cutWhere(t.changes(nil))
	if len(t.ids()) > 0 {
		within = t.gather(t.keys())
	}
	var clocks []*column
	for _, c := range candidates {
		if err := t.readTicks(c, within); err != nil {
			return err
		}
		switch {
		case c.role != dataset.RoleTime && (!t.keepsTime(c, within) || roleOf(c.Name) == "" && t.rowsStandAlone()):
			c.ticks = nil
			if roleOf(c.Name) == dataset.RoleTime {
				t.because("%q is named like a time, but does not rise as one does", c.Name)
			}
		case c.role != dataset.RoleTime && chosen:
			c.leaveOut(notChosen)
		default:
			c.role = dataset.RoleTime
			clocks = append(clocks, c)
		}
	}
	if clocks == nil {
		return nil
	}
	t.chooseClock(t.dropOutOfPace(clocks))
	t.leaveOutClockParts()
	return cmp.Or(t.checkTimes(t.order), t.checkTimes(t.clock))
}

// dropOutOfPace removes from the clocks a column named T whose steps differ from those of a column that is
// surely the time. It is a channel then, such as a temperature that rises evenly.
func (t *tablePlan) dropOutOfPace(clocks []*column) []*column {
	at := slices.IndexFunc(clocks, func(c *column) bool { return t.kindOf(c) <= namedStamp })
	if at < 0 {
		return clocks
	}
	sure := clocks[at]
	return slices.DeleteFunc(clocks, func(c *column) bool {
		if c.Name[:min(1, len(c.Name))] != "T" || t.kindOf(c) != namedT || c.settled || c.Unit != "" || keepsPace(c.ticks.step, sure.ticks.step) {
			return false
		}
		c.role, c.ticks = "", nil
		t.because("%q is named like a time, but does not keep pace with %q", c.Name, sure.Name)
		return true
	})
}

// keepsPace reports whether two steps may be the same time, in seconds and milliseconds or the like.
func keepsPace(a, b float64) bool {
	thousands := math.Log10(a/b) / 3
	return math.Abs(thousands-math.Round(thousands)) < 0.005
}

// rowsStandAlone reports whether there are no ids and the label changes on most rows, as in a table of vectors.
func (t *tablePlan) rowsStandAlone() bool {
	return len(t.ids()) == 0 && slices.ContainsFunc(t.withRole(dataset.RoleLabel), func(c *column) bool { return !t.wordsOf(c).inRuns(t.Rows) })
}

// dismissIfNoTime reports whether a column that is named like a time is none: it is empty, holds the day of
// the recording, or holds words. It also gives such a column its role.
func (t *tablePlan) dismissIfNoTime(c *column, candidates []*column) bool {
	if roleOf(c.Name) != dataset.RoleTime || c.settled {
		return false
	}
	switch {
	case plain(c.Name) == "date":
		// Dates order the frames only if nothing else does; mostly they are the day of the recording.
		if len(candidates) > 1 || len(t.ids()) == 0 || len(t.Words(c.Column, false).Values)*2 <= t.Rows {
			c.leaveOut("a date")
		}
	case t.all(c, math.IsNaN):
		c.leaveOut("empty")
	case c.isText() && !strings.ContainsAny(c.FirstText, digits):
		c.role = dataset.RoleSequence // such as "before" and "after"
	}
	return c.role != "" && c.role != dataset.RoleTime
}

func (t *tablePlan) readTicks(c *column, within sequences) error {
	c.ticks = &ticks{}
	switch {
	case c.isText() || c.Texts*2 > t.Rows:
		cells := t.Words(c.Column, true)
		stamps := reading.Stamps{Len: t.Rows, Text: cells.At, Starts: t.changes(t.keys())}
		seconds, row, question := new(reading.Calendar).Times(stamps, t.job)
		if question != nil && (c.role == dataset.RoleTime || t.kindOf(c) == namedTime || t.headless()) {
			return t.At(row, question)
		}
		seconds = append(seconds, slices.Repeat([]float64{math.NaN()}, t.Rows-len(seconds))...)
		c.ticks.times, c.ticks.unit = seconds, 1
	case t.clockParts != nil && c == t.clockParts[0].column:
		c.ticks.times, c.ticks.unit = t.sumClockParts(), 1
	default:
		c.ticks.times = make([]float64, t.Rows)
		for row := range t.Rows {
			c.ticks.times[row] = t.value(row, c)
		}
	}
	c.ticks.measure(within)
	switch kind := t.kindOf(c); {
	case kind < namedFrame:
		c.ticks.unwrap(within, clockPeriods, false)
		c.ticks.unit = cmp.Or(c.ticks.unit, timeUnit(c))
	case kind != namedProgress:
		c.ticks.unwrap(within, counterPeriods, !frameWords.matches(c.Name))
	}
	return nil
}

// timeUnit returns the seconds in one unit of a column of numbers: by its declared unit,
// its name, or else the size of its values and steps.
func timeUnit(c *column) float64 {
	for _, word := range append([]string{c.Unit}, names.Words(c.Name)...) {
		if factor, ok := units.Factor(word, "s"); ok {
			return factor
		}
	}
	// Stamps count from 1970, so those since 2001 show their unit by their size.
	for _, unit := range []float64{1, 1e-3, 1e-6, 1e-9} {
		if seconds := c.ticks.times[0] * unit; seconds > 1e9 && seconds < 4e9 {
			return unit
		}
	}
	switch step := c.ticks.step; {
	case step > 0 && step < 1:
		return 1
	case step >= 2 && step <= 200 && !c.isText():
		return 1e-3
	}
	return 0
}

// keepsTime reports whether a column's values are those of a clock or a frame counter.
func (t *tablePlan) keepsTime(c *column, within sequences) bool {
	k := c.ticks
	steady := k.rising() && (k.ties*2 <= k.rises || k.repeatsEvenly(within))
	sortable := func() bool { return k.newestFirst() && k.isRegular() || k.evenOnceSorted(within) }
	// A time that never moves is still a time in a table of vectors, where each row may be frame 1.
	still := k.rises+k.falls == 0 && (k.ties == 0 || t.idsDiffer()) && roleOf(c.Name) == dataset.RoleTime
	switch t.kindOf(c) {
	case namedTime:
		return true
	case namedStamp:
		return k.rising() || k.newestFirst() && k.isRegular()
	case namedLikeTime:
		if t.headless() && !c.isText() { // nothing but the values speaks for it
			return k.rises >= 8 && k.falls*8 <= k.rises && k.ties == 0 && k.regular > 0.95 && k.step != 1
		}
		return steady && (k.rises >= 3 || c.Unit != "") && (k.isRegular() || c.isText() && t.headless())
	case namedT:
		if c.Name[0] == 'T' && c.Unit == "" { // A temperature may rise steadily too, but hardly evenly.
			return steady && k.regular > 0.95 && t.all(c, isWhole) || steady && k.even >= 0.9 || sortable() || still
		}
		return k.rising() && (k.isRegular() || k.falls*10 <= k.rises) || sortable() || still
	case namedProgress:
		return steady && k.isRegular() && k.times[within.first(0)] <= 2*k.step && t.all(c, func(value float64) bool { return value >= 0 && value <= 101 })
	case namedFrame:
		if !frameWords.matches(c.Name) {
			return steady && k.isRegular() && t.all(c, isWhole)
		}
		return t.all(c, isWhole) && (k.rising() || sortable() || still)
	}
	return t.all(c, isWhole) && (steady && (k.isRegular() || k.falls+k.ties == 0) || sortable() || still)
}

// chooseClock picks the clock that times the frames. If a column of frame numbers stands to its left and never
// falls, that column orders the frames, since the clock may jitter.
func (t *tablePlan) chooseClock(clocks []*column) {
	flaws := func(c *column) (n int) {
		for _, flawed := range []bool{c.ticks.gaps > 0, c.ticks.falls > 0 && !c.ticks.rising() && !c.ticks.newestFirst(), t.kindOf(c) >= namedFrame} {
			n *= 2
			if flawed {
				n++
			}
		}
		return n
	}
	timesOnly := slices.DeleteFunc(slices.Clone(clocks), func(c *column) bool { return plain(c.Name) == "index" && len(clocks) > 1 })
	if len(timesOnly) == 0 {
		timesOnly = clocks
	}
	t.clock = slices.MinFunc(timesOnly, func(a, b *column) int {
		coarser := min(a.ticks.ties, b.ticks.ties)*2 < max(a.ticks.ties, b.ticks.ties)
		if flaws(a) == flaws(b) && coarser {
			return a.ticks.ties - b.ticks.ties
		}
		return cmp.Or(flaws(a)-flaws(b), int(t.kindOf(a)-t.kindOf(b)))
	})
	t.order = t.clock
	if first := timesOnly[0]; frameWords.matches(first.Name) && first.ticks.gaps == 0 && first.ticks.wraps == 0 && !t.clock.ticks.newestFirst() &&
		(first.ticks.rising() || !t.clock.ticks.rising()) && (first.ticks.falls <= t.clock.ticks.falls || !t.clock.ticks.rising()) {
		t.order = first
	}
	for _, c := range clocks {
		switch {
		case c == t.clock || c == t.order:
		case t.kindOf(c) >= namedFrame:
			c.leaveOut("counts the rows")
		default:
			c.leaveOut("a second clock")
		}
	}
	t.because("%q times the frames", t.clock.Name)
	if t.order != t.clock {
		t.because("%q orders the frames", t.order.Name)
	}
	if t.clock.ticks.wraps > 0 {
		t.because("%q wraps around in %s, and runs on there", t.clock.Name, phrase.Count(t.clock.ticks.wraps, "place"))
	}
}

func (t *tablePlan) checkTimes(c *column) error {
	if err := t.checkInEverySheet(c); err != nil {
		return err
	}
	row := slices.IndexFunc(c.ticks.times, math.IsNaN)
	if row < 0 {
		return nil
	}
	cells := t.Words(c.Column, false)
	text := cells.At(row)
	if c.Texts > 0 && c.FirstTextRow == row {
		text = c.FirstText
	}
	return t.At(row, fault.Errorf(fault.BadFile, "column %q holds %s where a time should be; write a number or a date such as "+
		"2025-03-04 10:00:00.5, or set `time` to none to keep the rows' order", c.Name, strings.Replace(phrase.Quote(text), `""`, "nothing", 1)))
}

// longPause is how many typical steps make a jump in time, at which two recordings may meet.
const longPause = 20

// follows reports whether time runs on from one row to another, without going back or jumping.
func (t *tablePlan) follows(from, to int) bool {
	for _, c := range []*column{t.order, t.clock} {
		if c == nil {
			continue
		}
		step := c.ticks.times[to] - c.ticks.times[from]
		if c.ticks.newestFirst() {
			step = -step
		}
		if step < 0 || step > longPause*c.ticks.step {
			return false
		}
	}
	return true
}

// runsOn reports whether a row follows the one above it in time.
func (t *tablePlan) runsOn(row int) bool { return t.follows(row-1, row) }
