// Package phase finds the parts of a movement in which pairs of classes differ.
package phase

import (
	"slices"

	"seqlens/core/monitor"
	"seqlens/core/permute"
	"seqlens/core/probe"
	"seqlens/core/score"
)

// PairPhases says when two classes differ. Its parts are equal shares of each
// sequence and not stages, since stage k of two classes need not be the same moment.
type PairPhases struct {
	Classes [2]string `json:"classes"`
	// Observations counts the people, or other independent units, behind each class.
	Observations [2]int `json:"observations"`
	// TooFew is set if they are so few that no difference could pass the test.
	TooFew bool   `json:"tooFew"`
	Parts  []Part `json:"parts"`
}

// Part is one share of the movement.
type Part struct {
	From float64 `json:"from"`
	To   float64 `json:"to"`
	// AUC says how well this part alone tells held-out sequences of the two classes apart, from 0.5
	// (chance) to 1. It goes by the channels' levels, unless only their spread differs.
	AUC float64 `json:"auc"`
	// P is corrected over all parts and pairs, and Significant is set if it is at most 0.05.
	P           float64 `json:"p"`
	Significant bool    `json:"significant"`
	// Differs says what passed the test: the channels' levels or, failing that, only how much they shake or vary.
	Differs string `json:"differs,omitempty" ts:"\"level\" | \"spread\""`
}

// Study is the data in which to look.
type Study struct {
	Summaries probe.Summaries
	// Labels names the classes, and Classes holds each summarised sequence's, or -1.
	Labels  []string
	Classes []int
	// Units holds the person or recording of each sequence that the permutation test uses.
	// Those of a test set, which come last, have none.
	Units []int
	// Folds divides the sequences for the AUC.
	Folds []probe.Fold
	Seed  uint64
}

// Findings says when, and in which channels, pairs of classes differ.
type Findings struct {
	Pairs []PairPhases
	// Differing marks the channels in which some pair differs in some part, by the threshold that
	// the parts are held to. It is nil if every pair has too few observations.
	Differing []bool
}

// Find tests the given pairs of classes.
func (s Study) Find(pairs [][2]int, progress monitor.Progress) (Findings, error) {
	members := make([][]int, len(s.Labels))
	for i, class := range s.Classes[:len(s.Units)] {
		if class >= 0 {
			members[class] = append(members[class], i)
		}
	}
	parts := s.Summaries.Parts
	found := make([]PairPhases, len(pairs))
	var contrasts []*permute.Contrast
	var tested []*PairPhases
	for k, pair := range pairs {
		c := permute.NewContrast(members[pair[0]], members[pair[1]], s.Units)
		found[k] = PairPhases{
			Classes:      [2]string{s.Labels[pair[0]], s.Labels[pair[1]]},
			Observations: [2]int{len(c.Observations(0)), len(c.Observations(1))},
			TooFew:       c.TooFew(),
		}
		for part := range parts {
			found[k].Parts = append(found[k].Parts, Part{From: float64(part) / float64(parts), To: float64(part+1) / float64(parts), P: 1})
		}
		if !c.TooFew() {
			contrasts = append(contrasts, c)
			tested = append(tested, &found[k])
		}
	}
	p, err := s.test(contrasts, progress.Part(0, 0.7))
	if err != nil {
		return Findings{}, err
	}
	for k, pair := range tested {
		for part := range pair.Parts {
			pair.Parts[part].conclude(p.parts[k][part])
		}
	}
	for part := range parts {
		if err := s.measureAUCs(found, pairs, part); err != nil {
			return Findings{}, err
		}
		progress.Part(0.7, 1).Step(part+1, parts)
	}
	findings := Findings{Pairs: found}
	for _, own := range p.channels {
		findings.Differing = append(findings.Differing, own <= permute.Level)
	}
	return findings, nil
}

func (p *Part) conclude(pValues [aspects]float64) {
	p.P = min(pValues[level], pValues[spread])
	p.Significant = p.P <= permute.Level
	switch {
	case pValues[level] <= permute.Level:
		p.Differs = "level"
	case p.Significant:
		p.Differs = "spread"
	}
}

// features returns the measurements of one aspect of a part. A spread is measured around the mean of the
// reference sequences.
func (s Study) features(aspect, part int, reference []int) []probe.Feature {
	if aspect == level {
		return []probe.Feature{s.Summaries.Level(part)}
	}
	return s.Summaries.Spreads(part, reference)
}

// measureAUCs sets one part's AUC for every pair.
func (s Study) measureAUCs(found []PairPhases, pairs [][2]int, part int) error {
	for aspect := range aspects {
		var wanted []int
		for k := range found {
			if (found[k].Parts[part].Differs == "spread") == (aspect == spread) {
				wanted = append(wanted, k)
			}
		}
		if wanted == nil {
			continue
		}
		// leads holds the second class's score less the first's, for the sequences of each.
		leads := make([][2][]float64, len(pairs))
		for _, fold := range s.Folds {
			scores, err := s.Summaries.Scores(s.features(aspect, part, fold.Training), fold)
			if err != nil {
				return err
			}
			for _, k := range wanted {
				for row, i := range fold.Tested {
					if side := slices.Index(pairs[k][:], s.Classes[i]); side >= 0 {
						leads[k][side] = append(leads[k][side], scores.Row(row)[pairs[k][1]]-scores.Row(row)[pairs[k][0]])
					}
				}
			}
		}
		for _, k := range wanted {
			found[k].Parts[part].AUC = score.AUC(leads[k][0], leads[k][1])
		}
	}
	return nil
}
