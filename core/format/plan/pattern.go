package plan

import (
	"path"
	"slices"
	"strings"

	"seqlens/core/dataset"
)

// pattern matches the end of a path, such as {label}/{group}_*.
type pattern struct {
	text   string
	pieces []piece
	depth  int // slashes
}

// piece is literal text, or else a field or a *, which takes as little as it can unless it is greedy.
type piece struct {
	literal, field string
	greedy         bool
}

// The fields of a pattern. A {word} that is none of these counts as {trial}. {file} says that each file is a
// sequence of its own.
const (
	labelField  = "label"
	groupField  = "group"
	sensorField = "sensor"
	frameField  = "frame"
	fileField   = "file"
	trialField  = "trial"
	anyField    = "*"
)

func isPattern(text string) bool { return strings.Contains(text, "{") && strings.Contains(text, "}") }

func (p *planner) parsePattern(text string) *pattern {
	parsed := &pattern{text: text, depth: strings.Count(text, "/")}
	for rest := p.pathOf(text); rest != ""; {
		name, after, closed := strings.Cut(rest[1:], "}")
		switch {
		case rest[0] == '*':
			parsed.pieces, rest = append(parsed.pieces, piece{field: anyField}), rest[1:]
		case rest[0] == '{' && closed:
			parsed.pieces, rest = append(parsed.pieces, piece{field: fieldOf(name), greedy: strings.HasSuffix(name, "+")}), after
		default:
			end := 1 + strings.IndexAny(rest[1:]+"*", "{*")
			parsed.pieces, rest = append(parsed.pieces, piece{literal: rest[:end]}), rest[end:]
		}
	}
	return parsed
}

func fieldOf(name string) string {
	switch role, word := roleOf(name), plain(name); {
	case role == dataset.RoleLabel || role == dataset.RoleGroup:
		return string(role)
	case word == sensorField || word == frameField || word == fileField:
		return word
	}
	return trialField
}

func (m *pattern) has(field string) bool {
	return m != nil && slices.ContainsFunc(m.pieces, func(p piece) bool { return p.field == field })
}

// needsLabels reports whether the person and the label run together, as in annreach1. Only the
// known label can show where such a name parts.
func (m *pattern) needsLabels() bool {
	for i := 1; i < len(m.pieces); i++ {
		if a, b := m.pieces[i-1].field, m.pieces[i].field; a == groupField && b == labelField || a == labelField && b == groupField {
			return true
		}
	}
	return false
}

// withLabel returns the pattern with a sequence's own label in place of {label}.
func (m *pattern) withLabel(label string) *pattern {
	own := pattern{m.text, slices.Clone(m.pieces), m.depth}
	for i, p := range own.pieces {
		if p.field == labelField {
			own.pieces[i] = piece{literal: label}
		}
	}
	return &own
}

// match returns what each piece takes of a path without extensions, and what stands before
// them, or nil. With allGreedy, every field takes as much as it can.
func (m *pattern) match(name string, allGreedy bool) (taken []string, before string) {
	start := len(name)
	for range m.depth + 1 {
		if start < 0 {
			return nil, ""
		}
		start = strings.LastIndexByte(name[:start], '/')
	}
	before, name = name[:start+1], name[start+1:]
	taken = make([]string, len(m.pieces))
	failed := make([]bool, len(m.pieces)*(len(name)+1)) // so that no piece is tried twice at one place
	var from func(i, at int) bool
	from = func(i, at int) bool {
		if i == len(m.pieces) {
			return at == len(name)
		}
		if failed[i*(len(name)+1)+at] {
			return false
		}
		shortest, longest := m.pieces[i].reach(name[at:])
		for n := shortest; n <= longest; n++ {
			length := n
			if m.pieces[i].greedy || allGreedy && m.pieces[i].field != anyField {
				length = shortest + longest - n
			}
			if m.mayEnd(i, name, at+length) && from(i+1, at+length) {
				taken[i] = name[at : at+length]
				return true
			}
		}
		failed[i*(len(name)+1)+at] = true
		return false
	}
	if !from(0, 0) {
		return nil, ""
	}
	return taken, before
}

// mayEnd reports whether a piece may end at a place in a name. Two fields with nothing
// between them, as in {group}{trial}, part where letters and digits meet.
func (m *pattern) mayEnd(i int, name string, at int) bool {
	isField := func(i int) bool { return i < len(m.pieces) && m.pieces[i].field != "" && m.pieces[i].field != anyField }
	isDigit := func(at int) bool { return strings.IndexByte(digits, name[at]) >= 0 }
	return !isField(i) || !isField(i+1) || at < len(name) && isDigit(at-1) != isDigit(at)
}

// reach returns the least and the most bytes that a piece can take of the start of a text.
func (p piece) reach(text string) (shortest, longest int) {
	if p.field == "" {
		if len(text) < len(p.literal) || !strings.EqualFold(text[:len(p.literal)], p.literal) {
			return 1, 0
		}
		return len(p.literal), len(p.literal)
	}
	within, _, _ := strings.Cut(text, "/")
	if p.field == anyField {
		return 0, len(within)
	}
	return 1, len(within)
}

// value returns what the pieces with one field took.
func (m *pattern) value(taken []string, field string) (value string) {
	for i, p := range m.pieces {
		if p.field == field {
			value = strings.TrimSpace(value + " " + taken[i])
		}
	}
	return value
}

// trial returns a name that the files of one trial share: their path without the sensor and
// the frame, and without the wildcards too if a field says which trial it is.
func (m *pattern) trial(taken []string, before string) string {
	var kept []string
	for i, p := range m.pieces {
		if p.field != sensorField && p.field != frameField && (p.field != anyField || !m.has(trialField)) {
			kept = append(kept, taken[i])
		}
	}
	return path.Clean(strings.TrimRight(before+strings.Join(kept, ""), "/"+separators))
}

const separators = "_-. "
