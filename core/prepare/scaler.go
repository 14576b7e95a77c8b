package prepare

import (
	"math"
	"slices"

	"seqlens/core/dataset"
	"seqlens/core/linalg"
	"seqlens/core/linalg/kernel"
)

// MaxDeviations bounds what a classifier sees, so that a channel that barely
// moved in training cannot decide a prediction.
const MaxDeviations = 50

// Scaler maps a frame x to (x - Mean) * Scale.
type Scaler struct {
	Mean linalg.Floats `json:"mean"`
	// Deviation is 0 for a constant channel, and so is its Scale.
	Deviation linalg.Floats `json:"deviation"`
	Scale     linalg.Floats `json:"scale"`
}

// FitScaler learns each channel's mean and deviation over all frames. Unless
// standardize is set, all channels get one scale: a power of two, which keeps
// their proportions exactly and their squares within float32's range.
func FitScaler(sample dataset.Sample, standardize bool) Scaler {
	width := sample.Width
	s := Scaler{slices.Clone(sample.Members[0].Frames[:width]), make([]float64, width), make([]float64, width)}
	// Sums are taken about the first frame, so that a constant channel gives exactly 0.
	sum, squares := make([]float64, width), make([]float64, width)
	for _, member := range sample.Members {
		kernel.Moments(sum, squares, member.Frames, s.Mean)
	}
	frames := float64(sample.Frames())
	for i := range width {
		shift := sum[i] / frames
		s.Mean[i] += shift
		if deviation := math.Sqrt(squares[i]/frames - shift*shift); deviation > max(1e-14*math.Abs(s.Mean[i]), 1/dataset.MaxMagnitude) {
			s.Deviation[i], s.Scale[i] = deviation, 1/deviation
		}
	}
	if !standardize {
		_, exponent := math.Frexp(slices.Max(s.Deviation))
		for i, scale := range s.Scale {
			if scale != 0 {
				s.Scale[i] = math.Ldexp(1, -exponent)
			}
		}
	}
	return s
}

// Valid reports whether a stored scaler is whole, and takes so many channels.
func (s Scaler) Valid(channels int) bool {
	return channels > 0 && len(s.Mean) == channels && len(s.Deviation) == channels && len(s.Scale) == channels
}

// Unscaled returns the scaler that changes nothing. It knows no deviations.
func Unscaled(width int) Scaler {
	return Scaler{Mean: make([]float64, width), Scale: slices.Repeat([]float64{1}, width)}
}

// WithChannels returns the scaler of only the given channels.
func (s Scaler) WithChannels(channels []int) Scaler {
	var narrow Scaler
	for _, i := range channels {
		narrow = Scaler{append(narrow.Mean, s.Mean[i]), append(narrow.Deviation, s.Deviation[i]), append(narrow.Scale, s.Scale[i])}
	}
	return narrow
}

// Spread returns a channel's deviation after scaling.
func (s Scaler) Spread(channel int) float64 { return s.Deviation[channel] * s.Scale[channel] }

// Varying returns the number of channels that are not constant, and their mean
// variance after scaling.
func (s Scaler) Varying() (channels int, meanVariance float64) {
	for i, scale := range s.Scale {
		if scale != 0 {
			channels++
			meanVariance += s.Spread(i) * s.Spread(i)
		}
	}
	return channels, meanVariance / float64(max(channels, 1))
}

// Apply writes scaled frames to rows of dst that are stride apart.
func Apply[T kernel.Float](s Scaler, dst []T, stride int, frames []float64) {
	kernel.Standardize(dst, stride, frames, s.Mean, s.Scale)
}

// Bound returns frames with each channel limited to [MaxDeviations] from its mean, and marks in limited the
// channels that were beyond. It copies the frames only if there are any. A channel is searched only if its sum
// of squares about the mean is large enough for some value to be beyond the bound.
func (s Scaler) Bound(frames, squares []float64, limited []bool) []float64 {
	width, copied := len(s.Mean), false
	for i := range width {
		reach := MaxDeviations * s.Deviation[i]
		if reach == 0 || squares[i] <= reach*reach {
			continue
		}
		for at := i; at < len(frames); at += width {
			if offset := frames[at] - s.Mean[i]; math.Abs(offset) > reach {
				if !copied {
					frames, copied = slices.Clone(frames), true
				}
				frames[at], limited[i] = s.Mean[i]+math.Copysign(reach, offset), true
			}
		}
	}
	return frames
}

// Strays lists the channels whose mean over so many frames lies beyond [MaxDeviations].
// It takes their sums about the training mean.
func (s Scaler) Strays(sums []float64, frames int) (channels []int) {
	for i, deviation := range s.Deviation {
		if deviation > 0 && math.Abs(sums[i]) > MaxDeviations*deviation*float64(frames) {
			channels = append(channels, i)
		}
	}
	return channels
}
