package core_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"seqlens/core"
)

const rate = 50

// nods simulates a recording with a nod of one second in every three.
func nods(t *testing.T, count int, seed uint64) *core.Dataset {
	t.Helper()
	random := rand.New(rand.NewPCG(seed, 0))
	frames := make([][]float64, (3*count+1)*rate)
	for i := range frames {
		frames[i] = []float64{0.05 * random.NormFloat64(), 0.05 * random.NormFloat64()}
	}
	var events []core.Event
	for n := range count {
		from := (3*n+1)*rate + random.IntN(rate/2)
		for i, frame := range frames[from : from+rate] {
			frame[0] += math.Sin(math.Pi * float64(i) / rate)
			frame[1] += math.Sin(2 * math.Pi * float64(i) / rate)
		}
		events = append(events, core.Event{Label: "nod", From: from, To: from + rate})
	}
	data, err := core.FromArrays(core.Arrays{Sequences: [][][]float64{frames}, Rate: rate, Events: events})
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func TestAProgramFindsEventsAtOnceAndLive(t *testing.T) {
	model, err := core.FitScan(t.Context(), nods(t, 12, 1), core.Options{"delay": 0.5})
	if err != nil {
		t.Fatal(err)
	}
	recording := nods(t, 5, 2)
	result, err := model.Scan(t.Context(), recording, nil)
	if err != nil || result.Counts["nod"] != 5 {
		t.Fatalf("of 5 nods, the scan gave %+v and %v", result, err)
	}

	listener, err := model.Listen(nil)
	if err != nil {
		t.Fatal(err)
	}
	pushes := map[string]func(frame []float64, i int) (core.Heard, error){
		"Push":   func(frame []float64, _ int) (core.Heard, error) { return listener.Push(frame) },
		"PushAt": func(frame []float64, i int) (core.Heard, error) { return listener.PushAt(frame, float64(i)/rate) },
	}
	for name, push := range pushes {
		var live []core.FoundEvent
		for i, frame := range slices.Collect(slices.Chunk(recording.Frames, 2)) {
			heard, err := push(frame, i)
			if err != nil {
				t.Fatal(err)
			}
			live = append(live, heard.Events...)
		}
		live = append(live, listener.End()...)
		if !slices.EqualFunc(live, result.Events, func(a, b core.FoundEvent) bool { return a.From == b.From && a.To == b.To }) {
			t.Errorf("%s heard %+v, and the scan found %+v", name, live, result.Events)
		}
	}
	if _, err := listener.Push(nil); err == nil {
		t.Error("an empty frame was taken")
	}
}

func TestAProgramCutsEventsIntoTrials(t *testing.T) {
	trials, err := core.Cut(nods(t, 4, 1), nil)
	if err != nil || trials.Len() != 4 || trials.Length(0) != rate || trials.Labels[3] != "nod" {
		t.Errorf("got %+v and %v", trials, err)
	}
}

func TestAProgramScoresItsEventsOnATestSet(t *testing.T) {
	report, err := core.EvaluateScan(t.Context(), nods(t, 12, 1), nods(t, 5, 2), nil)
	if err != nil || report.Recall != 1 || report.Precision != 1 {
		t.Errorf("got %v and %v", report, err)
	}
}

func TestAFitOfUnlabelledRecordingsPointsToTheirEvents(t *testing.T) {
	if _, err := core.Fit(nods(t, 3, 1), nil); err == nil || !strings.Contains(err.Error(), "with `scan`") {
		t.Errorf("got %v", err)
	}
}
