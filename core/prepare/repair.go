package prepare

import (
	"math"
	"slices"

	"seqlens/core/linalg"
)

// The thresholds are in spreads of the channel.
const (
	// A glitch is unusual, and jumps away from the frames around it.
	unusual = 2
	jump    = 4
	// The jump must also be far larger than the differences among those frames. Otherwise the signal is just
	// moving fast.
	liveliness = 6
	// In a lost frame, most channels are this far out.
	wild = 6

	around = 3
)

// repair replaces glitches and lost frames by the median of the good frames
// around them. It copies x only if it changes it.
func (r *Range) repair(x linalg.Matrix) (repaired linalg.Matrix, distrusted []int, mostlyLost bool) {
	lost := make([]bool, x.Rows)
	var good []int
	for t := range x.Rows {
		lost[t] = r.isLost(x.Row(t))
		if !lost[t] {
			good = append(good, t)
		}
	}
	if 2*len(good) < x.Rows {
		return x, nil, true
	}
	repaired = x
	at := 0 // the place in good of the frame at hand, or of the last good one
	for t := range x.Rows {
		if at+1 < len(good) && good[at+1] <= t {
			at++
		}
		window := good[max(at-around, 0):min(at+around+1, len(good))]
		glitches := r.glitches(x, t, window)
		if !lost[t] && glitches == nil {
			continue
		}
		distrusted = append(distrusted, t)
		if len(distrusted) == 1 {
			repaired = x.Clone()
		}
		// A glitch in a third of the channels has probably disturbed the others too.
		whole := lost[t] || 3*len(glitches) >= x.Cols
		for channel := range x.Cols {
			if whole || slices.Contains(glitches, channel) {
				repaired.Row(t)[channel], _ = local(x, window, channel)
			}
		}
	}
	return repaired, distrusted, false
}

// isLost reports whether a frame is far out in most channels, or is all zeros where the channels' range is far
// from zero, as trackers write a lost frame.
func (r *Range) isLost(frame []float64) bool {
	far, zero, zeroIsOdd := 0, len(frame) > 2, false
	for i, value := range frame {
		zero = zero && value == 0
		if spread := r.Spread[i]; spread > 0 && math.Abs(value-r.Middle[i]) > jump*spread {
			zeroIsOdd = true
			if math.Abs(value-r.Middle[i]) > wild*spread {
				far++
			}
		}
	}
	return zero && zeroIsOdd || len(frame) > 2 && 2*far > len(frame)
}

// glitches returns the channels that Hampel's filter rejects in frame t.
func (r *Range) glitches(x linalg.Matrix, t int, window []int) (channels []int) {
	for channel, value := range x.Row(t) {
		spread := r.Spread[channel]
		if spread == 0 || math.Abs(value-r.Middle[channel]) <= unusual*spread {
			continue
		}
		if middle, deviation := local(x, window, channel); math.Abs(value-middle) > max(jump*spread, liveliness*deviation) {
			channels = append(channels, channel)
		}
	}
	return channels
}

// local returns a channel's median over some frames, and the median distance from it.
func local(x linalg.Matrix, window []int, channel int) (middle, deviation float64) {
	values := make([]float64, 0, 2*around+1)
	for _, t := range window {
		values = append(values, x.Row(t)[channel])
	}
	middle = median(values)
	for i, value := range values {
		values[i] = math.Abs(value - middle)
	}
	return middle, median(values)
}
