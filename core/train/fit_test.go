package train

import (
	"bytes"
	"math"
	"slices"
	"testing"

	"seqlens/core/classify"
	"seqlens/core/dataset"
	"seqlens/core/internal/simulate"
	"seqlens/core/note"
	"seqlens/core/option"
	"seqlens/core/pipeline"
	"seqlens/core/reduce"
)

var curves = simulate.Curves{Classes: 3, Each: 8, Frames: 24, Channels: 5, Noise: 0.3}

func mustFit(t *testing.T, data *dataset.Dataset, options option.Values) *pipeline.Model {
	t.Helper()
	model, err := Fit(data, options, nil)
	if err != nil {
		t.Fatal(options, err)
	}
	return model
}

func predict(t *testing.T, model *pipeline.Model, data *dataset.Dataset) *pipeline.Prediction {
	t.Helper()
	prediction, err := model.Predict(data, nil, nil)
	if err != nil {
		t.Fatal(err)
	}
	return prediction
}

func accuracy(t *testing.T, model *pipeline.Model, data *dataset.Dataset) float64 {
	t.Helper()
	return simulate.Accuracy(data, model.Classes, predict(t, model, data).Classes)
}

func saved(t *testing.T, model *pipeline.Model) []byte {
	t.Helper()
	file, err := model.Save()
	if err != nil {
		t.Fatal(err)
	}
	return file
}

func hasNote(model *pipeline.Model, code string) bool {
	return slices.ContainsFunc(model.Notes, func(n note.Note) bool { return n.Code == code })
}

func TestEveryModelGivesFiniteResultsOnAwkwardData(t *testing.T) {
	models := []option.Values{{}, {"scale": false}, {"tune": true}}
	for _, method := range reduce.Methods {
		for _, kind := range classify.Kinds {
			chosen := option.Values{"method": method.Name, "classifier": kind.Name}
			models = append(models, chosen, chosen.With(option.Values{"scale": false, "calibrate": false}))
		}
	}
	for name, data := range simulate.Awkward() {
		for _, options := range models {
			model := mustFit(t, data, options)
			projected, err := model.Transform(data, nil)
			if err != nil {
				t.Fatal(err)
			}
			p := predict(t, model, data)
			numbers := slices.Concat(projected.Frames, model.Eigenvalues, model.Objective, p.Scores.Data, p.Probabilities.Data, p.Novelty)
			if slices.ContainsFunc(numbers, func(x float64) bool { return math.IsNaN(x) || math.IsInf(x, 0) }) {
				t.Errorf("%v on %s gives a number that is not finite", options, name)
			}
		}
	}
}

func TestTheOrderOfTheInputChangesNoModel(t *testing.T) {
	data := curves.Make(1)
	shuffled := data.Subset(simulate.Random(1).Perm(data.Len()))
	for _, options := range []option.Values{{}, {"tune": true}, {"method": "ltlda"}} {
		if !bytes.Equal(saved(t, mustFit(t, data, options)), saved(t, mustFit(t, shuffled, options))) {
			t.Errorf("%v depends on the order", options)
		}
	}
}

func TestAModelsOwnOptionsFitItAgain(t *testing.T) {
	data := curves.Make(1)
	model := mustFit(t, data, nil)
	if again := mustFit(t, data, model.Options); !slices.Equal(predict(t, again, data).Probabilities.Data, predict(t, model, data).Probabilities.Data) {
		t.Errorf("%v gave another model", model.Options)
	}
}

func TestOnlyTheGivenTrainingPartIsLearned(t *testing.T) {
	data := curves.Make(1)
	part := mustFit(t, data.Subset(dataset.Indexes(15)), nil)
	data.InTest = append(make([]bool, 15), slices.Repeat([]bool{true}, 9)...)
	model := mustFit(t, data, nil)
	if !slices.Equal(predict(t, model, data).Probabilities.Data, predict(t, part, data).Probabilities.Data) || !hasNote(model, "given-split") {
		t.Errorf("the test part had an effect, or no note says that it was left out: %v", model.Notes)
	}
}

func TestKeepsRecordingsWheneverOneIsOutlined(t *testing.T) {
	data := curves.Make(1)
	for name, c := range map[string]struct {
		sequences []int
		options   option.Values
		keeps     bool
	}{
		"two of each class":       {[]int{0, 1, 2, 3, 4, 5}, nil, false},
		"a class of one":          {[]int{0, 1, 2, 3, 4}, nil, true},
		"a class of copies":       {[]int{0, 1, 2, 3, 4, 2, 2}, option.Values{"method": "ltlda"}, true},
		"a class of one, on axes": {[]int{0, 1, 2, 3, 4}, option.Values{"classifier": "none"}, false},
		"nearest neighbours":      {[]int{0, 1, 2, 3, 4, 5}, option.Values{"classifier": "knn"}, true},
	} {
		model := mustFit(t, data.Subset(c.sequences), c.options)
		reopened, err := pipeline.Open(saved(t, model))
		if err != nil || reopened.KeepsRecordings() != c.keeps || hasNote(model, "holds-recordings") != c.keeps {
			t.Errorf("%s: got %v, %v", name, model.Notes, err)
		}
	}
}

func TestRobustRepairsAndListsWhatItDistrusts(t *testing.T) {
	random := simulate.Random(7)
	clean := simulate.Curves{Classes: 3, Each: 12, Frames: 60, Channels: 5, Noise: 0.1}.Make(1)
	clean.Labels[4] = "c0"
	spoiled := simulate.Changed(clean, func(frame []float64, i, t int) {
		for c := range frame {
			frame[c] += 20
			if i == 3 {
				frame[c] = 500 * random.NormFloat64()
			}
		}
		if i == 1 && (t == 10 || t == 30) {
			frame[0] += 9
		}
		if i == 2 && 20 <= t && t < 32 {
			clear(frame)
		}
	})
	model := mustFit(t, spoiled, option.Values{"robust": true})
	repairs, wrong := model.Findings.Distrusted, model.Findings.Mislabelled
	if len(repairs) != 3 || !slices.Equal(repairs[0].Frames, []int{10, 30}) || len(repairs[1].Frames) != 12 || repairs[1].LeftOut || !repairs[2].LeftOut {
		t.Errorf("distrusted %v", repairs)
	}
	if len(wrong) != 1 || wrong[0].Index != 4 || wrong[0].Predicted != "c1" {
		t.Errorf("mislabelled %v", wrong)
	}
	want := mustFit(t, clean, nil).Eigenvalues[0]
	if repaired, hit := model.Eigenvalues[0], mustFit(t, spoiled, nil).Eigenvalues[0]; math.Abs(repaired/want-1) > 0.15 || hit > 0.7*want {
		t.Errorf("the first eigenvalue is %v repaired and %v not, against %v", repaired, hit, want)
	}
	if bytes.Contains(saved(t, model), []byte("distrusted")) {
		t.Error("the file names sequences")
	}
}

func TestManyChannelsOfNoiseDoNotHideTwoThatTell(t *testing.T) {
	noisy := simulate.Curves{Classes: 4, Each: 8, Frames: 40, Channels: 30, Noise: 1}
	data, unseen := noisy.Make(1), noisy.Make(2)
	shrunk := accuracy(t, mustFit(t, data, option.Values{"calibrate": false}), unseen)
	unshrunk := accuracy(t, mustFit(t, data, option.Values{"calibrate": false, "shrinkEnergy": false}), unseen)
	if shrunk < 0.95 || unshrunk > 0.9 {
		t.Errorf("it is right for %.2f, and without shrinkEnergy for %.2f", shrunk, unshrunk)
	}
}
