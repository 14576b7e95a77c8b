package permute

import (
	"math/rand/v2"
	"slices"

	"seqlens/core/monitor"
)

// Scheme is a numbered list of ways to relabel several contrasts at once. Number 0 is the truth.
// Its random draws belong to the units and not to a contrast, so that contrasts which share
// people stay as dependent as they are.
type Scheme struct {
	// Count is the number of labellings, and Exact is set if there are no others.
	Count int
	Exact bool

	units int
	seed  uint64
}

// NewScheme lists all the labellings if they are at most so many, and else draws that many.
func NewScheme(contrasts []*Contrast, most int, seed uint64) Scheme {
	s := Scheme{Count: most, seed: seed}
	sameSizes := true
	for _, c := range contrasts {
		sameSizes = sameSizes && c.sizes() == contrasts[0].sizes()
		for _, observation := range slices.Concat(c.Observations(0), c.Observations(1)) {
			s.units = max(s.units, observation.Unit+1)
		}
	}
	if all := contrasts[0].labellings(); sameSizes && all <= float64(most) {
		s.Count = int(all)
		s.Exact = true
	}
	return s
}

func (c *Contrast) sizes() [3]int { return [3]int{c.Pairs(), len(c.Unpaired[0]), len(c.Unpaired[1])} }

// Labellings is some of a scheme's labellings of one contrast, a row each.
type Labellings struct {
	// signs holds 1 for each pair that is kept, and -1 for one that is swapped.
	signs labels
	// sides holds 1 for each unpaired observation that is put in the second class, and else 0.
	sides labels
}

// Labellings returns those numbered from..to-1 of each contrast.
func (s Scheme) Labellings(contrasts []*Contrast, from, to int, progress monitor.Progress) []Labellings {
	all, sides := make([]Labellings, len(contrasts)), newSides(contrasts, s.units)
	for k, c := range contrasts {
		all[k] = Labellings{newLabels(to-from, c.Pairs(), -1), newLabels(to-from, c.unpaired(), 0)}
	}
	var signs []float64
	for number := from; number < to; number++ {
		drawn := !s.Exact && number > 0
		sides.reset()
		var sign func(unit int) float64
		if drawn {
			sign = s.signs(number, 0)
			sides.draw(s.random(number, 1))
		}
		for k, c := range contrasts {
			signs = slices.Grow(signs[:0], c.Pairs())[:c.Pairs()]
			if drawn {
				for pair, observation := range c.Paired[0] {
					signs[pair] = sign(observation.Unit)
				}
			} else {
				c.enumerate(signs, sides.of[k], number)
			}
			all[k].signs.set(number-from, signs)
			all[k].sides.set(number-from, sides.of[k])
		}
		progress.Step(number-from+1, to-from)
	}
	return all
}

// enumerate writes the labelling of the given rank. Its low bits swap the pairs, and the
// rest is the lexicographic rank of the choice of the second class.
func (c *Contrast) enumerate(signs, sides []float64, rank int) {
	for pair := range signs {
		signs[pair] = float64(1 - 2*(rank&1))
		rank >>= 1
	}
	left := len(c.Unpaired[1])
	for place := range sides {
		after := len(sides) - place - 1
		if rank == 0 && after >= left {
			continue
		}
		if skipping := choose(after, left); float64(rank) >= skipping {
			sides[place] = 1
			rank -= int(skipping)
			left--
		}
	}
}

// signs draws 1 or -1 for every unit.
func (s Scheme) signs(number int, stream uint64) func(unit int) float64 {
	random, bits := s.random(number, stream), make([]uint64, s.units/64+1)
	for i := range bits {
		bits[i] = random.Uint64()
	}
	return func(unit int) float64 { return 1 - 2*float64(bits[unit/64]>>(unit%64)&1) }
}

// random returns one of the independent generators of a labelling.
func (s Scheme) random(number int, stream uint64) *rand.Rand {
	const golden = 0x9e3779b97f4a7c15
	return rand.New(rand.NewPCG(s.seed<<2|stream, uint64(number)*golden))
}
