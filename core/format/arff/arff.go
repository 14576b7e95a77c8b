// Package arff reads Weka's ARFF files: flat, sparse and relational.
package arff

import (
	"math"
	"strconv"
	"strings"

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
