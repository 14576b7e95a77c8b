package split

import (
	"math"
	"slices"

	"seqlens/core/dataset"
	"seqlens/core/fault"
	"seqlens/core/linalg"
	"seqlens/core/monitor"
	"seqlens/core/note"
	"seqlens/core/option"
	"seqlens/core/pipeline"
)

// Answer is what one fitted model said of one split's tested sequences.
type Answer struct {
	// Failure is set, and nothing else, if the data cannot serve this model.
	Failure *fault.Error `json:"failure,omitempty"`

	Options   option.Values `json:"options,omitempty"`
	Dims      int           `json:"dims"`
	Classes   []string      `json:"classes"`
	Predicted []int         `json:"predicted"`
	Scores    linalg.Matrix `json:"scores"`
	Novelty   linalg.Floats `json:"novelty"`
	Notes     []note.Note   `json:"notes,omitempty"`
}

// Test classifies the split's tested sequences, which index data.
func (s Split) Test(model *pipeline.Model, data *dataset.Dataset, progress monitor.Progress) (Answer, error) {
	prediction, err := model.Predict(data, s.Tested, progress)
	if err != nil {
		return Answer{}, err
	}
	return Answer{
		Options: model.Options, Dims: model.Dims(), Classes: model.Classes, Predicted: prediction.Classes,
		Scores: prediction.Scores, Novelty: prediction.Novelty, Notes: slices.Concat(model.Notes, prediction.Notes),
	}, nil
}

// HeldOutPrediction is the prediction for one sequence, by a model that never saw it.
type HeldOutPrediction struct {
	// Index is the sequence's place in the tested data.
	Index     int    `json:"index"`
	ID        string `json:"id"`
	Group     string `json:"group,omitempty"`
	Fold      int    `json:"fold"`
	Label     string `json:"label"`
	Predicted string `json:"predicted"`
	// Scores follows the report's classes.
	Scores []float64 `json:"scores"`
	// Novelty is higher the less the sequence is like any class.
	Novelty float64 `json:"novelty"`
}

// NeverTrained is the score of a class that a fold's model does not know.
const NeverTrained = -math.MaxFloat32

// Over returns the answer in terms of the given classes, which must include its own.
func (a Answer) Over(classes []string) Answer {
	if a.Failure != nil || slices.Equal(a.Classes, classes) {
		return a
	}
	places := Places(classes)
	columns := make([]int, len(a.Classes))
	for c, label := range a.Classes {
		columns[c] = places[label]
	}
	wide := a
	wide.Classes = classes
	wide.Predicted = make([]int, len(a.Predicted))
	wide.Scores = linalg.Wrap(slices.Repeat([]float64{NeverTrained}, len(a.Predicted)*len(classes)), len(classes))
	for i, class := range a.Predicted {
		wide.Predicted[i] = columns[class]
		for c, score := range a.Scores.Row(i) {
			wide.Scores.Row(i)[columns[c]] = score
		}
	}
	return wide
}

// Places returns each label's place in the list.
func Places(classes []string) map[string]int {
	places := make(map[string]int, len(classes))
	for c, label := range classes {
		places[label] = c
	}
	return places
}

// Pool joins one model's answers, one a split and each [Answer.Over] the design's classes, in
// the order of the tested data. It shares their scores, and returns the first failure among them.
func (d *Design) Pool(answers []Answer) ([]HeldOutPrediction, error) {
	pooled := make([]HeldOutPrediction, 0, d.Tested.Len())
	for fold, answer := range answers {
		if answer.Failure != nil {
			return nil, answer.Failure
		}
		for i, index := range d.Splits[fold].Tested {
			prediction := HeldOutPrediction{
				Index: index, Novelty: answer.Novelty[i], ID: d.Tested.IDs[index], Fold: fold, Label: d.Tested.Labels[index],
				Predicted: d.Classes[answer.Predicted[i]], Scores: answer.Scores.Row(i),
			}
			if d.Tested.Groups != nil {
				prediction.Group = d.Tested.Groups[index]
			}
			pooled = append(pooled, prediction)
		}
	}
	slices.SortFunc(pooled, func(a, b HeldOutPrediction) int { return a.Index - b.Index })
	return pooled, nil
}
