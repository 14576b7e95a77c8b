package cell

import (
	"iter"
	"strings"
	"time"

	"golang.org/x/text/unicode/norm"
)

const secondsADay = 24 * 60 * 60

// The orders of a date.
const (
	DayFirst   = "day-first"
	MonthFirst = "month-first"
	YearFirst  = "year-first"
)

// Orders lists those that a date may be in, or none if its spelling tells. The year is
// taken to come first only where dashes join pairs of digits, as in 25-03-04.
func Orders(date string) []string {
	const pairs = "00-00-00"
	if _, err := time.Parse("06-01-02", date[:min(len(date), len(pairs))]); err == nil && strings.IndexAny(date[len(pairs):], "0123456789") != 0 {
		return []string{DayFirst, MonthFirst, YearFirst}
	}
	if at := strings.IndexAny(date, "/-"); at == 1 || at == 2 {
		return []string{DayFirst, MonthFirst}
	}
	return nil
}

// Clock reads a column of dates, times of day or durations as seconds.
type Clock struct {
	// Order says how to read a date such as 03/04/25. The day comes first unless it is set.
	Order string

	layout   string  // the last that fitted; a column seldom has two
	previous float64 // the last time of day
	days     float64 // midnights passed in a column without dates
}

// Seconds returns the next cell's time: since 1970 for a date, else since midnight.
func (c *Clock) Seconds(text string) (float64, bool) {
	if c.layout != "" {
		if moment, err := time.Parse(c.layout, text); err == nil {
			return c.sinceEpoch(moment), true
		}
	}
	if at := len(text) - len(":000"); at > 0 && text[at] == ':' && strings.Count(text, ":") == 3 { // milliseconds after a colon
		text = text[:at] + "." + text[at+1:]
	}
	if strings.Contains(text, ":") {
		if seconds, ok := elapsed(text); ok {
			return c.pastMidnights(seconds), true
		}
	}
	if value, kind := Parse([]byte(text), '.'); kind == Number {
		return value, true
	}
	if seconds, ok := duration(text); ok || !strings.ContainsAny(text, "0123456789") {
		return seconds, ok
	}
	// Browsers and phones put a narrow space before PM.
	text = strings.ToUpper(strings.ReplaceAll(norm.NFKC.String(text), "_", " "))
	for layout := range c.layouts() {
		if moment, err := time.Parse(layout, text); err == nil {
			c.layout = layout
			return c.sinceEpoch(moment), true
		}
	}
	return 0, false
}

// Restart forgets the midnights passed, for another recording in the same spelling.
func (c *Clock) Restart() { c.previous, c.days = 0, 0 }

func (c *Clock) sinceEpoch(moment time.Time) float64 {
	if moment.Year() == 0 { // a time of day alone
		return c.pastMidnights(moment.Sub(time.Date(0, 1, 1, 0, 0, 0, 0, time.UTC)).Seconds())
	}
	return float64(moment.Unix()) + float64(moment.Nanosecond())/1e9
}

// pastMidnights lets a time of day run on into the next day.
func (c *Clock) pastMidnights(seconds float64) float64 {
	if c.previous > secondsADay-3600 && c.previous <= secondsADay && seconds < 3600 {
		c.days++
	}
	c.previous = seconds
	return seconds + c.days*secondsADay
}

// elapsed reads m:s and h:m:s, in which the first part may be of any size.
func elapsed(text string) (seconds float64, ok bool) {
	rest, negative := strings.CutPrefix(text, "-")
	for part := range strings.SplitSeq(strings.Replace(rest, ",", ".", 1), ":") {
		value, n := Leading([]byte(part), '.')
		if n == 0 || n < len(part) || part[0] == '-' {
			return 0, false
		}
		seconds = seconds*60 + value
	}
	if negative {
		seconds = -seconds
	}
	return seconds, true
}

var secondsIn = map[string]float64{
	"ns": 1e-9, "us": 1e-6, "µs": 1e-6, "ms": 1e-3, "s": 1, "sec": 1, "secs": 1, "seconds": 1, "min": 60, "mins": 60,
	"h": 3600, "hr": 3600, "hours": 3600, "day": secondsADay, "days": secondsADay,
}

// duration reads "0.02 sec", as MATLAB writes one, and "-1 days +23:59:59", as pandas does.
func duration(text string) (float64, bool) {
	count, n := Leading([]byte(strings.Replace(text, ",", ".", 1)), '.')
	unit, clock, more := strings.Cut(strings.TrimSpace(text[n:]), " ")
	size, known := secondsIn[strings.TrimSuffix(unit, ",")]
	if n == 0 || !known || !more {
		return count * size, n > 0 && known
	}
	seconds, ok := elapsed(clock)
	return count*size + seconds, ok && size == secondsADay
}

// layouts yields the spellings of a moment, from the last that fitted.
func (c *Clock) layouts() iter.Seq[string] {
	dates := []string{"2006-1-2", "2/1/2006", "2/1/06", "2-1-2006", "2-1-06", "2.1.06", "2006/1/2", "2006.1.2", "2006年1月2日", "20060102", "2.1.2006",
		"2 Jan 2006", "2 January 2006", "2-Jan-2006", "2-Jan-06", "Jan 2, 2006", "January 2, 2006", "Jan 2 2006", "Mon, 2 Jan 2006", "Mon Jan 2 2006"}
	switch c.Order {
	case MonthFirst:
		copy(dates[1:], []string{"1/2/2006", "1/2/06", "1-2-2006", "1-2-06"})
	case YearFirst:
		copy(dates[2:], []string{"06/1/2", "2-1-2006", "06-1-2", "06.1.2"})
	}
	clocks := []string{"", "T15:04:05", " 15:04:05", ", 15:04:05", "T15:04", " 15:04", " 3:04:05 PM", ", 3:04:05 PM", " 3:04 PM",
		"T150405", " 150405", " 15-04-05"}
	zones := []string{"", "Z07:00", "Z0700", "Z07", " Z07:00", " Z0700", " MST", " GMT-0700"}
	return func(yield func(string) bool) {
		for _, layout := range []string{c.layout, "3:04:05 PM", "3:04:05PM", "3:04 PM", "3:04PM", time.ANSIC} {
			if !yield(layout) {
				return
			}
		}
		for _, date := range dates {
			for _, clock := range clocks {
				for _, zone := range zones {
					if (clock != "" || zone == "") && !yield(date+clock+zone) {
						return
					}
				}
			}
		}
	}
}
