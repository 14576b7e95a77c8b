package study

import (
	"math"

	"seqlens/core/dataset"
	"seqlens/core/linalg"
)

// Outline is all that planning may know of a dataset: it has no frames.
type Outline struct {
	dataset.Dataset
	// Prints holds a hash of each sequence's values, to tell exact copies.
	Prints linalg.Floats `json:"prints"`
}

// OutlineOf describes data for planning.
func OutlineOf(data *dataset.Dataset) Outline {
	o := Outline{*data, make([]float64, data.Len())}
	o.Frames, o.Times, o.Stages, o.Notes = nil, nil, nil, nil
	for i, frames := range data.All() {
		o.Prints[i] = float64(hash(frames) >> 11) // The bits that a float64 holds exactly.
	}
	return o
}

// hash takes a word a step, where the standard library's stable hashes take a byte.
func hash(values []float64) uint64 {
	h := uint64(len(values))
	for _, value := range values {
		h = (h ^ math.Float64bits(value)) * 0x9e3779b97f4a7c15
		h ^= h >> 32
	}
	return h
}

// copies returns keys that are equal for sequences with the same values. Vectors
// get none: in a table of counts or ratings, different cases are often equal.
func (o *Outline) copies() []int {
	keys := make([]int, o.Len())
	for i, print := range o.Prints {
		if keys[i] = int(print); o.Length(i) == 1 {
			keys[i] = -1
		}
	}
	return keys
}
