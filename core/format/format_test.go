package format_test

import (
	"archive/zip"
	"bytes"
	"slices"
	"strings"
	"testing"

	"seqlens/core/fault"
	"seqlens/core/format"
	ft "seqlens/core/format/formattest"
	"seqlens/core/option"
)

func TestForeignFormatsAreNamedWithAWayOut(t *testing.T) {
	for name, c := range map[string][2]string{
		"walk.csv":     {"\x89PNG\r\n\x1a\n1,2", "a picture, and no data file"},
		"walk.xlsx":    {"\xD0\xCF\x11\xE0", "password"},
		"walk.mat":     {"MATLAB 7.3 MAT-file" + strings.Repeat(" ", 105) + "\x00\x02IM", "'-v7'"},
		"walk.npy":     {ft.NPY("'|O'", "(2,)", ""), "pickled"},
		"walk.feather": {"ARROW1", "Arrow"},
		"walk.bin":     {"\x00\x01\x00\x02", "not text"},
	} {
		ft.Refused(t, ft.Texts(name, c[0]), nil, fault.Unsupported, name, c[1])
	}
	ft.Refused(t, ft.Texts("a.h5", "", "b.h5", ""), nil, fault.Unsupported, "HDF5")
}

func TestNeededSkipsWhatIsNoData(t *testing.T) {
	needed, err := format.Needed([]string{"a.csv", "a.mp4", "b.zip"}, []int64{1, 1 << 40, 1}, nil)
	if err != nil {
		t.Fatal(err)
	}
	ft.Equal(t, "needed", needed, []bool{true, false, true})
	if _, err := format.Needed([]string{"a.csv"}, []int64{1 << 40}, nil); err == nil {
		t.Error("a terabyte was accepted")
	}
}

func TestSavedModelsAndRecipesAreNoData(t *testing.T) {
	const recipe = `{"fit": {"format": "x"}, "format": "seqlens-recipe"}`
	ft.Equal(t, "kinds", []string{format.OwnKind([]byte(recipe)), format.OwnKind([]byte(`{"format": "other"}`)), format.OwnKind([]byte("[]"))}, []string{"recipe", "", ""})
	ft.Refused(t, ft.Texts("r.json", recipe), nil, fault.Unsupported, "a recipe")
	ft.WantNote(t, ft.Read(t, ft.Texts("r.json", recipe, "t.csv", "x\n1.5\n"), nil), `skipped "r.json"`)
}

func TestAFileThatDepartsFromItsFormatSaysSo(t *testing.T) {
	const motion = "Coordinates\nendheader\ntime\tknee\tlabel\n0\t1\tsquat\n0.1\t3\tsquat\n0.2\t2\tsquat\n"
	const cause = "starts like the sto format but was read as a plain table, since line 4 is not a row of numbers"
	ft.WantNote(t, ft.Read(t, ft.Texts("t.mot", motion), nil), cause)
	ft.Refused(t, ft.Texts("t.mot", motion+"0.3\tinf\tsquat\n"), nil, fault.BadFile, "line 7", cause)
}

func TestAnOptionCanSayWhatAFileIs(t *testing.T) {
	const motion = "walk\nendheader\ntime\tknee\n0\t1.5\n0.1\t0.5\n"
	for want, options := range map[string]option.Values{"sto": {"label": "none"}, "csv": {"time": "time"}} {
		ft.Equal(t, "format", []string{ft.Read(t, ft.Texts("w.mot", motion), options).Reading.Format}, []string{want})
	}
	ft.WantShape(t, ft.Read(t, ft.Texts("a.log", "@data\n1,2\n", "b.log", "@data\n3,5\n"), option.Values{"format": "ts"}), ft.Shape{Lengths: "2 2"})
	ft.Refused(t, ft.Texts("a.log", "", "b.log", ""), nil, fault.BadData, "no data file", "`format`")
	ft.Refused(t, ft.Texts("a.log", "1"), option.Values{"format": "wav"}, fault.BadOption, "c3d")
}

func TestReadingReportsItsProgress(t *testing.T) {
	var reports []float64
	text := "time,x\n" + strings.Repeat("0,.5\n1,.2\n2,.7\n3,.1\n", 10_000)
	if _, err := format.Read(ft.Texts("t.csv", text), nil, nil, func(done float64) { reports = append(reports, done) }); err != nil {
		t.Fatal(err)
	}
	if reports = slices.Compact(reports); !slices.IsSorted(reports) || len(reports) < 10 || reports[0] < 0 || slices.Max(reports) > 1 {
		t.Errorf("reported %v", reports)
	}
}

func TestOneLargeMemberReportsWhileItUnpacks(t *testing.T) {
	var packed bytes.Buffer
	archive := zip.NewWriter(&packed)
	member, _ := archive.Create("X.npy")
	_, _ = member.Write([]byte(ft.NPY("'<f8'", "(1, 1, 1)", strings.Repeat("\x00", 8<<20))))
	_ = archive.Close()
	early := 0
	_, err := format.Read(ft.Texts("a.npz", packed.String()), nil, nil, func(done float64) {
		if done == 0 {
			early++
		}
	})
	if err != nil || early < 8 {
		t.Errorf("%d reports for 8 MB, and %v", early, err)
	}
}
