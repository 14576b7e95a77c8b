package detect

import (
	"math"

	"seqlens/core/detect/snapshot"
	"seqlens/core/detect/steps"
)

// joints places the boundary between two events more finely than the steps do: where the
// last stage of one and the first of the next fit equally well, between the middles of two steps.
type joints struct {
	// stages and parts are the scores and the [steps.Block.Parts] of the step before.
	stages []float64
	parts  []steps.Position
}

// start returns where a step is taken to start, given the class of an event that ended just before it, or -1.
func (j *joints) start(ended int, scores []float64, parts []steps.Position) steps.Position {
	start := parts[0]
	if ended >= 0 {
		before, after := leadOfEnd(ended, j.stages), -leadOfEnd(ended, scores)
		if before+after > 0 {
			const half = steps.StepParts / 2
			part := int(math.Round(steps.StepParts*min(max(before/(before+after), 0), 1))) - half
			if part < 0 {
				start = j.parts[steps.StepParts+part]
			} else {
				start = parts[part]
			}
		}
	}
	j.stages, j.parts = append(j.stages[:0], scores...), append(j.parts[:0], parts...)
	return start
}

// leadOfEnd returns how much better a step fits the last stage of a class than the first stage of any.
func leadOfEnd(class int, scores []float64) float64 {
	first := scores[0]
	for at := stages; at < len(scores); at += stages {
		first = larger(first, scores[at])
	}
	return scores[class*stages+stages-1] - first
}

func (j *joints) list(c *snapshot.Codec) {
	c.Floats(&j.stages)
	snapshot.Each(c, &j.parts, (*steps.Position).List)
}
