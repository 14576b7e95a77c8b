package xlsx

import (
	"bytes"
	"encoding/xml"
	"errors"
	"io"
	"math"
	"runtime"
	"strconv"
	"strings"
	"time"

	"seqlens/core/format/cell"
	"seqlens/core/format/reading"
	"seqlens/core/option"
)

// Excel's own limits.
const (
	mostRows    = 1 << 20
	mostColumns = 1 << 14
)

// sheetReader turns the stream of a sheet's XML into rows of CSV.
type sheetReader struct {
	*workbook
	dates []bool

	text   []byte // the rows so far, each as long as its last cell needs
	widths []int  // the cells in each of them
	filled bool

	column      int
	kind, style string
	value       []byte
	formula     bool
	inValue     bool
	inPhonetics bool
}

func (b *workbook) toCSV(content []byte, job *reading.Job) ([]byte, error) {
	r := &sheetReader{workbook: b, dates: b.dateStyles()}
	decoder := xml.NewDecoder(bytes.NewReader(content))
	for depth := 0; ; {
		token, err := decoder.RawToken()
		if errors.Is(err, io.EOF) && depth == 0 {
			return r.rectangle(job)
		}
		switch token := token.(type) {
		case xml.StartElement:
			depth++
			err = r.start(token)
		case xml.EndElement:
			depth--
			err = r.end(token.Name.Local, job)
		case xml.CharData:
			if r.inValue && !r.inPhonetics {
				r.value = append(r.value, token...)
			}
		}
		if err != nil {
			return nil, err
		}
	}
}

func attribute(element xml.StartElement, name string) string {
	for _, a := range element.Attr {
		if a.Name.Local == name {
			return a.Value
		}
	}
	return ""
}

func (r *sheetReader) start(element xml.StartElement) error {
	switch element.Name.Local {
	case "row":
		number, _ := strconv.Atoi(attribute(element, "r"))
		if number > mostRows || len(r.widths) >= mostRows {
			return errDamaged()
		}
		for number = max(number, len(r.widths)+1); len(r.widths) < number; {
			r.text, r.widths = append(r.text, '\n'), append(r.widths, 1)
		}
		r.column = 0
		runtime.Gosched() // lets the collector keep up in WebAssembly
	case "c":
		r.column = max(r.column+1, columnOf(attribute(element, "r")))
		if r.column > mostColumns || r.widths == nil {
			return errDamaged()
		}
		r.kind, r.style, r.value, r.formula = attribute(element, "t"), attribute(element, "s"), r.value[:0], false
	case "f":
		r.formula = true
	case "v", "t":
		r.inValue = true
	case "rPh":
		r.inPhonetics = true
	}
	return nil
}

// columnOf returns the column of a reference such as AB12, from 1.
func columnOf(reference string) (column int) {
	for _, letter := range strings.TrimRight(reference, "0123456789") {
		column = min(column*26+int(letter|0x20-'a')+1, mostColumns+1)
	}
	return column
}

func (r *sheetReader) end(name string, job *reading.Job) error {
	r.inValue, r.inPhonetics = false, r.inPhonetics && name != "rPh"
	if name == "c" && len(r.value) == 0 && r.formula && r.kind != "str" {
		return option.Errorf(option.BadFile, "the formula in row %d was never calculated; "+
			"open the workbook in a spreadsheet program and save it", len(r.widths))
	}
	if name != "c" || len(r.value) == 0 || r.widths == nil {
		return nil
	}
	before := len(r.text)
	for width := &r.widths[len(r.widths)-1]; *width < r.column; *width++ {
		r.text = append(r.text, ',')
	}
	value := string(r.value)
	style, _ := strconv.Atoi(r.style)
	switch {
	case r.kind == "s":
		at, err := strconv.Atoi(value)
		if err != nil || at < 0 || at >= len(r.Strings) {
			return errDamaged()
		}
		r.addText(r.Strings[at].String())
	case r.kind == "b":
		r.addText(strings.ToUpper(strconv.FormatBool(value == "1")))
	case r.kind != "" && r.kind != "n":
		r.addText(value)
	case style >= 0 && style < len(r.dates) && r.dates[style]:
		r.addText(r.date(value))
	case strings.ContainsAny(value, ",\"\r\n"):
		return errDamaged()
	default:
		r.text = append(r.text, value...)
	}
	r.filled, r.value = true, r.value[:0]
	return job.ClaimBytes(int64(len(r.text) - before)) // a long shared string may stand in every cell
}

func (r *sheetReader) addText(text string) {
	text = strings.ReplaceAll(strings.ReplaceAll(text, "_x000D_", ""), "\n", " ")
	r.text = cell.Quote(r.text, strings.ReplaceAll(text, "\r", ""))
}

// date spells a serial date in ISO 8601, and a time of day or a duration in seconds.
func (r *sheetReader) date(serial string) string {
	const millisecondsADay, longestDuration, lastDay = 24 * 60 * 60 * 1000, 366, 2958466
	days, err := strconv.ParseFloat(serial, 64)
	if err != nil || !(math.Abs(days) < lastDay) {
		return serial
	}
	milliseconds := math.Round(days * millisecondsADay)
	if days < longestDuration {
		return string(cell.Spell(nil, milliseconds/1000))
	}
	epoch := time.Date(1899, 12, 30, 0, 0, 0, 0, time.UTC)
	if r.Properties.Date1904 {
		epoch = time.Date(1904, 1, 1, 0, 0, 0, 0, time.UTC)
	}
	return strings.TrimSuffix(time.UnixMilli(epoch.UnixMilli()+int64(milliseconds)).UTC().Format("2006-01-02T15:04:05.999"), "T00:00:00")
}

// rectangle gives every row that holds anything the same number of cells, since
// a workbook leaves the empty ones out.
func (r *sheetReader) rectangle(job *reading.Job) ([]byte, error) {
	if !r.filled {
		return nil, nil
	}
	widest := 0
	for _, width := range r.widths {
		widest = max(widest, width)
	}
	text := make([]byte, 0, len(r.text))
	for row, line := range bytes.Split(r.text[1:], []byte("\n")) {
		if text = append(text, line...); len(line) > 0 {
			if err := job.ClaimBytes(int64(widest - r.widths[row])); err != nil {
				return nil, err
			}
			text = append(text, bytes.Repeat([]byte(","), widest-r.widths[row])...)
		}
		text = append(text, '\n')
	}
	return text, nil
}

func errDamaged() error {
	return option.Errorf(option.BadFile, "the workbook is damaged; save it again")
}
