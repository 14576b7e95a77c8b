package plan_test

import (
	"path"
	"slices"
	"testing"

	"seqlens/core/fault"
	"seqlens/core/format"
	ft "seqlens/core/format/formattest"
	"seqlens/core/option"
)

func TestSmallFiles(t *testing.T) {
	ft.ReadEach(t, map[string]ft.Case{
		"names.json":    {Text: `{"t": [0, 1], "acc.x": [1, 5], "length": [4, 2], "steps": [3, 9]}`, Want: ft.Shape{Channels: "acc.x|length|steps"}},
		"two-ys.json":   {Text: `{"t": [0, 1], "acc": {"x": [1, 5], "y": [4, 2]}, "gyro": {"x": [3, 9], "y": [8, 7]}}`, Want: ft.Shape{Channels: "acc.x|acc.y|gyro.x|gyro.y"}},
		"vectors.json":  {Text: `{"X": [[1, 2, 3], [4, 5, 6]], "y": [0, 1]}`, Want: ft.Shape{Labels: "0|1", Lengths: "1 1"}},
		"series.json":   {Text: `{"X": [[1, 2, 3], [4, 5, 6]], "y": [0, 1]}`, Options: option.Values{"layout": "series"}, Want: ft.Shape{Lengths: "3 3"}},
		"by-class.json": {Text: `{"up": [[1, 2], [3]], "down": [[4], [5, 6]]}`, Options: option.Values{"variable": "*", "pattern": "{label}"}, Want: ft.Shape{Labels: "up|up|down|down"}},
		"typed.json":    {Text: `{"X": [[[1]], [[2]], [[3]]], "y": ["Walk.", "walk", "walk"]}`, Want: ft.Shape{Labels: "walk|walk|walk"}},
		"columns.json":  {Text: `{"x": [1, 5], "y": [4, 2], "targets": [0, 1]}`, Want: ft.Shape{Channels: "x|y", Labels: "0|1"}},
		"sensors.json": {Text: `{"acc": [[[1, 2]], [[3, 4], [5, 6]]], "gyro": [[[7]], [[8], [9]]]}`, Options: option.Values{"variable": "acc,gyro"},
			Want: ft.Shape{Channels: "acc 1|acc 2|gyro 1", Frames: "1 2 7 3 4 8 5 6 9"}},
		"lists.json":      {Text: `{"set": [[[[1, 2]], [[3, 4], [5, 6]]], [[[7, 8]]]]}`, Options: option.Values{"label": "outer"}, Want: ft.Shape{Labels: "1|1|2", Lengths: "1 2 1"}},
		"other-name.json": {Text: `{"data": [[1, 2], [3]], "kind": ["a", "b"]}`, Options: option.Values{"label": "kind"}, Want: ft.Shape{Labels: "a|b"}},
	})
}

func TestFaultyFiles(t *testing.T) {
	ft.RefusedEach(t, map[string]ft.Faulty{
		"labels.json":  {Text: `{"X": [[[1, 2]], [[3, 4]]], "labels": ["a", "b", "c"]}`, Code: fault.BadData, Phrase: "3 texts"},
		"widths.json":  {Text: `[[[1, 2]], [[1, 2, 3], [4, 5, 6]]]`, Code: fault.BadData, Phrase: "same channels"},
		"lengths.json": {Text: `{"X": [[1, 2], [3, 4]], "lengths": [1, 2]}`, Code: fault.BadFile, Phrase: "add up to 3"},
	})
}

func TestTheStudyReadsAlikeAsPythonSavesIt(t *testing.T) {
	for _, file := range ft.Open(t, ft.Path("formats")) {
		options := option.Values{}
		switch path.Base(file.Name) {
		case "make.py":
			continue
		case "sheet-per-trial.xlsx":
			options["pattern"] = "{label}_{group}_{trial}"
		}
		t.Run(path.Base(file.Name), func(t *testing.T) { ft.WantStudy(t, ft.Read(t, []format.File{file}, options), true) })
	}
}

func TestArraysInSeveralFiles(t *testing.T) {
	bytes := func(shape string, n int) string {
		return ft.NPY("'|u1'", shape, "\x01\x02\x03\x04\x05\x06\x07\x08"[:n])
	}
	oneHot := ft.NPY("'|u1'", "(2, 2)", "\x00\x01\x01\x00")
	ft.WantShape(t, ft.Read(t, ft.Texts("X_train.npy", bytes("(2, 3, 1)", 6), "y_train.npy", oneHot), nil), ft.Shape{Labels: "1|0", Lengths: "3 3"})
	ft.WantShape(t, ft.Read(t, ft.Texts("X.npy", bytes("(2, 3, 1)", 6), "kinds.npy", bytes("(2,)", 2)), option.Values{"labelFile": "kinds.npy"}), ft.Shape{Labels: "1|2"})

	// Only the two files together show that the second axis is time.
	ft.WantShape(t, ft.Read(t, ft.Texts("up/1.npy", bytes("(2, 3)", 6), "down/1.npy", bytes("(2, 4)", 8)), nil),
		ft.Shape{Labels: "up|down", Frames: "1 4 2 5 3 6 1 5 2 6 3 7 4 8"})
}

func TestAnAssumedAxisOrderIsStatedAndCanBeSwapped(t *testing.T) {
	const text = `{"X": [[[1,2],[3,4],[5,6]]], "y": ["a"]}`
	ft.WantNote(t, ft.Read(t, ft.Texts("x.json", text), nil), "3 frames of 2 channels")
	ft.WantShape(t, ft.Read(t, ft.Texts("x.json", text), option.Values{"axes": "channels-frames"}), ft.Shape{Frames: "1 3 5 2 4 6"})

	training := ft.Read(t, ft.Texts("x.json", `[[[1,2,3]], [[4,5,6],[7,8,9]]]`), nil)
	data, err := format.Read(ft.Texts("x.json", text), nil, training.Reading, nil)
	if err != nil || data.Width() != 3 {
		t.Errorf("a model's width did not settle the axes: %v", err)
	}
}

func TestWhatCannotBeReadIsNeverDroppedSilently(t *testing.T) {
	pickled, vector, block := ft.NPY("'|O'", "(2,)", ""), ft.NPY("'|u1'", "(2,)", "\x01\x05"), ft.NPY("'|u1'", "(2, 1, 1)", "\x01\x05")
	npz := func(members ...string) []format.File { return ft.Zipped("x.npz", ft.Texts(members...)) }
	ft.Refused(t, npz("X.npy", pickled, "y.npy", vector, "age.npy", vector), nil, fault.Unsupported, `"X" (pickled`)
	ft.Refused(t, npz("X.npy", block, "subjects.npy", pickled), nil, fault.Unsupported, `"subjects"`, "`group`")
	ft.Refused(t, npz("a.npy", vector, "b.npy", vector, "trial.npy", pickled), nil, fault.Unsupported, `"trial"`, "`sequence`")
	ft.WantNote(t, ft.Read(t, npz("a.npy", vector, "b.npy", vector, "trial.npy", pickled), option.Values{"sequence": "none"}), `"trial"`)
	ft.Refused(t, ft.Texts("x.npy", ft.NPY("[('a', '<f8')]", "(1,)", "")), nil, fault.Unsupported, "dtype.names")

	matlabString := ft.MATArray(17, 0, 0, ft.MATWords(1|4<<16, 0))
	fields := append(ft.MATWords(5|4<<16, 8, 1, 16), "data\x00\x00\x00\x00label\x00\x00\x00"...)
	trial := append(ft.MATBytes(6, 2, 2, "1234"), matlabString...)
	ft.Refused(t, ft.Texts("x.mat", ft.MATFile(ft.MATArray(2, 1, 2, slices.Concat(fields, trial, trial)))), nil, fault.Unsupported, `"x.label"`, "cellstr")
}
