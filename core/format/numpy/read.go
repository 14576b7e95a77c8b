// Package numpy reads NumPy's .npy and .npz files.
package numpy

import (
	"bytes"
	"encoding/binary"
	"io"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"seqlens/core/fault"
	"seqlens/core/format/archive"
	"seqlens/core/format/decoded"
	"seqlens/core/format/reading"
)

// Magic starts every .npy file.
const Magic = "\x93NUMPY"

// NPY and NPZ are NumPy's rows of the registry.
var (
	NPY = decoded.Format{
		Name: "npy", Extensions: []string{".npy"},
		Matches: func(head []byte) bool { return bytes.HasPrefix(head, []byte(Magic)) },
		Decode: func(name string, file []byte, job *reading.Job) (decoded.Content, error) {
			array, err := read(name, file, job)
			return decoded.Content{Arrays: array}, err
		},
	}
	NPZ = decoded.Format{
		Name: "npz", Extensions: []string{".npz"},
		Matches: func(head []byte) bool {
			return bytes.HasPrefix(head, []byte("PK\x03\x04")) && bytes.Contains(head, []byte(".npy"))
		},
		Decode: readArchive,
	}
)

func readArchive(name string, file []byte, job *reading.Job) (decoded.Content, error) {
	members, err := archive.Unzip(archive.File{Bytes: file}, job)
	if err != nil {
		return decoded.Content{}, err
	}
	var record decoded.Record
	for _, member := range members {
		content, err := member.Open()
		if err != nil {
			return decoded.Content{}, err
		}
		array, err := read(name, content, job)
		if err != nil {
			return decoded.Content{}, err
		}
		record = append(record, decoded.Field{Name: strings.TrimSuffix(member.Name, ".npy"), Value: array})
	}
	return decoded.Content{Arrays: record}, nil
}

// read returns the array in a .npy file.
func read(name string, file []byte, job *reading.Job) (decoded.Value, error) {
	header, data, err := splitHeader(file)
	if err != nil {
		return nil, err
	}
	shape, err := parseShape(entry(header, "shape", "(", ")"))
	if err != nil {
		return nil, err
	}
	size, err := job.ClaimValues(shape...)
	if err != nil {
		return nil, err
	}
	descr, unit, _ := strings.Cut(entry(header, "descr", "'", "'"), "[")
	unit = strings.TrimSuffix(unit, "]")
	element, opaque := parseType(descr, unit)
	if opaque != nil {
		return *opaque, nil
	}
	if size > len(data)/element.Size {
		return nil, io.ErrUnexpectedEOF
	}
	if bytes.HasPrefix(data[size*element.Size:], []byte(Magic)) {
		job.Warnf("unused", "%q holds a second array after its first, as repeated calls of numpy.save leave; only the first was read, "+
			"so save them together with numpy.savez", name)
	}
	data = data[:size*element.Size]
	if element.Kind == 'U' || element.Kind == 'S' {
		return decodeTexts(element, data, job), nil
	}
	array := decoded.Numbers{Shape: shape, Values: element.Decode(data, job)}
	if strings.Contains(entry(header, "fortran_order", "", ","), "True") {
		array = decoded.FromColumnMajor(shape, array.Values, job)
	}
	if unit != "" {
		toSeconds(array.Values, ticks[unit])
	} else {
		array.Digits = element.Digits(array, data)
	}
	return array, nil
}

// ticks holds the units of datetime64 and timedelta64 in a second.
var ticks = map[string]float64{"ns": 1e9, "us": 1e6, "ms": 1e3, "s": 1, "m": 1.0 / 60, "h": 1.0 / 3600, "D": 1.0 / 86400}

func toSeconds(values []float64, ticks float64) {
	const notATime = math.MinInt64
	for i, value := range values {
		values[i] = value / ticks
		if value == notATime {
			values[i] = math.NaN()
		}
	}
}

func splitHeader(file []byte) (header string, data []byte, err error) {
	const longestPreamble = 12
	if !bytes.HasPrefix(file, []byte(Magic)) || len(file) < longestPreamble {
		return "", nil, fault.Errorf(fault.BadFile, "it is not a .npy file; save it with numpy.save")
	}
	start, length := 10, int64(binary.LittleEndian.Uint16(file[8:]))
	if version := file[6]; version > 1 {
		start, length = 12, int64(binary.LittleEndian.Uint32(file[8:]))
	}
	if length > int64(len(file)-start) {
		return "", nil, io.ErrUnexpectedEOF
	}
	return strings.ReplaceAll(string(file[start:][:length]), `"`, "'"), file[start:][length:], nil
}

// entry returns the text between open and end that is a key's value in the
// header, a Python dictionary, or "?" if the value is of another kind.
func entry(header, key, open, end string) string {
	_, rest, _ := strings.Cut(header, "'"+key+"':")
	rest, found := strings.CutPrefix(strings.TrimSpace(rest), open)
	if value, _, closed := strings.Cut(rest, end); found && closed {
		return value
	}
	return "?"
}

func parseShape(text string) (shape []int, err error) {
	for _, part := range strings.FieldsFunc(text, func(r rune) bool { return r == ',' || r == ' ' }) {
		length, err := strconv.Atoi(strings.TrimSuffix(part, "L")) // Python 2 marks long integers
		if err != nil {
			return nil, fault.Errorf(fault.BadFile, "the array's header is damaged; save the file again")
		}
		shape = append(shape, length)
	}
	return shape, reading.CheckNesting(len(shape))
}

// parseType reads a type such as <f8, or says why it cannot be read.
func parseType(descr, unit string) (decoded.Element, *decoded.Opaque) {
	descr += "  "
	size, _ := strconv.Atoi(strings.TrimSpace(descr[2:]))
	element := decoded.Element{Kind: descr[1], Size: size, BigEndian: descr[0] == '>'}
	switch isWord := slices.Contains([]int{1, 2, 4, 8}, size); {
	case (element.Kind == 'M' || element.Kind == 'm') && size == 8 && ticks[unit] != 0:
		element.Kind = 'i'
	case element.Kind == 'b' && isWord:
		element.Kind = 'u'
	case element.Kind == 'U' && size > 0 && size < reading.MaxValues:
		element.Size *= 4
	case element.Kind == 'S' && size > 0, (element.Kind == 'i' || element.Kind == 'u') && isWord, element.Kind == 'f' && isWord && size > 1:
	case element.Kind == 'O':
		return element, &decoded.Opaque{What: "pickled Python objects", Advice: "save plain arrays instead: " +
			"numpy.savez(file, X=numpy.concatenate(sequences), lengths=[len(s) for s in sequences], y=numpy.array(labels, dtype=str))"}
	case element.Kind == 'c':
		return element, &decoded.Opaque{What: "complex numbers", Advice: "save their real and imaginary parts, or their magnitude, as channels"}
	case descr[0] == '?':
		return element, &decoded.Opaque{What: "records with named fields", Advice: "save each as an array: " +
			"numpy.savez(file, **{name: records[name] for name in records.dtype.names})"}
	default:
		return element, &decoded.Opaque{What: "another type than plain numbers, times and text", Advice: "save it with astype(float) or astype(str)"}
	}
	return element, nil
}

func decodeTexts(element decoded.Element, data []byte, job *reading.Job) decoded.Texts {
	texts, known := make(decoded.Texts, 0, len(data)/element.Size), map[string]string{}
	for item := range slices.Chunk(data, element.Size) {
		text, seen := known[string(item)]
		if !seen {
			const mostKnown = 1000 // labels repeat, and ids do not
			text = decodeText(element, item, job)
			if len(known) < mostKnown {
				known[string(item)] = text
			}
		}
		texts = append(texts, text)
	}
	return texts
}

func decodeText(element decoded.Element, item []byte, job *reading.Job) string {
	if element.Kind == 'U' {
		codes := decoded.Element{Kind: 'u', Size: 4, BigEndian: element.BigEndian}.Decode(item, job)
		item = nil
		for _, code := range codes {
			item = utf8.AppendRune(item, rune(code))
		}
	}
	return strings.TrimRight(string(item), "\x00")
}
