package plan

import (
	"cmp"
	"slices"

	"seqlens/core/dataset"
)

// findOtherKeys takes a column for a key if it changes only where a recording ends, and
// somewhere tells two apart that no key does.
func (t *tablePlan) findOtherKeys() {
	if t.isChosen(dataset.RoleSequence) && t.order == nil {
		return
	}
	keys := t.keys()
	changes := t.changes(keys)
	for _, c := range t.columns {
		if c.isKey() || c.ticks != nil || c.role == dataset.RoleChannelName || !c.isText() && c.role != "" {
			continue
		}
		// Without a time, the column's name has to show that a recording ends where it changes.
		// [tablePlan.separateUntimed] looks at the other columns.
		namesOccasion := len(t.ids()) > 0 && occasionWords.matches(c.Name)
		namesID := lastWord(c.Name) == "id" && !namesChannels(c.Name)
		byName := t.order == nil && (namesOccasion || namesID) && t.changesOnlyBetween(c, nil)
		if !byName && !t.changesOnlyBetween(c, changes) {
			continue
		}
		_, without := t.spansByKey(keys)
		spans, with := t.spansByKey(append(keys, c))
		if len(with) > len(without) && (!byName || spans.len() == len(with)) {
			c.separates = true
			t.because("%q tells recordings apart that have the same keys", c.Name)
			keys = t.keys()
			changes = t.changes(keys)
		}
	}
}

// changesOnlyBetween reports whether a column is filled, mostly stays the same, and changes only
// at the marked rows or where time does not run on. With nil, every row counts as marked.
func (t *tablePlan) changesOnlyBetween(c *column, marks []bool) bool {
	const shortestRuns = 3 // rows on average
	withinOne := func(row int) bool { return marks != nil && !marks[row] && t.runsOn(row) }
	runs := 1
	for row := 1; row < t.Rows && !c.isText(); row++ { // This quick pass rules out most channels before their numbers are turned into words.
		if t.value(row, c) == t.value(row-1, c) {
			continue
		}
		runs++
		if withinOne(row) || runs*shortestRuns > t.Rows {
			return false
		}
	}
	if len(t.Words(c.Column, false).Values)*shortestRuns > t.Rows || slices.Contains(t.wordsOf(c).Values, noWord) {
		return false
	}
	return len(c.words.Values) > 1 && !slices.ContainsFunc(c.words.Starts, func(start int32) bool { return withinOne(int(start)) })
}

// separateReturns splits the spans that share a key into separate sequences, wherever the time of one does not
// go on from the one before. Without times they stay together, unless the table lacks a key column of the
// model's files.
func (t *tablePlan) separateReturns(spans sequences, lists [][]int) (separate [][]int) {
	for _, list := range lists {
		if t.order != nil {
			times := t.order.ticks.times
			slices.SortStableFunc(list, func(a, b int) int {
				if t.order.ticks.newestFirst() {
					a, b = b, a
				}
				return cmp.Compare(times[spans.first(a)], times[spans.first(b)])
			})
		}
		for i, span := range list {
			if i > 0 && t.goesOn(spans, list[i-1], span) {
				separate[len(separate)-1] = append(separate[len(separate)-1], span)
			} else {
				separate = append(separate, []int{span})
			}
		}
	}
	if len(separate) > len(lists) {
		t.because("the same keys return after other rows, where time does not go on, and start a new sequence there")
		slices.SortStableFunc(separate, func(a, b []int) int { return slices.Min(a) - slices.Min(b) })
	}
	return separate
}

func (t *tablePlan) goesOn(spans sequences, before, after int) bool {
	if t.order == nil {
		return t.lackingKeys == nil
	}
	shuffled := !t.order.ticks.rising() && !t.order.ticks.newestFirst()
	return shuffled || t.follows(spans.last(before), spans.first(after))
}
