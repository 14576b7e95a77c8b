package study

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"seqlens/core/claimtest"
	"seqlens/core/dataset"
	"seqlens/core/example"
	"seqlens/core/fault"
	"seqlens/core/job"
	"seqlens/core/linalg"
	"seqlens/core/note"
	"seqlens/core/option"
)

var (
	threeClasses = simulated{Paired: 4, Classes: 3, Trials: 2, Frames: 16, Effect: func(at claimtest.Moment) float64 {
		return float64(at.Class) * math.Sin(3*at.Share+float64(at.Channel))
	}}
	plantedStep = simulated{Paired: 10, Frames: 16, Effect: claimtest.Step(2, 3, 0.5, 0.75)}
)

func codes(notes []note.Note) (codes []string) {
	for _, n := range notes {
		codes = append(codes, n.Code)
	}
	return codes
}

func checkCode(t *testing.T, name string, err error, code fault.Code) {
	t.Helper()
	if known, ok := errors.AsType[*fault.Error](err); !ok || known.Code != code {
		t.Errorf("%s: got %v, want %s", name, err, code)
	}
}

func TestEvaluateKeepsGroupsWholeAndCountsEverySequence(t *testing.T) {
	data := threeClasses.Make(1)
	e := report(t, Evaluate, data, nil, option.Values{"folds": 2})
	placements, diagonal := map[string]bool{}, 0
	for i, p := range e.Predictions {
		placements[fmt.Sprint(p.Group, p.Fold)] = p.Index == i
	}
	for c, row := range e.Confusion {
		diagonal += row[c]
	}
	if !e.Protocol.Grouped || e.Interval.Over != "groups" || len(placements) != 4 || len(e.PerGroup) != 4 || float64(diagonal)/24 != e.Accuracy || e.Chance != 1.0/3 {
		t.Errorf("the report is %+v", e)
	}
	if mixed := report(t, Evaluate, data, nil, option.Values{"ignoreGroups": true}); !slices.Contains(codes(mixed.Notes), "groups-mixed") {
		t.Errorf("mixing groups gives the notes %v", mixed.Notes)
	}
}

func TestWhoWasRecordedCannotPassForAClass(t *testing.T) {
	patients := simulated{Unpaired: []int{20, 20}, Frames: 8, Sensors: 20, Offset: 3}.Make(4)
	options := option.Values{"method": "ltlda"}
	if e := report(t, Evaluate, patients, nil, options); e.Accuracy > 0.75 || e.BeatsChance {
		t.Errorf("new people score %g", e.Accuracy)
	}
	if e := report(t, Evaluate, patients, nil, options.With(option.Values{"ignoreGroups": true})); e.Accuracy < 0.85 {
		t.Errorf("known people score %g", e.Accuracy)
	}
}

func TestAClassThatWasNeverTrainedCountsAsWrong(t *testing.T) {
	test := threeClasses.Make(2)
	test.Groups = nil
	for i, label := range test.Labels {
		test.Labels[i] = strings.Replace(label, "c", "new", 1)
	}
	test.Labels[0] = ""
	e := report(t, Evaluate, threeClasses.Make(1), test, option.Values{"method": "ltlda"})
	if last := e.PerClass[3]; e.Tested != 23 || last.Label != "new" || last.Recall != 0 || !slices.Equal(codes(e.Notes), []string{"unlabelled-test", "untrained-class"}) {
		t.Errorf("tested %d, with %+v and the notes %v", e.Tested, last, codes(e.Notes))
	}
}

func TestTuningIsReportedForEachSplit(t *testing.T) {
	if e := report(t, Evaluate, threeClasses.Make(1), nil, option.Values{"tune": true, "folds": 2}); len(e.Tuned) != 2 {
		t.Errorf("tuning chose %v", e.Tuned)
	}
}

func TestAStudyThatCannotFitIsRefusedBeforeAnyFit(t *testing.T) {
	for _, c := range [][2]int{{12_000, 6000}, {100_000, 4000}} {
		data := simulated{Unpaired: []int{c[0]}, Trials: 1, Frames: 1, Sensors: 1}.Make(1)
		data.Groups = nil
		for i := range data.Labels {
			data.Labels[i] = fmt.Sprint(i % c[1])
		}
		_, err := Evaluate.Next(job.Job{Data: data}, nil, nil)
		checkCode(t, fmt.Sprint(c), err, fault.TooLarge)
	}
}

func rowNames(c *Comparison) (names []string) {
	for _, row := range c.Rows {
		name := row.Method + " " + row.Classifier
		if row.Own {
			name = "own " + row.Method
		}
		names = append(names, name)
	}
	return names
}

func TestCompareGivesEvaluatesFiguresOnceForEachModel(t *testing.T) {
	data := threeClasses.Make(1)
	c := report(t, Compare, data, nil, option.Values{"methods": "ltlda,none", "classifiers": "stages,hmm", "dims": "1,3"})
	if want := []string{"ltlda stages", "ltlda hmm", "ltlda stages", "ltlda hmm", "none stages", "none hmm", "own auto"}; !slices.Equal(rowNames(c), want) {
		t.Fatalf("the rows are %v", rowNames(c))
	}
	for _, row := range c.Rows {
		options := option.Values{"method": row.Method, "classifier": row.Classifier}
		if row.Dims > 0 {
			options["dims"] = row.Dims
		}
		if e := report(t, Evaluate, data, nil, options); e.Means != row.Figures.Means || e.Interval != row.Figures.Interval {
			t.Errorf("%v: compare gives %+v, and evaluate %+v", options, row.Figures, e.Means)
		}
	}
}

func TestTheUsersOwnModelIsARowOnce(t *testing.T) {
	data := threeClasses.Make(1)
	for _, c := range []struct {
		options option.Values
		want    string
	}{
		{option.Values{"method": "pca"}, "own pca, pca dtw, pca hmm"},
		{option.Values{"method": "pca", "methods": "lda", "classifier": "dtw"}, "lda dtw, own pca"},
		{option.Values{"method": "pca", "classifier": "knn", "classifiers": "all"}, "pca stages, pca dtw, pca hmm, own pca"},
		{option.Values{"plain": true, "methods": "ltlda,pca", "classifiers": "stages"}, "own ltlda, pca stages"},
		{option.Values{"method": "ltlda", "sweep": "stages", "values": "4,8"}, "ltlda stages, own ltlda"},
		{option.Values{"method": "ltlda", "sweep": "stages", "values": "2,4"}, "ltlda stages, ltlda stages, own ltlda"},
	} {
		if got := strings.Join(rowNames(report(t, Compare, data, nil, c.options)), ", "); got != c.want {
			t.Errorf("%v: the rows are %s, want %s", c.options, got, c.want)
		}
	}
}

func TestAModelThatFailsIsOneRow(t *testing.T) {
	flat := &dataset.Dataset{Offsets: []int{0}, Channels: []string{"x"}, IDs: dataset.Numbered("s", 8), Labels: strings.Split("abababab", "")}
	for i := range 8 {
		flat.Frames = append(flat.Frames, float64(i+1), -float64(i+1))
		flat.Offsets = append(flat.Offsets, 2*(i+1))
	}
	rows := report(t, Compare, flat, nil, option.Values{"method": "pca", "methods": "lda,pca", "classifier": "stages"}).Rows
	if !strings.Contains(rows[0].Failure, "no direction") || rows[1].Figures == nil || rows[1].Gap != nil {
		t.Errorf("the rows are %+v", rows)
	}
	for _, options := range []option.Values{{"sweep": "gamma", "values": "1"}, {"sweep": "stages"}} {
		_, err := Compare.Serially(flat, nil, options, nil)
		checkCode(t, fmt.Sprint(options), err, fault.BadOption)
	}
}

func TestExplainFindsThePlantedSensorEitherWay(t *testing.T) {
	reordered := plantedStep.Make(2).WithChannels([]int{5, 4, 3, 2, 1, 0})
	for _, c := range []struct {
		options  option.Values
		test     *dataset.Dataset
		refitted bool
	}{
		{nil, nil, false}, {nil, reordered, false}, {option.Values{"robust": true}, nil, false}, {option.Values{"method": "ltlda"}, nil, true},
		{option.Values{"refit": true}, reordered, true}, {option.Values{"method": "ltlda", "center": true, "refit": false}, nil, false},
	} {
		e := report(t, Explain, plantedStep.Make(1), c.test, c.options)
		s := e.Sensors[0]
		if !slices.Equal(mattering(e), []string{"s2"}) || !slices.Equal(s.Channels, []string{"s2_x", "s2_y"}) || !s.Needed || !s.Informative ||
			s.Loss != e.Baseline-s.Without || e.Refitted != c.refitted || e.Refitted && e.Baseline != e.Accuracy || e.Phases[0].Parts[4].AUC < 0.9 {
			t.Errorf("%v: %+v", c.options, e)
		}
	}
}

func TestSensorsThatStandInForEachOtherMatterButAreNotNeeded(t *testing.T) {
	twice := plantedStep
	twice.Effect = func(at claimtest.Moment) float64 {
		return 2 * (plantedStep.Effect(at) + claimtest.Step(4, 3, 0.5, 0.75)(at))
	}
	e := report(t, Explain, twice.Make(1), nil, nil)
	if !slices.Equal(mattering(e), []string{"s2", "s3"}) || e.Sensors[0].Needed || e.Sensors[1].Needed {
		t.Errorf("%+v", e.Sensors)
	}
	if e := report(t, Explain, twice.Make(1), nil, option.Values{"sensors": "all=s1+s2+s3"}); len(e.Sensors) != 1 || !e.Sensors[0].Matters || e.Sensors[0].Without != 0.5 {
		t.Errorf("as one sensor: %+v", e.Sensors)
	}
}

func TestTheModelItselfMeasuresWhatTheQuickOneCannotSee(t *testing.T) {
	// The second sensor circles one way or the other, from a random start.
	circling := simulated{Paired: 10, Frames: 64, Noise: 0.3, Effect: func(at claimtest.Moment) float64 {
		angle := 99*at.Draw + float64(2*at.Class-1)*16*math.Pi*at.Share
		return map[int]float64{2: 3 * math.Cos(angle), 3: 3 * math.Sin(angle)}[at.Channel]
	}}
	if e := report(t, Explain, circling.Make(1), nil, nil); !e.Refitted || !slices.Equal(mattering(e), []string{"s2"}) {
		t.Errorf("%+v", e)
	}
}

func TestThreeAgainstThreeAreTooFew(t *testing.T) {
	few := simulated{Unpaired: []int{3, 3}, Frames: 16, Offset: 0.1, Effect: claimtest.Step(2, 9, 0.5, 0.75)}
	if e := report(t, Explain, few.Make(1), nil, nil); !e.TooFew || !e.Phases[0].TooFew {
		t.Errorf("%+v", e)
	}
}

func TestOfPairsThatAreNeverConfusedTheLikestComesFirst(t *testing.T) {
	levels := simulated{Paired: 3, Classes: 4, Trials: 2, Sensors: 1, Effect: func(at claimtest.Moment) float64 { return []float64{0, 40, 100, 110}[at.Class] }}
	e := report(t, Explain, levels.Make(1), nil, option.Values{"method": "ltlda"})
	var pairs []string
	for _, pair := range e.Phases {
		pairs = append(pairs, pair.Classes[0]+pair.Classes[1])
	}
	if e.Accuracy != 1 || !slices.Equal(pairs, []string{"cd", "ab", "bc", "bd", "ac", "ad"}) {
		t.Errorf("the accuracy is %g, and the pairs are %v", e.Accuracy, pairs)
	}
	_, err := Explain.Serially(levels.Make(1), nil, option.Values{"between": "a,z"}, nil)
	checkCode(t, "an unknown class", err, fault.BadOption)
}

func TestOnlyTheKneeTellsTheExamplesSquatsApart(t *testing.T) {
	// The quick model does not depend on the method, and this one is the quickest to evaluate.
	e := report(t, Explain, example.Study(1), nil, option.Values{"between": "squat,valgus squat", "method": "lda", "refit": false})
	if names := mattering(e); len(names) != 1 || !strings.Contains(names[0], "knee") || !e.Phases[0].Parts[5].Significant {
		t.Errorf("%v matter, and the phases are %+v", names, e.Phases[0])
	}
}

func TestNoTestedFrameReachesItsFoldsModels(t *testing.T) {
	for _, options := range []option.Values{nil, {"robust": true, "trim": true, "refit": false}} {
		data := simulated{Paired: 10, Frames: 16, Effect: claimtest.Step(2, 0.5, 0.5, 0.75)}.Make(1)
		j, err := Explain.New(data, nil, options)
		if err != nil {
			t.Fatal(err)
		}
		step, err := Explain.Next(j, nil, nil)
		if err != nil {
			t.Fatal(err)
		}
		// The first fold has two people. What is said of one must not depend on the other.
		tested := step.Tasks[0].Split.Tested
		kept := len(tested) / 2
		said := func() string {
			model, err := Explain.Run(j, step.Tasks[0], nil)
			quick, quickErr := Explain.Run(j, step.Tasks[len(step.Tasks)-1], nil)
			if err != nil || quickErr != nil || len(quick.Predicted) != 7 {
				t.Fatal(err, quickErr, quick)
			}
			all := []any{model.Answers[0].Scores.Slice(0, kept)}
			for _, subset := range quick.Predicted {
				all = append(all, subset[:kept])
			}
			return fmt.Sprint(all)
		}
		before := said()
		for _, i := range tested[kept:] {
			linalg.Scale(-1000, data.Sequence(i))
		}
		if after := said(); after != before {
			t.Errorf("%v: the answers went from %s to %s", options, before, after)
		}
	}
}
