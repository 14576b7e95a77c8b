package pipeline

import (
	"bytes"
	"encoding/json"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"seqlens/core/dataset"
	"seqlens/core/internal/simulate"
	"seqlens/core/linalg"
	"seqlens/core/note"
	"seqlens/core/option"
)

var curves = simulate.Curves{Classes: 3, Each: 8, Frames: 24, Channels: 4, Noise: 0.2}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func subspaceOf(data *dataset.Dataset, options option.Values) (*Subspace, error) {
	return FitSubspace(data, dataset.Indexes(data.Len()), options, nil)
}

func fit(data *dataset.Dataset, options option.Values) *Model {
	return must(must(subspaceOf(data, options)).Finish(options, nil))
}

func accuracy(m *Model, data *dataset.Dataset) float64 {
	return simulate.Accuracy(data, m.Classes, must(m.Predict(data, nil, nil)).Classes)
}

func codes(notes []note.Note) (all []string) {
	for _, n := range notes {
		all = append(all, n.Code)
	}
	return all
}

func TestDefaultsDependOnTheMethodAndTheData(t *testing.T) {
	sequences, vectors := curves.Make(1), simulate.Patients{People: 20, Trials: 1, Frames: 1, Channels: 10, Share: 0.5}.Make(1)
	partly := *vectors
	partly.Labels = append(slices.Clone(vectors.Labels[1:]), "")
	for _, c := range []struct {
		data        *dataset.Dataset
		given, want option.Values
	}{
		{sequences, nil, option.Values{"method": "ltlda", "classifier": "kernel", "velocity": true, "prune": true}},
		{sequences, option.Values{"method": "auto", "dims": 4}, option.Values{"classifier": "kernel", "dims": 4, "prune": false}},
		{sequences, option.Values{"method": "ltlda"}, option.Values{"classifier": "stages", "velocity": false, "stages": 8, "bins": 0}},
		{sequences, option.Values{"plain": true}, option.Values{"method": "ltlda", "classifier": "stages", "plain": nil}},
		{vectors, nil, option.Values{"classifier": "kernel", "ridge": 0.125, "velocity": false}},
		{vectors, option.Values{"plain": true}, option.Values{"classifier": "stages", "ridge": 0.125}},
		{vectors, option.Values{"method": "ltlda"}, option.Values{"ridge": 0.003}},
		{&partly, nil, option.Values{"method": "aglda", "classifier": "kernel"}},
	} {
		got := fit(c.data, c.given).Options
		for name, want := range c.want {
			if got[name] != want {
				t.Errorf("given %v, `%s` is %v, not %v", c.given, name, got[name], want)
			}
		}
	}
	if unused := Unused(option.Values{"states": 3, "dims": 2}, Reads(nil)); len(unused) != 1 || !strings.Contains(unused[0].Message, "states") {
		t.Errorf("got %v", unused)
	}
}

func TestRefitEqualsAFitWithoutTheTestedSequences(t *testing.T) {
	data, tested := curves.Make(1), []int{0, 1, 2, 3}
	// The kernel's refit shares descriptions, whose channels were scaled on all the sequences.
	for classifier, tolerance := range map[string]float64{"profile": 0, "kernel": 0.01} {
		options := option.Values{"classifier": classifier}
		subspace := must(subspaceOf(data, options))
		got := must(subspace.Refit(must(subspace.Finish(options, nil)), tested, []int{4}, nil))
		want := must(fit(data.Subset(dataset.Indexes(data.Len())[5:]), options).Predict(data, got.Indexes, nil))
		near := func(a, b float64) bool { return math.Abs(a-b) <= tolerance }
		if !slices.EqualFunc(got.Leads.Data, want.Scores.Data, near) || !slices.EqualFunc(got.Novelty, want.Novelty, near) || len(got.Indexes) != 4 {
			t.Errorf("%s: got %v, want %v", classifier, got.Leads.Data, want.Scores.Data)
		}
	}
}

func TestBinnedSequencesKeepEveryFrameInTransformAndStages(t *testing.T) {
	long := simulate.Curves{Classes: 2, Each: 3, Frames: 600, Channels: 2, Noise: 0.01}.Make(1)
	m := fit(long, option.Values{"method": "none", "scale": false, "bins": 100})
	smooth := must(m.Transform(long, nil)).Frames
	if !slices.EqualFunc(smooth, long.Frames, func(a, b float64) bool { return math.Abs(a-b) < 0.06 }) {
		t.Error("the frames are not followed")
	}
	if stages := must(m.Stages(long, nil))[:600]; !slices.IsSorted(stages) || stages[0] != 1 || stages[599] != 8 || m.Longest != 604 {
		t.Errorf("got %v", stages)
	}
}

func TestAnchorServesABodyThatStandsElsewhere(t *testing.T) {
	moved := simulate.Changed(curves.Make(2), func(frame []float64, _, _ int) {
		linalg.Scale(3, frame)
		linalg.Axpy(1, []float64{9, -5, 9, -5}, frame)
	})
	m := fit(curves.Make(1), option.Values{"anchor": true})
	if with, without := accuracy(m, moved), accuracy(fit(curves.Make(1), nil), moved); with < 1 || without > 0.8 {
		t.Errorf("it is right for %.2f with, and %.2f without", with, without)
	}
	named := curves.Make(1)
	named.Channels = []string{"hip_x", "knee_x", "hip_y", "knee_y"}
	if got := fit(named, option.Values{"anchor": true}); !slices.Equal(got.Features.Anchor[1], []int{1, 3}) || !slices.Contains(codes(m.Notes), "anchor-by-order") {
		t.Errorf("got %v and %v", got.Features.Anchor, m.Notes)
	}
	if _, err := subspaceOf(curves.Make(1).WithChannels([]int{0}), option.Values{"anchor": true}); err == nil {
		t.Error("one channel was anchored")
	}
}

func TestAChannelThatBarelyMovedCannotDecide(t *testing.T) {
	at := func(data *dataset.Dataset, level float64) *dataset.Dataset {
		return simulate.Changed(data, func(frame []float64, _, _ int) { frame[3] = level + 1e-7*frame[3] })
	}
	plenty := curves
	plenty.Each = 40
	m, drifted := fit(at(plenty.Make(1), 1), nil), at(curves.Make(2), 1.001)
	if right, notes := accuracy(m, drifted), codes(must(m.Predict(drifted, nil, nil)).Notes); right < 0.9 || !slices.Equal(notes, []string{"unlike-range", "bounded"}) {
		t.Errorf("it is right for %.2f, and notes %v", right, notes)
	}
}

func TestIdleTimeThatTrainingNeverHadIsIgnored(t *testing.T) {
	smooth := simulate.Curves{Classes: 3, Each: 8, Frames: 60, Channels: 2, Noise: 0.01}
	plain := smooth.Make(2)
	padded := simulate.Sequences(plain.Len(), 2, func(i int) (string, int, func(int, int) float64) {
		return plain.Labels[i], plain.Length(i) + 180, func(t, channel int) float64 {
			return plain.Sequence(i)[2*min(max(t-150, 0), plain.Length(i)-1)+channel]
		}
	})
	m, untrimmed := fit(smooth.Make(1), nil), fit(smooth.Make(1), option.Values{"trimLong": false})
	if with, without := accuracy(m, padded), accuracy(untrimmed, padded); with < 1 || without > 0.9 {
		t.Errorf("it is right for %.2f with, and %.2f without", with, without)
	}
	if notes := must(m.Predict(padded, nil, nil)).Notes; notes != nil {
		t.Errorf("got %v", notes)
	}
}

func TestOneChannelsLevelIsNotDrownedByNoise(t *testing.T) {
	levels := func(seed, each int) *dataset.Dataset {
		random := simulate.Random(seed)
		return simulate.Sequences(4*each, 5, func(i int) (string, int, func(int, int) float64) {
			return "abcd"[i%4:][:1], 30, func(_, channel int) float64 {
				return []float64{0, 40, 100, 110}[i%4]*float64(channel/4) + 0.3*random.NormFloat64()
			}
		})
	}
	if right := accuracy(fit(levels(1, 5), nil), levels(2, 25)); right < 0.95 {
		t.Errorf("it is right for %.2f", right)
	}
}

func TestThePriorMovesTheAnswersOnlyWithShares(t *testing.T) {
	data := curves.Make(1)
	m := fit(data, nil)
	for _, c := range []struct {
		shares []float64
		answer int
		middle float64
	}{{nil, 0, 0.9*0.5 + 0.1/3}, {[]float64{0.1, 0.8, 0.1}, 1, 0.9*0.5 + 0.1*0.8}} {
		m.Confidence = &Confidence{InverseTemperature: 1e-9, LogPrior: []float64{math.Log(0.5), 0, math.Log(0.5)}, Smoothing: 0.1, Shares: c.shares}
		p := must(m.Predict(data, []int{0}, nil))
		if p.Classes[0] != c.answer || math.Abs(p.Probabilities.Data[1]-c.middle) > 1e-6 {
			t.Errorf("with the shares %v it answers %d, with %v", c.shares, p.Classes[0], p.Probabilities.Data)
		}
	}
}

func TestAFitNamesWhatItLacks(t *testing.T) {
	unlabelled := curves.Make(1)
	unlabelled.Labels = nil
	if _, err := subspaceOf(unlabelled, nil); err == nil || !strings.Contains(err.Error(), "needs labels") {
		t.Errorf("got %v", err)
	}
	if _, err := subspaceOf(curves.Make(1).Subset([]int{0, 3}), option.Values{"method": "lda"}); err == nil || !strings.Contains(err.Error(), "two classes") {
		t.Errorf("got %v", err)
	}
	if _, err := fit(unlabelled, option.Values{"method": "pca"}).Predict(unlabelled, nil, nil); err == nil || !strings.Contains(err.Error(), "only projects") {
		t.Errorf("got %v", err)
	}
}

func TestRepairsAreListedAndNoted(t *testing.T) {
	spoiled := simulate.Changed(curves.Make(1), func(frame []float64, i, t int) {
		if i == 5 && t == 7 || i == 6 {
			linalg.Axpy(100, []float64{1, 1, 1, 1}, frame)
		}
	})
	facts := fit(spoiled, option.Values{"robust": true}).Facts()
	if got := facts.Findings.Distrusted; len(got) != 2 || !slices.Equal(got[0].Frames, []int{7}) || !slices.Equal(codes(facts.Notes), []string{"repaired", "left-out"}) {
		t.Errorf("got %v and %v", got, facts.Notes)
	}
}

func TestEverySavedModelOpensAndSavesAgain(t *testing.T) {
	for _, path := range must(filepath.Glob("../../testdata/models/v*.json")) {
		var fixture struct{ Model json.RawMessage }
		if err := json.Unmarshal(must(os.ReadFile(path)), &fixture); err != nil {
			t.Fatal(err)
		}
		file := must(must(Open(fixture.Model)).Save())
		if !bytes.Equal(must(must(Open(file)).Save()), file) {
			t.Errorf("%s changes when it is saved again", path)
		}
	}
}

func TestADamagedFileIsRefusedWithItsCause(t *testing.T) {
	m := fit(curves.Make(1), nil)
	file := string(must(m.Save()))
	m.Classes = m.Classes[:2]
	for damaged, cause := range map[string]string{
		file[:len(file)/2]: "cut short",
		`{"format": "x"}`:  "not a seqlens model",
		strings.Replace(file, `"version":2`, `"version":3`, 1): "upgrade",
		strings.Replace(file, `"c1"`, `"c9"`, 1):               "checksum",
		string(must(m.Save())):                                 "do not fit together",
	} {
		if _, err := Open([]byte(damaged)); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("wanted %q, got %v", cause, err)
		}
	}
}
