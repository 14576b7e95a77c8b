package study

import (
	"cmp"
	"math"
	"slices"

	"seqlens/core/dataset"
	"seqlens/core/option"
	"seqlens/core/pipeline"
	"seqlens/core/prepare"
)

// lesson is data in which a model labelled some of the unlabelled sequences.
type lesson struct {
	data   *dataset.Dataset
	doubts []pipeline.Doubt
	notes  []option.Note
}

// taughtShares holds, for each round, the share of the unlabelled sequences that then get a label.
var taughtShares = []float64{0.2, 0.4, 0.6, 0.8, 0.9}

const mostDoubts = 10

// teach labels unlabelled sequences in rounds, the surest of each class first.
// The teacher is the model that tuning starts from, whatever model the caller
// wants: a model that teaches itself mostly repeats its own mistakes.
func teach(data *dataset.Dataset, indexes []int, options option.Values, progress option.Progress) (lesson, error) {
	l := lesson{data: data}
	unlabelled := slices.DeleteFunc(slices.Clone(indexes), func(i int) bool { return data.Label(i) != "" })
	if len(unlabelled) == 0 || !selfTrain.In(options) || pipeline.Method.In(options) != "ltlda" || data.Vectors() || len(data.Sample(indexes).Classes) < 2 {
		return l, nil
	}
	teacher := firstCandidate(data).With(option.Pick(options, []option.Spec{prepare.Center.Spec, prepare.Trim.Spec, prepare.Robust.Spec}))
	added := 0
	for round, share := range taughtShares {
		subspace, err := pipeline.FitSubspace(l.data, indexes, teacher, nil)
		if err != nil {
			return l, err
		}
		model, err := subspace.Finish(teacher, nil)
		if err != nil {
			return l, err
		}
		prediction, err := model.Predict(data, unlabelled, nil)
		if err != nil {
			return l, err
		}
		surest := dataset.Indexes(len(unlabelled))
		lead := func(i int) float64 { return prediction.Scores.Row(i)[prediction.Classes[i]] }
		slices.SortStableFunc(surest, func(a, b int) int { return cmp.Compare(lead(b), lead(a)) })

		relabelled, quotas := *data, quotas(prediction.Classes, len(model.Classes), share)
		relabelled.Labels, l.doubts, added = slices.Clone(data.Labels), nil, 0
		for _, i := range surest {
			class := prediction.Classes[i]
			if quotas[class]--; quotas[class] >= 0 {
				relabelled.Labels[unlabelled[i]] = model.Classes[class]
				added++
			}
		}
		slices.Reverse(surest)
		for _, i := range surest[:min(mostDoubts, len(surest))] {
			class, index := prediction.Classes[i], unlabelled[i]
			l.doubts = append(l.doubts, pipeline.Doubt{Index: index, ID: data.IDs[index], Predicted: model.Classes[class], Probability: prediction.Probabilities.Row(i)[class]})
		}
		l.data = &relabelled
		progress.Step(round+1, len(taughtShares))
	}
	l.notes = []option.Note{option.Notef("self-trained", "%d of %s joined the training under model-given labels; turn `selfTrain` off if they may be of other classes",
		added, option.Count(len(unlabelled), "unlabelled sequence"))}
	return l, nil
}

// quotas returns how many sequences each class may take: a share of those that it
// won, averaged with an even share, so that no class runs away with the others'.
func quotas(predicted []int, classes int, share float64) []int {
	counts := make([]int, classes)
	for _, class := range predicted {
		counts[class]++
	}
	for class, won := range counts {
		counts[class] = int(math.Ceil(share * (float64(won) + float64(len(predicted))/float64(classes)) / 2))
	}
	return counts
}
