// Package plan decides what decoded files mean. Every guess of the reader is made here,
// by a named rule: a name suggests, and the values decide. The result is a [Plan], plain
// data that points into the decoded values, for package assemble to follow.
//
// Two mistakes give a confident wrong answer, and most rules exist to prevent them:
// bookkeeping read as a channel leaks the label, and a wrong key merges or splits recordings.
package plan

import (
	"seqlens/core/dataset"
)

// Plan says how decoded values become a dataset. Its fields stand in the order in which
// they apply.
type Plan struct {
	// Sensors lie side by side, and mostly there is one. Clock is the index of the one whose
	// frames the others are brought onto, or -1 for whichever has the most.
	Sensors []*Sensor
	Clock   int

	// Outline holds the final names of the channels and all that is known of each sequence,
	// but no frames. Its Points stand in where the files declare none.
	Outline dataset.Dataset
	// Sources holds the file, or file/sheet, of each sequence.
	Sources []string
	// Events is nil unless a table lists events.
	Events *Events
	// ClassNames renames the labels of events. Those in Outline are final.
	ClassNames map[string]string
	// Keep is nil, or lists the sequences to keep.
	Keep    []int
	Missing Missing
	// Declared is set if the files' format says that every channel is a measurement, as C3D does.
	Declared bool
	// Window is 0 unless the sequences are cut into windows, which start Hop frames apart.
	Window, Hop int
}

// Sensor is sequences over one set of channels: those of its parts, one after the other.
type Sensor struct {
	Name  string
	Parts []*Part
	// Channels holds the names and units that all parts have once they are narrowed.
	Channels *dataset.Dataset
	// Stacks is nil unless each file is one frame. It then lists the files of each sequence.
	Stacks [][]Span
	// Order is nil, or holds which of the sensor's sequences goes with each of the plan's.
	Order []int
	// RowsPerFrame is the number of consecutive rows that are joined into one frame, or 0.
	RowsPerFrame int

	outline *Part // all that is known of its sequences
}

// Span is a range of sequences or columns. To is exclusive.
type Span struct{ From, To int }

// Part is the sequences of one table, array or recording.
type Part struct {
	// Dataset describes them. It has Frames only if the decoder gave them in their final
	// order; otherwise one of Rows, Cells and Matrices says where they are.
	dataset.Dataset
	Rows     *Rows
	Cells    *Cells
	Matrices *Matrices
	// Slower lists the channels that have a clock of their own.
	Slower []OwnClock
	// Beside holds more channels of the same sequences, at any rate.
	Beside []*Part
	// Description is what an export says of itself.
	Description []byte
	// Keep is nil, or lists the channels to keep, counting those beside too.
	Keep []int

	sources []string
	// continues marks the sequences that go on where the one before ended, with another label.
	continues []bool
	// wholeIDs holds for each sequence the id of the recording that it was cut from.
	wholeIDs []string
	// parts holds what a column says of each sequence, such as "train", or is nil.
	parts []string
	// bySpec says that a laboratory's format declared the channels and their rate.
	bySpec bool
	// clocks names the columns that a text format has before its channels.
	clocks []string
}

// Source returns the file of the part's first sequence.
func (part *Part) Source() string { return part.sources[0] }

// Rows says that each row of a table is a frame.
type Rows struct {
	Values []float64
	Width  int
	// Slots holds each channel's place in a row, ascending, and Order the row of each frame.
	Slots []int
	Order []int32
}

// Cells says where each cell of a table goes: slot Slots[k] of row r becomes channel
// Channel[r] + SlotChannel[k] of frame Frame[r] + SlotFrame[k]. Empty cells go nowhere.
type Cells struct {
	Values                        []float64
	Width                         int
	Slots, SlotFrame, SlotChannel []int
	Frame, Channel                []int32
	// Factors is nil, or holds what to multiply each row by to get its channel's unit.
	Factors []float64
}

// Matrices says that each sequence is a matrix, of which it may take only the first frames.
type Matrices struct {
	List []Matrix
	// Transposed says that they are channels x frames, and Adjacent that they lie in order in one array.
	Transposed, Adjacent bool
}

// Matrix holds its values row by row.
type Matrix struct {
	Rows, Columns int
	Values        []float64
}

// OwnClock says that the values of some channels were taken at other times than the
// frames that they stand in.
type OwnClock struct {
	Channels []int
	// Times holds one time a frame. A sequence's values end at the first that is NaN.
	Times []float64
}

// Missing says which values are missing, besides NaN, and what becomes of them.
type Missing struct {
	// Codes always stand for a gap. With Sentinels, so do far ones such as -9999, and with
	// Origins, positions that jump to the origin.
	Codes              []float64
	Sentinels, Origins bool
	// SkipEmpty leaves out the sequences in which a channel has no value. Otherwise that is
	// an error, unless the channel belongs to a point or AnyAbsent is set.
	SkipEmpty, AnyAbsent bool
}

// Events is a table of events, in the recordings' own time, or in frames if they have none.
type Events struct {
	File string
	Rows []EventRow
	// Unit is the seconds in one unit of the times, if the table declares it. InFrames says that it counts frames.
	Unit     float64
	InFrames bool
	// Spelled says that they are written as dates or with colons, and so are seconds.
	Spelled bool
}

// EventRow is one event. Its End is its Start if it is a moment.
type EventRow struct {
	// Recording is an index into the sequences of [dataset.Dataset.Uncut].
	Recording  int
	Start, End float64
	Label      string
	Line       int
}
