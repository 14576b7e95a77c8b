package table

import (
	"cmp"
	"math"
	"slices"
	"strconv"
	"strings"

	"seqlens/core/dataset"
	"seqlens/core/format/reading"
)

// series is one channel of a table whose rows are whole sequences.
type series struct {
	name    string
	columns []*column // frame by frame
}

// frameNumber splits a name such as x_12, x[12] or t12_x into channel and frame.
func frameNumber(name string) (channel string, frame int, ok bool) {
	const digits = "0123456789"
	end := strings.LastIndexAny(name, digits) + 1
	start := len(strings.TrimRight(name[:end], digits))
	frame, err := strconv.Atoi(name[start:end])
	return strings.Trim(name[:start]+name[end:], " _.-[]()"), frame, err == nil
}

// seriesColumns groups the numbered columns by channel. It returns nil unless
// they are most of the numeric ones, and every channel has as many frames.
func (t *table) seriesColumns() []series {
	var all []series
	places, frames := map[string]int{}, map[*column]int{}
	for _, c := range t.columns {
		name, frame, ok := frameNumber(c.Name)
		if !ok || c.Role != "" && c.Role != dataset.RoleChannel {
			continue
		}
		if _, seen := places[name]; !seen {
			places[name], all = len(all), append(all, series{name: name})
		}
		all[places[name]].columns, frames[c] = append(all[places[name]].columns, c), frame
	}
	for _, s := range all {
		if len(s.columns) != len(all[0].columns) || len(s.columns) < 2 || len(frames)*2 <= t.width {
			return nil
		}
		slices.SortStableFunc(s.columns, func(a, b *column) int { return cmp.Compare(frames[a], frames[b]) })
	}
	return all
}

// looksWide reports whether the header reads like x_1 ... x_T, y_1 ... y_T. One
// run of numbered columns is just as often features, unless it traces a curve.
func (t *table) looksWide() bool {
	const fewestFrames, fewestInOneRun = 3, 8
	all := t.seriesColumns()
	if t.headless() || all == nil {
		return false
	}
	columns := all[0].columns
	if len(all) > 1 {
		return len(columns) >= fewestFrames
	}
	return len(columns) >= fewestInOneRun && (t.isSeries() || reading.RoleOf(all[0].name) == dataset.RoleTime || t.tracesCurves(columns))
}

// tracesCurves reports whether, in the first rows, neighbouring columns differ
// much less than distant ones.
func (t *table) tracesCurves(columns []*column) bool {
	const sampled = 50
	var near, far float64
	half := len(columns) / 2
	for row := range min(t.rows, sampled) {
		for i := range half {
			value := t.value(row, columns[i])
			if n, f := math.Abs(t.value(row, columns[i+1])-value), math.Abs(t.value(row, columns[i+half])-value); !math.IsNaN(n + f) {
				near, far = near+n, far+f
			}
		}
	}
	return 2*near < far
}

// seriesDraft reads each row as a sequence.
func (t *table) seriesDraft(format string, ids []string) *reading.Draft {
	all := t.seriesColumns()
	if all == nil {
		all = []series{{columns: t.withRole(dataset.RoleChannel)}}
	} else {
		for _, c := range t.withRole(dataset.RoleChannel) {
			if _, _, numbered := frameNumber(c.Name); !numbered {
				c.leaveOut("not part of a series")
			}
		}
	}
	var names []string
	for i := 0; i < len(all) && len(all) > 1; i++ {
		names = append(names, all[i].name)
	}
	draft := reading.NewDraft(format, "one row a whole series", len(all), names)
	draft.Frames = make([]float64, 0, t.rows*len(all)*len(all[0].columns))
	values := make([][]float64, len(all))
	for row := range t.rows {
		for i, s := range all {
			values[i] = values[i][:0]
			for _, c := range s.columns {
				values[i] = append(values[i], t.value(row, c))
			}
		}
		draft.AddSeries(t.source.at(row).name, ids[row], values)
	}
	return draft
}
