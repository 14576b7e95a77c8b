// Package detect finds events in a stream of frames. It is LT-LDA with a decoder in place
// of the classifier: package steps describes each short step of the stream, an [Emission]
// scores the step in every stage of every class, package decode finds the best path through
// those scores, and a [Calibration] gives each event on the path its probability.
//
// A [Stream] does all this as frames arrive, and is also how a whole recording is scanned.
package detect

import (
	"slices"

	"seqlens/core/detect/decode"
	"seqlens/core/detect/steps"
)

// stages is the number of stages in each class.
const stages = 6

// Detector is what was learned about some classes of events. It holds no frames.
type Detector struct {
	Steps    steps.Spec     `json:"steps"`
	Emission Emission       `json:"emission"`
	Chains   []decode.Chain `json:"chains"`
	// Lag is the number of steps past an event's end that the decoder sees before it decides.
	Lag int `json:"lag"`
	// Open is set if training showed little or no idle time, so that idle time must be
	// recognised by fitting no class well.
	Open bool `json:"open,omitempty"`
	// PauseCost is what a path pays to go from an event to idle time.
	PauseCost float64 `json:"pauseCost,omitempty"`
	// FineJoints is set if events may follow each other directly, and then end within a step.
	FineJoints bool `json:"fineJoints,omitempty"`
	// Still is the [steps.Spec.Liveliest] below which an open detector takes a step as idle: hardly any event was so still.
	Still       float64     `json:"still,omitempty"`
	Calibration Calibration `json:"calibration"`
}

// Valid reports whether a stored detector is whole, for so many channels and classes.
func (d *Detector) Valid(channels, classes int) bool {
	return classes > 0 && d.Steps.Valid(channels) && d.Emission.valid(d.Steps.Features(), classes) &&
		len(d.Chains) == classes && !slices.ContainsFunc(d.Chains, func(c decode.Chain) bool { return !c.Valid(stages) }) &&
		d.PauseCost >= 0 && d.Lag >= 0 && d.Lag <= longestLag && d.Calibration.valid()
}

// unbroken reports whether training showed one event after another, with no pause.
func (d *Detector) unbroken() bool { return d.PauseCost > 0 }

// Delay returns the longest time from an event's end to its report: in seconds, or in
// frames if the rate is unknown.
func (d *Detector) Delay() float64 {
	_, after := d.Steps.Reach()
	ticks := float64((d.Lag + after) * d.Steps.Length)
	if d.FineJoints {
		ticks += float64((d.Steps.Length + 1) / 2)
	}
	if d.Steps.Rate == 0 {
		return ticks
	}
	return ticks / d.Steps.Rate
}

// Event is an event that was found.
type Event struct {
	Class int
	// Start is its first frame, and End the one after its last.
	Start, End  steps.Position
	Probability float64
}
