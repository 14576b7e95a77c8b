package export_test

import (
	"bytes"
	"encoding/csv"
	"flag"
	"fmt"
	"math"
	"os"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"seqlens/core/dataset"
	"seqlens/core/dataset/gaps"
	"seqlens/core/format"
	"seqlens/core/format/export"
	"seqlens/core/option"
)

func TestMain(m *testing.M) {
	_ = flag.Set("rapid.seed", "1")
	os.Exit(m.Run())
}

func read(t rapid.TB, files []format.File, options option.Values) *dataset.Dataset {
	t.Helper()
	data, err := format.Read(files, options, nil, nil)
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func equal[T comparable](t rapid.TB, what string, got, want []T) {
	t.Helper()
	if !slices.Equal(got, want) {
		t.Errorf("%s: got %v, want %v", what, got, want)
	}
}

func write(t rapid.TB, data *dataset.Dataset, kind string) []format.File {
	t.Helper()
	file, err := export.Write(data, kind, nil)
	if err != nil {
		t.Fatal(err)
	}
	return []format.File{{Name: "projected." + kind, Bytes: file}}
}

func drawDataset(t *rapid.T) *dataset.Dataset {
	n, longest := rapid.IntRange(1, 6).Draw(t, "sequences"), rapid.IntRange(1, 5).Draw(t, "longest")
	names := func(what string) []string {
		words := []string{"walk", "=1+1", "007", "7", "NA", "-1", "a", "A", "sit, \"down\"", "é:ü #1", "@x", "two\nlines", "total", "#2", "0.5"}
		return rapid.SliceOfN(rapid.SampledFrom(words), n, n).Draw(t, what)
	}
	data := &dataset.Dataset{Offsets: []int{0}, IDs: names("ids"), Channels: dataset.Numbered("LD", rapid.IntRange(1, 9).Draw(t, "width")), Named: true}
	if rapid.Bool().Draw(t, "labelled") {
		data.Labels, data.Groups = names("labels"), names("groups")
	}
	timed, staged := rapid.Bool().Draw(t, "timed"), rapid.Bool().Draw(t, "staged")
	for i := range n {
		length := rapid.IntRange(1, longest).Draw(t, "length")
		data.Offsets = append(data.Offsets, data.Offsets[i]+length)
		for frame := range length {
			for range data.Width() {
				data.Frames = append(data.Frames, rapid.Float64Range(-1e9, 1e9).Draw(t, "value")+math.Sqrt(float64(len(data.Frames)))) // neither constant nor counting
			}
			if timed {
				data.Times = append(data.Times, float64(frame/2)/50)
			}
			if staged {
				data.Stages = append(data.Stages, int32(frame+1))
			}
		}
	}
	return data
}

func TestExportsReadBack(t *testing.T) {
	for _, kind := range export.Formats {
		t.Run(kind, rapid.MakeCheck(func(t *rapid.T) {
			want := drawDataset(t)
			files := write(t, want, kind)
			t.Logf("%.600q", files[0].Bytes)
			got, err := format.Read(files, nil, nil, nil)
			if err != nil {
				t.Fatal(err)
			}
			equal(t, "offsets", got.Offsets, want.Offsets)
			equal(t, "frames", got.Frames, want.Frames)
			equal(t, "channels", got.Channels, want.Channels)
			equal(t, "ids", got.IDs, want.IDs)
			equal(t, "labels", got.Labels, want.Labels)
			equal(t, "groups", got.Groups, want.Groups)
			equal(t, "stages", got.Stages, want.Stages)
			if want.Times != nil {
				equal(t, "times", got.Times, want.Times)
			}
		}))
	}
}

func TestExportedWindowsStillShareTheirRecordings(t *testing.T) {
	windows := read(t, []format.File{{Name: "c.csv", Bytes: []byte("trial,x\n1,5\n1,2\n1,7\n1,1\n2,4\n2,9\n2,3\n2,8\n")}}, map[string]any{"window": 3, "hop": 1})
	for _, kind := range export.Formats {
		equal(t, kind, read(t, write(t, windows, kind), nil).Recordings, windows.Recordings)
	}
}

func TestAnExportPastTheLimitIsRefused(t *testing.T) {
	const frames = 2000
	data := &dataset.Dataset{Frames: make([]float64, frames), Offsets: []int{0, frames}, Channels: []string{"x"}, IDs: []string{strings.Repeat("long", 1<<18)}}
	if _, err := export.Write(data, "csv", nil); err == nil || !strings.Contains(err.Error(), "npz") {
		t.Errorf("got %v", err)
	}
}

func TestExportedTextStartsNoFormula(t *testing.T) {
	data := &dataset.Dataset{Frames: []float64{-1}, Offsets: []int{0, 1}, Channels: []string{"+c"}, IDs: []string{"@i"}, Labels: []string{"=1+1"}, Groups: []string{"-g"}}
	rows, err := csv.NewReader(strings.NewReader(string(write(t, data, "csv")[0].Bytes))).ReadAll()
	if err != nil {
		t.Fatal(err)
	}
	equal(t, "header", rows[0], []string{"sequence", "label", "group", "frame", "'+c"})
	equal(t, "row", rows[1], []string{"'@i", "'=1+1", "'-g", "1", "-1"})
}

func richDataset() *dataset.Dataset {
	return &dataset.Dataset{
		Frames: []float64{1, 2, 5, 2, 4, 7, 4, 3, 6, 7, 5, 0, 3, 9, 0, 8, 1, 0}, Offsets: []int{0, 3, 6}, IDs: []string{"a", "b"},
		Channels: []string{"u", "v", "grip"}, Named: true, Units: []string{"mm", "mm", "N"},
		Points: []dataset.Point{{Name: "tip", Channels: []int{0, 1}}, {Name: "mirror", Channels: []int{1, 0}}}, Bones: [][2]int{{0, 1}},
		Times: []float64{0, 20, 40, 0, 10, 20}, TimeUnit: 0.001, Rates: []float64{50, 100},
		Events: []dataset.Event{{Sequence: 1, Label: "=press, \"hard\"", From: 1, To: 3}}, Absent: []dataset.Absence{{Sequence: 1, Channels: []int{2}}},
	}
}

// descriptionOf returns the description in data's export.
func descriptionOf(t *testing.T, data *dataset.Dataset) []byte {
	t.Helper()
	rows, err := csv.NewReader(bytes.NewReader(write(t, data, "csv")[0].Bytes)).ReadAll()
	if err != nil {
		t.Fatal(err)
	}
	column := slices.Index(rows[0], export.DescriptionName)
	if column < 0 {
		return nil
	}
	return []byte(rows[1][column])
}

func TestCSVHasNoDescriptionWhereSecondsSayItAll(t *testing.T) {
	data := &dataset.Dataset{
		Frames: []float64{1, 5, 2, 7}, Offsets: []int{0, 4}, IDs: []string{"a"}, Channels: []string{"x"},
		Times: []float64{0, 0.02, 0.04, 0.06}, TimeUnit: 1, Rate: 50,
	}
	if got := descriptionOf(t, data); got != nil {
		t.Errorf("got %s", got)
	}
	data.Times, data.TimeUnit = nil, 0
	if got := descriptionOf(t, data); string(got) != `{"rate":50}` {
		t.Errorf("without times, got %s", got)
	}
}

func TestADescriptionFollowsChosenChannelsAndNoticesEditedRows(t *testing.T) {
	description := descriptionOf(t, richDataset())
	chosen := richDataset().WithChannels([]int{2, 0})
	chosen.Units, chosen.Rates, chosen.Events = nil, nil, nil
	if err := export.Restore(chosen, description); err != nil {
		t.Fatal(err)
	}
	equal(t, "units", chosen.Units, []string{"N", "mm"})
	equal(t, "events", chosen.Events, richDataset().Events)
	if export.Restore(richDataset().Subset([]int{1}), description) == nil {
		t.Error("a deleted sequence went unnoticed")
	}
	for _, damaged := range []string{`{"rate":`, `{"channels":["u"],"units":["a","b"]}`, `{"events":[{"sequence":9}]}`} {
		if export.Restore(richDataset(), []byte(damaged)) == nil {
			t.Errorf("took %s", damaged)
		}
	}
}

func TestAllThatADatasetKnowsReadsBack(t *testing.T) {
	knowledge := func(d *dataset.Dataset) string {
		return fmt.Sprintln(gaps.Reopened(d).Frames, d.Channels, d.Units, d.Points, d.Bones, d.Times, d.TimeUnit, d.Rate, d.Rates, d.Events, d.Absent)
	}
	onlyRate := richDataset().Subset([]int{0})
	onlyRate.Times, onlyRate.TimeUnit, onlyRate.Units, onlyRate.Points, onlyRate.Bones = nil, 0, nil, nil, nil
	for _, want := range []*dataset.Dataset{richDataset(), onlyRate} {
		for _, kind := range export.Formats {
			got := read(t, write(t, want, kind), nil)
			if kind == "csv" && want.Times == nil {
				got.Times = nil // Its frame numbers come back as times of no unit.
			}
			if knowledge(got) != knowledge(want) {
				t.Errorf("%s:\n got %swant %s", kind, knowledge(got), knowledge(want))
			}
		}
	}
}

func TestOneLongSequenceReportsProgress(t *testing.T) {
	const frames = 150_000
	data := &dataset.Dataset{Frames: make([]float64, 2*frames), Offsets: []int{0, frames}, IDs: []string{"a"}, Channels: []string{"x", "y"}}
	for _, kind := range export.Formats {
		var shares []float64
		_, err := export.Write(data, kind, func(done float64) { shares = append(shares, done) })
		if err != nil || len(shares) < 4 || !slices.IsSorted(shares) || slices.Max(shares) > 1 {
			t.Errorf("%s: got %v and %v", kind, shares, err)
		}
	}
}
