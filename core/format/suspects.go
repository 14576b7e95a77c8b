package format

import (
	"cmp"
	"math/rand/v2"
	"slices"

	"seqlens/core/dataset"
	"seqlens/core/format/reading"
	"seqlens/core/option"
)

// warnOfSuspects warns of data that reads well but may mislead: bookkeeping
// among the channels, and lost tracking.
func warnOfSuspects(d *dataset.Dataset, job *reading.Job) {
	var ordered, telling []string
	_, classes := dataset.Index(d.Labels)
	for channel, name := range d.Channels {
		if followsRows(d, channel) {
			ordered = append(ordered, name)
		} else if d.Labels != nil && givesLabelAway(d, channel, classes) {
			telling = append(telling, name)
		}
	}
	const advice = "if that is bookkeeping and not a measurement, leave it out with `ignore`"
	if ordered != nil {
		job.Warnf("follows-rows", "channel %s only rises from row to row, as a counter or a clock does; %s", option.Quote(ordered...), advice)
	}
	if telling != nil && len(telling)*2 <= d.Width() {
		job.Warnf("gives-label-away", "channel %s alone nearly determines the label; %s", option.Quote(telling...), advice)
	}
	warnOfZeroFrames(d, job)
}

// followsRows reports whether a channel keeps rising within every sequence or,
// for vectors, from one to the next.
func followsRows(d *dataset.Dataset, channel int) bool {
	const fewestSteps = 20
	frames, width := d.Offsets[d.Len()], d.Width()
	steps, rises, next := 0, 0, 1
	for frame := 1; frame < frames; frame++ {
		if frame == d.Offsets[next] {
			if next++; frames > d.Len() {
				continue
			}
		}
		step := d.Frames[frame*width+channel] - d.Frames[(frame-1)*width+channel]
		if steps++; step < 0 {
			return false
		} else if step > 0 {
			rises++
		}
	}
	return steps >= fewestSteps && rises*2 > steps
}

// givesLabelAway reports whether the nearest value of a channel, in another
// sequence, nearly always has the same label. It looks at a sample.
func givesLabelAway(d *dataset.Dataset, channel int, classes []int) bool {
	const sampled, fewest = 256, 24
	type point struct {
		value float64
		class int
	}
	n := min(d.Len(), sampled)
	if n < fewest {
		return false
	}
	points, counts := make([]point, n), map[int]int{}
	for k := range points {
		i := k * d.Len() / n
		frame := k * 7 % d.Length(i) // another phase in each, so that no one phase decides
		points[k] = point{d.Sequence(i)[frame*d.Width()+channel], classes[i]}
		counts[classes[i]]++
	}
	// Ties are shuffled, or the order of the rows would pass for a clue.
	rand.New(rand.NewPCG(1, 1)).Shuffle(n, func(a, b int) { points[a], points[b] = points[b], points[a] })
	slices.SortFunc(points, func(a, b point) int { return cmp.Compare(a.value, b.value) })
	changes, largest := 0, 0
	for k := 1; k < n; k++ {
		if points[k].class != points[k-1].class {
			changes++
		}
		largest = max(largest, counts[points[k].class])
	}
	canTell := largest*5 <= n*4 && len(counts)*3 <= n // no class is nearly all, and classes have several members
	strays := changes - (len(counts) - 1)
	return canTell && strays*50 <= n
}

func warnOfZeroFrames(d *dataset.Dataset, job *reading.Job) {
	const fewestChannels = 3 // fewer are often all zero by chance
	if d.Width() < fewestChannels {
		return
	}
	var names []string
	total := 0
	for i, frames := range d.All() {
		if zero := zeroFrames(frames, d.Width()); zero > 0 {
			names, total = append(names, d.IDs[i]), total+zero
		}
	}
	if total > 0 {
		job.Warnf("zero-frames", "every channel is 0 in %s of %s (%s), as when tracking is lost or sequences are padded; "+
			"such frames count as data unless they are saved as NaN",
			option.Count(total, "frame"), option.Count(len(names), "sequence"), option.Quote(names...))
	}
}

func zeroFrames(frames []float64, width int) (count int) {
	for frame := range slices.Chunk(frames, width) {
		if frame[0] == 0 && !slices.ContainsFunc(frame, func(value float64) bool { return value != 0 }) {
			count++
		}
	}
	return count
}
