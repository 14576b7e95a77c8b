package table

import (
	"cmp"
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
	if n := len(r.starts); n > 0 && int(r.starts[n-1]) == row {
		r.starts, r.values = r.starts[:n-1], r.values[:n-1]
	}
	if n := len(r.values); n == 0 || r.values[n-1] != value {
		r.starts, r.values = append(r.starts, int32(row)), append(r.values, value)
	}
}

// run returns the run that a row is in, or -1.
func (r *runs[T]) run(row int) int {
	return sort.Search(len(r.starts), func(i int) bool { return int(r.starts[i]) > row }) - 1
}

func (r *runs[T]) at(row int) (value T) {
	if run := r.run(row); run >= 0 {
		value = r.values[run]
	}
	return value
}

// rewrite replaces the value of each run, and joins runs that become equal.
func (r *runs[T]) rewrite(replace func(T) T) {
	var rewritten runs[T]
	for i, value := range r.values {
		rewritten.set(int(r.starts[i]), replace(value))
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

func allDiffer(words []string) bool {
	// By length first, so that ids that count up are sorted already.
	order := func(a, b string) int { return cmp.Or(len(a)-len(b), strings.Compare(a, b)) }
	return len(slices.Compact(slices.SortedFunc(slices.Values(words), order))) == len(words)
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
	words.rewrite(func(word string) string {
		if word != "" {
			above = word
		}
		return above
	})
}

// Unify gives one spelling to names that are typed in several: "Squat" and
// "squat.", or 1 and 1.0.
func Unify(names []string, where string, job *reading.Job) {
	unify(names, func(int) int { return 1 }, where, job)
}

// unify chooses the spelling that has the most weight.
func unify(names []string, weight func(i int) int, where string, job *reading.Job) {
	if reading.ExactNames.In(job.Options) {
		return
	}
	weights, keys, best := map[string]int{}, map[string]string{}, map[string]string{}
	for i, name := range names {
		if weights[name] == 0 {
			keys[name] = spellingKey(name)
		}
		weights[name] += weight(i)
		if rival, seen := best[keys[name]]; !seen || weights[name] > weights[rival] {
			best[keys[name]] = name
		}
	}
	for i, name := range names {
		if names[i] = best[keys[name]]; names[i] != name {
			job.Warnf("spelling", "%q in %s was read as %q; `exactNames` keeps them apart", name, where, names[i])
		}
	}
}

// spellingKey is equal for two spellings of a name. Names of one or two letters,
// such as a and A, are different classes too often for that.
func spellingKey(name string) string {
	key := strings.TrimSuffix(cell.Fold(name), ".")
	if letters := []rune(key); len(letters) <= 2 && !slices.ContainsFunc(letters, unicode.IsDigit) {
		return name
	}
	if whole, zeros, _ := strings.Cut(key, "."); strings.Trim(zeros, "0") == "" && kindOf(whole) == cell.Number {
		return whole
	}
	return key
}
