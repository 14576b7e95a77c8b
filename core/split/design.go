// Package split divides sequences between training and testing, so that no model is
// tested on what it has seen, and pools what the models say of the tested ones.
package split

import (
	"seqlens/core/dataset"
	"seqlens/core/fault"
	"seqlens/core/job"
	"seqlens/core/note"
	"seqlens/core/option"
	"seqlens/core/pipeline"
)

// The options that choose the splits.
var (
	Folds = option.New[int]("folds",
		"Cross-validate in this many stratified folds, which keep groups whole.").Or(5).Between(2, 10_000)
	LeaveOneGroupOut = option.New[bool]("leaveOneGroupOut",
		"Test on each group in turn, after training on all the others.").Or(false)
	IgnoreGroups = option.New[bool]("ignoreGroups",
		"Let folds mix a group's sequences. The accuracy then holds for known people only.").Or(false)

	Options = []option.Spec{Folds.Spec, LeaveOneGroupOut.Spec, IgnoreGroups.Spec}
)

// Split divides sequences between training and testing.
type Split struct {
	// Held lists, in rising order, the sequences kept out of training.
	Held []int `json:"held"`
	// Tested lists the sequences to classify: of the test set if there is one.
	Tested []int `json:"tested"`
}

// Training returns those of n sequences that are not held out.
func (s Split) Training(n int) []int {
	training := make([]int, 0, n)
	held := s.Held
	for i := range n {
		for len(held) > 0 && held[0] < i {
			held = held[1:]
		}
		if len(held) == 0 || held[0] != i {
			training = append(training, i)
		}
	}
	return training
}

// Protocol says how a study kept testing apart from training.
type Protocol struct {
	Kind  string `json:"kind" ts:"'test' | 'folds' | 'leaveOneGroupOut'"`
	Folds int    `json:"folds"`
	// Grouped is set if no group was on both sides of any split.
	Grouped     bool   `json:"grouped"`
	Description string `json:"description"`
}

// Design is a job's splits. All the models of a study share them.
type Design struct {
	Protocol Protocol
	Splits   []Split
	// Tested is the data that Split.Tested indexes.
	Tested *dataset.Dataset
	// Classes lists the labels of both sets.
	Classes []string
	// Observations is what counts as independent among the tested sequences.
	Observations Observations
	Notes        []note.Note
}

// New plans the splits that a job's options ask for. Purpose names the job in errors.
func New(j job.Job, purpose string) (*Design, error) {
	classes, places := dataset.Index(j.Data.Labels)
	switch len(classes) {
	case 0:
		return nil, pipeline.ErrNoLabels(j.Data, purpose)
	case 1:
		return nil, fault.Errorf(fault.BadData, "%s needs at least two classes, but every label is %q", purpose, classes[0])
	}
	if err := CheckChoice(j); err != nil {
		return nil, err
	}
	if j.Test != nil {
		return againstTestSet(j.Data, j.Test)
	}
	if training, test := j.Data.GivenSplit(); test != nil && !choosesFolds(j.Options) {
		return alongGivenSplit(j.Data, training, test)
	}
	return crossValidation(j, classes, places)
}

// CheckChoice fails if a job asks for two ways of splitting at once.
func CheckChoice(j job.Job) error {
	byGroup := LeaveOneGroupOut.In(j.Options)
	if j.Test != nil && (byGroup || Folds.Given(j.Options)) || byGroup && (Folds.Given(j.Options) || IgnoreGroups.In(j.Options)) {
		return fault.Errorf(fault.BadOption, "choose one of `test`, `folds` (with or without `ignoreGroups`) and `leaveOneGroupOut`")
	}
	return nil
}

func choosesFolds(options option.Values) bool {
	return Folds.Given(options) || LeaveOneGroupOut.In(options)
}

// ForScoring is [New] for a result that users will see. Before it cross-validates, it asks
// about anything in the files that might say who was recorded.
func ForScoring(j job.Job, purpose string) (*Design, error) {
	d, err := New(j, purpose)
	if err != nil || d.Protocol.Kind == "test" || IgnoreGroups.In(j.Options) {
		return d, err
	}
	return d, j.Data.AskForGroups()
}
