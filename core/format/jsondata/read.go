// Package jsondata reads JSON and JSON Lines, and writes JSON.
package jsondata

import (
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"math"
	"slices"

	"github.com/tidwall/gjson"

	"seqlens/core/dataset"
	"seqlens/core/format/arrays"
	"seqlens/core/format/cell"
	"seqlens/core/format/reading"
	"seqlens/core/format/table"
	"seqlens/core/option"
)

// Read returns what a JSON or JSON Lines file holds: a table if it is a list of
// records that are rows, and otherwise arrays.
func Read(name string, text []byte, job *reading.Job) (arrays.Value, *table.Sheet, error) {
	text, err := prepare(text, job)
	if err != nil {
		return nil, nil, err
	}
	documents, err := split(text)
	if err != nil {
		return nil, nil, err
	}
	if len(documents) == 1 && documents[0].IsArray() && documents[0].Get("0").IsObject() {
		documents = documents[0].Array()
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

// prepare refuses a deep nest or too much to hold, and makes null of the NaN
// that Python writes.
func prepare(text []byte, job *reading.Job) ([]byte, error) {
	const valuesAnItem, valuesAContainer = 2, 12 // the memory that they take once they are read
	var mended []byte
	depth, copied, size, inString := 0, 0, 0, false
	for at := 0; at < len(text); at++ {
		switch c := text[at]; {
		case c == '"':
			inString = !inString
		case inString && c == '\\':
			at++
		case inString:
		case c == ',':
			size += valuesAnItem
		case c == '[' || c == '{':
			size += valuesAContainer
			if depth++; depth > reading.MaxNesting {
				return nil, reading.CheckNesting(depth)
			}
		case c == ']' || c == '}':
			depth--
		case c == 'N' && bytes.HasPrefix(text[at:], []byte("NaN")):
			mended, copied = append(append(mended, text[copied:at]...), "null"...), at+len("NaN")
			at += len("aN")
		}
	}
	if mended != nil {
		text = append(mended, text[copied:]...)
	}
	_, err := job.ClaimValues(size)
	return text, err
}

// split checks the syntax, and returns the values that follow each other in text.
func split(text []byte) (documents []gjson.Result, err error) {
	if gjson.ValidBytes(text) {
		return []gjson.Result{gjson.ParseBytes(text)}, nil
	}
	for decoder := json.NewDecoder(bytes.NewReader(text)); ; {
		var document json.RawMessage
		start := decoder.InputOffset()
		err := decoder.Decode(&document)
		if errors.Is(err, io.EOF) {
			return documents, nil
		} else if err != nil {
			return nil, errSyntax(text, start, err)
		}
		documents = append(documents, gjson.ParseBytes(document))
	}
}

func errSyntax(text []byte, start int64, err error) error {
	at := int64(len(bytes.TrimSpace(text)))
	if syntax, ok := errors.AsType[*json.SyntaxError](json.Unmarshal(text[start:], new(json.RawMessage))); ok {
		at = min(at, start+syntax.Offset)
	}
	return option.Errorf(option.BadFile, "it is not valid JSON (%v)", err).At("", 1+bytes.Count(text[:at], []byte("\n")))
}

func convert(item gjson.Result, job *reading.Job) (value arrays.Value, err error) {
	switch {
	case item.IsArray():
		if numbers := asNumbers(item); numbers != nil {
			return arrays.Vector(numbers), nil
		}
		return convertList(item.Array(), job)
	case item.IsObject():
		record := arrays.Record{}
		for key, field := range item.ForEach {
			if value, err = convert(field, job); err != nil {
				return nil, err
			}
			record = append(record, arrays.Field{Name: cell.Name(key.Str), Value: value})
		}
		return asList(record, job)
	case item.Type == gjson.Number:
		return arrays.Scalar(item.Num), nil
	case item.Type == gjson.Null:
		return arrays.Scalar(math.NaN()), nil
	}
	return arrays.Texts{item.String()}, nil
}

// asList reads an object as a list where its keys only number or name the items:
// {"0": 1.5, "1": 2.5}, as pandas writes a column, or {"walk 1": {"label": ...}}.
func asList(record arrays.Record, job *reading.Job) (arrays.Value, error) {
	numbered, labelled := len(record) > 1, len(record) > 1
	items := make([]arrays.Value, len(record))
	for i, field := range record {
		_, kind := cell.Parse([]byte(field.Name), '.')
		inner, _ := field.Value.(arrays.Record)
		numbered = numbered && kind == cell.Number
		labelled = labelled && slices.ContainsFunc(inner, isOneLabel)
		items[i] = field.Value
	}
	if !numbered && !labelled {
		return record, nil
	}
	for i := 0; i < len(items) && !numbered; i++ {
		items[i] = append(items[i].(arrays.Record), arrays.Field{Name: "name", Value: arrays.Texts{record[i].Name}})
	}
	list, err := arrays.Gather(items, job)
	if _, uneven := list.(arrays.List); uneven { // the keys may be classes
		return record, nil
	}
	return list, err
}

func isOneLabel(field arrays.Field) bool {
	return reading.RoleOf(field.Name) == dataset.RoleLabel && len(arrays.Classes(field.Value)) == 1
}

func convertList(items []gjson.Result, job *reading.Job) (arrays.Value, error) {
	values := make([]arrays.Value, len(items))
	for i, item := range items {
		var err error
		if values[i], err = convert(item, job); err != nil {
			return nil, err
		}
	}
	if matrix, ok := arrays.Stack(values); ok {
		return matrix, nil
	}
	return arrays.Gather(values, job)
}

// asNumbers returns a list of numbers and nulls, or nil. Numbers in quotes count
// if some are fractions; whole ones, such as "007", may be names.
func asNumbers(list gjson.Result) (numbers []float64) {
	quoted, measured := false, false
	for _, item := range list.ForEach {
		if item.Type == gjson.JSON {
			return nil
		}
		value, kind := item.Num, cell.Number
		if item.Type != gjson.Number {
			value, kind = cell.Parse([]byte(item.String()), '.')
			quoted = quoted || item.Type == gjson.String
		}
		if kind == cell.Word || kind == cell.Grouped {
			return nil
		}
		numbers, measured = append(numbers, value), measured || item.Type == gjson.Number || kind == cell.Number && value != math.Trunc(value)
	}
	if quoted && !measured {
		return nil
	}
	return numbers
}
