package assemble

import (
	"math"
	"slices"

	"seqlens/core/dataset"
	"seqlens/core/dataset/gaps"
	"seqlens/core/dataset/points"
	"seqlens/core/fault"
	"seqlens/core/format/plan"
	"seqlens/core/format/reading"
	"seqlens/core/phrase"
)

const takeAsIs = "if those are measurements, set `missing` to none"

// markCodes turns the numbers that stand for a missing value into NaN.
func markCodes(data *dataset.Dataset, missing plan.Missing, job *reading.Job) {
	for at := 0; at < len(data.Frames) && missing.Codes != nil; at++ {
		if slices.Contains(missing.Codes, data.Frames[at]) {
			data.Frames[at] = math.NaN()
		}
	}
	if !missing.Sentinels || data.Vectors() { // A vector has no neighbours to fill a gap from.
		return
	}
	if codes, marked := gaps.MarkSentinels(data, func(float64) { job.Beat() }); marked > 0 {
		job.Warnf("missing", "%s of %g, far from all others, were read as missing; %s", phrase.Count(marked, "value"), codes[0], takeAsIs)
	}
}

// markOrigins turns the positions that a tracker had lost into NaN, before resampling can blend them with
// their neighbours. The data is one sensor's. Its channels start at index first of the outline's, which has
// those of all sensors.
func markOrigins(data, outline *dataset.Dataset, first int, job *reading.Job) {
	own, named := *data, outline.Points
	for i := 0; i < len(named) && data.Points == nil; i++ {
		point := dataset.Point{Name: named[i].Name}
		for _, channel := range named[i].Channels {
			point.Channels = append(point.Channels, channel-first)
		}
		if slices.Min(point.Channels) >= 0 && slices.Max(point.Channels) < data.Width() {
			own.Points = append(own.Points, point)
		}
	}
	marked := gaps.MarkOrigins(&own)
	if bare := points.Bare(outline.Channels[first:][:data.Width()], data.Units); bare != nil {
		marked += gaps.MarkBareOrigins(data, bare)
	}
	if marked > 0 {
		job.Warnf("missing", "%s at exactly the origin, reached by a jump, were read as lost; %s", phrase.Count(marked, "position"), takeAsIs)
	}
}

// mendGaps keeps the given sequences, or all for nil, and leaves no NaN in them.
func mendGaps(data *dataset.Dataset, keep []int, sources []string, missing plan.Missing, job *reading.Job) (*dataset.Dataset, error) {
	if gaps.Any(data.Frames) || len(slices.Compact(slices.Clone(data.Offsets))) < len(data.Offsets) {
		var err error
		if keep, err = withoutEmpty(data, keep, sources, missing, job); err != nil {
			return nil, err
		}
	}
	if keep != nil {
		data = subset(data, keep)
	}
	report := gaps.Fill(data)
	data.Reading.Gaps = report.Values
	job.Notes = append(job.Notes, report.Notes(data)...)
	return data, nil
}

// withoutEmpty refuses, or takes out of the list to keep, the sequences in which a channel has
// no value to interpolate from. Whole points may be absent: trackers lose a hand for a clip.
func withoutEmpty(data *dataset.Dataset, keep []int, sources []string, missing plan.Missing, job *reading.Job) ([]int, error) {
	inPoint := make([]bool, data.Width())
	for _, point := range data.Points {
		for _, channel := range point.Channels {
			inPoint[channel] = true
		}
	}
	kept := keep
	if keep == nil {
		kept = dataset.Indexes(data.Len())
	}
	var dropped []string
	isDropped := map[int]bool{}
	for _, absence := range gaps.Empty(data) {
		i, whole := absence.Sequence, len(absence.Channels) == data.Width()
		at := slices.IndexFunc(absence.Channels, func(channel int) bool { return !inPoint[channel] })
		_, isKept := slices.BinarySearch(kept, i)
		if !isKept || !missing.SkipEmpty && data.Length(i) > 0 && (missing.AnyAbsent || at < 0 && !whole) {
			continue
		}
		dropped, isDropped[i] = append(dropped, data.IDs[i]), true
		if emptyRow := whole && data.Reading.Rows == reading.Vectors; !emptyRow && !missing.SkipEmpty || len(dropped) == len(kept) {
			return nil, fault.Errorf(fault.BadData, "sequence %q has no value in channel %q; leave such sequences out with `skipEmpty`, "+
				"or the channel with `ignore`", data.IDs[i], data.Channels[absence.Channels[max(at, 0)]]).At(sources[i], 0).About(reading.SkipEmpty.Name, "true")
		}
	}
	if dropped == nil {
		return keep, nil
	}
	job.Warnf("skipped-empty", "left out %s in which a channel has no value: %s", phrase.Count(len(dropped), "sequence"), phrase.Quote(dropped...))
	return slices.DeleteFunc(kept, func(i int) bool { return isDropped[i] }), nil
}

// subset keeps the given sequences, which ascend. A continuous recording that loses a run in its middle
// becomes two recordings.
func subset(data *dataset.Dataset, keep []int) *dataset.Dataset {
	out := data.Subset(keep)
	w := 0
	for i := 0; i < len(keep) && data.Wholes != nil; i++ {
		for data.Wholes[w].To <= keep[i] {
			w++
		}
		if i > 0 && keep[i] == keep[i-1]+1 && keep[i] > data.Wholes[w].From {
			out.Wholes[len(out.Wholes)-1].To++
		} else {
			out.Wholes = append(out.Wholes, dataset.Whole{ID: data.Wholes[w].ID, From: i, To: i + 1})
		}
	}
	return out
}
