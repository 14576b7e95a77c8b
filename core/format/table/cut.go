package table

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"seqlens/core/dataset"
	"seqlens/core/format/reading"
	"seqlens/core/option"
)

// sequences lists the table's rows, sequence after sequence.
type sequences struct {
	rows    []int32
	offsets []int
}

func (s sequences) len() int         { return len(s.offsets) - 1 }
func (s sequences) of(i int) []int32 { return s.rows[s.offsets[i]:s.offsets[i+1]] }
func (s sequences) first(i int) int  { return int(s.rows[s.offsets[i]]) }

// changes marks the rows at which the file, the block or one of columns changes.
func (t *table) changes(columns []*column) []bool {
	marks := make([]bool, t.rows+1)
	starts := [][]int32{t.source.starts, t.block.starts}
	for _, c := range columns {
		starts = append(starts, c.words.starts)
	}
	for _, rows := range starts {
		for _, row := range rows {
			marks[row] = true
		}
	}
	return marks[:t.rows]
}

func (t *table) key(row int, columns []*column) string {
	var key strings.Builder
	key.WriteString(strconv.Itoa(t.source.run(row))) // names may repeat
	for _, c := range columns {
		key.WriteByte(0)
		key.WriteString(c.words.at(row))
	}
	return key.String()
}

// cutWhere keeps the rows in order, and starts a sequence at each marked row.
func (t *table) cutWhere(starts func(row int) bool) sequences {
	s := sequences{rows: make([]int32, t.rows)}
	for row := range t.rows {
		if s.rows[row] = int32(row); starts(row) {
			s.offsets = append(s.offsets, row)
		}
	}
	s.offsets = append(s.offsets, t.rows)
	return s
}

// cutRuns starts a sequence where a key changes or time turns back.
func (t *table) cutRuns() (sequences, error) {
	changes := t.changes(t.keys())
	step := func(row int) int {
		if changes[row] || t.order == nil {
			return 0
		}
		return cmp.Compare(t.time(row, t.order), t.time(row-1, t.order))
	}
	trend := 0
	for row := range t.rows {
		trend += step(row)
	}
	newestFirst := trend < 0
	s := t.cutWhere(func(row int) bool {
		return changes[row] || newestFirst && step(row) > 0 || !newestFirst && step(row) < 0
	})
	if newestFirst {
		for i := range s.len() {
			slices.Reverse(s.of(i))
		}
	}
	const shortestRuns = 3 // frames on average; shuffled rows give about 2
	if t.order != nil && s.len() > 1 && s.len()*shortestRuns > t.rows && !reading.Layout.Given(t.job.Options) {
		return s, askLayout("time or the label changes course every few rows, and no column tells the sequences apart. "+
			"Name one with `sequence`, or say whether rows are frames to be sorted by time", reading.Frames, reading.Vectors, reading.Runs)
	}
	return s, nil
}

// cutByKey gathers the rows of each combination of file and keys, and sorts
// them by time.
func (t *table) cutByKey() (sequences, error) {
	keys := t.keys()
	if err := t.checkIDs(); err != nil {
		return sequences{}, err
	}
	changes := t.changes(keys)
	s := t.cutWhere(func(row int) bool { return changes[row] })
	type identity struct {
		key   string
		block int
	}
	places := map[identity]int{}
	var spans [][]int // of each sequence
	for span := range s.len() {
		id := identity{t.key(s.first(span), keys), t.block.at(s.first(span))}
		if _, seen := places[id]; !seen {
			places[id], spans = len(spans), append(spans, nil)
		}
		spans[places[id]] = append(spans[places[id]], span)
	}
	if len(spans) < s.len() {
		s = s.join(spans)
	}
	return s, t.sortByTime(s)
}

func (s sequences) join(spans [][]int) sequences {
	joined := sequences{rows: make([]int32, 0, len(s.rows)), offsets: []int{0}}
	for _, parts := range spans {
		for _, span := range parts {
			joined.rows = append(joined.rows, s.of(span)...)
		}
		joined.offsets = append(joined.offsets, len(joined.rows))
	}
	return joined
}

// checkIDs refuses a lone empty cell among the keys, which would split its row
// off as a sequence of its own.
func (t *table) checkIDs() error {
	for _, c := range t.keys() {
		others := slices.DeleteFunc(t.keys(), func(other *column) bool { return other == c })
		for run, word := range c.words.values {
			row := int(c.words.starts[run])
			if word != "" || c.words.length(run, t.rows) > 1 {
				continue
			}
			if row > 0 && t.key(row-1, others) == t.key(row, others) || row+1 < t.rows && t.key(row+1, others) == t.key(row, others) {
				return t.at(row, option.Errorf(option.BadFile, "column %q is empty, so the row belongs to no sequence; fill it in", c.Name))
			}
		}
	}
	return nil
}

func (t *table) sortByTime(s sequences) error {
	if t.order == nil {
		return nil
	}
	byTime := func(a, b int32) int { return cmp.Compare(t.time(int(a), t.order), t.time(int(b), t.order)) }
	joined := max(1, reading.RowsPerFrame.In(t.job.Options))
	repeats, example := 0, 0
	for i := range s.len() {
		rows := s.of(i)
		if !slices.IsSortedFunc(rows, byTime) {
			if at := restart(rows, byTime); at > 0 {
				return t.askRepeats(int(rows[at]), "starts again")
			}
			slices.SortStableFunc(rows, byTime)
		}
		repeated := 0
		for k := joined; k < len(rows); k += joined {
			if byTime(rows[k-1], rows[k]) == 0 {
				repeated, example = repeated+1, int(rows[k])
			}
		}
		if repeated > 1 && repeated*joined*3 > len(rows) {
			return t.askRepeats(example, "mostly repeats")
		}
		repeats += repeated
	}
	if repeats > 0 {
		t.job.Warnf("repeated-times", "%s had the same time as another, and were kept; one is in %q",
			option.Count(repeats, "frame"), t.describe(example, t.keys()))
	}
	return nil
}

// restart returns where time falls back over a stretch that it has just
// covered and climbs again, or 0. Shuffled rows do not climb for so long.
func restart(rows []int32, byTime func(a, b int32) int) int {
	const climb = 4
	var falls []int
	for k := 1; k < len(rows); k++ {
		if byTime(rows[k], rows[k-1]) < 0 {
			falls = append(falls, k)
		}
	}
	if (len(falls)+1)*climb > len(rows) {
		return 0
	}
	for _, k := range falls {
		if k >= climb && k+climb <= len(rows) && byTime(rows[k], rows[k/2]) < 0 &&
			byTime(rows[k+climb-1], rows[k-1]) <= 0 && byTime(rows[len(rows)-1], rows[k/2]) >= 0 && byTime(rows[k+1], rows[k/2]) <= 0 {
			return k
		}
	}
	return 0
}

func (t *table) askRepeats(row int, fault string) error {
	others := namesOf(t.withRole(dataset.RoleSequence))
	doubt := option.Errorf(option.Ambiguous, "%q %s within %q, so that may be several sequences. If more columns than %s tell them apart, "+
		"name them all with `sequence`; or choose another `time`; or set `layout` to runs, which keeps the rows' order and cuts where time goes back",
		t.order.Name, fault, t.describe(row, t.keys()), cmp.Or(option.Quote(others...), "the label and group"))
	return t.at(row, doubt.About(reading.Layout.Name, reading.Runs))
}

// reportPauses notes where time jumps within a run, since two recordings may meet there.
func (t *table) reportPauses(s sequences) {
	const longPause = 20 // typical steps
	if t.clock == nil {
		return
	}
	pauses, example := 0, 0
	var steps []float64
	for i := range s.len() {
		rows := s.of(i)
		step := func(k int) float64 { return t.time(int(rows[k]), t.clock) - t.time(int(rows[k-1]), t.clock) }
		steps = steps[:0]
		for k := 1; k < len(rows) && len(steps) < 100; k++ {
			if step(k) > 0 {
				steps = append(steps, step(k))
			}
		}
		slices.Sort(steps)
		for k := 1; k < len(rows) && len(steps) > 0; k++ {
			if step(k) > longPause*steps[len(steps)/2] {
				pauses, example = pauses+1, int(rows[k])
			}
		}
	}
	if pauses > 0 {
		t.job.Warnf("pauses", "time jumps ahead within a sequence in %s, as on line %d of %q; if a new sequence starts there, add a trial column",
			option.Count(pauses, "place"), example+t.lead.at(example), t.source.at(example).name)
	}
}
