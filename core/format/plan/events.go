package plan

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"seqlens/core/dataset"
	"seqlens/core/fault"
	"seqlens/core/format/cell"
	"seqlens/core/format/reading"
	"seqlens/core/names"
	"seqlens/core/phrase"
	"seqlens/core/units"
)

// eventTable is the table that `events` names, as text.
type eventTable struct {
	name  string
	rows  [][]string
	lines []int
}

func takeEventTable(p *planner) error {
	wanted := reading.Events.In(p.job.Options)
	p.remove(func(in *input) bool {
		if in.sheet == nil || !isFile(in.Name, wanted) {
			return false
		}
		p.events = &eventTable{name: in.Name}
		p.events.rows, p.events.lines = in.sheet.cells(reading.MaxSequences)
		return true
	})
	if wanted != "" && p.events == nil {
		return errNotAmongFiles(reading.Events, p.job)
	}
	return nil
}

// eventColumns holds the place of each column of an event table, or -1.
type eventColumns struct{ file, start, end, duration, label int }

func findEventColumns(header []string) eventColumns {
	// The first list that names a column wins.
	find := func(lists ...vocabulary) int {
		for _, words := range lists {
			if at := slices.IndexFunc(header, func(name string) bool { return words.has(leadingWord(name)) }); at >= 0 {
				return at
			}
		}
		return -1
	}
	return eventColumns{
		file: find("file filename recording path", sequenceWords), start: find("start onset begin", "from", "time"), end: find("end stop offset", "to"),
		duration: find("duration"), label: find(labelWords, "event type name kind description"),
	}
}

// leadingWord returns the word that says what a column of events is: "start" of start_s, t_start and FrameStart.
func leadingWord(name string) string {
	words := append(names.Words(name), "")
	if len(words) > 2 && vocabulary("t time frame sample event").has(words[0]) && vocabulary("start onset begin end stop offset").has(words[1]) {
		return words[1]
	}
	return words[0]
}

// takeUnit notes what the name of the column of starts says that they are counted in.
func (e *Events) takeUnit(name string) {
	for _, word := range names.Words(name) {
		e.InFrames = e.InFrames || vocabulary("frame frames sample samples index idx").has(word)
		if seconds, ok := units.Factor(word, "s"); ok {
			e.Unit = seconds
		}
	}
}

// listsEvents reports whether a table has a start and an end on each row, and little else.
func (in *input) listsEvents() bool {
	const mostColumns = 8
	if in.sheet == nil {
		return false
	}
	header := in.sheet.Names
	if !in.sheet.holdsNumbers() && !in.sheet.top.Done() { // Without numbers, no header was found.
		header = in.sheet.top.Copy().Cells()
	}
	if len(header) > mostColumns {
		return false
	}
	c := findEventColumns(header)
	return c.start >= 0 && c.end >= 0 && c.label >= 0
}

// readEvents finds the recording and the times of each row of the event table.
func readEvents(p *planner) error {
	if p.events == nil {
		return nil
	}
	table := p.events
	c, first, err := table.columns()
	if err != nil {
		return err
	}
	ids, byName := p.recordingsByName()
	p.Events = &Events{File: table.name}
	clock, header := p.job.Clock(), table.rows[max(0, first-1)]
	if first > 0 {
		p.Events.takeUnit(header[c.start])
	}
	if first > 0 && first < len(table.rows) && isUnits(table.rows[first]) {
		if unit := cellsIn(table.rows[first:first+1], c.start)[0]; !isTime(unit) {
			p.Events.takeUnit(unit)
			first++
		}
	}
	for i := first; i < len(table.rows); i++ {
		if first > 0 && slices.Equal(table.rows[i], header) {
			continue
		}
		get := func(at int) string {
			if at < 0 || at >= len(table.rows[i]) {
				return ""
			}
			return table.rows[i][at]
		}
		event := EventRow{Label: get(c.label), Line: table.lines[i]}
		if c.label < 0 {
			event.Label = "event"
		}
		found := byName[p.fileKey(get(c.file))]
		if c.file < 0 {
			found = dataset.Indexes(len(ids))
		}
		var isTime [3]bool
		var duration float64
		event.Start, isTime[0] = clock.Seconds(get(c.start))
		event.End, isTime[1] = clock.Seconds(cmp.Or(get(c.end), get(c.start)))
		duration, isTime[2] = clock.Seconds(cmp.Or(get(c.duration), "0"))
		if c.end < 0 {
			event.End += duration
		}
		var problem *fault.Error
		switch {
		case len(trimEnd(table.rows[i])) > len(header):
			problem = fault.Errorf(fault.BadFile, "the row has more cells than the table's %d; put quotes around text and decimal commas", len(header))
		case found == nil && get(c.file) == "":
			problem = fault.Errorf(fault.BadData, "the row names no recording")
		case found == nil:
			problem = fault.Errorf(fault.BadData, "%q is none of the recordings, which are %s", get(c.file), phrase.Quote(ids...))
		case len(found) > 1:
			problem = fault.Errorf(fault.BadData, "the row may mean any of the recordings %s; name one in a column \"file\"", phrase.Quote(dataset.Pick(ids, found)...))
		case slices.Contains(isTime[:], false) || math.IsInf(event.Start+event.End, 0):
			problem = fault.Errorf(fault.BadFile, "%s is no start and end; write numbers, or times such as 2025-03-04 10:00:00.5",
				phrase.Quote(get(c.start), get(max(c.end, c.duration))))
		case event.End < event.Start:
			problem = fault.Errorf(fault.BadData, "the event ends at %s, before it starts at %s", get(max(c.end, c.duration)), get(c.start))
		case event.Label == "":
			problem = fault.Errorf(fault.BadData, "the event has no label")
		}
		if problem != nil {
			return problem.At(table.name, event.Line)
		}
		event.Recording = found[0]
		if strings.Contains(get(c.start), ":") {
			p.Events.Spelled, p.Events.Unit = true, 1
		}
		p.Events.Rows = append(p.Events.Rows, event)
	}
	p.unifyEventLabels()
	p.because("%q lists %s", table.name, phrase.Count(len(p.Events.Rows), "event"))
	return nil
}

func (p *planner) unifyEventLabels() {
	labels := make([]string, len(p.Events.Rows))
	for i, event := range p.Events.Rows {
		labels[i] = event.Label
	}
	p.unify(labels, phrase.Quote(p.Events.File))
	for i, label := range labels {
		p.Events.Rows[i].Label = label
	}
}

// columns returns the table's columns and its first row of events. Without a header, it
// must be file, start, end and label, perhaps without the file.
func (t *eventTable) columns() (c eventColumns, first int, err error) {
	for i, row := range t.rows[:min(len(t.rows), 10)] {
		c = findEventColumns(row)
		if c.start >= 0 && filled(row) > 1 {
			return c, i + 1, nil
		}
	}
	for _, row := range t.rows[:min(len(t.rows), 1)] {
		if n := len(row); (n == 3 || n == 4) && isTime(row[n-3]) && isTime(row[n-2]) {
			return eventColumns{n - 4, n - 3, n - 2, -1, n - 1}, 0, nil
		}
	}
	return c, 0, fault.Errorf(fault.BadFile, "a table of events needs the columns file, start, end and label").At(t.name, 0)
}

// recordingsByName returns the ids of the whole recordings, and which of them each name may stand for.
func (p *planner) recordingsByName() (ids []string, byName map[string][]int) {
	wholes := p.Outline.Wholes
	for i := 0; p.Outline.Wholes == nil && i < len(p.Sources); i++ {
		wholes = append(wholes, dataset.Whole{ID: p.Outline.IDs[i], From: i})
	}
	byName = map[string][]int{}
	for w, whole := range wholes {
		ids = append(ids, whole.ID)
		keys := slices.Concat(p.endings(p.Sources[whole.From]), p.endings(p.paths[whole.From]))
		slices.Sort(keys)
		for _, key := range slices.Compact(keys) {
			byName[key] = append(byName[key], w)
		}
	}
	for w, id := range ids {
		if key := p.fileKey(id); len(byName[key]) != 1 && !strings.Contains(cell.Fold(p.Sources[wholes[w].From]), cell.Fold(id)) || byName[key] == nil {
			byName[key] = []int{w}
		}
	}
	return ids, byName
}
