package train

import (
	"cmp"
	"iter"
	"slices"

	"seqlens/core/dataset"
	"seqlens/core/linalg"
	"seqlens/core/monitor"
	"seqlens/core/option"
	"seqlens/core/pipeline"
	"seqlens/core/prepare"
)

// heldOut collects what models said of training sequences that they had not seen.
type heldOut struct {
	folds innerFolds
	rows  []heldOutRow
	// cells counts the distinct cells among the rows.
	cells int
	// observations is how many independent ones the rows are worth.
	observations float64
}

// cell is one person's trials of one class, which tend to be right or wrong together.
type cell struct{ class, unit int }

type heldOutRow struct {
	cell
	index   int
	leads   []float64
	novelty float64
	// weight is the row's worth in independent observations.
	weight float64
}

func (r heldOutRow) correct() bool { return slices.Index(r.leads, slices.Max(r.leads)) == r.class }

// add takes the leads and the novelty of some sequences.
func (h *heldOut) add(indexes []int, leads linalg.Matrix, novelty []float64) {
	for i, index := range indexes {
		h.rows = append(h.rows, heldOutRow{cell: cell{h.folds.class[index], h.folds.unit[index]}, index: index, leads: leads.Row(i), novelty: novelty[i]})
	}
	h.weigh()
}

// sample yields the rows or, of very many scores, an even sample.
func (h *heldOut) sample() iter.Seq[heldOutRow] {
	const mostScores = 200_000
	return func(yield func(heldOutRow) bool) {
		for i := 0; i < len(h.rows); i += len(h.rows)*len(h.rows[i].leads)/mostScores + 1 {
			if !yield(h.rows[i]) {
				return
			}
		}
	}
}

// weigh divides each row by its cell's design effect, 1 + (size - 1) x correlation, as in
// cluster sampling. The correlation is that of the true class's lead within cells.
func (h *heldOut) weigh() {
	sizes, sums := map[cell]float64{}, map[cell]float64{}
	n, mean := float64(len(h.rows)), 0.0
	for _, row := range h.rows {
		sizes[row.cell]++
		sums[row.cell] += row.leads[row.class]
		mean += row.leads[row.class] / n
	}
	var within, total float64
	for _, row := range h.rows {
		lead, cellMean := row.leads[row.class], sums[row.cell]/sizes[row.cell]
		within += (lead - cellMean) * (lead - cellMean)
		total += (lead - mean) * (lead - mean)
	}
	h.cells = len(sizes)
	correlation := 1.0
	if freedom := n - float64(h.cells); freedom > 0 && total > 0 {
		correlation = max(1-(within/freedom)/(total/(n-1)), 0)
	}
	h.observations = 0
	for i, row := range h.rows {
		h.rows[i].weight = 1 / (1 + (sizes[row.cell]-1)*correlation)
		h.observations += h.rows[i].weight
	}
}

// enough reports whether further folds would tell calibration little more. Scores that
// are nearly all right leave less in doubt, so fewer of them do. `robust` judges every label, so it needs all.
func (h *heldOut) enough(classSizes []int, options option.Values) bool {
	if prepare.Robust.In(options) {
		return false
	}
	const (
		rows, rowsIfClear = 80, 40
		clearAccuracy     = 0.85
		cells             = 30
		// The weight of the prior shows only in sequences outside the commonest class.
		outsideCommonest = 60
	)
	commonest := slices.Index(classSizes, slices.Max(classSizes))
	correct, others := 0, 0
	for _, row := range h.rows {
		if row.correct() {
			correct++
		}
		if row.class != commonest {
			others++
		}
	}
	isClear := len(h.rows) >= rowsIfClear && float64(correct) >= clearAccuracy*float64(len(h.rows))
	return (len(h.rows) >= rows || isClear) && h.cells >= cells && (others >= outsideCommonest || aboutEqual(classSizes))
}

// crossValidate refits the model on as many folds as calibration needs.
// A fold that the data cannot serve is passed over.
func (s Subspace) crossValidate(model *pipeline.Model, given option.Values, progress monitor.Progress) *heldOut {
	held := &heldOut{folds: newInnerFolds(s.data, s.indexes, option.Seed.In(given))}
	sizes := s.classSizes()
	for fold, split := range held.folds.splits {
		if held.enough(sizes, given) {
			break
		}
		refitted, err := s.Refit(model, split.Tested, s.pseudoLabels.added, progress.Nth(fold, len(held.folds.splits)))
		if err == nil {
			held.add(refitted.Indexes, refitted.Leads, refitted.Novelty)
		}
	}
	return held
}

// mislabelled lists the sequences that were put firmly in another class, firmest first.
func (h *heldOut) mislabelled(data *dataset.Dataset, model *pipeline.Model, confidence *pipeline.Confidence) (suggestions []pipeline.LabelSuggestion) {
	const firm = 0.9
	classes, leftOut := model.Classes, map[int]bool{}
	for _, repair := range model.Findings.Distrusted {
		leftOut[repair.Index] = repair.LeftOut
	}
	probabilities := make([]float64, len(classes))
	for _, row := range h.rows {
		if leftOut[row.index] {
			continue
		}
		confidence.Probabilities(probabilities, row.leads)
		highest := slices.Max(probabilities)
		// Smoothing caps every probability, and must not hide what is otherwise firm.
		if class := slices.Index(probabilities, highest); class != row.class && highest > firm*(1-confidence.Smoothing) {
			suggestions = append(suggestions, pipeline.LabelSuggestion{
				Index: row.index, ID: data.IDs[row.index], Label: classes[row.class], Predicted: classes[class], Probability: highest,
			})
		}
	}
	slices.SortStableFunc(suggestions, func(a, b pipeline.LabelSuggestion) int { return cmp.Compare(b.Probability, a.Probability) })
	return suggestions
}
