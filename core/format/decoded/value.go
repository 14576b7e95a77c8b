package decoded

import (
	"fmt"
	"iter"
	"math"
	"slices"
	"strings"

	"seqlens/core/format/cell"
	"seqlens/core/format/reading"
	"seqlens/core/phrase"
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
	// Digits, unless nil, spells value i of a vector as its file does. See [IsLong].
	Digits func(i int) string
}

// Texts is a list of strings; one string is a list of one.
type Texts []string

// List holds values that may differ in size, as a MATLAB cell array does.
type List []Value

// Record holds named values, in their file's order.
type Record []Field

// Field is a named value.
type Field struct {
	Name  string
	Value Value
	// Nominal is set where the file declares that the values come from a fixed list.
	Nominal bool
}

// Opaque is a value that cannot be read: what it is, and how to save it readably.
type Opaque struct{ What, Advice string }

// IsOpaque reports whether a value cannot be read.
func IsOpaque(value Value) bool { _, ok := value.(Opaque); return ok }

// Scalar returns one number.
func Scalar(value float64) Numbers { return Numbers{Values: []float64{value}} }

// Vector returns an array with one axis.
func Vector(values []float64) Numbers { return Numbers{Shape: []int{len(values)}, Values: values} }

// IsLong reports whether a whole number may have lost digits as a float64, which would merge ids.
func IsLong(value float64) bool { return math.Abs(value) >= 1<<53 }

// Word returns value i as a name, which is "" for NaN.
func (n Numbers) Word(i int) string {
	if n.Digits != nil && IsLong(n.Values[i]) {
		return n.Digits(i)
	}
	return cell.NameOfNumber(n.Values[i])
}

func (n Numbers) String() string {
	if len(n.Shape) < 2 {
		return phrase.Count(len(n.Values), "number")
	}
	return strings.ReplaceAll(strings.Trim(fmt.Sprint(n.Shape), "[]"), " ", " x ") + " numbers"
}

func (t Texts) String() string  { return phrase.Count(len(t), "text") }
func (r Record) String() string { return "a record of " + phrase.Count(len(r), "field") }
func (o Opaque) String() string { return o.What }

func (l List) String() string {
	var items []string
	for _, item := range l[:min(len(l), 4)] {
		items = append(items, item.String())
	}
	return fmt.Sprintf("a list of %s [%.100s]", phrase.Count(len(l), "item"), strings.Join(items, "; "))
}

// IsVector reports whether at most one of up to two axes is longer than 1.
func (n Numbers) IsVector() bool {
	return len(n.Shape) < 2 || len(n.Shape) == 2 && min(n.Shape[0], n.Shape[1]) <= 1
}

// FromColumnMajor returns the array whose values are given with the first axis
// varying fastest, as MATLAB and Fortran store them.
func FromColumnMajor(shape []int, values []float64, job *reading.Job) Numbers {
	if n := (Numbers{Shape: shape, Values: values}); n.IsVector() || len(values) == 0 {
		return n
	}
	reordered := make([]float64, len(values))
	var place func(to, from []float64, axes []int, stride int)
	place = func(to, from []float64, axes []int, stride int) {
		if len(axes) == 1 {
			for i := range to {
				to[i] = from[i*stride]
			}
			job.Worked(len(to))
			return
		}
		size := len(to) / axes[0]
		for i := range axes[0] {
			place(to[i*size:(i+1)*size], from[i*stride:], axes[1:], stride*axes[0])
		}
	}
	place(reordered, values, shape, 1)
	return Numbers{Shape: shape, Values: reordered}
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
		return Transpose(items, fieldsOf, Value(Scalar(math.NaN())), func(column []Value) (Value, error) { return Gather(column, job) }, job)
	}
	if at := slices.IndexFunc(items, IsOpaque); at >= 0 { // such as MATLAB's strings in a struct array
		return items[at], nil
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
		vector := Vector(numbers)
		if slices.ContainsFunc(numbers, IsLong) {
			vector.Digits = func(i int) string { return items[i].(Numbers).Word(0) }
		}
		return vector, nil
	}
	if slices.ContainsFunc(numbers, func(number float64) bool { return !math.IsNaN(number) }) {
		return List(items), nil
	}
	return Texts(Words(List(items))), nil
}

// Transpose turns records into one record of columns. A record that lacks a field
// has missing there, and gather makes a value of each column.
func Transpose[T any](records []T, fields func(T) iter.Seq2[string, T], missing T, gather func([]T) (Value, error), job *reading.Job) (Value, error) {
	var record Record
	var columns [][]T
	places := map[string]int{}
	for i, item := range records {
		for name, value := range fields(item) {
			place, seen := places[name]
			if !seen {
				const valuesAnItem = 2 // the two words of an interface or a string
				if _, err := job.ClaimValues(len(records), valuesAnItem); err != nil {
					return nil, err
				}
				place = len(record)
				places[name] = place
				record = append(record, Field{Name: strings.Clone(cell.Name(name))})
				columns = append(columns, slices.Repeat([]T{missing}, len(records)))
			}
			columns[place][i] = value
		}
	}
	for i := range record {
		var err error
		if record[i].Value, err = gather(columns[i]); err != nil {
			return nil, err
		}
	}
	return record, nil
}

func fieldsOf(record Value) iter.Seq2[string, Value] {
	return func(yield func(string, Value) bool) {
		for _, field := range record.(Record) {
			if !yield(field.Name, field.Value) {
				return
			}
		}
	}
}

// Words returns all that a value holds as text, with "" for NaN.
func Words(value Value) (all []string) {
	switch v := value.(type) {
	case Texts:
		all = make([]string, len(v))
		for i, text := range v {
			all[i] = cell.Name(text)
		}
	case Numbers:
		all = make([]string, len(v.Values))
		for i := range all {
			all[i] = v.Word(i)
		}
	case List:
		for _, item := range v {
			if texts := Words(item); len(texts) > 0 {
				all = append(all, texts...)
			} else {
				all = append(all, "")
			}
		}
	}
	return all
}

// FlatLength returns the length of a vector or of texts, and -1 for anything else.
func FlatLength(value Value) int {
	if n, ok := value.(Numbers); ok && n.IsVector() {
		return len(n.Values)
	}
	if t, ok := value.(Texts); ok {
		return len(t)
	}
	return -1
}
