package gaps

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"seqlens/core/dataset"
	"seqlens/core/monitor"
)

// MarkSentinels turns into NaN the codes that stand for a missing value, such as -9999 or
// 9.99e37, where they lie far outside the rest of their channel. It returns the codes
// that it found, and how many values held one.
func MarkSentinels(d *dataset.Dataset, progress monitor.Progress) (codes []float64, marked int) {
	for channel, whole := range extremes(d) {
		progress.Step(channel, d.Width())
		if !isCode(whole.low) && !isCode(whole.high) {
			continue
		}
		s := series{values: d.Frames[channel:], stride: d.Width(), length: len(d.Frames) / d.Width()}
		for _, code := range s.farCodes(whole) {
			count := s.count(code)
			if count == 1 && isPowerOfTen(code) { // Once, that is rather a glitch.
				continue
			}
			s.replace(code, math.NaN())
			marked += count
			if !slices.Contains(codes, code) {
				codes = append(codes, code)
			}
		}
	}
	return codes, marked
}

// span is the lowest and the highest of some values.
type span struct{ low, high float64 }

func emptySpan() span { return span{math.Inf(1), math.Inf(-1)} }

// add passes over NaN, with which every comparison is false.
func (s *span) add(value float64) {
	if value < s.low {
		s.low = value
	}
	if value > s.high {
		s.high = value
	}
}

// extremes returns each channel's span.
func extremes(d *dataset.Dataset) []span {
	const block = 1 << 14 // values a call, so that the engine can swap in optimised code
	spans := slices.Repeat([]span{emptySpan()}, d.Width())
	width := max(d.Width(), 1)
	for frames := range slices.Chunk(d.Frames, max(block/width, 1)*width) {
		widen(spans, frames)
	}
	return spans
}

func widen(spans []span, frames []float64) {
	for ; len(frames) > 0; frames = frames[len(spans):] {
		for channel, value := range frames[:len(spans)] {
			spans[channel].add(value)
		}
	}
}

// farCodes takes codes off both ends of a series' span, and returns those that lie far from what is left.
func (s series) farCodes(rest span) []float64 {
	const (
		mostCodes = 4
		farRanges = 5 // a code lies this many times the channel's range outside it
	)
	var codes []float64
	for len(codes) < mostCodes && (isCode(rest.low) || isCode(rest.high)) {
		codes = append(codes, slices.DeleteFunc([]float64{rest.low, rest.high}, func(value float64) bool { return !isCode(value) })...)
		rest = emptySpan()
		for t := range s.length {
			if value := s.values[t*s.stride]; !slices.Contains(codes, value) {
				rest.add(value)
			}
		}
	}
	if rest.low >= rest.high { // A flag or a trigger has no range to judge by.
		return nil
	}
	margin := farRanges * (rest.high - rest.low)
	return slices.DeleteFunc(codes, func(code float64) bool { return rest.low-margin <= code && code <= rest.high+margin })
}

func (s series) count(value float64) (count int) {
	for t := range s.length {
		if s.values[t*s.stride] == value {
			count++
		}
	}
	return count
}

func (s series) replace(old, value float64) {
	for t := range s.length {
		if s.values[t*s.stride] == old {
			s.values[t*s.stride] = value
		}
	}
}

// isCode reports whether a value is of a kind that programs write for a missing one.
func isCode(value float64) bool {
	switch size := math.Abs(value); {
	case value > -99 && value < 999 || math.IsInf(value, 0):
		return false
	case size >= 1e20:
		return size <= 1.01*math.MaxFloat32 || size == math.MaxFloat64
	case slices.Contains([]float64{math.MaxInt16, -math.MinInt16, math.MaxUint16, math.MaxInt32, -math.MinInt32, math.MaxUint32}, size):
		return true
	}
	digits := digitsOf(value)
	repeats := func(digit string, least int) bool { return len(digits) >= least && strings.Trim(digits, digit) == "" }
	return repeats("9", 3) || value == -99 || value == -999.25 || value < 0 && (repeats("8", 4) || repeats("7", 4)) || isPowerOfTen(value)
}

// isPowerOfTen holds from a million on, and below the huge numbers that are codes in any case.
func isPowerOfTen(value float64) bool {
	return math.Abs(value) >= 1e6 && math.Abs(value) < 1e20 && digitsOf(value) == "1"
}

// digitsOf returns a number's significant digits, as they were before it was stored in 32 bits.
func digitsOf(value float64) string {
	bits := 64
	if float64(float32(value)) == value {
		bits = 32
	}
	mantissa, _, _ := strings.Cut(strconv.FormatFloat(math.Abs(value), 'e', -1, bits), "e")
	return strings.Replace(mantissa, ".", "", 1)
}
