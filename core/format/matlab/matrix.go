package matlab

import (
	"bytes"
	"slices"
	"strconv"
	"unicode/utf16"

	"seqlens/core/format/decoded"
	"seqlens/core/format/reading"
)

// The classes of array, and the flag beside them.
const (
	classCell   = 1
	classStruct = 2
	classChar   = 4
	classSparse = 5
	classDouble = 6
	classUint64 = 15
	classOpaque = 17

	flagComplex = 0x800
)

var (
	complexNumbers = decoded.Opaque{What: "complex numbers", Advice: "save their real and imaginary parts, or their magnitude, as channels"}
	object         = decoded.Opaque{
		What:   "a MATLAB object, such as a table, a string array or a categorical array",
		Advice: "save a table with writetable, and labels with cellstr()",
	}
)

// matrix reads an array of any class.
func (d decoder) matrix(e element, depth int) (name string, value decoded.Value, err error) {
	if err := reading.CheckNesting(depth); err != nil {
		return "", nil, err
	}
	if e.kind == typeMatrix && len(e.data) == 0 {
		return "", decoded.Vector(nil), nil
	}
	parts, err := d.elements(e.data)
	if err != nil {
		return "", nil, err
	}
	if e.kind != typeMatrix || len(parts) < 3 || len(parts[0].data) < 4 {
		return "", nil, errDamaged()
	}
	flags := d.order.Uint32(parts[0].data)
	class := flags & 0xFF
	if class == classOpaque { // which has no dimensions
		return string(parts[1].data), object, nil
	}
	if err := reading.CheckNesting(len(parts[1].data) / 4); err != nil {
		return "", nil, err
	}
	shape := integers(d.numbers(parts[1]))
	size, err := d.job.ClaimValues(shape...)
	if err != nil {
		return "", nil, err
	}
	name, parts = string(parts[2].data), parts[3:]
	switch {
	case len(shape) < 2:
		err = errDamaged()
	case flags&flagComplex != 0:
		value = complexNumbers
	case class == classCell:
		value, err = d.cells(parts, size, shape[0], depth)
	case class == classStruct:
		value, err = d.structs(parts, size, depth)
	case class == classSparse:
		value, err = d.sparse(parts, shape)
	case class == classChar || class >= classDouble && class <= classUint64:
		value, err = d.dense(parts, shape, size, class == classChar)
	default:
		value = object
	}
	return name, value, err
}

func integers(values []float64) []int {
	converted := make([]int, len(values))
	for i, value := range values {
		converted[i] = int(value)
	}
	return converted
}

func (d decoder) dense(parts []element, shape []int, size int, isText bool) (decoded.Value, error) {
	var values []float64
	switch {
	case len(parts) == 0 || len(parts[0].data) > 8*size:
	case parts[0].kind == typeUTF8:
		for _, letter := range string(parts[0].data) {
			values = append(values, float64(letter))
		}
	default:
		values = d.numbers(parts[0])
	}
	switch {
	case isText && shape[0] <= 1:
		return texts(decoded.Numbers{Shape: []int{1, len(values)}, Values: values}), nil
	case len(values) != size:
		return nil, errDamaged()
	case isText:
		return texts(decoded.FromColumnMajor(shape, values, d.job)), nil
	case size == 1:
		shape = nil
	}
	array := decoded.FromColumnMajor(shape, values, d.job)
	if size > 0 {
		array.Digits = d.storage(parts[0]).Digits(array, parts[0].data)
	}
	return array, nil
}

// texts returns the rows of an array of UTF-16 code units or of characters.
func texts(array decoded.Numbers) (rows decoded.Texts) {
	if len(array.Values) == 0 {
		return decoded.Texts{""}
	}
	for row := range slices.Chunk(array.Values, len(array.Values)/array.Shape[0]) {
		var units []uint16
		for _, code := range row {
			if code > 0xFFFF {
				units = utf16.AppendRune(units, rune(code))
			} else {
				units = append(units, uint16(code))
			}
		}
		rows = append(rows, string(utf16.Decode(units)))
	}
	return rows
}

// values reads the arrays within a cell or struct array.
func (d decoder) values(parts []element, count, depth int) ([]decoded.Value, error) {
	if len(parts) != count {
		return nil, errDamaged()
	}
	values := make([]decoded.Value, count)
	for i, part := range parts {
		var err error
		if _, values[i], err = d.matrix(part, depth+1); err != nil {
			return nil, err
		}
	}
	return values, nil
}

// cells reads a cell array as a list or, if it has columns of different kinds,
// such as {frames, 'label'} in each row, as a record of its columns.
func (d decoder) cells(parts []element, size, rows, depth int) (decoded.Value, error) {
	items, err := d.values(parts, size, depth)
	if err != nil {
		return nil, err
	}
	if rows < 2 || rows == size {
		return decoded.Gather(items, d.job)
	}
	var columns decoded.Record
	allLists := true
	for items := range slices.Chunk(items, rows) {
		column, err := decoded.Gather(items, d.job)
		if err != nil {
			return nil, err
		}
		_, isList := column.(decoded.List)
		columns, allLists = append(columns, decoded.Field{Name: "column " + strconv.Itoa(len(columns)+1), Value: column}), allLists && isList
	}
	if allLists {
		return decoded.Gather(items, d.job)
	}
	return columns, nil
}

func (d decoder) structs(parts []element, size, depth int) (decoded.Value, error) {
	if len(parts) < 2 || len(parts[0].data) != 4 {
		return nil, errDamaged()
	}
	var names []string
	for name := range slices.Chunk(parts[1].data, max(1, int(d.order.Uint32(parts[0].data)))) {
		name, _, _ = bytes.Cut(name, []byte{0})
		names = append(names, string(name))
	}
	values, err := d.values(parts[2:], size*len(names), depth)
	if err != nil || len(values) == 0 {
		return decoded.Record{}, err
	}
	var records []decoded.Value
	for fields := range slices.Chunk(values, len(names)) {
		record := make(decoded.Record, len(names))
		for i, value := range fields {
			record[i] = decoded.Field{Name: names[i], Value: value}
		}
		records = append(records, record)
	}
	if size == 1 {
		return records[0], nil
	}
	return decoded.Gather(records, d.job)
}

// sparse spells out a matrix that is stored by compressed columns.
func (d decoder) sparse(parts []element, shape []int) (decoded.Value, error) {
	const mostZeros = 1 << 22 // beyond those that the file's size accounts for
	if len(parts) < 3 || len(shape) != 2 {
		return nil, errDamaged()
	}
	rows, starts := integers(d.numbers(parts[0])), integers(d.numbers(parts[1]))
	if len(starts) > 0 && len(parts[2].data) == starts[len(starts)-1] && parts[2].kind == typeDouble {
		parts[2].kind = typeUint8 // MATLAB tags the bytes of a logical matrix as doubles
	}
	values := d.numbers(parts[2])
	if len(starts) != shape[1]+1 || !slices.IsSorted(starts) || starts[0] != 0 || starts[shape[1]] > min(len(rows), len(values)) {
		return nil, errDamaged()
	}
	if shape[0]*shape[1] > mostZeros+100*len(values) {
		return decoded.Opaque{What: "a large sparse matrix", Advice: "save it with full()"}, nil
	}
	matrix := decoded.Numbers{Shape: shape, Values: make([]float64, shape[0]*shape[1])}
	for column := range shape[1] {
		for at := starts[column]; at < starts[column+1]; at++ {
			if rows[at] < 0 || rows[at] >= shape[0] {
				return nil, errDamaged()
			}
			matrix.Values[rows[at]*shape[1]+column] = values[at]
		}
	}
	return matrix, nil
}
