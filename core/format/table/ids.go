package table

import (
	"cmp"
	"path"
	"slices"
	"strconv"
	"strings"

	"seqlens/core/dataset"
	"seqlens/core/format/cell"
	"seqlens/core/format/reading"
)

// sequenceNames returns an id for each sequence: that of the table if it has
// one, or else all that tells the sequence from the others.
func (t *table) sequenceNames(s sequences) []string {
	names := make([]string, s.len())
	for _, c := range slices.Backward(t.withRole(dataset.RoleSequence)) {
		for i := range names {
			names[i] = c.words.at(s.first(i))
		}
		if reading.Plain(c.Name) == ownName || len(t.sheets) == 1 && allDiffer(names) && filled(names) == len(names) {
			return names
		}
	}
	if s.len() == t.rows && t.rows > len(t.sheets) {
		for row := range names {
			inFile := row - int(t.source.starts[t.source.run(row)])
			names[row] = strings.TrimLeft(t.fileOf(row)+" row "+strconv.Itoa(inFile+1), " ")
		}
		return names
	}
	keys, total, seen := t.keys(), map[string]int{}, map[string]int{}
	for i := range names {
		names[i] = t.describe(s.first(i), keys)
		total[names[i]]++
	}
	for i, name := range names {
		if total[name] > 1 {
			seen[name]++
			names[i] += " #" + strconv.Itoa(seen[name])
		}
	}
	return names
}

func (t *table) fileOf(row int) string {
	if len(t.sheets) == 1 {
		return ""
	}
	return t.source.at(row).name
}

// describe names the sequence that a row is in, as in "S2 lunge trial 1".
func (t *table) describe(row int, keys []*column) string {
	parts := []string{t.fileOf(row)}
	for _, c := range keys {
		word := c.words.at(row)
		if kindOf(word) == cell.Number {
			word = c.Name + " " + word
		}
		parts = append(parts, word)
	}
	parts = slices.DeleteFunc(parts, func(part string) bool { return part == "" })
	return cmp.Or(strings.Join(parts, " "), path.Base(t.source.at(row).name))
}
