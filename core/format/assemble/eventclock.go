package assemble

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"time"

	"seqlens/core/dataset"
	"seqlens/core/fault"
	"seqlens/core/format/plan"
	"seqlens/core/format/reading"
)

const (
	secondsADay = 24 * 60 * 60
	// earliestDate is in 1973. A clock that reads more seconds counts them since 1970.
	earliestDate = 1e8
)

// extent is the seconds of a recording's first and last frame, and those between two frames.
type extent struct{ first, last, step float64 }

func extentOf(data *dataset.Dataset, i int) extent {
	times := data.Times[data.Offsets[i]:data.Offsets[i+1]]
	if len(times) < 2 {
		return extent{}
	}
	first, last := times[0]*data.TimeUnit, times[len(times)-1]*data.TimeUnit
	return extent{first, last, (last - first) / float64(len(times)-1)}
}

// timing is one thing that the times in a table of events may mean.
type timing struct {
	name string
	// unit is the seconds in one of the table's units.
	unit float64
	// origin returns the recording's seconds at the table's zero, given the seconds at which an event starts.
	origin func(recording extent, start float64) float64
}

func ownClock(extent, float64) float64               { return 0 }
func sinceStart(recording extent, _ float64) float64 { return recording.first }

// midnight starts the day on which the recording first reaches this time of day.
func midnight(recording extent, start float64) float64 {
	return secondsADay * math.Ceil((recording.first-1-start)/secondsADay)
}

// place returns a row in its recording's seconds.
func (t timing) place(data *dataset.Dataset, row plan.EventRow) plan.EventRow {
	origin := t.origin(extentOf(data, row.Recording), row.Start*t.unit)
	row.Start, row.End = origin+row.Start*t.unit, origin+row.End*t.unit
	return row
}

// fits counts the rows that lie within their recordings. It is 0 if most events would last under half a frame,
// which shows a wrong unit.
func (t timing) fits(data *dataset.Dataset, rows []plan.EventRow) (inside int) {
	stretches, brief := 0, 0
	for _, row := range rows {
		recording, row := extentOf(data, row.Recording), t.place(data, row)
		if slack := max(1, 3*recording.step); row.Start >= recording.first-slack && row.End <= recording.last+slack {
			inside++
		}
		if row.End > row.Start {
			stretches++
			if row.End-row.Start < recording.step/2 {
				brief++
			}
		}
	}
	if 2*brief > stretches {
		return 0
	}
	return inside
}

// adoptClock rewrites a table of events in its recordings' seconds, if its times cannot be
// their own: people note the time of day, or read a stopwatch, where a logger writes dates or milliseconds.
func adoptClock(data *dataset.Dataset, table *plan.Events, job *reading.Job) error {
	if data.Times == nil || data.TimeUnit == 0 || table.InFrames {
		return nil
	}
	if own := (timing{unit: cmp.Or(table.Unit, data.TimeUnit), origin: ownClock}); own.fits(data, table.Rows) > 0 {
		return nil
	}
	unit := cmp.Or(table.Unit, 1)
	timings := []timing{{"seconds on the recordings' clock", unit, ownClock}, {"the time since each recording's start", unit, sinceStart}}
	withinDay := !slices.ContainsFunc(table.Rows, func(row plan.EventRow) bool {
		recording := extentOf(data, row.Recording)
		return recording.last-recording.first > secondsADay || row.Start > earliestDate
	})
	if table.Spelled && withinDay {
		timings = append(timings, timing{"times of day", 1, midnight})
		if !slices.ContainsFunc(table.Rows, func(row plan.EventRow) bool { return row.Start > secondsADay/60 }) {
			timings = append(timings, timing{"hours and minutes of the day", 60, midnight})
		}
	}
	best, most := timing{}, len(table.Rows)/2
	for _, t := range timings {
		inside := t.fits(data, table.Rows)
		switch {
		case inside > most:
			best, most = t, inside
		case inside == most && best.name != "" && math.Abs(best.place(data, table.Rows[0]).Start-t.place(data, table.Rows[0]).Start) > 1:
			return fault.Errorf(fault.BadData, "the times may be %s or %s; write them with their dates, or as seconds", best.name, t.name).At(table.File, 0)
		}
	}
	if best.name == "" {
		return nil
	}
	for i, row := range table.Rows {
		table.Rows[i] = best.place(data, row)
	}
	table.Unit = 1
	job.Notef("event-times", "took the times in %q as %s, so that its first event starts at %s",
		table.File, best.name, spellSeconds(table.Rows[0].Start))
	return nil
}

// spellSeconds writes seconds since 1970 as a date, and any others as a number.
func spellSeconds(seconds float64) string {
	if seconds < earliestDate || seconds > 100*earliestDate {
		return fmt.Sprintf("%.12g", seconds)
	}
	return time.UnixMilli(int64(math.Round(1000 * seconds))).UTC().Format("2006-01-02 15:04:05.999")
}
