package export

import (
	"encoding/json"
	"reflect"
	"slices"

	"seqlens/core/dataset"
	"seqlens/core/dataset/resample"
	"seqlens/core/fault"
	"seqlens/core/names"
)

// DescriptionName is the name of the column, array or field whose text is for [Restore].
const DescriptionName = "seqlens"

// description is what none of the formats has a place for.
type description struct {
	// Channels is there if Units or Points refer to it, so that a reader may choose among the channels.
	Channels []string        `json:"channels,omitempty"`
	Units    []string        `json:"units,omitempty"`
	Points   []dataset.Point `json:"points,omitempty"`
	Bones    [][2]int        `json:"bones,omitempty"`
	TimeUnit float64         `json:"timeUnit,omitempty"`
	Rate     float64         `json:"rate,omitempty"`
	// Lengths is there if Rates or Events refer to the sequences, so that edited rows are noticed.
	Lengths []int           `json:"lengths,omitempty"`
	Rates   []float64       `json:"rates,omitempty"`
	Events  []dataset.Event `json:"events,omitempty"`
	// Absent says that channels without any value in a sequence are meant.
	Absent bool `json:"absent,omitempty"`
}

func describe(data *dataset.Dataset) description {
	about := description{
		Units: data.Units, Points: data.Points, Bones: data.Bones,
		TimeUnit: data.TimeUnit, Rate: data.Rate, Rates: data.Rates, Events: data.Events, Absent: data.Absent != nil,
	}
	if data.Units != nil || data.Points != nil {
		about.Channels = data.Channels
	}
	if data.Rates != nil || data.Events != nil {
		about.Lengths = lengthsOf(data)
	}
	return about
}

func lengthsOf(data *dataset.Dataset) []int {
	lengths := make([]int, data.Len())
	for i := range lengths {
		lengths[i] = data.Length(i)
	}
	return lengths
}

// encode returns the description as JSON, or nil if it says nothing.
func (d description) encode() []byte {
	encoded, err := json.Marshal(d)
	if err != nil || string(encoded) == "{}" { // A checked dataset holds no number that JSON lacks.
		return nil
	}
	return encoded
}

// impliedByTimes reports whether the description says no more than a column of seconds does.
func (d description) impliedByTimes(data *dataset.Dataset) bool {
	timed := dataset.Dataset{Offsets: data.Offsets, Times: data.Times, TimeUnit: 1}
	resample.FindRates(&timed)
	return reflect.DeepEqual(d, describe(&timed))
}

// Restore gives data, read from an export, the units, points, bones, rates and events of
// its description. The data may lack some of the exported channels, but must have the
// exported sequences. It fails without changing data if the description does not fit.
func Restore(data *dataset.Dataset, encoded []byte) error {
	misfit := fault.Errorf(fault.BadFile, "the text under %q does not fit the rows, so the file was edited or cut short; "+
		"delete it to read the rows alone", DescriptionName)
	var about description
	if json.Unmarshal(encoded, &about) != nil || about.Lengths != nil && !slices.Equal(about.Lengths, lengthsOf(data)) {
		return misfit
	}
	restored := *data
	restored.TimeUnit, restored.Rate, restored.Rates, restored.Events = about.TimeUnit, about.Rate, about.Rates, about.Events
	if about.Channels != nil {
		exported := dataset.Dataset{
			Offsets: []int{0, 1}, IDs: []string{""}, Frames: make([]float64, len(about.Channels)),
			Channels: about.Channels, Units: about.Units, Points: about.Points, Bones: about.Bones,
		}
		columns := names.Match(data.Channels, about.Channels)
		if exported.CheckShape() != nil {
			return misfit
		}
		// If a channel was added or renamed after the export, the description no longer covers all channels.
		if !slices.ContainsFunc(columns, func(column int) bool { return column < 0 }) {
			kept := exported.WithChannels(columns)
			restored.Units, restored.Points, restored.Bones = kept.Units, kept.Points, kept.Bones
		}
	}
	if restored.CheckShape() != nil {
		return misfit
	}
	*data = restored
	return nil
}
