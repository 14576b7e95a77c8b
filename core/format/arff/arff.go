// Package arff reads Weka's ARFF files: flat, sparse and relational.
package arff

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"seqlens/core/dataset"
	"seqlens/core/format/arrays"
	"seqlens/core/format/cell"
	"seqlens/core/format/reading"
	"seqlens/core/option"
)

// attribute is one column, with the values read so far.
type attribute struct {
	name    string
	kind    string   // numeric, nominal, text or relational
	classes []string // of a nominal attribute
	inner   []*attribute

	numbers []float64
	texts   []string
	bags    []int // the inner rows in each value of a relational attribute
}

// Read returns the file's attributes as named arrays. The last nominal one is
// marked as the class, as Weka takes it.
func Read(text []byte, job *reading.Job) (arrays.Value, error) {
	root := &attribute{}
	open, inData := root, false
	for number, raw := range cell.Lines(text) {
		line := string(raw)
		var err error
		switch tag, rest := word(line); {
		case line[0] == '%':
		case inData:
			err = root.addRow(line, job)
		case strings.EqualFold(tag, "@data"):
			inData = true
		case strings.EqualFold(tag, "@end"):
			open = root
		case strings.EqualFold(tag, "@attribute"):
			a := declare(rest)
			if open.inner = append(open.inner, a); a.kind == "relational" && open == root {
				open = a
			}
			err = reading.CheckWidth(len(open.inner))
		}
		if err != nil {
			return nil, reading.In("", number, err)
		}
	}
	if !inData || root.inner == nil {
		return nil, option.Errorf(option.BadFile, "it lacks the lines @attribute and @data that an ARFF file has")
	}
	return root.record(), nil
}

// word returns the first word of a line, which may be quoted, and the rest.
func word(line string) (first, rest string) {
	first, rest = token(line, " \t{")
	return first, strings.TrimSpace(rest)
}

// token reads quoted text, or text up to one of the ends.
func token(line, ends string) (text, rest string) {
	if line == "" || line[0] != '\'' && line[0] != '"' {
		end := strings.IndexAny(line, ends)
		if end < 0 {
			end = len(line)
		}
		return strings.TrimSpace(line[:end]), line[end:]
	}
	var unquoted strings.Builder
	for at := 1; at < len(line); at++ {
		c := line[at]
		if c == line[0] {
			return unquoted.String(), line[at+1:]
		}
		if c == '\\' && at+1 < len(line) {
			at++
			if c = line[at]; strings.IndexByte("ntr", c) >= 0 {
				c = "\n\t\r"[strings.IndexByte("ntr", c)]
			}
		}
		unquoted.WriteByte(c)
	}
	return line, "" // never closed, so no number or class either
}

// values splits a row at its commas or tabs.
func values(row string) (all []string) {
	for {
		var value string
		value, row = token(strings.TrimLeft(row, " "), ",\t%")
		all = append(all, value)
		if row = strings.TrimLeft(row, " \t"); row == "" || row[0] == '%' {
			return all
		}
		row = strings.TrimLeft(strings.TrimPrefix(row, ","), "\t")
	}
}

func declare(declaration string) *attribute {
	name, rest := word(declaration)
	a := &attribute{name: cell.Name(name), kind: "text"}
	switch kind, _ := word(strings.ToLower(rest)); {
	case strings.HasPrefix(rest, "{"):
		a.kind, a.classes = "nominal", values(strings.Trim(rest, "{}"))
	case kind == "numeric" || kind == "real" || kind == "integer":
		a.kind = "numeric"
	case kind == "relational":
		a.kind = kind
	}
	return a
}

// addRow adds one value to each inner attribute.
func (a *attribute) addRow(row string, job *reading.Job) error {
	if _, err := job.ClaimValues(len(a.inner)); err != nil {
		return err
	}
	cells := values(row)
	if strings.HasPrefix(row, "{") {
		cells = a.sparseValues(row)
	} else if n := len(a.inner); len(cells) == n+1 && (cells[n] == "" || cells[n][0] == '{') { // a weight
		cells = cells[:n]
	}
	if len(cells) != len(a.inner) {
		return option.Errorf(option.BadFile, "the row has %s for %s", option.Count(len(cells), "value"), option.Count(len(a.inner), "attribute"))
	}
	for i, inner := range a.inner {
		if err := inner.add(cells[i], job); err != nil {
			return err
		}
	}
	return nil
}

// sparseValues spells out a row such as {1 0.5, 3 yes}. It returns nil for a bad one.
func (a *attribute) sparseValues(row string) []string {
	cells := make([]string, len(a.inner))
	for i, inner := range a.inner {
		if cells[i] = "0"; inner.classes != nil {
			cells[i] = inner.classes[0]
		}
	}
	for rest := strings.TrimSpace(row[1:]); !strings.HasPrefix(rest, "}"); rest = strings.TrimLeft(rest, ", \t") {
		var place string
		place, rest = word(rest)
		i, err := strconv.Atoi(place)
		if err != nil || i < 0 || i >= len(cells) {
			return nil
		}
		cells[i], rest = token(rest, ",}")
	}
	return cells
}

func (a *attribute) add(text string, job *reading.Job) error {
	switch a.kind {
	case "numeric":
		value, kind := cell.Parse([]byte(text), '.')
		if kind == cell.Word || math.IsInf(value, 0) {
			return option.Errorf(option.BadFile, "%.80q in attribute %q is not a finite number; write ? for a missing value", text, a.name)
		}
		a.numbers = append(a.numbers, value)
	case "relational":
		rows := strings.FieldsFunc(text, func(r rune) bool { return r == '\n' || r == '\r' })
		for _, row := range rows {
			if err := a.addRow(row, job); err != nil {
				return err
			}
		}
		a.bags = append(a.bags, len(rows))
	default:
		if text == "?" {
			text = ""
		}
		a.texts = append(a.texts, strings.Clone(text))
	}
	return nil
}

func (a *attribute) record() (record arrays.Record) {
	class := -1
	for _, inner := range a.inner {
		switch {
		case inner.isChannelByChannel():
			record = append(record, inner.series()...)
		case inner.kind == "relational":
			for _, column := range inner.inner {
				record = append(record, arrays.Field{Name: column.name, Value: column.cut(inner.bags)})
			}
		default:
			if inner.kind == "nominal" && reading.RoleOf(inner.name) == "" {
				class = len(record)
			}
			record = append(record, arrays.Field{Name: inner.name, Value: inner.slice(0, len(inner.numbers)+len(inner.texts))})
		}
	}
	if class >= 0 && !slices.ContainsFunc(record, func(f arrays.Field) bool { return reading.RoleOf(f.Name) == dataset.RoleLabel }) {
		record[class].Role = dataset.RoleLabel
	}
	return record
}

func (a *attribute) slice(from, to int) arrays.Value {
	if a.kind == "numeric" {
		return arrays.Vector(a.numbers[from:to])
	}
	return arrays.Texts(a.texts[min(from, len(a.texts)):min(to, len(a.texts))])
}

// cut returns an inner attribute's values, bag by bag.
func (a *attribute) cut(bags []int) (list arrays.List) {
	at := 0
	for _, rows := range bags {
		list, at = append(list, a.slice(at, at+rows)), at+rows
	}
	return list
}

// isChannelByChannel recognises the UEA archive's use of a relational attribute:
// its rows are channels, and its numbered attributes are frames.
func (a *attribute) isChannelByChannel() bool {
	stem := func(inner *attribute) string { return strings.TrimRight(inner.name, "0123456789") }
	return len(a.inner) > 1 && len(a.bags) > 0 && slices.Min(a.bags) == slices.Max(a.bags) &&
		!slices.ContainsFunc(a.inner, func(inner *attribute) bool { return inner.kind != "numeric" || stem(inner) != stem(a.inner[0]) })
}

// series returns one matrix of frames x channels a bag, and names the channels,
// which settles their axis.
func (a *attribute) series() arrays.Record {
	channels := a.bags[0]
	var list arrays.List
	for bag := range a.bags {
		frames := make([]float64, 0, len(a.inner)*channels)
		for _, frame := range a.inner {
			frames = append(frames, frame.numbers[bag*channels:][:channels]...)
		}
		list = append(list, arrays.Numbers{Shape: []int{len(a.inner), channels}, Values: frames})
	}
	return arrays.Record{{Name: a.name, Value: list}, {Name: "channels", Value: arrays.Texts(dataset.Numbered("ch", channels))}}
}
