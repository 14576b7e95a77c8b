package score

import (
	"slices"

	"seqlens/core/monitor"
)

// Means sums up predictions. Macro figures are means over the classes that
// were true of a sequence or predicted for one, as in scikit-learn; balanced
// accuracy and MAP are means over the former.
type Means struct {
	Accuracy         float64 `json:"accuracy"`
	BalancedAccuracy float64 `json:"balancedAccuracy"`
	Precision        float64 `json:"precision"`
	Recall           float64 `json:"recall"`
	FScore           float64 `json:"fScore"`
	MAP              float64 `json:"meanAveragePrecision"`
}

// Metrics measures predictions.
type Metrics struct {
	Means
	// Chance is the accuracy of always answering with the commonest class.
	Chance  float64 `json:"chance"`
	Tested  int     `json:"tested"`
	Correct int     `json:"correct"`
	// Confusion[i][j] counts the sequences of class i that were called j.
	Confusion [][]int        `json:"confusion"`
	PerClass  []ClassMetrics `json:"perClass"`
}

// ClassMetrics measures one class against all the others. A ratio of nothing is 0.
type ClassMetrics struct {
	Label            string  `json:"label"`
	Tested           int     `json:"tested"`
	Precision        float64 `json:"precision"`
	Recall           float64 `json:"recall"`
	FScore           float64 `json:"fScore"`
	AveragePrecision float64 `json:"averagePrecision"`
}

// Measure compares predicted with true classes, both indexes into labels.
// Scores has a row a sequence, and a column a class.
func Measure(labels []string, truth, predicted []int, scores [][]float64, progress monitor.Progress) Metrics {
	m := Metrics{Tested: len(truth), Confusion: make([][]int, len(labels))}
	for c := range labels {
		m.Confusion[c] = make([]int, len(labels))
	}
	present, called := make([]int, len(labels)), make([]int, len(labels))
	for i, class := range truth {
		m.Confusion[class][predicted[i]]++
		present[class]++
		called[predicted[i]]++
	}
	var tested, involved float64
	for c, label := range labels {
		hits := m.Confusion[c][c]
		own := ClassMetrics{
			Label: label, Tested: present[c],
			Precision: ratio(hits, called[c]), Recall: ratio(hits, present[c]), FScore: ratio(2*hits, present[c]+called[c]),
		}
		if present[c] > 0 {
			own.AveragePrecision = averagePrecision(truth, scores, c)
		}
		tested += float64(min(present[c], 1))
		involved += float64(min(present[c]+called[c], 1))
		m.Correct += hits
		m.Precision += own.Precision
		m.Recall += own.Recall
		m.FScore += own.FScore
		m.MAP += own.AveragePrecision
		m.PerClass = append(m.PerClass, own)
		progress.Step(c+1, len(labels))
	}
	m.Accuracy, m.Chance = ratio(m.Correct, m.Tested), ratio(slices.Max(present), m.Tested)
	m.BalancedAccuracy, m.MAP = m.Recall/tested, m.MAP/tested
	m.Precision, m.Recall, m.FScore = m.Precision/involved, m.Recall/involved, m.FScore/involved
	return m
}

func ratio(part, whole int) float64 { return float64(part) / float64(max(whole, 1)) }

// averagePrecision ranks the sequences by one class's score, and averages the
// precision at each member's. Tied sequences share one threshold, so their order
// cannot matter. Only the members are sorted, since most others lie below them all.
func averagePrecision(truth []int, scores [][]float64, class int) (sum float64) {
	var thresholds []float64
	for i := range truth {
		if truth[i] == class {
			thresholds = append(thresholds, scores[i][class])
		}
	}
	slices.Sort(thresholds)
	members := len(thresholds)
	thresholds = slices.Compact(thresholds)
	// Each sequence counts at the highest threshold that it reaches.
	reached := make([]Tally, len(thresholds))
	for i := range truth {
		score := scores[i][class]
		if score < thresholds[0] {
			continue
		}
		at, equal := slices.BinarySearch(thresholds, score)
		if !equal {
			at--
		}
		reached[at].Tested++
		if truth[i] == class {
			reached[at].Correct++
		}
	}
	var above Tally
	for _, t := range slices.Backward(reached) {
		above = Tally{above.Tested + t.Tested, above.Correct + t.Correct}
		sum += float64(t.Correct) * ratio(above.Correct, above.Tested)
	}
	return sum / float64(members)
}
