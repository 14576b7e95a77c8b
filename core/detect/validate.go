package detect

import (
	"slices"

	"seqlens/core/dataset"
	"seqlens/core/detect/steps"
	"seqlens/core/events"
	"seqlens/core/linalg"
	"seqlens/core/monitor"
)

// Validation counts what detectors found in the parts of the training data that they had not seen.
type Validation struct {
	// Marks counts the held-out events, and Hits those that were found.
	Marks, Hits int
	// Unmarked counts the candidates in time of unknown class, which are neither right nor wrong.
	Unmarked int

	trials []trial
	// overlap sums the hits' intersection over union.
	overlap float64
}

// F1 returns the F-score of the candidates, from 0 to 1.
func (v Validation) F1() float64 { return 2 * float64(v.Hits) / float64(max(v.Marks+len(v.trials), 1)) }

// merit is the F-score with hits counted partly by how well they overlap, which tells two good detectors apart.
func (v Validation) merit() float64 {
	return (float64(v.Hits) + v.overlap) / float64(max(v.Marks+len(v.trials), 1))
}

// validator cross-validates detectors that share their states.
type validator struct {
	corpus *corpus
	table  *table
	sums   *stateSums
}

// validate fits the emission of a detector without each fold in turn, and searches that fold.
func (v validator) validate(d *Detector, progress monitor.Progress) (result Validation) {
	for fold := range folds {
		held := slices.DeleteFunc(slices.Clone(v.corpus.excerpts), func(e excerpt) bool { return e.fold != fold || e.shifted })
		if len(held) == 0 {
			continue
		}
		fitted := *d
		var err error
		if fitted.Emission, err = v.table.emission(v.sums, fold, &d.Steps); err != nil {
			continue // What is left has nothing to learn from, which the whole may still have.
		}
		var found []candidate
		search := newSearch(&fitted, func(c candidate) { found = append(found, c) })
		for len(held) > 0 {
			n := 1
			for n < len(held) && held[n].follows(held[n-1].span) {
				n++
			}
			found = found[:0]
			v.feed(search, held[0].first, held[n-1].first+held[n-1].steps)
			result.count(&fitted, held[:n], found)
			held = held[n:]
		}
		progress.Step(fold+1, folds)
	}
	return result
}

// feed searches the corpus's rows from..to-1 as one stream.
func (v validator) feed(s *search, from, to int) {
	c, width := v.corpus, s.detector.Steps.Features()
	var block steps.Block
	for ; from < to; from += blockRows {
		rows := min(blockRows, to-from)
		block.Features = linalg.Matrix{Rows: rows, Cols: width, Data: block.Features.Data[:0]}
		block.Bounds = append(block.Bounds[:0], steps.Position{Frame: c.starts[from]})
		for row := from; row < from+rows; row++ {
			block.Features.Data = append(block.Features.Data, c.features.Row(row)[:width]...)
			block.Bounds = append(block.Bounds, steps.Position{Frame: c.ends[row]})
		}
		block.Last = from+rows == to
		s.take(block)
	}
}

// count adds the candidates that a detector found in consecutive excerpts.
func (v *Validation) count(by *Detector, excerpts []excerpt, found []candidate) {
	for _, e := range excerpts {
		if e.Class >= 0 {
			v.Marks++
		}
	}
	var before Event
	for _, c := range found {
		event := Event{Class: c.Class, Start: c.Start, End: c.End}
		if !event.follow(before) {
			continue
		}
		before = event
		// An event that overlaps another by half holds its middle.
		for len(excerpts) > 1 && excerpts[0].To <= event.middle() {
			excerpts = excerpts[1:]
		}
		truth := excerpts[0]
		if truth.Class == unknown {
			v.Unmarked++
			continue
		}
		overlap := events.Overlap(truth.Piece, dataset.Piece{Sequence: truth.Sequence, From: event.Start.Frame, To: event.End.Frame})
		hit := truth.Class == event.Class && overlap >= events.LeastOverlap
		if hit {
			v.Hits++
			v.overlap += overlap
		}
		v.trials = append(v.trials, trial{c, by, hit})
	}
}
