// Package arrays finds sequences in the named arrays of a NumPy, MATLAB, JSON
// or ARFF file: which array is the data, which are its labels, and which axis
// is time.
package arrays

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"seqlens/core/dataset"
	"seqlens/core/format/cell"
	"seqlens/core/format/reading"
	"seqlens/core/option"
)

// Value is one of [Numbers], [Texts], [List], [Record] and [Opaque].
type Value interface {
	// String says what the value is, for a message.
	fmt.Stringer
}

// Numbers is an array whose last axis varies fastest. A scalar has no axes.
type Numbers struct {
	Shape  []int
	Values []float64
}

// Texts is a list of strings; one string is a list of one.
type Texts []string

// List holds values that may differ in size, as a MATLAB cell array does.
type List []Value

// Record holds named values, in their file's order.
type Record []Field

// Field is a named value. Role is empty unless the format itself gives one.
type Field struct {
	Name  string
	Value Value
	Role  dataset.Role
}

// Opaque is a value that cannot be read: what it is, and how to save it readably.
type Opaque struct{ What, Advice string }

// Scalar returns one number.
func Scalar(value float64) Numbers { return Numbers{Values: []float64{value}} }

// Vector returns an array with one axis.
func Vector(values []float64) Numbers { return Numbers{[]int{len(values)}, values} }

func (n Numbers) String() string {
	if len(n.Shape) < 2 {
		return option.Count(len(n.Values), "number")
	}
	return strings.ReplaceAll(strings.Trim(fmt.Sprint(n.Shape), "[]"), " ", " x ") + " numbers"
}

func (t Texts) String() string  { return option.Count(len(t), "text") }
func (r Record) String() string { return "a record of " + option.Count(len(r), "field") }
func (o Opaque) String() string { return o.What }

func (l List) String() string {
	var items []string
	for _, item := range l[:min(len(l), 4)] {
		items = append(items, item.String())
	}
	return fmt.Sprintf("a list of %s [%.100s]", option.Count(len(l), "item"), strings.Join(items, "; "))
}

// isVector reports whether at most one of up to two axes is longer than 1.
func (n Numbers) isVector() bool {
	return len(n.Shape) < 2 || len(n.Shape) == 2 && min(n.Shape[0], n.Shape[1]) <= 1
}

// FromColumnMajor returns the array whose values are given with the first axis
// varying fastest, as MATLAB and Fortran store them.
func FromColumnMajor(shape []int, values []float64) Numbers {
	if n := (Numbers{shape, values}); n.isVector() || len(values) == 0 {
		return n
	}
	reordered := make([]float64, len(values))
	var place func(to, from []float64, axes []int, stride int)
	place = func(to, from []float64, axes []int, stride int) {
		if len(axes) == 1 {
			for i := range to {
				to[i] = from[i*stride]
			}
			return
		}
		size := len(to) / axes[0]
		for i := range axes[0] {
			place(to[i*size:(i+1)*size], from[i*stride:], axes[1:], stride*axes[0])
		}
	}
	place(reordered, values, shape, 1)
	return Numbers{shape, reordered}
}

// Stack makes a matrix of vectors of one length.
func Stack(rows []Value) (matrix Numbers, ok bool) {
	for _, value := range rows {
		row, _ := value.(Numbers)
		if len(row.Shape) != 1 || matrix.Shape != nil && matrix.Shape[1] != row.Shape[0] {
			return matrix, false
		}
		if matrix.Shape == nil {
			matrix.Shape = []int{len(rows), row.Shape[0]}
		}
		matrix.Values = append(matrix.Values, row.Values...)
	}
	return matrix, matrix.Shape != nil
}

// Gather returns items in their simplest form: single numbers become a vector,
// single strings become [Texts], and records become one record of lists.
func Gather(items []Value, job *reading.Job) (Value, error) {
	if len(items) > 0 && !slices.ContainsFunc(items, func(item Value) bool { _, ok := item.(Record); return !ok }) {
		return transpose(items, job)
	}
	var numbers []float64
	for _, item := range items {
		if n, ok := item.(Numbers); ok && n.Shape == nil {
			numbers = append(numbers, n.Values[0])
		} else if t, ok := item.(Texts); !ok || len(t) != 1 {
			return List(items), nil
		}
	}
	if len(numbers) == len(items) {
		return Vector(numbers), nil
	}
	if slices.ContainsFunc(numbers, func(number float64) bool { return !math.IsNaN(number) }) {
		return List(items), nil
	}
	return Texts(words(List(items))), nil
}

func transpose(records []Value, job *reading.Job) (Value, error) {
	var record Record
	var lists [][]Value
	places := map[string]int{}
	for i, item := range records {
		for _, field := range item.(Record) {
			if _, seen := places[field.Name]; !seen {
				const valuesAnItem = 2 // an interface's two words
				if _, err := job.ClaimValues(len(records), valuesAnItem); err != nil {
					return nil, err
				}
				places[field.Name] = len(record)
				record, lists = append(record, field), append(lists, slices.Repeat([]Value{Scalar(math.NaN())}, len(records)))
			}
			lists[places[field.Name]][i] = field.Value
		}
	}
	for i := range record {
		var err error
		if record[i].Value, err = Gather(lists[i], job); err != nil {
			return nil, err
		}
	}
	return record, nil
}

// words returns all that a value holds as text, with "" for NaN.
func words(value Value) (all []string) {
	switch v := value.(type) {
	case Texts:
		for _, text := range v {
			all = append(all, cell.Name(text))
		}
	case Numbers:
		all = make([]string, len(v.Values))
		for i, number := range v.Values {
			if !math.IsNaN(number) {
				all[i] = string(cell.Spell(nil, number))
			}
		}
	case List:
		for _, item := range v {
			if texts := words(item); len(texts) > 0 {
				all = append(all, texts...)
			} else {
				all = append(all, "")
			}
		}
	}
	return all
}

// numbers returns all the numbers that a value holds, with dates as seconds.
func numbers(value Value) (all []float64) {
	switch v := value.(type) {
	case Numbers:
		return v.Values
	case Texts:
		var clock cell.Clock
		for _, text := range v {
			if seconds, ok := clock.Seconds(text); ok {
				all = append(all, seconds)
			}
		}
	case List:
		for _, item := range v {
			all = append(all, numbers(item)...)
		}
	}
	return all
}

// flatLength returns the length of a vector or of texts, and -1 for anything else.
func flatLength(value Value) int {
	if n, ok := value.(Numbers); ok && n.isVector() {
		return len(n.Values)
	}
	if t, ok := value.(Texts); ok {
		return len(t)
	}
	return -1
}
