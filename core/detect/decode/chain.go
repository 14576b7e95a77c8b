package decode

import (
	"math"
	"slices"

	"seqlens/core/linalg"
)

// Grammar says which paths there are.
type Grammar struct {
	// Chains holds a chain for each class, all of so many Stages.
	Chains []Chain
	Stages int
	// PauseCost is paid to go from an event to idle time, and not straight to the next event.
	PauseCost float64
}

// Chain is how the events of one class run through its stages, and for how long.
type Chain struct {
	// Nodes holds a stage for each step of the shortest event. An event can stay only in
	// the last of a stage's nodes.
	Nodes []int `json:"nodes"`
	// Stays is nil, or holds for each stage the number of steps after which staying in it has a cost.
	Stays []int `json:"stays,omitempty"`
	// LogMean and LogDeviation describe the log of an event's number of steps.
	LogMean      float64 `json:"logMean"`
	LogDeviation float64 `json:"logDeviation"`
	// Lasting is set for an activity that can go on for any time, such as walking or a held pose.
	Lasting bool `json:"lasting,omitempty"`
	// Endless is set for a lasting class whose examples were cut from it, so that their length says only how long it lasts at least.
	Endless bool `json:"endless,omitempty"`
	// Held is set for a lasting class in which next to nothing moves.
	Held bool `json:"held,omitempty"`
}

// Valid reports whether a stored chain is whole, for a class of so many stages.
func (c Chain) Valid(stages int) bool {
	return len(c.Nodes) > 0 && slices.Min(c.Nodes) >= 0 && slices.Max(c.Nodes) < stages &&
		(c.Stays == nil || len(c.Stays) == stages) && c.LogDeviation > 0
}

// oddness returns how unusual an event of so many steps is: 0 for the usual duration, and
// growing as slowly as the log density of Student's t falls.
func (c *Chain) oddness(steps int) float64 {
	z := (linalg.Log(float64(steps)) - c.LogMean) / c.LogDeviation
	if c.Endless && z > 0 {
		return 0
	}
	oddness := linalg.Log(1 + z*z/4)
	if c.Lasting && z > 0 {
		// One long event must stay cheaper than two of half its length.
		return math.Min(oddness, 0.9*EntryCost/DurationWeight)
	}
	return oddness
}

// cost returns what a path pays for an event of some oddness, beside [EntryCost].
func (c *Chain) cost(oddness float64) float64 {
	if c.Endless {
		// No example showed it begin or end. Without this, one bout falls apart into pieces of any class that fits for a moment.
		return DurationWeight*oddness + EntryCost
	}
	return DurationWeight * oddness
}
