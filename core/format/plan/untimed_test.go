package plan_test

import (
	"math"
	"strings"
	"testing"

	"seqlens/core/fault"
	"seqlens/core/format"
	ft "seqlens/core/format/formattest"
	"seqlens/core/option"
)

// blocks returns two trials of two blocks of 10 rows, which a column tells apart.
func blocks(column string, words [2]any, value func(row int) float64) []format.File {
	return csv(rows("label,trial,"+column+",v", 40, func(i int) string { return cells("a", i/20, words[i/10%2], value(i)) }))
}

func TestBlocksWithoutATimeAreTrialsIfTheValuesJump(t *testing.T) {
	ramps := func(length int) func(int) float64 {
		return func(i int) float64 { return float64(i%length)/3 + noise(i)/20 }
	}
	atRest := func(i int) float64 { return math.Sin(float64(i%10) / 9 * math.Pi) }
	feet, speeds := [2]any{"left", "right"}, [2]any{3, 4}
	ft.WantShape(t, ft.Read(t, blocks("foot", feet, ramps(10)), nil), ft.Shape{Lengths: "10 10 10 10"})
	ft.WantShape(t, ft.Read(t, blocks("foot", feet, ramps(20)), nil), ft.Shape{Lengths: "20 20"})
	ft.WantShape(t, ft.Read(t, blocks("gear", speeds, ramps(20)), nil), ft.Shape{Lengths: "20 20", Channels: "gear|v"})
	ft.WantShape(t, ft.Read(t, blocks("phase", [2]any{"down", "up"}, atRest), nil), ft.Shape{Lengths: "20 20"})

	for _, files := range [][]format.File{blocks("foot", feet, atRest), blocks("VP", speeds, noise), blocks("speed", [2]any{1.5, 2.5}, ramps(10))} {
		question := ft.Refused(t, files, nil, fault.Ambiguous, "line 12", "no time shows")
		for i, lengths := range []string{"10 10 10 10", "20 20"} {
			data := ft.Read(t, files, option.Values{question.Option: question.Candidates[i]})
			ft.WantShape(t, data, ft.Shape{Lengths: lengths})
			ft.WantShape(t, readLike(t, data, files), ft.Shape{Lengths: lengths})
		}
	}
}

func TestTrialsThatOnlyAMissingLabelPartedAreAskedAbout(t *testing.T) {
	training := ft.Read(t, withColumns("label,trial", func(i int) string { return cells("ab"[i/6%2:][:1], i/12) }), nil)
	merged := withColumns("trial", func(i int) string { return cells(i / 12) })
	_, err := format.Read(merged, nil, training.ForNewFiles(), nil)
	if err == nil || !strings.Contains(err.Error(), `also had "label"`) {
		t.Fatalf("got %v", err)
	}
	if _, err := format.Read(merged, option.Values{"roles": "trial=sequence"}, training.ForNewFiles(), nil); err != nil {
		t.Error(err)
	}
	ft.WantShape(t, readLike(t, training, withColumns("trial", func(i int) string { return cells(i / 6) })), ft.Shape{Lengths: "6 6 6 6"})

	numberedThrough := ft.Read(t, withColumns("label,trial", func(i int) string { return cells("ab"[i/6%2:][:1], i/6) }), nil)
	ft.WantShape(t, readLike(t, numberedThrough, merged), ft.Shape{Lengths: "12 12"})
}
