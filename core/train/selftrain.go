package train

import (
	"cmp"
	"math"
	"slices"

	"seqlens/core/classify"
	"seqlens/core/dataset"
	"seqlens/core/linalg"
	"seqlens/core/monitor"
	"seqlens/core/note"
	"seqlens/core/option"
	"seqlens/core/phrase"
	"seqlens/core/pipeline"
	"seqlens/core/prepare"
)

// pseudoLabels is data in which models labelled some of the unlabelled sequences.
type pseudoLabels struct {
	data *dataset.Dataset
	// unlabelled lists the sequences that self-training considered, and added those that got a label.
	unlabelled, added []int
}

// labelledShares holds, for each round, the share of a class's sure sequences that then get its label.
var labelledShares = []float64{0.3, 0.6, 1, 1}

const (
	// A class that is absent still wins a few votes, but narrowly, so a vote must be sure by a
	// standard that all classes share. It is in units of the mean winning lead.
	sureLead = 0.6
	// Right labels keep the voters sure of about as many sequences. Labels that split one true class do not.
	leastStillSure = 0.9
)

// selfTrain labels unlabelled sequences in rounds, the surest first. Two unlike models
// vote, since one mostly repeats its own mistakes: the default one, which sees most,
// and the plain one, which noise fools least.
func selfTrain(data *dataset.Dataset, indexes []int, options option.Values, progress monitor.Progress) (pseudoLabels, error) {
	result := pseudoLabels{data: data}
	unlabelled := slices.DeleteFunc(slices.Clone(indexes), func(i int) bool { return data.Label(i) != "" })
	if len(unlabelled) == 0 || !selfTraining.In(options) || data.Vectors() || pipeline.Method.In(pipeline.Expand(data, indexes, options)) != "ltlda" {
		return result, nil
	}
	classes := data.Sample(indexes).Classes
	if len(classes) < 2 {
		return result, nil
	}
	result.unlabelled = unlabelled
	cleaning := option.Pick(options, prepare.Cleaning)
	voters := []voter{{cleaning.With(option.Values{pipeline.Plain.Name: true}), 1.0 / 3}, {cleaning, 2.0 / 3}}
	sureAtFirst := 0
	for round, share := range labelledShares {
		votes, err := vote(result.data, indexes, unlabelled, voters, progress.Nth(round, len(labelledShares)))
		if err != nil {
			return result, err
		}
		votes = slices.DeleteFunc(votes, func(v jointVote) bool { return v.lead < sureLead })
		if round == 0 {
			sureAtFirst = len(votes)
		}
		chosen := choose(votes, len(classes), share)
		// Either sign says that the labels of the earlier rounds were mostly strays too.
		if len(chosen) == 0 || float64(len(votes)) < leastStillSure*float64(sureAtFirst) {
			return pseudoLabels{data: data, unlabelled: unlabelled}, nil
		}
		relabelled := *data
		relabelled.Labels = slices.Clone(data.Labels)
		result.data, result.added = &relabelled, nil
		for _, v := range chosen {
			relabelled.Labels[v.index] = classes[v.class]
			result.added = append(result.added, v.index)
		}
	}
	return result, nil
}

type voter struct {
	options option.Values
	weight  float64
}

// jointVote is the class that the voters together give a sequence, and its lead over the next.
type jointVote struct {
	index, class int
	lead         float64
}

// vote returns a vote for each asked sequence, the surest first.
func vote(data *dataset.Dataset, indexes, asked []int, voters []voter, progress monitor.Progress) ([]jointVote, error) {
	var scores linalg.Matrix
	for i, v := range voters {
		prediction, err := v.predict(data, indexes, asked, progress.Nth(i, len(voters)))
		if err != nil {
			return nil, err
		}
		if i == 0 {
			scores = linalg.New(len(asked), prediction.Scores.Cols)
		}
		// Each voter's scores count in units of its mean winning lead.
		unit := math.SmallestNonzeroFloat32
		for row, class := range prediction.Classes {
			unit += prediction.Scores.Row(row)[class] / float64(len(asked))
		}
		for at, lead := range prediction.Scores.Data {
			scores.Data[at] += v.weight * min(lead, 0) / unit
		}
	}
	votes := make([]jointVote, len(asked))
	for row, index := range asked {
		class := classify.Leads(scores.Row(row))
		votes[row] = jointVote{index, class, scores.Row(row)[class]}
	}
	slices.SortStableFunc(votes, func(a, b jointVote) int { return cmp.Compare(b.lead, a.lead) })
	return votes, nil
}

func (v voter) predict(data *dataset.Dataset, indexes, asked []int, progress monitor.Progress) (*pipeline.Prediction, error) {
	subspace, err := pipeline.FitSubspace(data, indexes, v.options, progress.Part(0, 0.3))
	if err != nil {
		return nil, err
	}
	model, err := subspace.Finish(v.options, progress.Part(0.3, 0.6))
	if err != nil {
		return nil, err
	}
	return model.Predict(data, asked, progress.Part(0.6, 1))
}

// choose returns those of the sure votes that become labels. It assumes nothing about how common
// each class is among them. But no class may grow far beyond the middling one, since a class
// with many more examples would draw in its neighbours'.
func choose(votes []jointVote, classes int, share float64) (chosen []jointVote) {
	const (
		mostGrowth = 1.5
		// A middling class that wins this many times fewer than the largest has probably won only its strays.
		strayRatio = 4
	)
	sure := make([]int, classes)
	for _, v := range votes {
		sure[v.class]++
	}
	middling := slices.Sorted(slices.Values(sure))[(classes-1)/2]
	if strayRatio*middling < slices.Max(sure) {
		return nil
	}
	quotas := make([]int, classes)
	for class, count := range sure {
		quotas[class] = int(math.Ceil(share * min(float64(count), mostGrowth*float64(middling))))
	}
	for _, v := range votes {
		if quotas[v.class] > 0 {
			quotas[v.class]--
			chosen = append(chosen, v)
		}
	}
	return chosen
}

func (p pseudoLabels) notes() []note.Note {
	if p.unlabelled == nil {
		return nil
	}
	return []note.Note{note.Infof("self-trained", "%d of %s joined the training under model-given labels",
		len(p.added), phrase.Count(len(p.unlabelled), "unlabelled sequence"))}
}

// leastSure lists the unlabelled sequences that the finished model is least sure of, which are the best to label next.
func (s Subspace) leastSure(model *pipeline.Model, confidence *pipeline.Confidence) ([]pipeline.LabelSuggestion, error) {
	const most = 10
	asked := s.pseudoLabels.unlabelled
	prediction, err := model.Predict(s.data, asked, nil)
	if err != nil {
		return nil, err
	}
	suggestions, probabilities := make([]pipeline.LabelSuggestion, len(asked)), make([]float64, len(model.Classes))
	for row, class := range prediction.Classes {
		confidence.Probabilities(probabilities, prediction.Scores.Row(row))
		index := asked[row]
		suggestions[row] = pipeline.LabelSuggestion{Index: index, ID: s.data.IDs[index], Predicted: model.Classes[class], Probability: probabilities[class]}
	}
	slices.SortStableFunc(suggestions, func(a, b pipeline.LabelSuggestion) int { return cmp.Compare(a.Probability, b.Probability) })
	return suggestions[:min(most, len(suggestions))], nil
}
