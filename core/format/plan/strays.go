package plan

import (
	"slices"

	"seqlens/core/dataset"
)

// mendStrayLabels gives a label, person or id that stands in a single cell, in the midst of a
// sequence, that of the rows around it. It would otherwise be a sequence of one frame.
func (t *tablePlan) mendStrayLabels() error {
	if t.order == nil && len(t.ids()) == 0 {
		return nil
	}
	for _, c := range slices.Concat(t.withRole(dataset.RoleLabel), t.recordingKeys()) {
		t.mendStrays(c)
	}
	return nil
}

func (t *tablePlan) mendStrays(c *column) {
	const shortestSequence, runsAStray = 4, 4
	w := t.wordsOf(c)
	others := slices.DeleteFunc(t.recordingKeys(), func(other *column) bool { return other == c })
	counts, lone := w.rowsByCode(t.Rows), 0
	for run := range w.Values {
		if w.Length(run, t.Rows) == 1 {
			lone++
		}
	}
	// A lone cell whose word also occurs elsewhere may mark a moment in a continuous recording. It counts as a
	// typing slip only in a table of trials, and only if there are few such cells.
	few := len(t.ids()) > 0 && lone*runsAStray <= len(w.Values)
	if !few && c.role != dataset.RoleLabel {
		return
	}
	mended := slices.Clone(w.Values)
	for run, word := range w.Values {
		row := int(w.Starts[run])
		if word == noWord || w.Length(run, t.Rows) > 1 || counts[word] > 1 && !few {
			continue
		}
		before := row > 0 && t.key(row-1, others) == t.key(row, others) && t.runsOn(row)
		after := row+1 < t.Rows && t.key(row+1, others) == t.key(row, others) && t.runsOn(row+1)
		enclosed := before && after && w.Values[run-1] == w.Values[run+1]
		if !enclosed && (before == after || counts[word] > 1 || c.role != dataset.RoleLabel) {
			continue
		}
		around, rows := noWord, 0
		if before {
			around, rows = w.Values[run-1], w.Length(run-1, t.Rows)
		}
		if after {
			around, rows = w.Values[run+1], rows+w.Length(run+1, t.Rows)
		}
		if around != noWord && rows >= shortestSequence {
			mended[run] = around
			t.job.Warnf("stray-label", "%q stands alone on line %d of %q, among rows whose %q is %q; it was taken for a typing mistake, and read as that",
				w.names[word], t.Line(row), t.Source.At(row).Name, c.Name, w.names[around])
			t.because("%q stands in a single cell within a sequence, so it starts no new one", w.names[word])
		}
	}
	w.Rewrite(func(run int, _ code) code { return mended[run] })
}
