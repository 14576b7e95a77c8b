// Package jsondata reads JSON and JSON Lines, and writes JSON.
package jsondata

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"seqlens/core/dataset"
	"seqlens/core/format/arrays"
	"seqlens/core/format/cell"
	"seqlens/core/format/reading"
	"seqlens/core/format/table"
)

// Read returns what a JSON or JSON Lines file holds: a table if it is a list of
// records that are rows, and otherwise arrays.
func Read(name string, file []byte, job *reading.Job) (arrays.Value, *table.Sheet, error) {
	text, err := prepare(file, job)
	if err != nil {
		return nil, nil, err
	}
	documents, err := split(text)
	if err != nil {
		return nil, nil, err
	}
	if len(documents) == 1 && documents[0].listsObjects() {
		documents = documents[0].items()
	} else if len(documents) == 1 {
		if sheet := tabulateSplit(name, documents[0]); sheet != nil {
			return nil, sheet, nil
		}
		value, err := convert(documents[0], job)
		return value, nil, err
	}
	if sheet, err := tabulate(name, documents, job); sheet != nil || err != nil {
		return nil, sheet, err
	}
	value, err := convertList(documents, job)
	return value, nil, err
}

func convert(value raw, job *reading.Job) (arrays.Value, error) {
	switch {
	case value.isList():
		items := value.items()
		if numbers := asNumbers(items); numbers != nil {
			return withDigits(arrays.Vector(numbers), items), nil
		}
		return convertList(items, job)
	case value.isObject():
		return convertObject(value, job)
	case value.isNumber() || value == null:
		number, _ := cell.Parse([]byte(value), '.')
		return withDigits(arrays.Scalar(number), []raw{value}), nil
	}
	return arrays.Texts{strings.Clone(value.text())}, nil
}

func withDigits(numbers arrays.Numbers, items []raw) arrays.Numbers {
	if slices.ContainsFunc(numbers.Values, arrays.IsLong) {
		kept := slices.Clone(items) // so that the usual call allocates nothing
		numbers.Digits = func(i int) string { return kept[i].text() }
	}
	return numbers
}

func convertEach(items []raw, job *reading.Job) (values []arrays.Value, err error) {
	values = make([]arrays.Value, len(items))
	for i := 0; i < len(items) && err == nil; i++ {
		values[i], err = convert(items[i], job)
	}
	return values, err
}

func convertList(items []raw, job *reading.Job) (arrays.Value, error) {
	if areFlatRecords(items) {
		// Column by column, since a value for each cell would take ten times the memory.
		return arrays.Transpose(items, raw.all, null, func(column []raw) (arrays.Value, error) { return convertColumn(column, job) }, job)
	}
	values, err := convertEach(items, job)
	if err != nil {
		return nil, err
	}
	if matrix, ok := arrays.Stack(values); ok {
		return matrix, nil
	}
	return arrays.Gather(values, job)
}

func areFlatRecords(items []raw) bool {
	isNested := func(item raw) bool {
		return !item.isObject() || strings.IndexByte(string(item[1:]), '{') >= 0 || strings.IndexByte(string(item), '[') >= 0
	}
	if len(items) == 0 || slices.ContainsFunc(items, isNested) {
		return false
	}
	keys, _ := items[0].members()
	return !allNumeric(keys)
}

func allNumeric(keys []string) bool {
	return len(keys) > 1 && !slices.ContainsFunc(keys, func(key string) bool { return cell.KindOf(key) != cell.Number })
}

func areNumbersOrNull(items []raw) bool {
	return !slices.ContainsFunc(items, func(item raw) bool { return !item.isNumber() && item != null })
}

func convertColumn(column []raw, job *reading.Job) (arrays.Value, error) {
	if areNumbersOrNull(column) {
		return withDigits(arrays.Vector(asNumbers(column)), column), nil
	}
	values, err := convertEach(column, job)
	if err != nil {
		return nil, err
	}
	return arrays.Gather(values, job)
}

// convertObject reads an object as a list where its keys only number or name the
// items: {"0": 1.5, "1": 2.5}, as pandas writes a column, or {"walk 1": {"label": ...}}.
func convertObject(object raw, job *reading.Job) (arrays.Value, error) {
	keys, items := object.members()
	numbered := allNumeric(keys)
	if numbered && slices.IsSorted(keys) { // as text, by a writer that puts 10 before 2
		sortByKey(keys, items)
	}
	if numbered && areFlatRecords(items) {
		return convertList(items, job)
	}
	if numbered && areNumbersOrNull(items) {
		return withDigits(arrays.Vector(asNumbers(items)), items), nil
	}
	values, err := convertEach(items, job)
	if err != nil {
		return nil, err
	}
	record := make(arrays.Record, len(keys))
	for i, key := range keys {
		record[i] = arrays.Field{Name: strings.Clone(cell.Name(key)), Value: values[i]}
	}
	if !numbered && (len(values) < 2 || slices.ContainsFunc(values, lacksLabel)) {
		return record, nil
	}
	for i := 0; i < len(values) && !numbered; i++ {
		values[i] = append(values[i].(arrays.Record), arrays.Field{Name: "name", Value: arrays.Texts{record[i].Name}})
	}
	list, err := arrays.Gather(values, job)
	if _, uneven := list.(arrays.List); uneven { // the keys may be classes
		return record, nil
	}
	return list, err
}

func sortByKey(keys []string, items []raw) {
	numbers := make([]float64, len(keys))
	for i, key := range keys {
		numbers[i], _ = cell.Parse([]byte(key), '.')
	}
	order, oldKeys, oldItems := dataset.Indexes(len(keys)), slices.Clone(keys), slices.Clone(items)
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(numbers[a], numbers[b]) })
	for i, from := range order {
		keys[i], items[i] = oldKeys[from], oldItems[from]
	}
}

func lacksLabel(value arrays.Value) bool {
	record, _ := value.(arrays.Record)
	return !slices.ContainsFunc(record, func(field arrays.Field) bool {
		return reading.RoleOf(field.Name) == dataset.RoleLabel && len(arrays.Classes(field.Value)) == 1
	})
}

// asNumbers returns a list of numbers and nulls, or nil. Numbers in quotes count
// if some are fractions; whole ones, such as "007", may be names.
func asNumbers(items []raw) []float64 {
	if len(items) == 0 || !items[0].isPlain() {
		return nil
	}
	numbers, quoted, measured := make([]float64, len(items)), false, false
	for i, item := range items {
		value, kind := cell.Parse([]byte(item.text()), '.')
		if kind == cell.Word || kind == cell.Grouped {
			return nil
		}
		numbers[i], quoted = value, quoted || item.isString()
		measured = measured || item.isNumber() || kind == cell.Number && value != math.Trunc(value)
	}
	if quoted && !measured {
		return nil
	}
	return numbers
}
