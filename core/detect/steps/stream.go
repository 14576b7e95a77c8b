package steps

import (
	"math"
	"slices"

	"seqlens/core/detect/snapshot"
	"seqlens/core/prepare"
)

const (
	// blockSteps is how many steps are described at once, and used while they are in the cache.
	blockSteps = 128
	// gapSteps is the longest time without a frame that is bridged by a straight line.
	gapSteps = 6
	// clockSlack is the share of a tick by which a frame may be early or late, and still count as one tick.
	clockSlack = 0.1
)

// Stream takes frames, and hands on the features of each step as soon as they are known.
type Stream struct {
	spec     *Spec
	deliver  func(Block)
	features *describer

	// frames counts those pushed, and time is the last one's.
	frames int
	time   float64
	// origin is the time from which frames without one are counted, so that no rounding adds up.
	origin float64
	// seen is the last frame that had a value. It lay so many ticks past the last tick.
	seen     Position
	pastTick float64
	// previous holds the values at the last tick.
	previous []float64
	// ticks counts those in the open step, which is none only before the first frame and after a gap.
	ticks int
	// parts counts those of its [StepParts] that have started.
	parts int
	// sums holds the open step's sum of each channel, and then its sum of absolute changes.
	sums []float64

	// pooled holds the steps that are closed, but not yet described.
	pooled  []float64
	between []float64
}

// NewStream returns a stream that gives its steps to deliver.
func NewStream(spec *Spec, deliver func(Block)) *Stream {
	return &Stream{
		spec: spec, deliver: deliver, features: newDescriber(spec),
		previous: slices.Clone(spec.Scaler.Mean), sums: make([]float64, 2*spec.Channels()), between: make([]float64, spec.Channels()),
	}
}

// List names the state between two calls to a snapshot.
func (s *Stream) List(c *snapshot.Codec) {
	c.Int(&s.frames, &s.ticks, &s.parts)
	c.Float(&s.time, &s.origin, &s.pastTick)
	s.seen.List(c)
	c.Floats(&s.previous)
	c.Floats(&s.sums)
	s.features.list(c)
}

// Last returns the position of the last frame pushed, whose Frame is -1 if there is none.
func (s *Stream) Last() Position { return Position{s.frames - 1, s.time} }

// Push takes frames (row by row), and the time of each in seconds. Without times, each
// frame is one tick. A value that is NaN keeps its last one, and a frame that has no
// other values counts as missing.
func (s *Stream) Push(frames, times []float64) {
	width := s.spec.Channels()
	for i := range len(frames) / width {
		s.time = s.origin + s.duration(s.frames)
		if times != nil {
			s.time = times[i]
			s.origin = s.time - s.duration(s.frames)
		}
		s.take(frames[i*width : (i+1)*width])
		s.frames++
	}
	s.describe(false)
}

// End hands on the remaining steps. Frames that follow start anew, as after a gap.
func (s *Stream) End() {
	if s.ticks > 0 {
		s.closeStep(Position{s.seen.Frame + 1, s.seen.Time + s.duration(1)})
		s.describe(true)
	}
}

// duration returns the time that some ticks take.
func (s *Stream) duration(ticks int) float64 {
	if s.spec.Rate == 0 {
		return float64(ticks)
	}
	return float64(ticks) / s.spec.Rate
}

// take puts one frame on the clock. Of frames that come faster than ticks, the nearest are
// picked: an average would be smoother than the training frames were.
func (s *Stream) take(frame []float64) {
	at := Position{s.frames, s.time}
	elapsed := (at.Time - s.seen.Time) * s.spec.Rate
	if s.spec.Rate == 0 {
		elapsed = float64(at.Frame - s.seen.Frame)
	} else if math.Abs(elapsed-1) < clockSlack {
		elapsed = 1
	}
	if elapsed > float64(gapSteps*s.spec.Length) {
		s.End()
	}
	if math.IsNaN(frame[0]) && !slices.ContainsFunc(frame, func(value float64) bool { return !math.IsNaN(value) }) {
		return
	}
	s.seen = at
	if s.ticks == 0 {
		s.start(frame, at)
		return
	}
	due := math.Floor(s.pastTick + elapsed + 0.5)
	s.pastTick += elapsed - due
	for ; due > 1; due-- {
		for c, value := range frame {
			s.between[c] = s.previous[c] + (value-s.previous[c])/due
		}
		s.tick(s.between, at)
	}
	if due == 1 {
		s.tick(frame, at)
	}
}

// start takes the first frame, or the first after a gap.
func (s *Stream) start(frame []float64, at Position) {
	for c, value := range frame {
		if !math.IsNaN(value) {
			s.previous[c] = value
		}
	}
	s.pastTick = 0
	s.features.bounds = append(s.features.bounds[:0], at)
	s.tick(frame, at)
}

// tick adds values to the open step. A full step stays open until the next tick, which says where it ends.
func (s *Stream) tick(values []float64, at Position) {
	if s.ticks == s.spec.Length {
		s.closeStep(at)
	}
	// Each part starts at the tick that is nearest to its share of the step.
	for s.parts < StepParts && s.parts*s.spec.Length <= s.ticks*StepParts+StepParts/2 {
		s.startPart(at)
	}
	previous, levels, changes := s.previous[:len(values)], s.sums[:len(values)], s.sums[len(values):][:len(values)]
	for c, value := range values {
		if math.IsNaN(value) {
			value = previous[c]
		}
		levels[c] += value
		changes[c] += math.Abs(value - previous[c])
		previous[c] = value
	}
	s.ticks++
}

func (s *Stream) startPart(at Position) {
	s.features.parts = append(s.features.parts, at)
	s.parts++
}

func (s *Stream) closeStep(end Position) {
	const limit = prepare.MaxDeviations
	for s.parts < StepParts {
		s.startPart(end)
	}
	width, share := s.spec.Channels(), 1/float64(s.ticks)
	mean, levels, changes := s.spec.Scaler.Mean[:width], s.sums[:width], s.sums[width:][:width]
	for c, scale := range s.spec.Scaler.Scale[:width] {
		levels[c] = (levels[c]*share - mean[c]) * scale
		changes[c] *= share * scale
		if math.Abs(levels[c])+changes[c] > limit {
			levels[c] = min(max(levels[c], -limit), limit)
			changes[c] = min(changes[c], limit)
		}
	}
	s.pooled = append(s.pooled, s.sums...)
	s.features.bounds = append(s.features.bounds, end)
	clear(s.sums)
	s.ticks, s.parts = 0, 0
	if len(s.pooled) == blockSteps*len(s.sums) {
		s.describe(false)
	}
}

func (s *Stream) describe(last bool) {
	s.features.add(s.pooled, last, s.deliver)
	s.pooled = s.pooled[:0]
}
