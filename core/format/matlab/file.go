// Package matlab reads MAT-files up to version 7, as MathWorks' "MAT-File Format"
// describes them.
package matlab

import (
	"bytes"
	"compress/zlib"
	"encoding/binary"
	"io"

	"seqlens/core/fault"
	"seqlens/core/format/decoded"
	"seqlens/core/format/delimited"
	"seqlens/core/format/reading"
)

const (
	headerSize = 128
	tagSize    = 8
)

// Some types of data element.
const (
	typeUint8      = 2
	typeDouble     = 9
	typeMatrix     = 14
	typeCompressed = 15
	typeUTF8       = 16
)

// element is a tagged stretch of a file.
type element struct {
	kind uint32
	data []byte
}

type decoder struct {
	order binary.ByteOrder
	job   *reading.Job
}

// Format is MATLAB's row of the registry.
var Format = decoded.Format{
	Name: "mat", Extensions: []string{".mat"},
	Matches: func(head []byte) bool {
		return bytes.HasPrefix(head, []byte("MATLAB ")) && bytes.Contains(head, []byte("MAT-file"))
	},
	Decode: func(name string, file []byte, job *reading.Job) (decoded.Content, error) {
		// Saved with -ascii, it is a table. Octave's own text format starts with #.
		if bytes.IndexByte(file[:min(len(file), headerSize)], 0) < 0 && file[0] != '#' && !bytes.HasPrefix(file, []byte("MATLAB ")) {
			return delimited.Format.Decode(name, file, job)
		}
		variables, err := read(file, job)
		return decoded.Content{Arrays: variables}, err
	},
}

// read returns the variables in a MAT-file.
func read(file []byte, job *reading.Job) (decoded.Value, error) {
	if bytes.IndexByte(file[:min(len(file), 4)], 0) >= 0 {
		return readVersion4(file, job)
	}
	if len(file) < headerSize || string(file[126:128]) != "IM" && string(file[126:128]) != "MI" {
		return nil, fault.Errorf(fault.BadFile, "it is not a binary MAT-file; save it with save(file, '-v7'), or set `format` if it is text")
	}
	d := decoder{binary.LittleEndian, job}
	if file[126] == 'M' {
		d.order = binary.BigEndian
	}
	if d.order.Uint16(file[124:]) == 0x200 {
		return nil, fault.Errorf(fault.Unsupported, "it is a MAT-file of version 7.3 (HDF5), which seqlens does not read; "+
			"in MATLAB, load it and save it again with save(file, '-v7')")
	}
	elements, err := d.elements(file[headerSize:])
	if err != nil {
		return nil, err
	}
	if err := d.inflate(elements); err != nil {
		return nil, err
	}
	record := decoded.Record{}
	for _, e := range elements {
		name, value, err := d.matrix(e, 0)
		if err != nil {
			return nil, err
		}
		if name != "" { // the nameless one holds MATLAB's own objects
			record = append(record, decoded.Field{Name: name, Value: value})
		}
	}
	return record, nil
}

// elements splits data at its tags.
func (d decoder) elements(data []byte) (all []element, err error) {
	for len(data) >= tagSize {
		kind, size, start := d.order.Uint32(data), int64(d.order.Uint32(data[4:])), int64(tagSize)
		if kind>>16 != 0 { // a small element shares its tag's 8 bytes
			kind, size, start = kind&0xFFFF, int64(kind>>16), 4
		}
		end := start + size
		if end > int64(len(data)) || kind == 0 {
			return nil, io.ErrUnexpectedEOF
		}
		const valuesAnElement = 16 // the memory that it takes once it is read
		if _, err := d.job.ClaimValues(valuesAnElement); err != nil {
			return nil, err
		}
		all = append(all, element{kind, data[start:end]})
		if kind != typeCompressed {
			end = min((end+7)&^7, int64(len(data)))
		}
		data = data[end:]
	}
	return all, nil
}

// inflate unpacks the compressed elements, once all their sizes are known to
// be within the limit.
func (d decoder) inflate(elements []element) error {
	for _, sizing := range []bool{true, false} {
		for i, e := range elements {
			if e.kind != typeCompressed {
				continue
			}
			stream, err := zlib.NewReader(bytes.NewReader(e.data))
			if err != nil {
				return err
			}
			var tag [tagSize]byte
			if _, err := io.ReadFull(stream, tag[:]); err != nil {
				return err
			}
			if size := int64(d.order.Uint32(tag[4:])); sizing {
				err = d.job.ClaimBytes(size)
			} else {
				elements[i].kind = d.order.Uint32(tag[:])
				elements[i].data, err = d.job.Inflate(stream, size, int64(len(e.data)))
			}
			if err != nil {
				return err
			}
		}
	}
	return nil
}

// storage says how a numeric element holds its values, and has no size for any other.
func (d decoder) storage(e element) decoded.Element {
	const kinds, sizes = " iuiuiuf f  iu  uuu", " 1122444 8  88  124"
	if int(e.kind) >= len(kinds) || kinds[e.kind] == ' ' {
		return decoded.Element{}
	}
	return decoded.Element{Kind: kinds[e.kind], Size: int(sizes[e.kind] - '0'), BigEndian: d.order == binary.BigEndian}
}

// numbers returns the values of a numeric element, or nil for any other.
func (d decoder) numbers(e element) []float64 {
	if storage := d.storage(e); storage.Size > 0 {
		return storage.Decode(e.data, d.job)
	}
	return nil
}

// readVersion4 reads the old format, which is a row of matrices.
func readVersion4(file []byte, job *reading.Job) (decoded.Value, error) {
	const head = 20
	record := decoded.Record{}
	for len(file) > 0 {
		if len(file) < head {
			return nil, io.ErrUnexpectedEOF
		}
		bigEndian := binary.LittleEndian.Uint32(file) > 9999
		h := decoded.Element{Kind: 'u', Size: 4, BigEndian: bigEndian}.Decode(file[:head], job)
		precision, class, shape, parts, nameSize := int(h[0])/10%10, int(h[0])%10, []int{int(h[1]), int(h[2])}, 1+min(int(h[3]), 1), int(h[4])
		size, err := job.ClaimValues(shape...)
		if err != nil {
			return nil, err
		}
		if precision > 5 {
			return nil, errDamaged()
		}
		element := decoded.Element{Kind: "ffiiuu"[precision], Size: []int{8, 4, 4, 2, 2, 1}[precision], BigEndian: bigEndian}
		if len(file)-head < nameSize+parts*size*element.Size {
			return nil, io.ErrUnexpectedEOF
		}
		name, data := file[head:][:nameSize], file[head+nameSize:][:size*element.Size]
		array := decoded.FromColumnMajor(shape, element.Decode(data, job), job)
		var value decoded.Value = array
		switch {
		case parts > 1:
			value = complexNumbers
		case class == 1:
			value = texts(array)
		case class > 1:
			value = decoded.Opaque{What: "a sparse matrix of version 4", Advice: "save it with full()"}
		}
		record = append(record, decoded.Field{Name: string(bytes.TrimRight(name, "\x00")), Value: value})
		file = file[head+nameSize+parts*len(data):]
	}
	return record, nil
}

func errDamaged() error {
	return fault.Errorf(fault.BadFile, "the MAT-file is damaged; copy or save it again")
}
