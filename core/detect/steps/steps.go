// Package steps turns a stream of frames into a stream of feature vectors. Frames are
// brought onto the clock of the training data and pooled into steps of equal duration, and
// each step is described by itself and its neighbours. The result does not depend on how
// the frames are divided among calls.
package steps

import (
	"seqlens/core/detect/snapshot"
	"seqlens/core/linalg"
	"seqlens/core/prepare"
)

// Spec says how frames become features.
type Spec struct {
	// Rate is the number of frames a second on the clock. If it is 0, each frame is one tick.
	Rate float64 `json:"rate,omitempty"`
	// Length is the number of ticks in a step.
	Length int `json:"length"`
	// Scaler standardises the channels.
	Scaler prepare.Scaler `json:"scaler"`
	// Components (channels x components) is empty unless the channels are too many. Then it
	// holds their principal components, the first [maxContextWidth] of which describe the
	// context. If there are [maxLocalWidth] of them, they also describe the step itself.
	Components linalg.Matrix `json:"components,omitzero"`
	// Ahead is 1 if a step's slope reaches to the next step, and 0 if it may not wait for that.
	Ahead int `json:"ahead"`
	// Context lists the windows around a step that describe it too.
	Context []Window `json:"context,omitempty"`
}

// Window is the steps from First to Last, both included, counted from the step described.
type Window struct {
	First int `json:"first"`
	Last  int `json:"last"`
}

// The most channels that are described one by one. A fit's cost grows with their square.
const (
	maxLocalWidth   = 64
	maxContextWidth = 16
)

// Channels returns the number of values in a frame.
func (s *Spec) Channels() int { return len(s.Scaler.Mean) }

func (s *Spec) localWidth() int { return min(s.Channels(), maxLocalWidth) }

func (s *Spec) contextWidth() int { return min(s.Channels(), maxContextWidth) }

// LocalFeatures returns how many features describe the step itself. They come first.
func (s *Spec) LocalFeatures() int { return ChannelFeatures * s.localWidth() }

// Features returns the number of features of a step.
func (s *Spec) Features() int { return s.LocalFeatures() + 2*s.contextWidth()*len(s.Context) }

// Reach returns how many steps before and after a step its features read.
func (s *Spec) Reach() (before, after int) {
	before, after = 2-s.Ahead, s.Ahead
	for _, window := range s.Context {
		before = max(before, -window.First)
		after = max(after, window.Last)
	}
	return before, after
}

// Valid reports whether a stored Spec is whole, and takes so many channels.
func (s *Spec) Valid(channels int) bool {
	const farthest = 1000
	for _, window := range s.Context {
		if window.First < -farthest || window.First > window.Last || window.Last > farthest {
			return false
		}
	}
	return s.Rate >= 0 && s.Length >= 1 && (s.Ahead == 0 || s.Ahead == 1) &&
		s.Channels() == channels && len(s.Scaler.Scale) == channels &&
		(channels <= maxContextWidth || s.Components.Is(channels, componentsFor(channels)))
}

// Position is the place of a frame in a stream.
type Position struct {
	// Frame counts the frames before it.
	Frame int
	// Time is in seconds, or in frames if the stream has neither times nor a rate.
	Time float64
}

// List names the fields to a snapshot.
func (p *Position) List(c *snapshot.Codec) {
	c.Int(&p.Frame)
	c.Float(&p.Time)
}

// StepParts is how finely a place within a step can be told. Most steps have no more frames.
const StepParts = 8

// Block is some consecutive steps. It is valid until the function that receives it returns.
type Block struct {
	// Features has a row for each step.
	Features linalg.Matrix
	// Bounds holds where each step starts, and then where the last one ends.
	Bounds []Position
	// Parts holds, for each step in turn, where each of its [StepParts] equal parts starts.
	Parts []Position
	// Last is set if the stream ends or has a gap after these steps.
	Last bool
}
