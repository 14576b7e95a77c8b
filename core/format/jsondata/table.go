package jsondata

import (
	"maps"
	"slices"
	"strconv"

	"github.com/tidwall/gjson"

	"seqlens/core/dataset"
	"seqlens/core/format/cell"
	"seqlens/core/format/reading"
	"seqlens/core/format/table"
	"seqlens/core/option"
)

// tabulate returns records as a table, or nil if they are whole sequences.
func tabulate(name string, records []gjson.Result, job *reading.Job) (*table.Sheet, error) {
	if len(records) == 0 || slices.ContainsFunc(records, func(record gjson.Result) bool { return !record.IsObject() }) {
		return nil, nil
	}
	if rows, err := areRows(records, job); !rows {
		return nil, err
	}
	var columns []string
	places := map[string]int{}
	for _, record := range records {
		leaves("", record, func(column string, _ gjson.Result) {
			if _, seen := places[column]; !seen {
				places[column], columns = len(columns), append(columns, column)
			}
		})
		if err := reading.CheckWidth(len(columns)); err != nil {
			return nil, err
		}
	}
	if _, err := job.ClaimValues(len(records), len(columns)); err != nil || columns == nil {
		return nil, err
	}
	var text []byte
	cells := make([]gjson.Result, len(columns))
	for _, record := range records {
		clear(cells)
		leaves("", record, func(column string, value gjson.Result) { cells[places[column]] = value })
		text = appendRow(text, cells)
	}
	return table.Headed(name, columns, text, ""), nil
}

// areRows decides whether a list within a record, as in {"t": 0, "acc": [1, 2, 3]},
// runs over channels rather than over time.
func areRows(records []gjson.Result, job *reading.Job) (bool, error) {
	const sampled, fewChannels = 20, 4
	lengths, timed, repeats := map[int]bool{}, false, false
	var previous string
	for _, record := range records[:min(len(records), sampled)] {
		lengths[longestList(record)] = true
		keys, identified := "", false
		for key, value := range record.ForEach {
			if role := reading.RoleOf(key.Str); value.Type != gjson.JSON && role == dataset.RoleTime {
				timed = true
			} else if value.Type != gjson.JSON && role != "" {
				keys, identified = keys+value.Raw+",", identified || role == dataset.RoleSequence
			}
		}
		repeats, previous = repeats || identified && keys == previous, keys
	}
	length := slices.Max(slices.Collect(maps.Keys(lengths)))
	switch layout := reading.Layout.In(job.Options); {
	case length == 0:
		return true, nil
	case len(lengths) > 1 && !timed || records[0].Get("channels").Exists() || records[0].Get("frames").Exists():
		return false, nil
	case layout != "":
		return layout != reading.Series && (layout != reading.Frames || timed || repeats), nil
	case repeats || timed && length <= fewChannels:
		return true, nil
	case timed && len(lengths) == 1:
		return false, option.Errorf(option.Ambiguous, "each record has one time and a list of %d; set `layout` to runs if a record is one frame, "+
			"or to series if it is a whole sequence", length).About(reading.Layout.Name, reading.Runs, reading.Series)
	}
	return false, nil
}

func longestList(value gjson.Result) (length int) {
	if value.IsArray() {
		return int(value.Get("#").Int())
	}
	for _, field := range value.ForEach {
		if field.Type == gjson.JSON {
			length = max(length, longestList(field))
		}
	}
	return length
}

// leaves visits the plain values within a record, under names such as acc.x and acc.1.
func leaves(prefix string, record gjson.Result, visit func(column string, value gjson.Result)) {
	for key, value := range record.ForEach {
		name := key.Str
		if record.IsArray() {
			name = strconv.Itoa(int(key.Num) + 1)
		}
		switch {
		case value.Type == gjson.JSON:
			leaves(prefix+name+".", value, visit)
		case prefix != "" && name != "id" && name != "index" && reading.RoleOf(name) != "":
			visit(name, value) // meta.subject is the subject
		default:
			visit(cell.Name(prefix+name), value)
		}
	}
}

// tabulateSplit returns {"columns": [...], "data": [[...], ...]}, as pandas can
// write a table, or nil for anything else.
func tabulateSplit(name string, document gjson.Result) *table.Sheet {
	var columns []string
	for _, column := range document.Get("columns").Array() {
		columns = append(columns, cell.Name(column.String()))
	}
	if columns == nil || document.Get("y").Exists() || document.Get("labels").Exists() {
		return nil
	}
	var text []byte
	for _, row := range document.Get("data").ForEach {
		cells := row.Array()
		if len(cells) != len(columns) || slices.ContainsFunc(cells, func(value gjson.Result) bool { return value.Type == gjson.JSON }) {
			return nil
		}
		text = appendRow(text, cells)
	}
	if text == nil {
		return nil
	}
	return table.Headed(name, columns, text, "")
}

func appendRow(text []byte, cells []gjson.Result) []byte {
	for _, value := range cells {
		if value.Type == gjson.String {
			text = cell.Quote(text, value.Str)
		} else if value.Type != gjson.Null {
			text = append(text, value.Raw...)
		}
		text = append(text, ',')
	}
	text[len(text)-1] = '\n'
	return text
}
