package gaps

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"seqlens/core/dataset"
)

var nan = math.NaN()

func data(width int, sequences ...[]float64) *dataset.Dataset {
	d := &dataset.Dataset{
		Frames: slices.Concat(sequences...), Offsets: []int{0}, Channels: dataset.Numbered("ch", width), IDs: dataset.Numbered("s", len(sequences)),
	}
	for i, sequence := range sequences {
		d.Offsets = append(d.Offsets, d.Offsets[i]+len(sequence)/width)
	}
	return d
}

func expect(t *testing.T, got any, want string) {
	t.Helper()
	if fmt.Sprint(got) != want {
		t.Errorf("got %v, want %s", got, want)
	}
}

func TestGapsAreFilledWithinTheirSequenceAndInTime(t *testing.T) {
	d := data(1, []float64{nan, 1, nan, 5, nan}, []float64{7, 8}, []float64{nan, 9})
	d.Times = []float64{0, 1, 2, 5, 6, 0, 1, 0, 1}
	report := Fill(d)
	expect(t, d.Frames, "[1 1 2 5 5 7 8 9 9]")
	expect(t, report.Notes(d)[0].Message, `interpolated 4 missing values in 2 sequences ("s1", "s3"); channel "ch1" had 4`)
	expect(t, Fill(d).Notes(d), "[]")
}

func TestAnAngleTakesTheShortWayRound(t *testing.T) {
	d := data(2, []float64{170, 350, nan, nan, nan, nan, -130, 50})
	d.Units = []string{"deg", "deg"}
	Fill(d)
	expect(t, fmt.Sprintf("%.6g", d.Frames), "[170 350 -170 10 -150 30 -130 50]")
}

func TestAChannelWithoutValuesIsAbsent(t *testing.T) {
	d := data(3, []float64{1, 2, nan, 1, 4, nan}, []float64{5, nan, nan}, []float64{1, 9, nan})
	report := Fill(d)
	expect(t, d.Absent, "[{0 [2]} {1 [1 2]} {2 [2]}]")
	expect(t, d.Sequence(1), "[5 5 0]")
	expect(t, Means(d, []int{0, 1}), "[2.3333333333333335 3 0]")
	expect(t, Reopened(d).Sequence(1), "[5 NaN NaN]")
	if notes := report.Notes(d); len(notes) != 1 || !strings.Contains(notes[0].Message, "3 sequences") || d.Check() != nil {
		t.Errorf("got %v, %v", notes, d.Check())
	}
}

func TestOnlyAJumpToTheOriginIsALostPoint(t *testing.T) {
	for _, c := range []struct {
		name      string
		sequences [][]float64
		want      string
	}{
		{"hidden", [][]float64{{0, 0, 50, 50, 51, 50, 0, 0, 0, 0, 52, 50}}, "[NaN NaN 50 50 51 50 NaN NaN NaN NaN 52 50]"},
		{"passing through", [][]float64{{-2, 0, -1, 0, 0, 0, 1, 0, 2, 0}}, "[-2 0 -1 0 0 0 1 0 2 0]"},
		{"starting there", [][]float64{{0, 0, 1, 1, 2, 2}, {0, 0, 0, 0}}, "[0 0 1 1 2 2 0 0 0 0]"},
		{"unseen in one clip", [][]float64{{5, 5, 5, 6}, {0, 0, 0, 0}}, "[5 5 5 6 NaN NaN NaN NaN]"},
		{"the root of every clip", [][]float64{{0, 0, 0, 0}, {0, 0, 0, 0}}, "[0 0 0 0 0 0 0 0]"},
	} {
		t.Run(c.name, func(t *testing.T) {
			d := data(2, c.sequences...)
			d.Points = []dataset.Point{{Channels: []int{0, 1}}}
			marked := MarkOrigins(d)
			expect(t, d.Frames, c.want)
			expect(t, 2*marked, fmt.Sprint(strings.Count(c.want, "NaN")))
		})
	}
}

func TestOnlyAFarCodeIsASentinel(t *testing.T) {
	d := data(3, []float64{1, 500, 1, -9999, 999, 5000, 2, 1200, 2, -9999, 700, 3})
	codes, marked := MarkSentinels(d, nil)
	expect(t, []any{codes, marked, d.Frames}, "[[-9999] 2 [1 500 1 NaN 999 5000 2 1200 2 NaN 700 3]]")
}

func TestTheUsualCodesAreKnownInBothPrecisions(t *testing.T) {
	for _, code := range []float64{-99, -99.99, -999.25, -8888, 32767, -32768, 65535, -2147483648, -1e6, 1e9, 9.999e9, 1e38, math.MaxFloat32} {
		for _, stored := range []float64{code, float64(float32(code))} {
			if _, marked := MarkSentinels(data(1, []float64{-1, stored, 0.5, stored, 1}), nil); marked != 2 {
				t.Errorf("%g was taken for a measurement", stored)
			}
		}
	}
	if codes, _ := MarkSentinels(data(1, []float64{-1, -9999, -8888, 1}), nil); len(codes) != 2 {
		t.Errorf("of two codes, found %v", codes)
	}
	for _, measured := range [][]float64{{-1, 1e6, 1}, {-1, 5000, 5000, 1}, {0, 65535, 65535, 0}, {-20000, 32767, 32767, 9000}, {0.5, 99, 0.999}} {
		if codes, _ := MarkSentinels(data(1, slices.Clone(measured)), nil); codes != nil {
			t.Errorf("%v holds the codes %v", measured, codes)
		}
	}
}
