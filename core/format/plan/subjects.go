package plan

import (
	"cmp"
	"slices"
	"strings"

	"seqlens/core/format/cell"
	"seqlens/core/format/reading"
	"seqlens/core/format/table"
)

// subjectPrefix takes a prefix such as "Ann:" off the names of a table's columns.
func subjectPrefix(p *planner) error {
	for _, in := range p.inputs {
		s := in.sheet
		if s == nil {
			continue
		}
		if s.subject = subjectOf(s.measured()); s.subject != "" {
			s.Names = distinct(withoutSubject(s.Names, s.subject))
			p.because("what stands before the colon in the channels' names is the subject, and no part of them")
		}
	}
	return nil
}

// subjectOf returns the prefix that most names have before a colon, such as the Ann of Ann:Knee. It returns ""
// if there are several prefixes, or if the prefix is a sensor (acc:x) or a point with its axes (knee:x).
func subjectOf(channels []string) (subject string) {
	prefixed, axes := 0, 0
	for _, name := range channels {
		before, after, found := strings.Cut(name, ":")
		if !found {
			continue
		}
		if after == "" || after[0] == ' ' || subject != "" && before != subject || sensorWords.matchesNumbered(before) || cell.KindOf(before) == cell.Number {
			return ""
		}
		subject, prefixed = before, prefixed+1
		if vocabulary("x y z").has(plain(after)) {
			axes++
		}
	}
	if prefixed*2 <= len(channels) || axes == prefixed {
		return ""
	}
	return subject
}

func withoutSubject(channels []string, subject string) []string {
	bare := slices.Clone(channels)
	for i := 0; i < len(bare) && subject != ""; i++ {
		bare[i] = strings.TrimPrefix(bare[i], subject+":")
	}
	return bare
}

// takeSubjectsOff does the same for a column that names each row's channel, file by file.
func (t *tablePlan) takeSubjectsOff(c *column) {
	w := t.wordsOf(c)
	if len(w.names) > reading.MaxChannels || !slices.ContainsFunc(w.names, func(name string) bool { return strings.Contains(name, ":") }) {
		return
	}
	inSheet := map[*table.Sheet][]string{}
	lastIn := make([]*table.Sheet, len(w.names)) // for each name, the last sheet that had it
	for row := range t.Rows {
		if source, word := t.Source.At(row), w.At(row); lastIn[word] != source {
			lastIn[word], inSheet[source] = source, append(inSheet[source], w.names[word])
		}
	}
	subjects := map[string]bool{}
	for _, s := range t.sheets {
		s.subject = cmp.Or(subjectOf(inSheet[s.Sheet]), s.subject)
		subjects[s.subject] = true
	}
	for i, name := range w.names {
		if before, after, found := strings.Cut(name, ":"); found && subjects[before] {
			w.names[i] = after
		}
	}
	first := make([]code, len(w.names))
	for i, name := range w.names {
		first[i] = code(slices.Index(w.names, name))
	}
	w.Rewrite(func(_ int, word code) code { return first[word] })
}

// subject returns whom a file names as recorded, or "".
func (in *input) subject() string {
	if in.sheet != nil {
		return in.sheet.subject
	}
	return in.Subject
}
