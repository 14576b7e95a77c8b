package detect

import (
	"math/rand/v2"
	"testing"
)

func TestRandomPlacesOfOneClassShareNoSteps(t *testing.T) {
	l := likeness{classes: [][]excerpt{{{steps: 10}, {steps: 12}, {steps: 8}}}, rows: 120}
	random := rand.New(rand.NewPCG(1, 1))
	for range 100 {
		var taken [120]bool
		for _, e := range l.scattered(random)[0] {
			for row := e.first; row < e.first+e.steps; row++ {
				if taken[row] {
					t.Fatalf("row %d was drawn twice", row)
				}
				taken[row] = true
			}
		}
	}
}
