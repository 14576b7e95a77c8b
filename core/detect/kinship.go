package detect

import "math"

// streamLead is how far a stream's steps have led the background so far, each in its best state.
type streamLead struct {
	sum, steps float64
	// peak is the highest that their mean has been since it settled.
	peak float64
}

func (l *streamLead) add(lead float64) {
	const settledSteps = 1000
	l.sum += lead
	l.steps++
	if l.steps >= settledSteps && l.sum > l.peak*l.steps {
		l.peak = l.mean()
	}
}

func (l *streamLead) mean() float64 { return l.sum / max(l.steps, 1) }

// kinship returns how well a whole stream fits, from 1 for as well as in training down to near 0.
// A new movement fits poorly among others that fit well, but of a new person everything does, even rest.
func (d *Detector) kinship(l streamLead) float64 {
	const lowest = 0.2
	usual := d.Calibration.UsualLead
	if usual <= 0 {
		return 1
	}
	// Someone who has fitted well and then does other things has not become a stranger.
	share := max((l.sum/usual+priorSteps)/(l.steps+priorSteps), l.peak/usual)
	share = min(max(share, lowest), 1)
	// It falls faster than the share, since some of a new person's classes fit far worse than their mean.
	return share * math.Sqrt(share)
}
