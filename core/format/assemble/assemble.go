// Package assemble follows a plan: it puts decoded values in their order, joins them, converts
// their units and fills their gaps. It decides nothing.
package assemble

import (
	"cmp"
	"slices"

	"seqlens/core/dataset"
	"seqlens/core/dataset/resample"
	"seqlens/core/dataset/segment"
	"seqlens/core/fault"
	"seqlens/core/format/export"
	"seqlens/core/format/plan"
	"seqlens/core/format/reading"
	"seqlens/core/phrase"
	"seqlens/core/units"
)

// Dataset returns the data that a plan describes. It uses up the values that the plan points to.
func Dataset(p *plan.Plan, job *reading.Job) (*dataset.Dataset, error) {
	sensors, width := make([]side, len(p.Sensors)), 0
	for i, sensor := range p.Sensors {
		data, err := joinParts(sensor, job)
		if err != nil {
			return nil, err
		}
		job.Beat()
		markCodes(data, p.Missing, job)
		job.Beat()
		if p.Missing.Origins && !data.Vectors() {
			markOrigins(data, &p.Outline, width, job)
		}
		sensors[i], width = side{data, sensor.Order}, width+data.Width()
	}
	data, err := sideBySide(sensors, p.Clock, p.Sources, job)
	if err != nil {
		return nil, err
	}
	describe(data, &p.Outline)
	resample.FindRates(data)
	sources, keep := p.Sources, p.Keep
	if p.Events != nil {
		sources, keep = ofWholes(data.Wholes, sources, keep)
		data = data.Uncut()
		if err := adoptClock(data, p.Events, job); err != nil {
			return nil, err
		}
		if err := addEvents(data, p.Events); err != nil {
			return nil, err
		}
	}
	for i, event := range data.Events {
		if name, renamed := p.ClassNames[event.Label]; renamed {
			data.Events[i].Label = cmp.Or(name, event.Label)
		}
	}
	if data, err = mendGaps(data, keep, sources, p.Missing, job); err != nil {
		return nil, err
	}
	if p.Window == 0 {
		return data, nil
	}
	data, notes, err := segment.Windows(data, p.Window, p.Hop)
	if err != nil {
		return nil, err
	}
	job.Notes = append(job.Notes, notes...)
	data.Reading.Layout += "; cut into windows of " + phrase.Count(p.Window, "frame")
	return data, nil
}

// describe gives the data the names and all else that the plan knows of it.
func describe(data, outline *dataset.Dataset) {
	data.Channels, data.Named, data.Reading = outline.Channels, outline.Named, outline.Reading
	data.IDs, data.Labels, data.Groups = outline.IDs, outline.Labels, outline.Groups
	data.InTest, data.Wholes = outline.InTest, outline.Wholes
	if data.Points == nil {
		data.Points = outline.Points
	}
	if !slices.ContainsFunc(data.Units, func(unit string) bool { return unit != "" }) {
		data.Units = nil
	}
}

// ofWholes maps two lists about sequences onto the whole recordings that they were cut from: the source of
// each, and the indexes to keep.
func ofWholes(wholes []dataset.Whole, sources []string, keep []int) (wholeSources []string, kept []int) {
	if wholes == nil {
		return sources, keep
	}
	for w, whole := range wholes {
		wholeSources = append(wholeSources, sources[whole.From])
		if _, isKept := slices.BinarySearch(keep, whole.From); isKept {
			kept = append(kept, w)
		}
	}
	return wholeSources, kept
}

// joinParts returns the sequences of one sensor.
func joinParts(sensor *plan.Sensor, job *reading.Job) (*dataset.Dataset, error) {
	parts := make([]*dataset.Dataset, len(sensor.Parts))
	var first *dataset.Dataset
	for i, part := range sensor.Parts {
		if part.Width() == 0 {
			continue
		}
		data, err := assemblePart(part, job)
		if err == nil {
			err = convertUnits(data, sensor.Channels, job)
		}
		if err != nil {
			return nil, reading.In(part.Source(), 0, err)
		}
		job.Beat()
		parts[i], first = data, cmp.Or(first, data)
	}
	for i, part := range sensor.Parts {
		if parts[i] == nil { // a frame in which a tracker saw nobody
			empty := *first
			empty.Offsets, empty.Frames = part.Offsets, gapsFor(part.Offsets[part.Len()]*first.Width())
			parts[i] = &empty
		}
	}
	sensor.Parts = nil
	data := dataset.Join(parts...)
	if sensor.Stacks != nil {
		data = stack(data, sensor.Stacks)
	}
	if sensor.RowsPerFrame > 1 {
		joinRows(data, sensor.RowsPerFrame)
	}
	return data, nil
}

// assemblePart returns a part's chosen channels. It drops the others before it joins signals of different
// rates, so that a slow signal that is chosen alone keeps its own rate.
func assemblePart(part *plan.Part, job *reading.Job) (*dataset.Dataset, error) {
	var sides []side
	var joined []int // the part's channels that remain, in order
	var marked *dataset.Dataset
	start := 0
	for _, one := range append([]*plan.Part{part}, part.Beside...) {
		data := framesOf(one, job)
		if one.Description != nil {
			if err := export.Restore(data, one.Description); err != nil {
				return nil, err
			}
		}
		var own []int
		for channel := range data.Width() {
			if part.Keep == nil || slices.Contains(part.Keep, start+channel) {
				own, joined = append(own, channel), append(joined, start+channel)
			}
		}
		start += data.Width()
		if data.Events != nil {
			marked = data
		}
		if len(own) == data.Width() {
			sides = append(sides, side{data, nil})
		} else if own != nil {
			sides = append(sides, side{data.WithChannels(own), nil})
		}
	}
	data, err := sideBySide(sides, -1, nil, job)
	if err != nil {
		return nil, err
	}
	if marked != nil && len(part.Beside) > 0 {
		data.Events = moveEvents(marked, data)
	}
	if part.Keep == nil || slices.Equal(part.Keep, joined) {
		return data, nil
	}
	order := make([]int, len(part.Keep))
	for i, channel := range part.Keep {
		order[i], _ = slices.BinarySearch(joined, channel)
	}
	return data.WithChannels(order), nil
}

// moveEvents returns the events of one recording in the frames of another over the same time.
func moveEvents(from, to *dataset.Dataset) (events []dataset.Event) {
	for _, event := range from.Events {
		scale := float64(to.Length(event.Sequence)) / float64(from.Length(event.Sequence))
		if from.Rate > 0 && to.Rate > 0 {
			scale = to.Rate / from.Rate
		}
		move := func(frame int) int { return min(int(float64(frame)*scale+0.5), to.Length(event.Sequence)) }
		events = append(events, dataset.Event{Sequence: event.Sequence, Label: event.Label, From: move(event.From), To: move(event.To)})
	}
	return events
}

// convertUnits brings a part to the units of the first.
func convertUnits(data, first *dataset.Dataset, job *reading.Job) error {
	before := data.Units
	converted, unlike := data.ConvertUnits(first.Units)
	for _, channel := range converted {
		job.Converted(before[channel], first.Units[channel])
	}
	for _, channel := range unlike {
		if units.Known(before[channel]) && units.Known(first.Units[channel]) {
			return fault.Errorf(fault.BadData, "its channel %q is in %s, but in %s in other files; load them separately",
				data.Channels[channel], before[channel], first.Units[channel])
		}
	}
	return nil
}

// stack makes one sequence of each list of files.
func stack(data *dataset.Dataset, stacks [][]plan.Span) *dataset.Dataset {
	stacked := &dataset.Dataset{Offsets: []int{0}, Frames: make([]float64, 0, len(data.Frames)),
		Channels: data.Channels, Units: data.Units, Points: data.Points, Bones: data.Bones}
	for _, files := range stacks {
		for _, file := range files {
			stacked.Frames = append(stacked.Frames, data.Frames[data.Offsets[file.From]*data.Width():data.Offsets[file.To]*data.Width()]...)
		}
		stacked.Offsets = append(stacked.Offsets, len(stacked.Frames)/data.Width())
	}
	return stacked
}

// joinRows makes one frame of every n.
func joinRows(data *dataset.Dataset, n int) {
	for i := range data.Offsets {
		data.Offsets[i] /= n
	}
	var times []float64
	for i := 0; i < len(data.Times); i += n {
		times = append(times, data.Times[i])
	}
	data.Channels, data.Times = slices.Repeat(data.Channels, n), times
	if data.Units != nil {
		data.Units = slices.Repeat(data.Units, n)
	}
	data.Stages, data.Points, data.Bones, data.Events = nil, nil, nil, nil
}
