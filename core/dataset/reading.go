package dataset

import "seqlens/core/option"

// Reading records how files became a Dataset. A model keeps it, so that new
// files are read as the training files were; it therefore holds no recorded
// value and no file name.
type Reading struct {
	Format string `json:"format"`
	// Layout says in words what a row or an axis was taken to be.
	Layout string `json:"layout"`
	// Rows is the same for programs: a value of the `layout` option.
	Rows string `json:"rows,omitempty"`
	// Width counts the channels that were there to choose from.
	Width   int      `json:"width,omitempty"`
	Columns []Column `json:"columns,omitempty"`
	// Gaps counts the missing values that were interpolated.
	Gaps int `json:"gaps,omitempty"`
	// LabelCandidates holds, for data without labels, what the `label` option could name.
	LabelCandidates []string `json:"labelCandidates,omitempty"`
	// Options holds the reading options that the caller gave.
	Options option.Values `json:"options,omitempty"`
}

// ForNewFiles returns how to read more data like d, even if d came from no table.
func (d *Dataset) ForNewFiles() *Reading {
	reading := Reading{Format: "arrays", Rows: "frames", Width: d.Width()}
	if d.Reading != nil {
		reading = *d.Reading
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

// Column is one column of a table and what it was used for.
type Column struct {
	Name string `json:"name"`
	Role Role   `json:"role"`
	// Reason says why a column was left out.
	Reason string `json:"reason,omitempty"`
}

// Role is the use made of a column.
type Role string

// The roles that a column can have.
const (
	RoleChannel  Role = "channel"
	RoleSequence Role = "sequence"
	RoleLabel    Role = "label"
	RoleGroup    Role = "group"
	RoleTime     Role = "time"
	RoleStage    Role = "stage"
	RoleOrigin   Role = "origin" // the recording that a piece was cut from
	RoleIgnored  Role = "ignored"
)
