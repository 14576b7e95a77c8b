package plan

import (
	"cmp"
	"path"
	"slices"
	"strconv"
	"strings"

	"seqlens/core/dataset"
	"seqlens/core/format/cell"
)

// sequenceNames returns an id for each sequence: that of the table if it has one, or else
// all that tells the sequence from the others.
func (t *tablePlan) sequenceNames(keys []*column) []string {
	for _, c := range slices.Backward(t.withRole(dataset.RoleSequence)) {
		if plain(c.Name) == ownName || len(t.sheets) == 1 && t.namesEach(c) {
			return c.words.ofEach(t.cuts)
		}
	}
	if t.cuts.len() == t.Rows && t.Rows > len(t.sheets) {
		return t.rowNames()
	}
	all := make([]string, t.cuts.len())
	for i := range all {
		all[i] = t.describe(t.cuts.first(i), keys)
	}
	return numberRepeats(all)
}

// numberRepeats adds #1, #2 and so on to the names that come more than once.
func numberRepeats(all []string) []string {
	total, seen := map[string]int{}, map[string]int{}
	for _, name := range all {
		total[name]++
	}
	for i, name := range all {
		if total[name] > 1 {
			seen[name]++
			all[i] += " #" + strconv.Itoa(seen[name])
		}
	}
	return all
}

// namesEach reports whether a column has a word of its own for each sequence.
func (t *tablePlan) namesEach(c *column) bool {
	w := t.wordsOf(c)
	taken := make([]bool, len(w.names))
	for i := range t.cuts.len() {
		id := w.At(t.cuts.first(i))
		if taken[id] || id == noWord {
			return false
		}
		taken[id] = true
	}
	return true
}

func (t *tablePlan) rowNames() (all []string) {
	if len(t.sheets) == 1 {
		return dataset.Numbered("row ", t.Rows)
	}
	for run, s := range t.Source.Values {
		all = append(all, dataset.Numbered(s.Name+" row ", t.Source.Length(run, t.Rows))...)
	}
	return all
}

// describe names the sequence that a row is in, as in "S2 lunge trial 1".
func (t *tablePlan) describe(row int, keys []*column) string {
	var parts []string
	if len(t.sheets) > 1 {
		parts = append(parts, t.Source.At(row).Name)
	}
	for _, c := range keys {
		word := t.wordsOf(c).word(row)
		if cell.KindOf(word) == cell.Number {
			word = c.Name + " " + word
		}
		if word != "" {
			parts = append(parts, word)
		}
	}
	return cmp.Or(strings.Join(parts, " "), path.Base(t.Source.At(row).Name))
}
