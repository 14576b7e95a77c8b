package dataset

import (
	"slices"
	"strings"

	"seqlens/core/fault"
	"seqlens/core/option"
	"seqlens/core/phrase"
)

// Reading is the plan by which files became a Dataset. A model keeps the part
// that reads new files as the training files were read.
type Reading struct {
	Format string `json:"format"`
	// Layout says in words what a row or an axis was taken to be.
	Layout string `json:"layout"`
	// Rows is the same for programs: a value of the `layout` option.
	Rows string `json:"rows,omitempty"`
	// Width counts the channels that were there to choose from.
	Width   int      `json:"width,omitempty"`
	Columns []Column `json:"columns,omitempty"`
	// RowsPerFrame is the number of rows that were found to make one frame, if more than one.
	RowsPerFrame int `json:"rowsPerFrame,omitempty"`
	// LongestTrial counts the rows of the longest sequence, in a table without a time whose ids alone
	// do not tell its sequences apart. It shows where a new file without labels has run two together.
	LongestTrial int `json:"longestTrial,omitempty"`
	// Gaps counts the missing values that were interpolated.
	Gaps int `json:"gaps,omitempty"`
	// Reasons holds each decision that a rule made. A model does not keep them.
	Reasons []Reason `json:"reasons,omitempty"`
	// FileChannels holds the channels' names before `channelNames`, if that changed any.
	FileChannels []string `json:"fileChannels,omitempty"`
	// FileClasses holds the classes' names before `classNames`, if that changed any.
	FileClasses []string `json:"fileClasses,omitempty"`
	// ModelClasses is set only when a model's Reading is used for new files. It holds the model's classes.
	ModelClasses []string `json:"-"`
	// LabelCandidates holds, for data without labels, what the `label` option could name.
	LabelCandidates []string `json:"labelCandidates,omitempty"`
	// GroupCandidates holds, for data without groups, the values of the `group` option that might say who was recorded.
	GroupCandidates []string `json:"groupCandidates,omitempty"`
	// GroupExamples holds, for each of those, two of the names that it gives.
	GroupExamples []string `json:"groupExamples,omitempty"`
	// Options holds the reading options that the caller gave.
	Options option.Values `json:"options,omitempty"`
}

// Reason is one decision made in reading.
type Reason struct {
	// Rule is the name under which the manual lists the rule.
	Rule string `json:"rule"`
	Text string `json:"text"`
}

// Column is one column of a table and what it was used for.
type Column struct {
	Name string `json:"name"`
	Role Role   `json:"role"`
	// Reason says why a column was left out.
	Reason string `json:"reason,omitempty"`
	// Separates is true for a column that tells sequences apart although it has another role.
	Separates bool `json:"separates,omitempty"`
}

// Role is the use made of a column.
type Role string

// The roles that a column can have.
const (
	RoleChannel     Role = "channel"
	RoleSequence    Role = "sequence"
	RoleLabel       Role = "label"
	RoleGroup       Role = "group"
	RoleTime        Role = "time"
	RoleStage       Role = "stage"
	RoleOrigin      Role = "origin"       // the recording that a piece was cut from
	RoleChannelName Role = "channel-name" // the channel or point that a row holds
	RoleIgnored     Role = "ignored"
)

// ForNewFiles returns how to read more data like d, even if d came from no
// table. It names no file, sheet, variable or person, so a model can keep it.
func (d *Dataset) ForNewFiles() *Reading {
	reading := Reading{Format: "arrays", Rows: "frames", Width: d.Width()}
	if d.Reading != nil {
		reading = *d.Reading
		reading.Reasons, reading.GroupCandidates, reading.GroupExamples, reading.LabelCandidates = nil, nil, nil, nil
	} else if len(d.Frames) == d.Len()*d.Width() {
		reading.Rows = "vectors"
	}
	if reading.Columns == nil && d.Named {
		for _, name := range d.Channels {
			reading.Columns = append(reading.Columns, Column{Name: name, Role: RoleChannel})
		}
	}
	return &reading
}

// AskForGroups returns a [fault.Ambiguous] error if the data has no groups but
// something in its files may say who was recorded. Folds that mix people give a
// score that is too high, so this must be settled before cross-validation.
func (d *Dataset) AskForGroups() error {
	if d.Groups != nil || d.Reading == nil || d.Reading.GroupCandidates == nil {
		return nil
	}
	candidates := d.Reading.GroupCandidates
	shown := make([]string, len(candidates))
	for i, candidate := range candidates {
		shown[i] = phrase.Quote(candidate)
		if i < len(d.Reading.GroupExamples) {
			shown[i] += " (" + d.Reading.GroupExamples[i] + ")"
		}
	}
	return fault.Errorf(fault.Ambiguous, "%s recurs over several sequences and may say who was recorded, and a score is too high if "+
		"one person is both trained on and tested; set `group` to what names the person, or to none if nothing does",
		strings.Join(shown, " or ")).About("group", append(slices.Clone(candidates), "none")...)
}

// GivenSplit returns the sequences that the files' names put in the training part
// and in the test part, or nil and nil.
func (d *Dataset) GivenSplit() (train, test []int) {
	for i, isTest := range d.InTest {
		if isTest {
			test = append(test, i)
		} else {
			train = append(train, i)
		}
	}
	if train == nil || test == nil {
		return nil, nil
	}
	return train, test
}
