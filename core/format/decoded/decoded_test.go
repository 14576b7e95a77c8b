package decoded_test

import (
	"encoding/binary"
	"fmt"
	"math"
	"slices"
	"strconv"
	"testing"

	"seqlens/core/format"
	"seqlens/core/format/decoded"
	ft "seqlens/core/format/formattest"
	"seqlens/core/format/reading"
)

func TestLongWholeNumbersKeepTheirDigitsAsNames(t *testing.T) {
	const a, b = "9007199254740992", "9007199254740993" // one float64
	bits := string(binary.LittleEndian.AppendUint64(binary.LittleEndian.AppendUint64(nil, 1<<53), 1<<53+1))
	int64s := func(data string) []byte {
		return ft.MATArray(14, 1, uint32(len(data)/8), append(ft.MATWords(12, uint32(len(data))), data...))
	}
	fields := append(ft.MATWords(5|4<<16, 8, 1, 16), "data\x00\x00\x00\x00label\x00\x00\x00"...)
	trials := slices.Concat(fields, ft.MATBytes(6, 2, 2, "1234"), int64s(bits[:8]), ft.MATBytes(6, 1, 2, "75"), int64s(bits[8:]))
	for _, files := range [][]format.File{
		ft.Texts("X.npy", ft.NPY("'|u1'", "(2, 1, 1)", "\x01\x05"), "y.npy", ft.NPY("'<i8'", "(2,)", bits)),
		ft.Texts("X.npy", ft.NPY("'|u1'", "(2, 1, 1)", "\x01\x05"), "y.npy", ft.NPY("'<u8'", "(2, 1)", bits)),
		ft.Texts("x.mat", ft.MATFile(ft.MATArray(2, 1, 2, trials))),
		ft.Texts("x.json", `{"X": [[[1]], [[2]]], "y": [`+a+`, `+b+`]}`),
		ft.Texts("x.json", `{"u": [1, 5], "v": [4, 2], "label": [`+a+`, `+b+`]}`),
		ft.Texts("x.json", `[{"frames": [[1], [4]], "label": `+a+`}, {"frames": [[2]], "label": `+b+`}]`),
		ft.Texts("x.csv", "label,u\n"+a+",.5\n"+b+",.2\n"),
	} {
		ft.WantShape(t, ft.Read(t, files, nil), ft.Shape{Labels: a + "|" + b})
	}
}

func TestElementsOfEveryType(t *testing.T) {
	for data, element := range map[string]decoded.Element{
		"\x00\xc0": {Kind: 'f', Size: 2}, "\x00\x00\x00\xc0": {Kind: 'f', Size: 4}, "\xc0\x00\x00\x00": {Kind: 'f', Size: 4, BigEndian: true},
		"\x00\x00\x00\x00\x00\x00\x00\xc0": {Kind: 'f', Size: 8}, "\xc0\x00\x00\x00\x00\x00\x00\x00": {Kind: 'f', Size: 8, BigEndian: true},
		"\xff\xfe": {Kind: 'i', Size: 2, BigEndian: true},
	} {
		ft.Equal(t, fmt.Sprint(element), element.Decode([]byte(data), new(reading.Job)), []float64{-2})
	}
	ft.Equal(t, "extremes", decoded.Element{Kind: 'f', Size: 2}.Decode([]byte("\x01\x00\x00\x7c"), new(reading.Job)), []float64{1.0 / (1 << 24), math.Inf(1)})
}

func TestValuesSayWhatTheyAre(t *testing.T) {
	list := decoded.List{decoded.Numbers{Shape: []int{2, 3}}, decoded.Texts{"a"}, decoded.Record{}, decoded.Opaque{What: "an object"}}
	if got, want := list.String(), "a list of 4 items [2 x 3 numbers; 1 text; a record of 0 fields; an object]"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
	ft.Equal(t, "words", decoded.Words(decoded.List{decoded.Vector([]float64{1.5, math.NaN()}), decoded.Texts{}, decoded.Texts{" a"}}), []string{"1.5", "", "", "a"})
}

func TestAColumnKeepsASpellingThatSaysMore(t *testing.T) {
	var column decoded.Column
	for _, text := range []string{"7", "007", "0.50", "7.0"} {
		value, _ := strconv.ParseFloat(text, 64)
		decoded.AddNumber(&column, value, text)
	}
	column.AddText("seven")
	var got []string
	for row := range column.Len() {
		got = append(got, column.Cell(row).String())
	}
	ft.Equal(t, "cells", got, []string{"7", "007", "0.5", "7.0", "seven"})
}
