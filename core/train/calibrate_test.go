package train

import (
	"fmt"
	"math"
	"slices"
	"testing"

	"seqlens/core/claimtest"
	"seqlens/core/dataset"
	"seqlens/core/internal/simulate"
	"seqlens/core/job"
	"seqlens/core/linalg"
	"seqlens/core/option"
	"seqlens/core/pipeline"
	"seqlens/core/split"
)

// answers counts a model's answers for new people, with the sum of their probabilities and how many are right.
type answers struct{ count, stated, right float64 }

// answersOf takes the calls of one class or, if only is empty, of all.
func answersOf(t *testing.T, model *pipeline.Model, data *dataset.Dataset, only string) (a answers) {
	t.Helper()
	p := predict(t, model, data)
	for i, class := range p.Classes {
		if sum := linalg.Sum(p.Probabilities.Row(i)); math.Abs(sum-1) > 1e-12 {
			t.Fatalf("the probabilities add up to %v", sum)
		}
		if only != "" && model.Classes[class] != only {
			continue
		}
		a.count++
		a.stated += p.Probabilities.Row(i)[class]
		if model.Classes[class] == data.Labels[i] {
			a.right++
		}
	}
	return a
}

func TestClaimThatProbabilitiesMatchTheAccuracy(t *testing.T) {
	vectors := simulate.Patients{People: 100, Trials: 1, Frames: 1, Channels: 30, Share: 0.5}
	patients := simulate.Patients{People: 20, Trials: 4, Frames: 4, Channels: 3, Share: 0.5, Offset: 1}
	rare := simulate.Patients{People: 300, Trials: 1, Frames: 1, Channels: 6, Share: 0.05}
	with := func(study simulate.Patients, effect float64) simulate.Patients {
		study.Effect = effect
		return study
	}
	few, rareSequences := vectors, with(rare, 1.1)
	few.People, rareSequences.Frames, rareSequences.Channels = 12, 4, 12
	for _, c := range []struct {
		name       string
		study      simulate.Patients
		options    option.Values
		only       string
		leastRight float64
		seldom     bool
	}{
		{name: "100 vectors of noise", study: vectors},
		{name: "The same, with an effect", study: with(vectors, 1.5), leastRight: 0.75},
		{name: "12 vectors of noise", study: few},
		{name: "20 patients and controls, no signal", study: patients},
		{name: "The same, with an effect", study: with(patients, 2.5), leastRight: 0.8},
		{name: "The same, by `hmm`", study: with(patients, 2.5), options: option.Values{"method": "ltlda", "classifier": "hmm"}, leastRight: 0.8},
		{name: "A class of 5%, no signal", study: rare, leastRight: 0.94},
		{name: "Calls of a class of 5%, with an effect", study: with(rare, 2), only: "other", leastRight: 0.7},
		{name: "The same, with `tune`", study: with(rare, 2), options: option.Values{"tune": true}, only: "other", leastRight: 0.7},
		{name: "The same, by `lda`", study: with(rare, 2), options: option.Values{"method": "lda"}, only: "other", leastRight: 0.3},
		{name: "The same, in sequences", study: rareSequences, only: "other", leastRight: 0.4},
		{name: "The same, in vectors with a fair effect", study: with(rare, 1.4), only: "other", leastRight: 0.6},
		{name: "The same, in vectors with a weak effect", study: with(rare, 1), only: "other", leastRight: 0.3, seldom: true},
	} {
		newPeople, seeds := c.study, 4
		newPeople.People, newPeople.Trials = 200, 1
		if c.only != "" && c.options == nil { // A run makes only a few calls.
			seeds = 16
		}
		claims := []claimtest.Claim{{Name: "Stated less right", Least: -0.05, Most: 0.05}, {Name: "Right", Least: c.leastRight, Most: 1}}
		var runs []answers
		var all answers
		for seed := range claimtest.Runs(seeds) {
			a := answersOf(t, mustFit(t, c.study.Make(2*seed), c.options), newPeople.Make(2*seed+1), c.only)
			runs, all.count = append(runs, a), all.count+a.count
		}
		if all.count == 0 && c.seldom { // A weak effect is called so seldom that only the benchmark's seeds show it.
			continue
		}
		// Runs make unlike numbers of calls, so each counts by its share of them all.
		perRun := all.count / float64(len(runs))
		claimtest.CheckMeans(t, c.name, seeds, claims, func(seed uint64) []float64 {
			a := runs[seed-1]
			return []float64{(a.stated - a.right) / perRun, a.right / perRun}
		})
	}
}

func TestTwoExamplesOfAPlainlyDifferentClassAreEnoughToCallIt(t *testing.T) {
	study := simulate.Patients{People: 22, Trials: 1, Frames: 12, Channels: 4, Share: 0.1, Effect: 2.5}
	newPeople := study
	newPeople.People = 100
	for seed := range 3 {
		if calls := answersOf(t, mustFit(t, study.Make(2*seed), nil), newPeople.Make(2*seed+1), "other"); calls.right < 9 || calls.count > 11 {
			t.Errorf("of 10 such people, %v are found in %v calls", calls.right, calls.count)
		}
	}
}

func TestAPublishedMethodDecidesWithoutThePrior(t *testing.T) {
	data := simulate.Patients{People: 100, Trials: 1, Frames: 1, Channels: 4, Share: 0.1, Effect: 1}.Make(1)
	quick := predict(t, mustFit(t, data, option.Values{"method": "lda", "calibrate": false}), data)
	if full := predict(t, mustFit(t, data, option.Values{"method": "lda"}), data); !slices.Equal(quick.Classes, full.Classes) {
		t.Error("calibration changed its answers")
	}
}

func TestOnlyCalibrateFalseGivesNoProbabilities(t *testing.T) {
	data := curves.Make(1)
	quick, full := predict(t, mustFit(t, data, option.Values{"calibrate": false}), data), predict(t, mustFit(t, data, nil), data)
	if quick.Probabilities.Data != nil || quick.Unfamiliar != nil || !slices.Equal(quick.Scores.Data, full.Scores.Data) {
		t.Error("calibrate: false must give the same scores and nothing more")
	}
	oneEach := mustFit(t, data.Subset([]int{0, 1, 2}), option.Values{"classifier": "dtw"})
	if highest := slices.Max(predict(t, oneEach, data).Probabilities.Data); highest < 0.5 || highest > 0.85 || oneEach.Confidence.Calibrated {
		t.Errorf("one example a class states up to %v", highest)
	}
}

func TestATaskDecidesAsTheWholeFitDoesWithARareClass(t *testing.T) {
	study := simulate.Patients{People: 200, Trials: 1, Frames: 1, Channels: 4, Share: 0.1, Effect: 1.5}
	data, test := study.Make(1), study.Make(2)
	task := Task{Models: []option.Values{{}}, Split: split.Split{Tested: dataset.Indexes(test.Len())}}
	answers, err := Run(job.Job{Data: data, Test: test}, task, nil)
	p := predict(t, mustFit(t, data, nil), test)
	if err != nil || !slices.Equal(answers[0].Predicted, p.Classes) {
		t.Errorf("the task answers otherwise: %v", err)
	}
	for i, class := range p.Classes {
		if row := p.Probabilities.Row(i); row[class] != slices.Max(row) || p.Scores.Row(i)[class] < 0 {
			t.Errorf("the answer %d has the probabilities %v and the scores %v", class, row, p.Scores.Row(i))
		}
	}
}

func flaggedShare(flags []bool, counts func(i int) bool) float64 {
	flagged, all := 0.0, 0.0
	for i, flag := range flags {
		if counts(i) {
			all++
			if flag {
				flagged++
			}
		}
	}
	return flagged / all
}

func TestClaimThatFewKnownSequencesAreUnfamiliarAndFrozenOnesAre(t *testing.T) {
	unseen := simulate.Curves{Classes: 3, Each: 15, Frames: 24, Channels: 5, Noise: 0.3}
	still := simulate.Changed(curves.Make(0).Subset([]int{0, 1}), func(frame []float64, i, _ int) {
		copy(frame, []float64{0.2, 0.9, -0.3, 0.1, 0.4})
		if i == 1 {
			clear(frame)
		}
	})
	for i, options := range []option.Values{{}, {"tune": true}, {"method": "ltlda"}} {
		for _, each := range []int{1, 2, 3, 8} {
			name := fmt.Sprintf("%d a class, by %s", each, []string{"default", "`tune`", "`ltlda`"}[i])
			claimtest.CheckMeans(t, name, 3, []claimtest.Claim{{Name: "Known classes flagged", Most: 0.1}}, func(seed uint64) []float64 {
				model := mustFit(t, curves.Make(2*int(seed)).Subset(dataset.Indexes(3*each)), options)
				if p := predict(t, model, still); slices.Contains(p.Unfamiliar, false) || slices.Max(p.Probabilities.Data) > 0.4 {
					t.Errorf("%s: frozen clips get %v and %v", name, p.Unfamiliar, p.Probabilities.Data)
				}
				return []float64{flaggedShare(predict(t, model, unseen.Make(2*int(seed)+1)).Unfamiliar, func(int) bool { return true })}
			})
		}
	}
}

func TestAClassThatWasNeverSeenIsUnfamiliar(t *testing.T) {
	three := simulate.Curves{Classes: 3, Each: 20, Frames: 24, Channels: 5, Noise: 0.2}
	four := three
	four.Classes++
	for _, options := range []option.Values{{}, {"tune": true}, {"method": "ltlda"}} {
		flags := predict(t, mustFit(t, three.Make(1), options), four.Make(2)).Unfamiliar
		novel, known := flaggedShare(flags, func(i int) bool { return i%4 == 3 }), flaggedShare(flags, func(i int) bool { return i%4 != 3 })
		if novel < 0.9 || known > 0.1 {
			t.Errorf("%v flags %.2f of the new class and %.2f of the others", options, novel, known)
		}
	}
}
