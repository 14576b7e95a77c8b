package plan

import (
	"path"
	"slices"
	"strings"

	"seqlens/core/format/cell"
	"seqlens/core/format/reading"
	"seqlens/core/phrase"
)

// measured returns the names of the columns that may be channels.
func (s *sheet) measured() (all []string) {
	for i, name := range s.Names {
		if s.isNumeric(i) && name != "" && roleOf(name) == "" && !stampWords.occursIn(name) {
			all = append(all, name)
		}
	}
	return all
}

func (s *sheet) size() int {
	if s.Grid != nil {
		return s.Grid.Size
	}
	const bytesACell = 8
	return bytesACell * len(s.Typed) * s.Typed[0].Len()
}

// holdsRecording reports whether a file is a table of many timed rows of several measurements.
func (in *input) holdsRecording() bool {
	const fewestRows = 10
	return in.sheet != nil && in.sheet.clockColumn() >= 0 && len(in.sheet.measured()) > 1 && in.rows() >= fewestRows
}

// skipSideTables skips what describes the recordings: a file named so, or the odd table,
// such as one of participants' ages, with none of the measurements of the largest.
func skipSideTables(p *planner) error {
	const mostUnnamed = 2
	isNamed := func(in *input) bool {
		name := p.withoutExtension(in.Name)
		inMetaFolder := vocabulary("meta metadata").has(plain(path.Base(path.Dir(name))))
		return (sideWords.occursIn(path.Base(name)) || inMetaFolder) && !in.holdsRecording() || in.listsEvents()
	}
	var main *input
	for _, in := range p.inputs {
		switch {
		case main == nil || isNamed(main) && !isNamed(in):
			main = in
		case in.sheet != nil && main.sheet != nil && isNamed(in) == isNamed(main) && in.sheet.size() > main.sheet.size():
			main = in
		}
	}
	measured := map[string]bool{}
	for i := 0; main.sheet != nil && i < len(main.sheet.Names); i++ {
		measured[cell.Fold(main.sheet.Names[i])] = main.sheet.isNumeric(i) && main.sheet.Names[i] != "" && roleOf(main.sheet.Names[i]) == ""
	}
	differs := func(in *input) bool {
		switch {
		case in.sheet == nil || main.sheet == nil:
			return in.Format != main.Format && in.Recordings == nil
		case in.sheet.Headless && main.sheet.Headless:
			return len(in.sheet.Names) != len(main.sheet.Names) && reading.Layout.In(p.job.Options) != reading.Series
		}
		return !slices.ContainsFunc(in.sheet.Names, func(name string) bool { return measured[cell.Fold(name)] })
	}
	isOdd := func(in *input) bool {
		return in.sheet != nil && main.sheet != nil && in != main && differs(in) && !sensorWords.occursIn(reading.Stem(in.Name)) &&
			!slices.ContainsFunc(in.sheet.Names, isClock) && (!in.sheet.Headless || !main.sheet.Headless || len(p.inputs) > 2*mostUnnamed)
	}
	// A row or two under other names, beside recordings, are settings.
	isStub := func(in *input) bool {
		const mostRows = 3
		return in.sheet != nil && main.holdsRecording() && in.rows() <= mostRows && !slices.Equal(in.sheet.Names, main.sheet.Names) &&
			(differs(in) || !slices.ContainsFunc(in.sheet.Names, isClock))
	}
	isSide := func(in *input) bool {
		return in != main && isNamed(in) && !isNamed(main) && (differs(in) || isStub(in))
	}
	p.skipEventTables(isSide)
	skipped := p.remove(isSide)
	if skipped != nil {
		p.job.Notef("skipped", "skipped %s with details of the recordings: %s", phrase.Count(len(skipped), "file"), phrase.Quote(skipped...))
	}
	if stubs := p.remove(func(in *input) bool { return isStub(in) && !sensorWords.occursIn(reading.Stem(in.Name)) }); stubs != nil {
		p.job.Warnf("skipped", "skipped %s with a few rows and other columns than %q: %s", phrase.Count(len(stubs), "table"), main.Name, phrase.Quote(stubs...))
		skipped = stubs
	}
	odd := slices.DeleteFunc(slices.Clone(p.inputs), func(in *input) bool { return !isOdd(in) })
	if len(odd) > 0 && len(odd) <= mostUnnamed && !strings.Contains(reading.Pattern.In(p.job.Options), "{"+sensorField) {
		skipped = p.remove(isOdd)
		p.job.Warnf("skipped", "skipped %s with none of the channels of %q: %s", phrase.Count(len(skipped), "table"), main.Name, phrase.Quote(skipped...))
	}
	if skipped != nil {
		p.because("a table with none of the recordings' channels describes them")
	}
	return nil
}

// skipEventTables skips those of some tables that list events, and says how to use them.
func (p *planner) skipEventTables(among func(*input) bool) {
	for _, name := range p.remove(func(in *input) bool { return among(in) && in.listsEvents() }) {
		p.job.Notef("event-table", "skipped %q, which lists events; to use them, name it with `events`", name)
		p.because("a table of events is read only if `events` names it")
	}
}
