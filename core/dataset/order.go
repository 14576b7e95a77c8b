package dataset

import (
	"cmp"
	"slices"
	"strings"
)

// Index returns the distinct non-empty names in natural order, and each name's
// place among them, or -1 for "".
func Index(names []string) (distinct []string, places []int) {
	place := map[string]int{"": -1}
	for _, name := range names {
		if _, seen := place[name]; !seen {
			place[name] = 0
			distinct = append(distinct, name)
		}
	}
	slices.SortFunc(distinct, Compare)
	for i, name := range distinct {
		place[name] = i
	}
	places = make([]int, len(names))
	for i, name := range names {
		places[i] = place[name]
	}
	return distinct, places
}

// Compare orders names naturally: runs of digits count as numbers, so a2 comes
// before a10.
func Compare(a, b string) int {
	for x, y := a, b; ; {
		if x == "" || y == "" {
			return cmp.Or(cmp.Compare(len(x), len(y)), strings.Compare(a, b))
		}
		p, q := leadingDigits(x), leadingDigits(y)
		if p == "" || q == "" {
			p, q = x[:1], y[:1]
		}
		m, n := strings.TrimLeft(p, "0"), strings.TrimLeft(q, "0")
		if !isDigit(p[0]) || !isDigit(q[0]) {
			m, n = p, q
		}
		if order := cmp.Or(cmp.Compare(len(m), len(n)), strings.Compare(m, n)); order != 0 {
			return order
		}
		x, y = x[len(p):], y[len(q):]
	}
}

func isDigit(c byte) bool { return '0' <= c && c <= '9' }

func leadingDigits(s string) string {
	end := 0
	for end < len(s) && isDigit(s[end]) {
		end++
	}
	return s[:end]
}
