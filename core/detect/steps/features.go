package steps

import (
	"math"
	"slices"

	"seqlens/core/detect/snapshot"
	"seqlens/core/linalg"
)

// stillness is added to a channel's change, in deviations a tick, before its log is taken.
// It keeps the noise of a channel at rest from looking like a feature.
const stillness = 0.02

// The features of one channel in a step, in their order.
const (
	Level = iota
	Slope
	// Activity is the log of the mean absolute change in the step, and NearActivity that in three steps.
	Activity
	NearActivity
	ChannelFeatures
)

// describer keeps the steps that features still need, and computes the features.
type describer struct {
	spec           *Spec
	before, after  int
	local, context history
	// bounds holds the start of each step not yet described, and the end of the last.
	bounds []Position
	// parts holds their [Block.Parts], and those that the open step has reached.
	parts []Position

	features linalg.Matrix
	means    []float64
}

// history holds a row of levels and changes for each step, from [describer.before] steps
// before the first that is not yet described.
type history struct {
	*narrowing
	rows []float64
}

func (h *history) stride() int { return 2 * h.width }

// add appends steps. At the ends of a stream, the first and the last are repeated to fill the reach.
func (h *history) add(steps []float64, before, after int) {
	stride, starts := h.stride(), len(h.rows) == 0
	h.rows = h.appendTo(h.rows, steps)
	if starts {
		h.rows = slices.Insert(h.rows, 0, slices.Repeat(h.rows[:stride], before)...)
	}
	for range after {
		h.rows = append(h.rows, h.rows[len(h.rows)-stride:]...)
	}
}

func (h *history) row(t int) (levels, changes []float64) {
	row := h.rows[t*h.stride():]
	return row[:h.width], row[h.width:][:h.width]
}

func (h *history) forget(steps int) {
	h.rows = slices.Delete(h.rows, 0, min(steps*h.stride(), len(h.rows)))
}

func newDescriber(spec *Spec) *describer {
	d := &describer{spec: spec}
	d.before, d.after = spec.Reach()
	d.local.narrowing = newNarrowing(spec, spec.localWidth())
	d.context.narrowing = newNarrowing(spec, spec.contextWidth())
	return d
}

func (d *describer) list(c *snapshot.Codec) {
	c.Floats(&d.local.rows)
	c.Floats(&d.context.rows)
	snapshot.Each(c, &d.bounds, (*Position).List)
	snapshot.Each(c, &d.parts, (*Position).List)
}

// add takes pooled steps, and delivers the features of those whose neighbours are all known.
func (d *describer) add(pooled []float64, last bool, deliver func(Block)) {
	if len(pooled) == 0 && !last {
		return
	}
	padding := 0
	if last {
		padding = d.after
	}
	d.local.add(pooled, d.before, padding)
	if d.spec.Context != nil {
		d.context.add(pooled, d.before, padding)
	}
	ready := len(d.local.rows)/d.local.stride() - d.before - d.after
	if ready <= 0 {
		return
	}
	d.features = d.features.Reshape(ready, d.spec.Features())
	for t := range ready {
		d.describeStep(d.features.Row(t), d.before+t)
	}
	for i, window := range d.spec.Context {
		d.describeWindow(window, d.spec.LocalFeatures()+i*d.context.stride())
	}
	deliver(Block{Features: d.features, Bounds: d.bounds[:ready+1], Parts: d.parts[:ready*StepParts], Last: last})
	d.parts = slices.Delete(d.parts, 0, ready*StepParts)
	d.bounds = slices.Delete(d.bounds, 0, ready)
	if last {
		ready += d.before + d.after
	}
	d.local.forget(ready)
	d.context.forget(ready)
}

// describeStep writes the [ChannelFeatures] of each channel.
func (d *describer) describeStep(dst []float64, t int) {
	level, change := d.local.row(t)
	earlier, _ := d.local.row(t - 1)
	later, last := d.local.row(t + d.spec.Ahead)
	_, middle := d.local.row(t + d.spec.Ahead - 1)
	_, first := d.local.row(t + d.spec.Ahead - 2)
	for c := range level {
		out := (*[ChannelFeatures]float64)(dst[ChannelFeatures*c:])
		out[Level] = level[c]
		out[Slope] = compress(later[c] - earlier[c])
		out[Activity] = linalg.Log(change[c] + stillness)
		out[NearActivity] = linalg.Log((first[c]+middle[c]+last[c])*(1.0/3) + stillness)
	}
}

// Liveliest returns the largest [NearActivity] among a step's features.
func (s *Spec) Liveliest(features []float64) float64 {
	largest := features[NearActivity]
	for at := NearActivity; at < s.LocalFeatures(); at += ChannelFeatures {
		if features[at] > largest {
			largest = features[at]
		}
	}
	return largest
}

// Offset returns how the features of any step change if these values are added to all frames.
func (s *Spec) Offset(values []float64) []float64 {
	step := make([]float64, 2*s.Channels())
	for c, scale := range s.Scaler.Scale {
		step[c] = values[c] * scale
	}
	change := make([]float64, s.Features())
	for c, level := range newNarrowing(s, s.localWidth()).appendTo(nil, step)[:s.localWidth()] {
		change[ChannelFeatures*c+Level] = level
	}
	return change
}

// Gains returns, for each channel or component, the features that rise by the log of a gain on it.
func (s *Spec) Gains() [][]int {
	gains, width := make([][]int, s.localWidth()), s.contextWidth()
	for c := range gains {
		gains[c] = []int{ChannelFeatures*c + Activity, ChannelFeatures*c + NearActivity}
		// A context of components mixes the channels, so that one gain hardly moves it.
		for i := 0; width == s.Channels() && i < len(s.Context); i++ {
			gains[c] = append(gains[c], s.LocalFeatures()+(2*i+1)*width+c)
		}
	}
	return gains
}

// describeWindow writes, from the given column on, how far each channel's level in a window
// is from the step's own, and the log of its activity there.
func (d *describer) describeWindow(window Window, column int) {
	width, stride := d.context.width, d.context.stride()
	d.means = linalg.Resize(d.means, d.features.Rows*stride)
	clear(d.means)
	for offset := window.First; offset <= window.Last; offset++ {
		linalg.Axpy(1/float64(window.Last-window.First+1), d.context.rows[(d.before+offset)*stride:][:len(d.means)], d.means)
	}
	for t := range d.features.Rows {
		level, _ := d.context.row(d.before + t)
		dst, means := d.features.Row(t)[column:], d.means[t*stride:]
		for c := range level {
			dst[c] = compress(means[c] - level[c])
			dst[width+c] = linalg.Log(means[width+c] + stillness)
		}
	}
}

// compress keeps a small difference of levels, and shrinks a large one to about its root.
// A movement then looks more alike whether it is made large or small.
func compress(difference float64) float64 {
	return difference / math.Sqrt(math.Abs(difference)+0.2)
}
