package plan

import (
	"slices"
	"strconv"
	"strings"

	"seqlens/core/dataset"
	"seqlens/core/format/reading"
	"seqlens/core/format/table"
	"seqlens/core/names"
)

// words holds a column of ids, labels or groups as codes, so that a name is compared
// and kept once however many rows have it.
type words struct {
	table.Runs[code]
	names []string // by code
}

type code int32

const noWord code = 0

// wordsOf returns a column's cells as words.
func (t *tablePlan) wordsOf(c *column) *words {
	if c.words != nil {
		return c.words
	}
	cells := t.Words(c.Column, c.role == dataset.RoleLabel || c.final == dataset.RoleLabel)
	c.words = &words{names: []string{""}}
	c.words.Starts, c.words.Values = make([]int32, 0, len(cells.Values)), make([]code, 0, len(cells.Values))
	codes := map[string]code{"": noWord}
	for run, name := range cells.Values {
		known, seen := codes[name]
		if !seen {
			known = code(len(c.words.names))
			codes[name] = known
			c.words.names = append(c.words.names, name)
		}
		c.words.Set(int(cells.Starts[run]), known)
	}
	return c.words
}

func (w *words) word(row int) string { return w.names[w.At(row)] }

// ofEach returns the word of each sequence.
func (w *words) ofEach(s sequences) []string {
	all := make([]string, s.len())
	for i := range all {
		all[i] = w.word(s.first(i))
	}
	return all
}

// counts returns the number of rows of each name that occurs, given those of the table.
func (w *words) counts(rows int) []int {
	return slices.DeleteFunc(w.rowsByCode(rows)[noWord+1:], func(n int) bool { return n == 0 })
}

func (w *words) rowsByCode(rows int) []int {
	counts := make([]int, len(w.names))
	for run, c := range w.Values {
		counts[c] += w.Length(run, rows)
	}
	return counts
}

// inRuns reports whether a word mostly stays for several rows.
func (w *words) inRuns(rows int) bool { return len(w.Values)*2 <= rows }

// unifyColumn gives one code to names that are typed in several ways.
func (t *tablePlan) unifyColumn(c *column) {
	w := t.wordsOf(c)
	usual := t.usualSpellings(w.names, w.rowsByCode(t.Rows), "column "+strconv.Quote(c.Name))
	w.Rewrite(func(_ int, c code) code { return code(usual[c]) })
}

// unify gives one spelling to names that are typed in several: "Squat" and "squat.", or 1 and 1.0.
func (p *planner) unify(all []string, where string) {
	var distinct []string
	var counts []int
	places := map[string]int{}
	for _, name := range all {
		if _, seen := places[name]; !seen {
			places[name] = len(distinct)
			distinct, counts = append(distinct, name), append(counts, 0)
		}
		counts[places[name]]++
	}
	usual := p.usualSpellings(distinct, counts, where)
	for i, name := range all {
		all[i] = distinct[usual[places[name]]]
	}
}

// usualSpellings is [names.Usual], with a warning of the names that give way.
func (p *planner) usualSpellings(distinct []string, counts []int, where string) []int {
	if reading.ExactNames.In(p.job.Options) {
		return dataset.Indexes(len(distinct))
	}
	usual := names.Usual(distinct, counts)
	for i, name := range distinct {
		if usual[i] != i {
			p.job.Warnf("spelling", "%q in %s was read as %q; `exactNames` keeps them apart", name, where, distinct[usual[i]])
		}
	}
	return usual
}

// samePartition reports whether two lists of equal length group their positions alike: two items are equal in
// a exactly if they are equal in b.
func samePartition[T comparable](a, b []T) bool {
	forth, back := map[T]int{}, map[T]int{}
	for i := range a {
		if forth[a[i]] != back[b[i]] {
			return false
		}
		forth[a[i]], back[b[i]] = i+1, i+1
	}
	return true
}

func countDistinct(all []string) int {
	seen := map[string]bool{}
	for i, name := range all {
		if name != "" && (i == 0 || name != all[i-1]) {
			seen[name] = true
		}
	}
	return len(seen)
}

func cutLast(text, separator string) (before, after string, found bool) {
	at := strings.LastIndex(text, separator)
	if at < 0 {
		return text, "", false
	}
	return strings.TrimSpace(text[:at]), strings.TrimSpace(text[at+len(separator):]), true
}
