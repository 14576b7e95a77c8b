package plan

import (
	"cmp"
	"slices"

	"seqlens/core/dataset"
	"seqlens/core/fault"
	"seqlens/core/format/reading"
	"seqlens/core/format/table"
)

// cut finds the rows of each sequence, in their order.
func (t *tablePlan) cut() (err error) {
	switch {
	case t.stacksFrames():
		t.cuts = t.cutWhere(t.changes(nil))
	case t.layout == reading.Frames:
		t.cuts, err = t.cutByKey()
	case t.layout == reading.Runs:
		t.cuts, err = t.cutRuns()
		t.reportPauses()
	case t.layout == reading.Series && t.withRole(dataset.RoleChannelName) != nil:
		t.cuts = t.gather(t.keys())
	default:
		t.cuts = t.cutWhere(slices.Repeat([]bool{true}, t.Rows))
	}
	return cmp.Or(err, t.job.ClaimSequences(t.cuts.len()))
}

// changes marks the rows at which the file, the block or one of columns changes.
func (t *tablePlan) changes(columns []*column) []bool {
	marks := make([]bool, t.Rows+1)
	starts := [][]int32{t.Source.Starts, t.Block.Starts}
	for _, c := range columns {
		starts = append(starts, t.wordsOf(c).Starts)
	}
	for _, rows := range starts {
		for _, row := range rows {
			marks[row] = true
		}
	}
	return marks[:t.Rows]
}

// cutWhere keeps the rows in order, and starts a sequence at each marked row.
func (t *tablePlan) cutWhere(marks []bool) sequences {
	s := sequences{rows: make([]int32, t.Rows), offsets: make([]int, 0, table.Count(marks)+1)}
	for row, marked := range marks {
		s.rows[row] = int32(row)
		if marked {
			s.offsets = append(s.offsets, row)
		}
	}
	s.offsets = append(s.offsets, t.Rows)
	return s
}

// spansByKey cuts the rows wherever a key changes, and lists the spans of each key.
func (t *tablePlan) spansByKey(keys []*column) (spans sequences, lists [][]int) {
	type identity struct {
		key   string
		block int
	}
	spans = t.cutWhere(t.changes(keys))
	places := map[identity]int{}
	for span := range spans.len() {
		id := identity{t.key(spans.first(span), keys), t.Block.At(spans.first(span))}
		place, seen := places[id]
		if !seen {
			place = len(lists)
			places[id] = place
			lists = append(lists, nil)
		}
		lists[place] = append(lists[place], span)
	}
	return spans, lists
}

// gather makes one sequence of all the rows that share their keys.
func (t *tablePlan) gather(keys []*column) sequences {
	spans, lists := t.spansByKey(keys)
	if len(lists) == spans.len() {
		return spans
	}
	return spans.join(lists)
}

// cutRuns starts a sequence where a key changes or time turns back.
func (t *tablePlan) cutRuns() (sequences, error) {
	t.findOtherKeys()
	marks := t.changes(t.keys())
	newestFirst := false
	if t.order != nil {
		newestFirst = t.markTurns(marks)
	}
	s := t.cutWhere(marks)
	for i := 0; i < s.len() && newestFirst; i++ {
		slices.Reverse(s.of(i))
	}
	for i := 0; i < s.len() && t.order != nil && t.order.ticks.falls > 0; i++ { // where the clock jitters
		slices.SortStableFunc(s.of(i), t.order.ticks.compare)
	}
	const shortestRuns = 3 // frames on average; shuffled rows give about 2
	if t.order != nil && s.len() > len(t.sheets) && s.len()*shortestRuns > t.Rows && !t.given(reading.Layout.Spec) {
		return s, askLayout("time or the label changes course every few rows, and no column tells the sequences apart. "+
			"Name one with `sequence`, or say whether rows are frames to be sorted by time", reading.Frames, reading.Vectors, reading.Runs)
	}
	return s, nil
}

// markTurns marks the rows at which time goes against its usual direction, and reports whether
// that is backwards. In a table with a row a channel, each channel's time counts on its own.
func (t *tablePlan) markTurns(marks []bool) (newestFirst bool) {
	order, clock := t.order.ticks.times, t.clock.ticks.times
	direction := func(from, to int) int {
		if clock[to] < clock[from] { // A clock that goes back counts, even if the frame numbers run on.
			return -1
		}
		return cmp.Compare(order[to], order[from])
	}
	trend := 0
	for row, marked := range marks {
		if !marked {
			trend += direction(row-1, row)
		}
	}
	against := -1
	if trend < 0 {
		against = 1
	}
	start := 0
	// A stamp that comes a little early, well into a recording, is no new start.
	jitters := func(from, to int) bool {
		back := clock[from] - clock[to]
		return against < 0 && back > 0 && back <= 2*t.clock.ticks.step && clock[to]-clock[start] > 2*back && (t.order == t.clock || order[to] > order[from])
	}
	by, latest := t.withRole(dataset.RoleChannelName), map[string]int{}
	for row := range marks {
		above, known := row-1, !marks[row]
		if by != nil && known {
			above, known = latest[t.key(row, by)]
		}
		if known && direction(above, row) == against && !jitters(above, row) {
			marks[row] = true
		}
		if marks[row] {
			start = row
		}
		if by != nil && marks[row] {
			clear(latest)
		}
		if by != nil {
			latest[t.key(row, by)] = row
		}
	}
	return trend < 0
}

// cutByKey gathers the rows of each combination of file and keys, and sorts them by time.
func (t *tablePlan) cutByKey() (sequences, error) {
	if err := t.checkIDs(); err != nil {
		return sequences{}, err
	}
	if t.withRole(dataset.RoleChannelName) != nil {
		return t.gather(t.keys()), nil
	}
	t.findOtherKeys()
	if err := t.separateUntimed(); err != nil {
		return sequences{}, err
	}
	spans, lists := t.spansByKey(t.keys())
	if len(lists) < spans.len() {
		const shortestSpans = 3 // rows on average; fewer, and the rows are interleaved or shuffled
		if spans.len()*shortestSpans <= t.Rows {
			lists = t.separateReturns(spans, lists)
		}
		spans = spans.join(lists)
	}
	if t.order == nil {
		return spans, t.checkLengths(spans)
	}
	return t.sortByTime(spans)
}

// checkIDs refuses a lone empty cell among the keys, which would split its row off as a
// sequence of its own.
func (t *tablePlan) checkIDs() error {
	for _, c := range t.keys() {
		others := slices.DeleteFunc(t.keys(), func(other *column) bool { return other == c })
		w := t.wordsOf(c)
		for run, word := range w.Values {
			row := int(w.Starts[run])
			if word != noWord || w.Length(run, t.Rows) > 1 {
				continue
			}
			if row > 0 && t.key(row-1, others) == t.key(row, others) || row+1 < t.Rows && t.key(row+1, others) == t.key(row, others) {
				return t.At(row, fault.Errorf(fault.BadFile, "column %q is empty, so the row belongs to no sequence; fill it in", c.Name))
			}
		}
	}
	return nil
}
