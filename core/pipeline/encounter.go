package pipeline

import (
	"math"
	"slices"

	"seqlens/core/dataset"
	"seqlens/core/linalg"
	"seqlens/core/linalg/kernel"
	"seqlens/core/option"
	"seqlens/core/prepare"
)

// encounter reads new data in a model's order of channels, and keeps track of
// how it differs from the training data.
type encounter struct {
	model   *Model
	data    *dataset.Dataset
	columns []int
	buffer  []float64

	sequences, frames int
	// Moments are about the training mean: of the last sequence read, and of all.
	last, all linalg.Matrix
	bounded   []bool
	oddLength []string
}

func (m *Model) meet(data *dataset.Dataset) (*encounter, error) {
	columns, err := data.Match(m.Channels, m.Named)
	width := len(m.Scaler.Mean)
	return &encounter{
		model: m, data: data, columns: columns,
		last: linalg.New(2, width), all: linalg.New(2, width), bounded: make([]bool, width),
	}, err
}

// read returns the model's inputs for sequence i, in memory that the next call may reuse.
func (e *encounter) read(i int) prepare.Derived {
	frames := e.data.Sequence(i)
	if e.columns != nil {
		e.buffer = e.data.Gather(e.buffer[:0], i, e.columns)
		frames = e.buffer
	}
	derived := e.model.Features.Derive(frames, len(e.model.Channels))
	length := derived.To - derived.From
	clear(e.last.Data)
	kernel.Moments(e.last.Row(0), e.last.Row(1), derived.Active(), e.model.Scaler.Mean)
	linalg.Axpy(1, e.last.Data, e.all.Data)
	e.sequences, e.frames = e.sequences+1, e.frames+length
	if 2*length > 3*e.model.Longest+4 || 2*length < e.model.Shortest {
		e.oddLength = append(e.oddLength, e.data.IDs[i])
	}
	return derived
}

// bound limits the active frames of the sequence last read, as classifiers need them.
func (e *encounter) bound(derived prepare.Derived) []float64 {
	return e.model.Scaler.Bound(derived.Active(), e.last.Row(1), e.bounded)
}

// notes warns about what was read.
func (e *encounter) notes() (notes []option.Note) {
	const (
		farDeviations = 5 // root mean square; the same sensors in the same unit give about 1
		smallShare    = 1.0 / 8
		manySequences = 10
	)
	var bounded, far, small []string
	scaler := e.model.Scaler
	for i, name := range e.model.Channels {
		mean, deviation := scaler.Mean[i], scaler.Deviation[i]
		shift, squares := e.all.Row(0)[i]/float64(e.frames), e.all.Row(1)[i]/float64(e.frames)
		switch size := math.Sqrt(max(squares+2*shift*mean+mean*mean, 0)); {
		case deviation == 0:
		case math.Sqrt(squares) > farDeviations*deviation:
			far = append(far, name)
		case size < smallShare*math.Hypot(mean, deviation):
			small = append(small, name)
		}
	}
	for input, limited := range e.bounded {
		if name := e.model.Channels[input%len(e.model.Channels)]; limited && !slices.Contains(bounded, name) {
			bounded = append(bounded, name)
		}
	}
	// In a few recordings, some sensors may simply be at rest.
	if e.sequences < manySequences && 2*len(small) <= len(e.model.Channels) {
		small = nil
	}
	if far = append(far, small...); far != nil {
		notes = append(notes, option.Warnf("unlike-range",
			"the range of %s is unlike the training data's; check the units and the sensors' order", option.Quote(far...)))
	}
	if bounded != nil {
		notes = append(notes, option.Warnf("bounded",
			"values of %s lie over %d deviations from the training mean, and were limited to that", option.Quote(bounded...), prepare.MaxDeviations))
	}
	if e.oddLength != nil {
		notes = append(notes, option.Warnf("unlike-length",
			"the length of %s is unlike the training sequences' (%d to %d frames); check for idle time or another sampling rate",
			option.Quote(e.oddLength...), e.model.Shortest, e.model.Longest))
	}
	return notes
}
