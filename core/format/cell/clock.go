package cell

import (
	"strings"
	"time"
)

const secondsADay = 24 * 60 * 60

// Clock reads a column of dates or times of day as seconds.
type Clock struct {
	// MonthFirst says how to read a date such as 03/04/2025.
	MonthFirst bool

	layout   string  // the last that fitted; a column seldom has two
	previous float64 // the last time of day
	days     float64 // midnights passed in a column without dates
}

// Seconds returns the next cell's time: since 1970 for a date, else since midnight.
func (c *Clock) Seconds(text string) (float64, bool) {
	if value, kind := Parse([]byte(text), '.'); kind == Number {
		return value, true
	}
	if at := len(text) - len(":000"); strings.Count(text, ":") == 3 && at > 0 && text[at] == ':' { // milliseconds after a colon
		text = text[:at] + "." + text[at+1:]
	}
	if seconds, ok := elapsed(text); ok {
		if c.previous > secondsADay-3600 && c.previous <= secondsADay && seconds < 3600 {
			c.days++
		}
		c.previous = seconds
		return seconds + c.days*secondsADay, true
	}
	if !strings.ContainsAny(text, "0123456789") {
		return 0, false
	}
	text = strings.ToUpper(text)
	moment, err := time.Parse(c.layout, text)
	if err != nil {
		for _, c.layout = range c.layouts(text) {
			if moment, err = time.Parse(c.layout, text); err == nil {
				break
			}
		}
	}
	if moment.Year() == 0 {
		moment = moment.AddDate(1970, 0, 0)
	}
	return float64(moment.Unix()) + float64(moment.Nanosecond())/1e9, err == nil
}

// elapsed reads m:s and h:m:s, in which the first part may be of any size.
func elapsed(text string) (seconds float64, ok bool) {
	if days, rest, found := strings.Cut(text, " days "); found { // as pandas writes a duration
		count, kind := Parse([]byte(days), '.')
		seconds, ok = elapsed(rest)
		return count*secondsADay + seconds, ok && kind == Number
	}
	for part := range strings.SplitSeq(strings.Replace(text, ",", ".", 1), ":") {
		value, n := Leading([]byte(part), '.')
		if n == 0 || n < len(part) || part[0] == '-' {
			return 0, false
		}
		seconds = seconds*60 + value
	}
	return seconds, true
}

// layouts returns the spellings of a moment that are worth trying on text.
func (c *Clock) layouts(text string) []string {
	dates := []string{"2006-1-2", "2006/1/2", "2006.1.2", "2006年1月2日", "20060102", "2.1.2006", "2.1.06",
		"2 Jan 2006", "2 January 2006", "2-Jan-2006", "2-Jan-06", "Jan 2, 2006", "January 2, 2006", "Jan 2 2006", "Mon, 2 Jan 2006"}
	if c.MonthFirst {
		dates = append(dates, "1/2/2006", "1/2/06", "1-2-2006")
	} else {
		dates = append(dates, "2/1/2006", "2/1/06", "2-1-2006")
	}
	if !strings.Contains(text, ":") {
		return dates
	}
	layouts := []string{"3:04:05 PM", "3:04 PM"}
	for _, date := range dates {
		for _, clock := range []string{"T15:04:05", " 15:04:05", ", 15:04:05", "T15:04", " 15:04", " 3:04:05 PM", ", 3:04:05 PM", " 3:04 PM"} {
			for _, zone := range []string{"", "Z07:00", "Z0700", "Z07", " Z07:00", " Z0700", " MST"} {
				layouts = append(layouts, date+clock+zone)
			}
		}
	}
	return layouts
}
