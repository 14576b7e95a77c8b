package train

import (
	"math"
	"slices"

	"seqlens/core/linalg"
)

// noveltyThreshold returns the novelty that about one new sequence of a known class in twenty passes.
func (h *heldOut) noveltyThreshold() float64 {
	const oneIn = 20
	n := len(h.rows)
	if n < 2 {
		return math.MaxFloat32
	}
	novelties := make([]float64, n)
	for i, row := range h.rows {
		novelties[i] = row.novelty
	}
	slices.Sort(novelties)
	if n+1 >= oneIn {
		// The share that passes should stay below a tenth, by a margin of its sampling error. With
		// many rows that allows a few more than one in twenty, and so finds more strangers.
		const limit, standardErrors, most = 0.1, 1.2, 0.07
		share := min(limit-standardErrors*math.Sqrt(limit*(1-limit)/float64(n)), most)
		return novelties[n-max(int(share*float64(n)), 1)]
	}
	// There are too few to see that far out, so take the tail to be exponential.
	mean, variance := linalg.Sum(novelties)/float64(n), 0.0
	for _, novelty := range novelties {
		variance += (novelty - mean) * (novelty - mean) / float64(n-1)
	}
	return novelties[n-1] + math.Sqrt(variance)*math.Log(oneIn/float64(n+1))
}
