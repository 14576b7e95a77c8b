package table

import (
	"slices"
	"sort"
	"strings"
	"unicode"

	"seqlens/core/format/cell"
	"seqlens/core/format/reading"
)

// runs holds a column by the rows at which it changes, which for ids, labels
// and file names is seldom.
type runs[T comparable] struct {
	starts []int32
	values []T
}

// set gives value to row and those after it. Rows must come in order.
func (r *runs[T]) set(row int, value T) {
	if n := len(r.values); n == 0 || r.values[n-1] != value {
		r.starts, r.values = append(r.starts, int32(row)), append(r.values, value)
	}
}

func (r *runs[T]) at(row int) (value T) {
	if i := sort.Search(len(r.starts), func(i int) bool { return int(r.starts[i]) > row }); i > 0 {
		value = r.values[i-1]
	}
	return value
}

// rewrite replaces the value of each run, and joins runs that become equal.
func (r *runs[T]) rewrite(replace func(run int, value T) T) {
	var rewritten runs[T]
	for i, value := range r.values {
		rewritten.set(int(r.starts[i]), replace(i, value))
	}
	*r = rewritten
}

// length returns the number of rows in a run, given that of the table.
func (r *runs[T]) length(run, rows int) int {
	if run+1 < len(r.starts) {
		rows = int(r.starts[run+1])
	}
	return rows - int(r.starts[run])
}

// fillDown repeats names that stand only on the first row of their block, as in
// merged cells.
func fillDown(words *runs[string], rows int) {
	named := 0
	for i, word := range words.values {
		if word != "" {
			named += words.length(i, rows)
		}
	}
	if named*2 >= rows || words.values[0] == "" || named > filled(words.values) {
		return
	}
	above := ""
	words.rewrite(func(_ int, word string) string {
		if word != "" {
			above = word
		}
		return above
	})
}

// Unify gives one spelling, the first, to names that are typed in several:
// "Squat" and "squat.", or 1 and 1.0. Names of one or two letters, such as a and
// A, are different classes too often for that.
func Unify(names []string, what string, job *reading.Job) {
	if reading.ExactNames.In(job.Options) {
		return
	}
	first := map[string]string{}
	for i, name := range names {
		key := strings.TrimSuffix(cell.Fold(name), ".")
		if whole, zeros, found := strings.Cut(key, "."); found && strings.Trim(zeros, "0") == "" && kindOf(whole) == cell.Number {
			names[i], name, key = whole, whole, whole
		}
		if letters := []rune(key); len(letters) <= 2 && !slices.ContainsFunc(letters, unicode.IsDigit) {
			continue
		}
		if spelling, seen := first[key]; !seen {
			first[key] = name
		} else if spelling != name {
			names[i] = spelling
			job.Warnf("spelling", "%q and %q in %s were read as the same; `exactNames` keeps them apart", spelling, name, what)
		}
	}
}
