package train

import (
	"cmp"
	"slices"

	"seqlens/core/job"
	"seqlens/core/note"
	"seqlens/core/option"
	"seqlens/core/pipeline"
	"seqlens/core/split"
)

// tuningResult is what cross-validation on the training data tells the final fit.
type tuningResult struct {
	options option.Values
	// heldOut is the chosen candidate's record, or nil if it has none.
	heldOut *heldOut
	trials  []pipeline.TuningTrial
	notes   []note.Note
}

type tuningStep = job.Step[Task, tuningResult]

// A change must gain this many standard errors: on the first fold, and then on the first two, to be
// tested further, and on all folds to be chosen. The best of several often gains one by luck.
const promisingGain, stillPromisingGain, clearGain = 0.5, 1.25, 2.5

// tune chooses among the candidates. It tries all on the first fold, and then the default and the
// most promising change on one more fold a round, for as long as that promise holds. If the change
// wins and a second was promising too, a last round tries the two together.
func tune(j job.Job, indexes []int, outcomes [][]split.Answer) tuningStep {
	all := candidates(j)
	s := search{job: j, unread: outcomes, folds: newInnerFolds(j.Data, indexes, option.Seed.In(j.Options)), classSizes: classSizes(j.Data, indexes)}
	if obstacle := s.obstacle(); obstacle != "" {
		warning := note.Warnf("not-tuned", "the default settings were used, since %s", obstacle)
		return tuningStep{Result: tuningResult{options: all[0].options, notes: []note.Note{warning}}}
	}
	if tasks := s.validate(all, 1); tasks != nil {
		return tuningStep{Tasks: tasks, Share: 0.5}
	}
	best, folds := all[0], len(s.folds.splits)
	promising := slices.DeleteFunc(slices.Clone(all[1:]), func(c *candidate) bool { return c.gainOver(best) < promisingGain })
	slices.SortStableFunc(promising, func(a, b *candidate) int { return cmp.Compare(a.loss(), b.loss()) })
	for tested := 2; tested <= folds && len(promising) > 0; tested++ {
		if tasks := s.validate([]*candidate{best, promising[0]}, tested); tasks != nil {
			return tuningStep{Tasks: tasks, Share: 0.4}
		}
		if promising[0].gainOver(best) < stillPromisingGain {
			promising = nil
		}
	}
	if len(promising) == 0 || promising[0].gainOver(best) < clearGain {
		if tasks := s.validateForCalibration(best); tasks != nil {
			return tuningStep{Tasks: tasks, Share: 0.4}
		}
		return tuningStep{Result: conclude(best, all)}
	}
	best = promising[0]
	if len(promising) > 1 {
		joined := newCandidate(j, best.change.With(promising[1].change))
		if tasks := s.validate([]*candidate{joined}, folds); tasks != nil {
			return tuningStep{Tasks: tasks, Share: 0.6}
		}
		all = append(all, joined)
		if joined.gainOver(best) >= clearGain {
			best = joined
		}
	}
	return tuningStep{Result: conclude(best, all)}
}

// search replays the outcomes so far, in the order in which their tasks were planned.
type search struct {
	job        job.Job
	folds      innerFolds
	classSizes []int
	unread     [][]split.Answer
}

// obstacle says why candidates cannot be compared, if they cannot.
func (s *search) obstacle() string {
	switch {
	case pipeline.Classifier.In(s.job.Options) == pipeline.NoClassifier:
		return "the model has no `classifier`"
	case len(s.classSizes) < 2:
		return "the data has fewer than two classes"
	case len(s.folds.splits) == 0:
		return "no class has a recording to spare for testing"
	}
	return ""
}

// validate scores the candidates on the first so many folds. If the outcomes for
// that are not in yet, it returns their tasks.
func (s *search) validate(candidates []*candidate, folds int) (tasks []Task) {
	shortcuts := option.Values{selfTraining.Name: false, Calibrate.Name: false}
	for _, c := range candidates {
		planned := Tasks(s.job, s.folds.splits, shortcuts.With(c.options))[c.folds:folds]
		if len(s.unread) < len(planned) {
			tasks = append(tasks, planned...)
			continue
		}
		c.record(s.folds, slices.Concat(s.unread[:len(planned)]...), s.classSizes)
		s.unread = s.unread[len(planned):]
	}
	return tasks
}

// validateForCalibration scores a candidate on as many more folds as its calibration needs,
// and returns the next fold's task if that outcome is not in yet.
func (s *search) validateForCalibration(c *candidate) (tasks []Task) {
	for tasks == nil && c.folds < len(s.folds.splits) && !c.failed && !c.heldOut.enough(s.classSizes, c.options) {
		tasks = s.validate([]*candidate{c}, c.folds+1)
	}
	return tasks
}

func conclude(best *candidate, all []*candidate) tuningResult {
	result := tuningResult{options: best.options}
	if best.failed { // The final fit will say what is wrong, if it is wrong there too.
		return result
	}
	result.heldOut = best.heldOut
	for _, c := range all {
		if !c.failed {
			accuracy := float64(c.correct) / float64(len(c.losses))
			result.trials = append(result.trials, pipeline.TuningTrial{
				Options: c.options, Folds: c.folds, Accuracy: accuracy, LogLoss: c.loss(), Chosen: c == best,
			})
		}
	}
	return result
}
