package assemble

import (
	"cmp"
	"math"
	"slices"

	"seqlens/core/dataset"
	"seqlens/core/dataset/resample"
	"seqlens/core/fault"
	"seqlens/core/format/reading"
)

// side is some of the channels of all sequences.
type side struct {
	*dataset.Dataset
	// order is nil, or holds which of its sequences goes with each of the result's.
	order []int
}

func (s side) sequence(i int) int {
	if s.order == nil {
		return i
	}
	return s.order[i]
}

// sideBySide puts the channels of several sides beside each other, on the clock of the given one
// or, for -1, of that with the most frames. Sources, unless nil, names each sequence's file.
func sideBySide(sides []side, clock int, sources []string, job *reading.Job) (*dataset.Dataset, error) {
	if len(sides) == 1 {
		return sides[0].Dataset, nil
	}
	lead := slices.MaxFunc(sides, func(a, b side) int { return a.Offsets[a.Len()] - b.Offsets[b.Len()] })
	if clock >= 0 {
		lead = sides[clock]
	}
	out := *lead.Dataset
	if lead.order != nil {
		out = *lead.Subset(lead.order)
	}
	timing := out
	out.Channels, out.Units, out.Points, out.Bones = nil, nil, nil, nil
	for _, s := range sides {
		addChannels(&out, s.Dataset)
	}
	size, err := job.ClaimValues(out.Offsets[out.Len()], out.Width())
	if err != nil {
		return nil, err
	}
	out.Frames = gapsFor(size)
	column := 0
	for _, s := range sides {
		for i := range out.Len() {
			own := s.sequence(i)
			if s.Length(own) == 0 || out.Length(i) == 0 {
				continue
			}
			times, ownTimes := timesOf(&timing, i, s.Dataset, own, job)
			if times[0] > ownTimes[len(ownTimes)-1] || ownTimes[0] > times[len(times)-1] {
				err := fault.Errorf(fault.BadData, "the sensors of its trial cover different times, so they cannot be put on one clock; "+
					"name a column that they share with `time`, or set that to none")
				if sources != nil {
					err.File = sources[i]
				}
				return nil, err.About(reading.Time.Name, reading.None)
			}
			resample.OntoClock(out.Sequence(i), out.Width(), column, times, s.Sequence(own), s.Width(), ownTimes)
		}
		column += s.Width()
	}
	return &out, nil
}

func addChannels(out, more *dataset.Dataset) {
	for _, bone := range more.Bones {
		out.Bones = append(out.Bones, [2]int{len(out.Points) + bone[0], len(out.Points) + bone[1]})
	}
	for _, point := range more.Points {
		moved := dataset.Point{Name: point.Name}
		for _, channel := range point.Channels {
			moved.Channels = append(moved.Channels, out.Width()+channel)
		}
		out.Points = append(out.Points, moved)
	}
	for channel := range more.Channels {
		out.Units = append(out.Units, more.Unit(channel))
	}
	out.Channels = append(out.Channels, more.Channels...)
}

// timesOf returns the times of two sequences in one unit: by their clocks, or else their rates.
// With neither, they are taken to start and end together.
func timesOf(a *dataset.Dataset, i int, b *dataset.Dataset, j int, job *reading.Job) (timesA, timesB []float64) {
	switch {
	case a.Times != nil && b.Times != nil && a.TimeUnit > 0 && b.TimeUnit > 0:
		timesA, timesB = a.Times[a.Offsets[i]:a.Offsets[i+1]], slices.Clone(b.Times[b.Offsets[j]:b.Offsets[j+1]])
		for t := range timesB {
			timesB[t] *= b.TimeUnit / a.TimeUnit
		}
		return timesA, timesB
	case a.RateOf(i) > 0 && b.RateOf(j) > 0:
		return counting(a.Length(i), 1/a.RateOf(i)), counting(b.Length(j), 1/b.RateOf(j))
	case a.Times != nil && b.Times != nil && sameEnd(a.Times[a.Offsets[i]:a.Offsets[i+1]], b.Times[b.Offsets[j]:b.Offsets[j+1]]):
		return a.Times[a.Offsets[i]:a.Offsets[i+1]], b.Times[b.Offsets[j]:b.Offsets[j+1]]
	case a.Length(i) != b.Length(j):
		job.Warnf("stretched", "the sensors of a trial differ in length and have no times, so they were stretched to start and end together")
	}
	span := func(frames int) float64 { return float64(cmp.Or(frames-1, 1)) }
	return counting(a.Length(i), 1), counting(b.Length(j), span(a.Length(i))/span(b.Length(j)))
}

// sameEnd reports whether two lists of times in an unknown unit end at about the same value. Real times do,
// while frame numbers at different rates do not.
func sameEnd(a, b []float64) bool {
	return math.Abs(a[len(a)-1]-b[len(b)-1]) <= 0.2*(a[len(a)-1]-a[0])
}
