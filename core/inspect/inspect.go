// Package inspect describes a dataset, so that users can check how their files
// were understood before they trust a result.
package inspect

import (
	"math"
	"slices"

	"seqlens/core/dataset"
	"seqlens/core/note"
)

// Summary is what a dataset holds, and how it was read.
type Summary struct {
	Sequences int      `json:"sequences"`
	Frames    int      `json:"frames"`
	Channels  []string `json:"channels"`
	// Classes and Groups count the sequences of each name.
	Classes    map[string]int `json:"classes"`
	Groups     map[string]int `json:"groups"`
	Unlabelled int            `json:"unlabelled"`
	Lengths    Lengths        `json:"lengths"`
	// Ranges holds the least and the greatest value of each channel.
	Ranges           [][2]float64 `json:"ranges"`
	ConstantChannels []string     `json:"constantChannels"`
	// Duplicates holds the ids of each set of sequences with the same frames.
	Duplicates [][]string `json:"duplicates"`
	// Rates is absent, or holds the least and the greatest known number of frames a second.
	Rates *[2]float64 `json:"rates,omitempty"`
	// Units is absent, or holds each channel's unit, with "" where it is unknown.
	Units []string `json:"units,omitempty"`
	// Points counts the positions in space that the channels make up.
	Points int `json:"points,omitempty"`
	// Events counts the events of each label.
	Events map[string]int `json:"events,omitempty"`
	// Split is absent unless the files came as a training part and a test part.
	Split *Split `json:"split,omitempty"`

	// Reading is nil unless the data came from files.
	*dataset.Reading
	Notes []note.Note `json:"notes"`
}

// Split counts the sequences in each part of a given split.
type Split struct {
	Train int `json:"train"`
	Test  int `json:"test"`
}

// Lengths sums up the number of frames in a sequence.
type Lengths struct {
	Min    int `json:"min"`
	Median int `json:"median"`
	Max    int `json:"max"`
}

// Summarize describes data, which must pass [dataset.Dataset.Check].
func Summarize(data *dataset.Dataset) Summary {
	summary := Summary{
		Sequences: data.Len(), Frames: data.Offsets[data.Len()], Channels: data.Channels,
		Classes: tally(data.Labels), Groups: tally(data.Groups), Unlabelled: data.Len(),
		Lengths: lengths(data), Ranges: ranges(data), ConstantChannels: []string{}, Duplicates: duplicates(data),
		Rates: rates(data), Units: data.Units, Points: len(data.Points), Events: map[string]int{},
		Reading: data.Reading, Notes: append([]note.Note{}, data.Notes...),
	}
	if train, test := data.GivenSplit(); test != nil {
		summary.Split = &Split{len(train), len(test)}
	}
	for _, event := range data.Events {
		summary.Events[event.Label]++
	}
	for _, count := range summary.Classes {
		summary.Unlabelled -= count
	}
	for channel, span := range summary.Ranges {
		if span[0] == span[1] {
			summary.ConstantChannels = append(summary.ConstantChannels, data.Channels[channel])
		}
	}
	return summary
}

func tally(names []string) map[string]int {
	counts := map[string]int{}
	for _, name := range names {
		counts[name]++
	}
	delete(counts, "")
	return counts
}

func rates(data *dataset.Dataset) *[2]float64 {
	known := slices.DeleteFunc(append(slices.Clone(data.Rates), data.Rate), func(rate float64) bool { return rate == 0 })
	if len(known) == 0 {
		return nil
	}
	return &[2]float64{slices.Min(known), slices.Max(known)}
}

func lengths(data *dataset.Dataset) Lengths {
	all := make([]int, data.Len())
	for i := range all {
		all[i] = data.Length(i)
	}
	slices.Sort(all)
	return Lengths{all[0], all[len(all)/2], all[len(all)-1]}
}

func ranges(data *dataset.Dataset) [][2]float64 {
	spans := slices.Repeat([][2]float64{{math.Inf(1), math.Inf(-1)}}, data.Width())
	for frame := range slices.Chunk(data.Frames, data.Width()) {
		widen(spans, frame)
	}
	return spans
}

//go:noinline
func widen(spans [][2]float64, frame []float64) {
	for channel, value := range frame {
		span := &spans[channel]
		if value < span[0] {
			span[0] = value
		}
		if value > span[1] {
			span[1] = value
		}
	}
}

func duplicates(data *dataset.Dataset) [][]string {
	// Each sequence's first value is kept beside its index, since that alone decides most comparisons.
	type entry struct {
		first    float64
		sequence int
	}
	order := make([]entry, data.Len())
	for i, frames := range data.All() {
		order[i] = entry{frames[0], i}
	}
	compare := func(a, b entry) int {
		switch {
		case a.first < b.first:
			return -1
		case a.first > b.first:
			return 1
		}
		return dataset.CompareFrames(data.Sequence(a.sequence), data.Sequence(b.sequence))
	}
	slices.SortFunc(order, func(a, b entry) int {
		if sign := compare(a, b); sign != 0 {
			return sign
		}
		return a.sequence - b.sequence
	})
	sets := [][]string{}
	for start, end := 0, 1; start < len(order); start, end = end, end+1 {
		for end < len(order) && compare(order[start], order[end]) == 0 {
			end++
		}
		if end-start == 1 {
			continue
		}
		var ids []string
		for _, same := range order[start:end] {
			ids = append(ids, data.IDs[same.sequence])
		}
		sets = append(sets, ids)
	}
	return sets
}
