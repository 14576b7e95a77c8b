package arff

import (
	"slices"
	"strings"

	"seqlens/core/format/cell"
	"seqlens/core/format/decoded"
	"seqlens/core/format/reading"
)

// addRow adds one value to each inner attribute.
func (a *attribute) addRow(row []byte, job *reading.Job) error {
	cells, err := a.split(row, job)
	for i := 0; i < len(cells) && err == nil; i++ {
		err = a.inner[i].add(cells[i], job)
	}
	return err
}

func (a *attribute) add(value []byte, job *reading.Job) error {
	switch a.kind {
	case numeric:
		number, err := a.number(value)
		decoded.AddNumber(&a.values, number, value)
		return err
	case relational:
		rows := 0
		for _, row := range cell.Lines([]byte(a.text(value))) {
			if err := a.addRow(row, job); err != nil {
				return err
			}
			rows++
		}
		a.bags = append(a.bags, rows)
	default:
		a.values.Texts = append(a.values.Texts, a.text(value))
	}
	return nil
}

func (a *attribute) record(job *reading.Job) (record decoded.Record) {
	for _, inner := range a.inner {
		switch {
		case inner.isMatrix():
			record = append(record, decoded.Field{Name: inner.name, Value: inner.matrices(job)})
		case inner.kind == relational:
			for _, column := range inner.inner {
				record = append(record, decoded.Field{Name: column.name, Value: column.cut(inner.bags)})
			}
		default:
			record = append(record, decoded.Field{Name: inner.name, Value: inner.slice(0, inner.values.Len()), Nominal: inner.kind == nominal})
		}
	}
	return record
}

func (a *attribute) slice(from, to int) decoded.Value {
	if a.kind == numeric {
		return decoded.Vector(a.values.Numbers[from:to])
	}
	texts := a.values.Texts
	return decoded.Texts(texts[min(from, len(texts)):min(to, len(texts))])
}

// cut returns an inner attribute's values, bag by bag.
func (a *attribute) cut(bags []int) (list decoded.List) {
	at := 0
	for _, rows := range bags {
		list = append(list, a.slice(at, at+rows))
		at += rows
	}
	return list
}

// isMatrix reports whether all bags have one size, and their attributes are numbers
// whose names only count them.
func (a *attribute) isMatrix() bool {
	stem := func(inner *attribute) string { return strings.TrimRight(inner.name, "0123456789") }
	return len(a.inner) > 1 && len(a.bags) > 0 && slices.Min(a.bags) == slices.Max(a.bags) &&
		!slices.ContainsFunc(a.inner, func(inner *attribute) bool { return inner.kind != numeric || stem(inner) != stem(a.inner[0]) })
}

// matrices returns each bag as rows x attributes.
func (a *attribute) matrices(job *reading.Job) (list decoded.List) {
	rows, columns := a.bags[0], len(a.inner)
	for bag := range a.bags {
		values := make([]float64, 0, rows*columns)
		for _, column := range a.inner {
			values = append(values, column.values.Numbers[bag*rows:][:rows]...)
		}
		list = append(list, decoded.FromColumnMajor([]int{rows, columns}, values, job))
	}
	return list
}
