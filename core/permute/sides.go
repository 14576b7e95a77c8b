package permute

import (
	"math/rand/v2"
	"slices"
)

// sides holds one labelling of the unpaired observations of several contrasts.
type sides struct {
	// of holds, for each contrast, 1 for an observation that is put in the second class, and else 0.
	of [][]float64

	contrasts []*Contrast
	// places holds, for each unit, where it stands in each contrast that has it unpaired.
	places [][]place
	// vacant counts the observations that each contrast's second class still lacks.
	vacant []int
	order  []int
}

type place struct{ contrast, observation int }

func newSides(contrasts []*Contrast, units int) sides {
	s := sides{contrasts: contrasts, places: make([][]place, units), vacant: make([]int, len(contrasts)), order: make([]int, units)}
	for k, c := range contrasts {
		s.of = append(s.of, make([]float64, c.unpaired()))
		for o, observation := range slices.Concat(c.Unpaired[0], c.Unpaired[1]) {
			s.places[observation.Unit] = append(s.places[observation.Unit], place{k, o})
		}
	}
	return s
}

// reset puts every observation in the first class.
func (s sides) reset() {
	for k, c := range s.contrasts {
		clear(s.of[k])
		s.vacant[k] = len(c.Unpaired[1])
	}
}

// draw shuffles the units once for all contrasts. Each fills its second class with those of its
// units that come first.
func (s sides) draw(random *rand.Rand) {
	left := 0
	for _, vacant := range s.vacant {
		left += vacant
	}
	for unit := range s.order {
		s.order[unit] = unit
	}
	for i := 0; left > 0; i++ {
		j := i + random.IntN(len(s.order)-i)
		s.order[i], s.order[j] = s.order[j], s.order[i]
		for _, p := range s.places[s.order[i]] {
			if s.vacant[p.contrast] > 0 {
				s.of[p.contrast][p.observation] = 1
				s.vacant[p.contrast]--
				left--
			}
		}
	}
}
