// Package delimited splits CSV and its relatives into rows of cells.
package delimited

import (
	"bytes"
	"encoding/binary"
	"math/bits"
	"slices"

	"seqlens/core/fault"
	"seqlens/core/format/cell"
	"seqlens/core/format/decoded"
	"seqlens/core/format/reading"
)

// Format is the registry's row for delimited text, which takes any text that no other claims.
var Format = decoded.Format{Name: "csv", Extensions: []string{".csv", ".tsv", ".tab", ".txt", ".dat", ".data", ".asc"}, Text: true, Decode: decode}

func decode(_ string, text []byte, job *reading.Job) (decoded.Content, error) {
	headerLines := reading.Header.In(job.Options)
	past := scanner{text: text, line: 1}
	for last := slices.Max(append([]int{0}, headerLines...)); past.line <= last && !past.Done(); {
		past.skipLine()
	}
	lines := sample(text[past.at:], headerLines != nil)
	separator := separatorOf(lines, job)
	rows := split(lines, separator)
	if len(rows) > 0 && len(rows[0]) > reading.MaxChannels {
		return decoded.Content{}, reading.CheckWidth(len(rows[0]))
	}
	if head := text[:min(len(text), 4096)]; countByte(head, 0)*20 > len(head) {
		return decoded.Content{}, fault.Errorf(fault.Unsupported, "it is not text, nor in a format that seqlens knows; save it as CSV (UTF-8), xlsx, npz or mat")
	}
	grid := &decoded.Grid{Rows: &scanner{text: text, separator: separator, line: 1}, Sample: rows, Separator: separator, Size: len(text), Spare: text}
	return decoded.Content{Grids: []*decoded.Grid{grid}}, nil
}

func (s *scanner) Line() int { return s.line }

func (s *scanner) Copy() decoded.Cursor {
	copied := *s
	return &copied
}

// ReadRow is the hot loop. It takes one row a call, so that the engine can swap in
// optimised code.
func (s *scanner) ReadRow(row *decoded.Row) {
	s.rowAt, s.rowEnded = s.at, false
	column := 0
	for ; column < len(row.Fields) && !s.rowEnded; column++ {
		field := row.Fields[column]
		if field.Slot >= 0 && s.plainNumber(&row.Values[field.Slot], field.Point) {
			continue
		}
		text, quoted := s.next()
		row.Rest = append(row.Rest, decoded.Cell{Column: column, Text: text, Quoted: quoted})
	}
	row.Cells = column
	for !s.rowEnded {
		column++
		if text, _ := s.next(); len(bytes.TrimSpace(text)) > 0 {
			row.Cells = column
		}
	}
	row.Unclosed, row.End = s.unclosed, s.at
}

// plainNumber reads the next cell if it is nothing but a plain number.
func (s *scanner) plainNumber(value *float64, point byte) bool {
	number, n := cell.Leading(s.text[s.at:], point)
	end := s.at + n
	if n == 0 || end == len(s.text) || point == s.separator {
		return false
	}
	switch c := s.text[end]; {
	case c == s.separator && c != ' ':
		s.at = end + 1
	case s.separates(c) || isLineEnd(c):
		s.at = end
		s.endCell()
	default:
		return false
	}
	*value = number
	return true
}

func (s *scanner) Again() []string {
	return (&scanner{text: s.text[s.rowAt:], separator: s.separator}).Cells()
}

// DropLast does not offer drop the last line of a quoted cell that spans lines. Nor does it offer a line that
// was cut short, which has no line end and starts as the line above it does.
func (s *scanner) DropLast(drop func(cells []string) bool) bool {
	text := bytes.TrimRight(s.text, " \t\r\n,;")
	start := bytes.LastIndexAny(text, "\r\n") + 1
	if start <= s.at || bytes.Count(text[start:], []byte(`"`))%2 == 1 {
		return false
	}
	above := bytes.TrimRight(text[:start], "\r\n")
	cutShort := len(text) == len(s.text) && bytes.HasPrefix(above[bytes.LastIndexAny(above, "\r\n")+1:], text[start:])
	if cutShort || !drop((&scanner{text: text[start:], separator: s.separator}).Cells()) {
		return false
	}
	s.text = text[:start]
	return true
}

func (s *scanner) MostRows(numbers int) int {
	const block = 1 << 16 // a call, so that the engine can swap in optimised code
	rest := s.text[s.at:]
	lines := 0
	for _, end := range []byte("\n\r") {
		for part := range slices.Chunk(rest, block) {
			lines += countByte(part, end)
		}
		if lines > 0 {
			break
		}
	}
	return min(lines, len(rest)/max(1, numbers)) + 1
}

// countByte is [bytes.Count] for one byte, eight bytes at a time. On WebAssembly the standard library goes
// byte by byte.
//
//go:noinline
func countByte(text []byte, c byte) (n int) {
	const ones, low = 0x0101010101010101, 0x7F7F7F7F7F7F7F7F
	pattern := uint64(c) * ones
	// matches sets the top bit of each byte that is c.
	matches := func(eight []byte) uint64 {
		word := binary.LittleEndian.Uint64(eight) ^ pattern
		return ^(word&low + low | word | low)
	}
	for ; len(text) >= 32; text = text[32:] { // A turn of a loop costs WebAssembly more than its work does.
		n += bits.OnesCount64(matches(text[:8]) | matches(text[8:16])>>1 | matches(text[16:24])>>2 | matches(text[24:32])>>3)
	}
	for _, b := range text {
		if b == c {
			n++
		}
	}
	return n
}
