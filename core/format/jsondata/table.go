package jsondata

import (
	"slices"

	"github.com/tidwall/gjson"

	"seqlens/core/format/cell"
	"seqlens/core/format/reading"
	"seqlens/core/format/table"
)

// tabulate returns records as a table, or nil if one of them holds a list.
func tabulate(name string, records []gjson.Result, job *reading.Job) (*table.Sheet, error) {
	if len(records) == 0 || slices.ContainsFunc(records, func(record gjson.Result) bool { return !record.IsObject() }) {
		return nil, nil
	}
	var columns []string
	places := map[string]int{}
	for _, record := range records {
		flat := leaves("", record, func(column string, _ gjson.Result) {
			if _, seen := places[column]; !seen {
				places[column], columns = len(columns), append(columns, column)
			}
		})
		if err := reading.CheckWidth(len(columns)); !flat || err != nil {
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

// leaves visits the values in a record and in the records within it, under
// names such as acc.x. It stops and returns false at a list.
func leaves(prefix string, record gjson.Result, visit func(column string, value gjson.Result)) bool {
	for key, value := range record.ForEach {
		switch {
		case value.IsArray(), value.IsObject() && !leaves(prefix+key.Str+".", value, visit):
			return false
		case value.IsObject():
		case prefix != "" && key.Str != "id" && key.Str != "index" && reading.RoleOf(key.Str) != "":
			visit(key.Str, value) // meta.subject is the subject
		default:
			visit(cell.Name(prefix+key.Str), value)
		}
	}
	return true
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
