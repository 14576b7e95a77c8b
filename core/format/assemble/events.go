package assemble

import (
	"cmp"
	"slices"

	"gonum.org/v1/gonum/floats"

	"seqlens/core/dataset"
	"seqlens/core/fault"
	"seqlens/core/format/plan"
)

// addEvents replaces the events of whole recordings by those of a table.
func addEvents(data *dataset.Dataset, table *plan.Events) error {
	rows := table.Rows
	slices.SortStableFunc(rows, func(a, b plan.EventRow) int { return cmp.Or(a.Recording-b.Recording, cmp.Compare(a.Start, b.Start)) })
	data.Events = nil
	var times []float64
	var last plan.EventRow // the last stretch in the recording, which ends before frame lastTo
	lastTo := 0
	for i, row := range rows {
		if i == 0 || row.Recording != rows[i-1].Recording {
			times, lastTo = clockOf(data, row.Recording, table), 0
		}
		step := 1.0
		if len(times) > 1 {
			step = (times[len(times)-1] - times[0]) / float64(len(times)-1)
		}
		// Allow for three things: the table's times are rounded, the last frame lasts for one step, and someone who
		// counted frames from 1 ends one frame late.
		const rounding = 0.25
		early, late := step, (2+2*rounding)*step
		if table.Spelled {
			const wholeSeconds = 0.999
			early, late = max(early, wholeSeconds), max(late, wholeSeconds)
		}
		if len(times) == 0 || row.Start < times[0]-early || row.End > times[len(times)-1]+late || row.Start > times[len(times)-1]+(1+2*rounding)*step {
			return errOutside(data, row, table, times).At(table.File, row.Line)
		}
		from, _ := slices.BinarySearch(times, row.Start-rounding*step)
		to, _ := slices.BinarySearch(times, row.End-rounding*step)
		from = min(from, len(times)-1)
		if row.End == row.Start {
			data.Events = append(data.Events, dataset.Event{Sequence: row.Recording, Label: row.Label, From: from, To: from})
			continue
		}
		if from < lastTo {
			return fault.Errorf(fault.BadData, "the event starts at %.12g, before that on line %d ends at %.12g; events must not overlap",
				row.Start, last.Line, last.End).At(table.File, row.Line)
		}
		last, lastTo = row, to
		data.Events = append(data.Events, dataset.Event{Sequence: row.Recording, Label: row.Label, From: from, To: max(to, from+1)})
	}
	return nil
}

// clockOf returns the time of each frame of a recording: by its clock, else in seconds by its
// rate, and else counted from 0. A unit that the table declares comes first.
func clockOf(data *dataset.Dataset, i int, table *plan.Events) []float64 {
	switch {
	case table.InFrames && (data.Times == nil || data.TimeUnit > 0), data.Times == nil && data.RateOf(i) == 0:
		return counting(data.Length(i), 1)
	case data.Times == nil:
		return counting(data.Length(i), 1/data.RateOf(i)/cmp.Or(table.Unit, 1))
	}
	times := data.Times[data.Offsets[i]:data.Offsets[i+1]]
	if table.Unit > 0 && data.TimeUnit > 0 && table.Unit != data.TimeUnit {
		times = slices.Clone(times)
		floats.Scale(data.TimeUnit/table.Unit, times)
	}
	return times
}

func errOutside(data *dataset.Dataset, row plan.EventRow, table *plan.Events, times []float64) *fault.Error {
	unit := "in its own time"
	switch {
	case table.InFrames || data.Times == nil && data.RateOf(row.Recording) == 0:
		unit = "in frames"
	case table.Unit > 0:
		unit = "in the table's unit"
	case data.Times == nil:
		unit = "in seconds"
	}
	if len(times) == 0 {
		times = []float64{0}
	}
	if seconds := cmp.Or(table.Unit, data.TimeUnit); !table.InFrames && times[0]*seconds > earliestDate {
		return fault.Errorf(fault.BadData, "the event from %s to %s lies outside %q, which runs from %s to %s (in UTC, if its times have a zone or are numbers)",
			spellSeconds(row.Start*seconds), spellSeconds(row.End*seconds), data.IDs[row.Recording],
			spellSeconds(times[0]*seconds), spellSeconds(times[len(times)-1]*seconds))
	}
	return fault.Errorf(fault.BadData, "the event from %.12g to %.12g lies outside %q, which runs from %.12g to %.12g %s",
		row.Start, row.End, data.IDs[row.Recording], times[0], times[len(times)-1], unit)
}
