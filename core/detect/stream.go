package detect

import (
	"seqlens/core/detect/snapshot"
	"seqlens/core/detect/steps"
)

// Stream finds events in frames as they come. What it finds does not depend on how the
// frames are divided among calls, and its state does not grow.
type Stream struct {
	detector *Detector
	steps    *steps.Stream
	search   *search
	// threshold is the least probability of an event that is reported.
	threshold float64
	// reported is the last event given out.
	reported Event
	found    []Event
	// Doubted counts the candidates that were too improbable to report. It is no part of the state.
	Doubted int
	// fresh is the state before any frame.
	fresh []float64
}

// NewStream returns a stream at the usual sensitivity.
func (d *Detector) NewStream() *Stream {
	s := &Stream{detector: d}
	s.search = newSearch(d, s.consider)
	s.steps = steps.NewStream(&d.Steps, s.search.take)
	s.SetSensitivity(UsualSensitivity)
	s.fresh = s.State()
	return s
}

// UsualSensitivity weighs a miss and a false alarm about equally.
const UsualSensitivity = 0.5

// SetSensitivity trades misses for false alarms: at 0 only events that are all but certain
// are reported, and at 1 whatever may be one.
func (s *Stream) SetSensitivity(sensitivity float64) {
	const (
		strictestThreshold = 0.95
		// The F-score is best at a threshold of half its value, so somewhat under a half.
		usualThreshold = 0.4
	)
	if above := 2*sensitivity - 1; above > 0 {
		s.threshold = usualThreshold * (1 - above) * (1 - above)
	} else {
		s.threshold = strictestThreshold - (strictestThreshold-usualThreshold)*(1+above)*(1+above)
	}
}

// Push takes frames as [steps.Stream.Push] does, and returns the events that they decide.
func (s *Stream) Push(frames, times []float64) []Event {
	s.found = nil
	s.steps.Push(frames, times)
	return s.found
}

// End returns the events that were not yet decided, and makes the stream as new.
func (s *Stream) End() []Event {
	s.found = nil
	s.steps.End()
	s.Restore(nil)
	return s.found
}

// Last returns the position of the last frame pushed, whose Frame is -1 if there is none.
func (s *Stream) Last() steps.Position { return s.steps.Last() }

// Current returns the class that seems to be under way and the share of its stages that
// it has reached, or -1 and 0.
func (s *Stream) Current() (class int, progress float64) { return s.search.decoder.Current() }

// State returns all that the stream remembers of its frames.
func (s *Stream) State() []float64 { return snapshot.Save(s.list) }

// Restore sets the stream to a State of the same detector, or to its start if that is empty.
func (s *Stream) Restore(state []float64) {
	if len(state) == 0 {
		state = s.fresh
	}
	snapshot.Restore(state, s.list)
}

func (s *Stream) list(c *snapshot.Codec) {
	s.steps.List(c)
	s.search.list(c)
	c.Int(&s.reported.Class)
	s.reported.Start.List(c)
	s.reported.End.List(c)
}

func (s *Stream) consider(c candidate) {
	event := Event{Class: c.Class, Start: c.Start, End: c.End, Probability: s.detector.probability(c)}
	if event.Probability <= s.threshold {
		s.Doubted++
	} else if event.follow(s.reported) {
		s.reported = event
		s.found = append(s.found, event)
	}
}

// follow makes an event start no sooner than the one before ends, and reports whether it is
// a new one. The best path can change after a decision, and then hold the same movement again.
func (e *Event) follow(before Event) bool {
	if e.Start.Frame >= before.End.Frame {
		return e.End.Frame > e.Start.Frame
	}
	mostlyInside := e.middle() <= before.End.Frame
	continues := e.Class == before.Class && e.Start.Frame <= before.middle()
	e.Start = before.End
	return !mostlyInside && !continues
}

func (e *Event) middle() int { return (e.Start.Frame + e.End.Frame) / 2 }
