package plan

import (
	"cmp"
	"slices"

	"seqlens/core/dataset"
	"seqlens/core/fault"
	"seqlens/core/format/reading"
	"seqlens/core/phrase"
)

// sortByTime sorts each sequence's rows by their time. It asks if time restarts or mostly repeats within one.
// If the table lacks a key column of the model's files, a restart or a pause starts a new sequence instead.
func (t *tablePlan) sortByTime(s sequences) (sequences, error) {
	if t.lackingKeys == nil && t.order.ticks.falls+t.order.ticks.ties == 0 && t.order.ticks.rises == t.Rows-s.len() {
		return s, nil
	}
	byTime := t.order.ticks.compare
	sortedAsText := t.order.ticks.falls > 0 && t.order.ticks.evenOnceSorted(s) // 1, 10, 11, 2
	joined := max(1, reading.RowsPerFrame.In(t.job.Options))
	repeats, example := 0, 0
	for i := 0; i+1 < len(s.offsets); i++ { // The loop adds an offset at each restart.
		at := restart(s.of(i), byTime)
		if at == 0 && t.lackingKeys != nil {
			at = t.pause(s.of(i))
		}
		if at > 0 && t.lackingKeys != nil {
			s.offsets = slices.Insert(s.offsets, i+1, s.offsets[i]+at)
		} else if at > 0 && !sortedAsText {
			return s, t.askRepeats(int(s.of(i)[at]), "starts again")
		}
		rows := s.of(i)
		slices.SortStableFunc(rows, byTime)
		repeated := 0
		for k := joined; k < len(rows); k += joined {
			if byTime(rows[k-1], rows[k]) == 0 {
				repeated, example = repeated+1, int(rows[k])
			}
		}
		if repeated > 1 && repeated*joined*3 > len(rows) {
			return s, t.askRepeats(example, "mostly repeats")
		}
		repeats += repeated
	}
	if repeats > 0 {
		t.job.Warnf("repeated-times", "%s had the same time as another, and were kept; one is in %q",
			phrase.Count(repeats, "frame"), t.describe(example, t.keys()))
	}
	return s, nil
}

// pause returns where time first jumps ahead in rows that are in order, or 0.
func (t *tablePlan) pause(rows []int32) int {
	for k := 1; k < len(rows) && t.order.ticks.rising(); k++ {
		if t.order.ticks.compare(rows[k-1], rows[k]) < 0 && !t.follows(int(rows[k-1]), int(rows[k])) {
			return k
		}
	}
	return 0
}

// restart returns where time falls back and climbs again over a stretch that it has just
// covered, or 0. Shuffled rows do not climb for so long.
func restart(rows []int32, byTime func(a, b int32) int) int {
	const shortestClimb = 4
	starts := []int{0}
	for k := 1; k <= len(rows); k++ {
		if k == len(rows) || byTime(rows[k], rows[k-1]) < 0 {
			starts = append(starts, k)
		}
	}
	if (len(starts)-1)*shortestClimb > len(rows) {
		return 0
	}
	for i := 1; i+1 < len(starts); i++ {
		before, after := rows[starts[i-1]:starts[i]], rows[starts[i]:starts[i+1]]
		if min(len(before), len(after)) >= shortestClimb && byTime(after[0], before[len(before)/2]) < 0 && byTime(before[0], after[len(after)/2]) < 0 {
			return starts[i]
		}
	}
	return 0
}

func (t *tablePlan) askRepeats(row int, symptom string) error {
	others := namesOf(t.withRole(dataset.RoleSequence))
	doubt := fault.Errorf(fault.Ambiguous, "%q %s within %q, so that may be several sequences. If more columns than %s tell them apart, "+
		"name them all with `sequence`; or choose another `time`; or set `layout` to runs, which keeps the rows' order and cuts where time goes back",
		t.order.Name, symptom, t.describe(row, t.keys()), cmp.Or(phrase.Quote(others...), "the label and group"))
	return t.At(row, doubt.About(reading.Layout.Name, reading.Runs))
}

// reportPauses warns where time jumps within a run, since two recordings may meet there.
func (t *tablePlan) reportPauses() {
	if t.clock == nil {
		return
	}
	times := t.clock.ticks.times
	pauses, example := 0, 0
	var steps []float64
	for i := range t.cuts.len() {
		rows := t.cuts.of(i)
		steps = steps[:0]
		for k := 1; k < len(rows) && len(steps) < 100; k++ {
			if step := times[rows[k]] - times[rows[k-1]]; step > 0 {
				steps = append(steps, step)
			}
		}
		longest := longPause * median(steps)
		for k := 1; k < len(rows) && len(steps) > 0; k++ {
			if times[rows[k]]-times[rows[k-1]] > longest {
				pauses, example = pauses+1, int(rows[k])
			}
		}
	}
	if pauses > 0 {
		t.job.Warnf("pauses", "time jumps ahead within a sequence in %s, as on line %d of %q; if a new sequence starts there, add a trial column",
			phrase.Count(pauses, "place"), t.Line(example), t.Source.At(example).Name)
	}
}
