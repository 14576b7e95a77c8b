package plan

import (
	"math"
	"slices"

	"seqlens/core/dataset"
	"seqlens/core/fault"
	"seqlens/core/format/reading"
	"seqlens/core/phrase"
)

// A table without a time cannot show by its clock where one trial ends and the next begins.
// The rules here keep two neighbouring trials with the same ids from becoming one.

// separateUntimed looks at each column without a role that cuts the rows of one id into a few
// long blocks. The blocks may be trials (left foot, right foot) or the phases of one trial. The
// measurements tell which, if they jump between trials. Otherwise the user is asked.
func (t *tablePlan) separateUntimed() error {
	if t.order != nil || t.isChosen(dataset.RoleSequence) {
		return nil
	}
	for _, c := range t.columns {
		isOpen := c.role == "" || c.role == dataset.RoleIgnored && c.isText() && !t.hasModel()
		if !isOpen || c.isKey() || c.final != "" || c.Name == "" || phaseWords.occursIn(c.Name) {
			continue
		}
		movesAtOnce := !c.isText() && t.Rows > 1 && t.value(0, c) != t.value(1, c) // which spares a pass over most channels
		if movesAtOnce || !t.changesOnlyBetween(c, nil) {
			continue
		}
		known, doubtful := t.blockStarts(c)
		if doubtful == nil {
			continue
		}
		jumpsAt := t.jumpFinder(c)
		jumps := shareOf(doubtful, jumpsAt) > 0.5
		runsOn := !jumps && shareOf(known, jumpsAt) > 0.5
		switch {
		case jumps && c.isText():
			c.separates = true
			t.because("%q tells recordings apart that have the same keys, since the measurements jump where it changes", c.Name)
		case jumps, !runsOn && (c.isText() || t.all(c, isWhole)):
			return t.askIfTrials(c, doubtful[0])
		}
	}
	return nil
}

// blockStarts returns the rows at which the keys start a new sequence, and those at which only c
// would. The latter is nil unless c's blocks could be trials: none returns, and most are not very short.
func (t *tablePlan) blockStarts(c *column) (known, doubtful []int) {
	const shortestTrial, shortestShare = 3, 0.25 // in rows, and of the median block
	blocks, lists := t.spansByKey(append(t.keys(), c))
	if len(lists) < blocks.len() {
		return nil, nil
	}
	keyChanges, lengths := t.changes(t.keys()), make([]float64, blocks.len())
	var shorterSides []float64
	for i := range lengths {
		lengths[i] = float64(len(blocks.of(i)))
		switch row := blocks.first(i); {
		case i == 0:
		case keyChanges[row]:
			known = append(known, row)
		default:
			doubtful, shorterSides = append(doubtful, row), append(shorterSides, min(lengths[i-1], lengths[i]))
		}
	}
	if median(shorterSides) < max(shortestTrial, shortestShare*median(lengths)) {
		return nil, nil
	}
	return known, doubtful
}

// jumpFinder returns a test of whether the measurements other than c step into a row by far more
// than they do into the rows around it. Each column counts in units of its own mean step.
func (t *tablePlan) jumpFinder(c *column) func(row int) bool {
	const around, farMore, enoughRows = 3, 3, 10_000
	measurements := t.where(func(other *column) bool {
		return other != c && !other.isText() && (other.role == "" || other.role == dataset.RoleChannel)
	})
	stepInto := func(row int, m *column) float64 {
		step := math.Abs(t.value(row, m) - t.value(row-1, m))
		if math.IsNaN(step) {
			return 0
		}
		return step
	}
	usual := make([]float64, len(measurements))
	for i, m := range measurements {
		for row := 1; row < min(t.Rows, enoughRows); row++ {
			usual[i] += stepInto(row, m)
		}
	}
	size := func(row int) (sum float64) {
		for i, m := range measurements {
			if usual[i] > 0 {
				sum += stepInto(row, m) / usual[i]
			}
		}
		return sum
	}
	return func(row int) bool {
		largest := 0.0
		for near := max(1, row-around); near <= min(t.Rows-1, row+around); near++ {
			if near != row {
				largest = max(largest, size(near))
			}
		}
		return size(row) > farMore*largest
	}
}

// shareOf returns the share of the rows that pass a test, or 0 without any.
func shareOf(rows []int, test func(row int) bool) float64 {
	passed := 0
	for _, row := range rows {
		if test(row) {
			passed++
		}
	}
	return float64(passed) / float64(max(len(rows), 1))
}

func (t *tablePlan) askIfTrials(c *column, row int) error {
	asID, otherwise := c.Name+"=sequence", c.Name+"=channel"
	if c.isText() {
		otherwise = c.Name + "=ignored"
	}
	doubt := fault.Errorf(fault.Ambiguous, "%q changes within %q, and no time shows whether a new sequence starts there; "+
		"set `roles` to %s if one does, or else to %s", c.Name, t.describe(row, t.keys()), asID, otherwise)
	return t.At(row, doubt.About(reading.Roles.Name, asID, otherwise))
}

// longestTrial returns [dataset.Reading.LongestTrial].
func (t *tablePlan) longestTrial() (rows int) {
	if t.layout != reading.Frames || t.order != nil || t.withRole(dataset.RoleChannelName) != nil {
		return 0
	}
	ids, seen := t.ids(), map[string]bool{}
	for i := range t.cuts.len() {
		seen[t.key(t.cuts.first(i), ids)] = true
		rows = max(rows, len(t.cuts.of(i)))
	}
	if len(seen) == t.cuts.len() {
		return 0
	}
	return rows
}

// checkLengths asks about a sequence that is much longer than any that a model was fitted to,
// if the table lacks a column that told those apart, such as the label.
func (t *tablePlan) checkLengths(s sequences) error {
	const leeway = 1.25
	longest, ids := t.job.Like.LongestTrial, t.ids()
	confirmed := t.job.Explicit(reading.Sequence.Spec) || slices.ContainsFunc(ids, func(c *column) bool { return c.final == dataset.RoleSequence })
	if t.lackingKeys == nil || longest == 0 || len(ids) == 0 || confirmed {
		return nil
	}
	for i := range s.len() {
		if rows := len(s.of(i)); float64(rows) > leeway*float64(longest) {
			answer := ids[0].Name + "=sequence"
			doubt := fault.Errorf(fault.Ambiguous, "%q may be several sequences: it has %d rows, and the model's longest had %d. The model's files also had %s "+
				"to tell them apart. Give each sequence an id of its own or, if each has one already, set `roles` to %s",
				t.describe(s.first(i), t.keys()), rows, longest, phrase.Quote(t.lackingKeys...), answer)
			return t.At(s.first(i), doubt.About(reading.Roles.Name, answer))
		}
	}
	return nil
}
