package table

import (
	"encoding/binary"
	"math/bits"
	"reflect"
	"slices"

	"seqlens/core/linalg/kernel"
)

const valueSize = 8

// reserve makes room for all values at once, as growing would double the memory.
// A number's text is mostly longer than its value, so a single file is its own room.
func (t *table) reserve() (err error) {
	rows := 0
	for _, sheet := range t.sheets {
		rows += sheet.mostRows()
	}
	if t.room, err = t.job.ClaimValues(rows, t.width); err != nil {
		return err
	}
	text := t.sheets[0].body.text
	if t.overText = len(t.sheets) == 1 && len(text) > valueSize*(t.room+2); t.overText {
		aligned := text[-reflect.ValueOf(text).Pointer()%valueSize:]
		t.values = kernel.Numbers[float64](aligned[:t.room*valueSize])[:0]
	} else {
		t.values = make([]float64, 0, t.room)
	}
	return nil
}

// addRow appends a row's values, when the text has been read up to the given byte.
func (t *table) addRow(values []float64, read int) {
	if t.overText && valueSize*(len(t.values)+len(values)+1) > read {
		t.values, t.overText = append(make([]float64, 0, t.room), t.values...), false
	}
	t.values = append(t.values, values...)
	t.rows++
}

func (s *Sheet) mostRows() int {
	const block = 1 << 16 // a call, so that the engine can swap in optimised code
	rest := s.body.text[s.body.at:]
	lines := 0
	for _, end := range []byte("\n\r") {
		for part := range slices.Chunk(rest, block) {
			lines += countByte(part, end)
		}
		if lines > 0 {
			break
		}
	}
	return min(lines, len(rest)/max(1, count(s.numeric))) + 1
}

// countByte is [bytes.Count] by words, which WebAssembly's lacks.
//
//go:noinline
func countByte(text []byte, c byte) (n int) {
	const ones, low = 0x0101010101010101, 0x7F7F7F7F7F7F7F7F
	for ; len(text) >= 8; text = text[8:] {
		word := binary.LittleEndian.Uint64(text) ^ uint64(c)*ones
		n += bits.OnesCount64(^(word&low + low | word | low))
	}
	for _, b := range text {
		if b == c {
			n++
		}
	}
	return n
}
