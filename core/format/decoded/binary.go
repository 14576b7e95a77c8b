package decoded

import (
	"encoding/binary"
	"math"
	"slices"
	"strconv"

	"seqlens/core/format/reading"
)

// Element is how a binary file stores one number.
type Element struct {
	Kind      byte // 'f', 'i' or 'u'
	Size      int  // in bytes: 1, 2, 4 or 8
	BigEndian bool
}

// Decode returns the numbers that data holds.
func (e Element) Decode(data []byte, job *reading.Job) []float64 {
	const block = 4096 // a call, so that the engine can swap in optimised code
	values := make([]float64, len(data)/e.Size)
	for at := 0; at < len(values); at += block {
		end := min(at+block, len(values))
		e.decode(values[at:end], data[at*e.Size:])
		job.Worked(end - at)
	}
	return values
}

func (e Element) decode(values []float64, data []byte) {
	switch e {
	case Element{Kind: 'f', Size: 8}:
		for i := range values {
			values[i] = math.Float64frombits(binary.LittleEndian.Uint64(data[8*i:]))
		}
	case Element{Kind: 'f', Size: 4}:
		for i := range values {
			values[i] = float64(math.Float32frombits(binary.LittleEndian.Uint32(data[4*i:])))
		}
	default:
		for i := range values {
			values[i] = e.number(data[e.Size*i:][:e.Size])
		}
	}
}

// Digits returns the [Numbers.Digits] of an array that was decoded from data.
func (e Element) Digits(array Numbers, data []byte) func(i int) string {
	if e.Kind == 'f' || e.Size < 8 || !array.IsVector() || !slices.ContainsFunc(array.Values, IsLong) {
		return nil
	}
	return func(i int) string {
		bits := e.bits(data[8*i:][:8])
		if e.Kind == 'i' {
			return strconv.FormatInt(int64(bits), 10)
		}
		return strconv.FormatUint(bits, 10)
	}
}

func (e Element) bits(data []byte) (bits uint64) {
	for i, b := range data {
		if e.BigEndian {
			i = e.Size - 1 - i
		}
		bits |= uint64(b) << (8 * i)
	}
	return bits
}

func (e Element) number(data []byte) float64 {
	switch bits, unused := e.bits(data), 64-8*e.Size; {
	case e.Kind == 'u':
		return float64(bits)
	case e.Kind == 'i':
		return float64(int64(bits<<unused) >> unused)
	case e.Size == 8:
		return math.Float64frombits(bits)
	case e.Size == 4:
		return float64(math.Float32frombits(uint32(bits)))
	default:
		return half(bits)
	}
}

// half returns the value of an IEEE 754 half-precision number.
func half(bits uint64) float64 {
	sign, exponent, fraction := 1-2*float64(bits>>15), int(bits>>10&0x1F), float64(bits&0x3FF)
	switch {
	case exponent == 0:
		return sign * math.Ldexp(fraction, -24)
	case exponent < 0x1F:
		return sign * math.Ldexp(1024+fraction, exponent-25)
	case fraction == 0:
		return math.Inf(int(sign))
	}
	return math.NaN()
}
