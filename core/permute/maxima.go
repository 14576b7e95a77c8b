package permute

import (
	"math"

	"seqlens/core/monitor"
)

// Permute returns the distribution of the largest |t| in all the tables, over the scheme's labellings.
func (s Scheme) Permute(tables []Table, progress monitor.Progress) Null {
	return largest(tables, s.Count, s.Labellings, new(maximizer).raise, progress)
}

// Bootstrap is [Scheme.Permute] for as many draws of a wild bootstrap. The tables must have no pairs.
func (s Scheme) Bootstrap(tables []Table, progress monitor.Progress) Null {
	return largest(tables, s.Count, s.multipliers, new(maximizer).raiseWild, progress)
}

// The work goes in blocks that stay in the cache, and between which progress is reported.
const (
	blockFeatures   = 32
	blockLabellings = 1000
	blockLabels     = 1 << 24
)

// largest returns the largest |t| under each of count draws. It asks draw for a block of them
// for every contrast, and has raise apply those to each block of features.
func largest[Draws any](tables []Table, count int, draw func(contrasts []*Contrast, from, to int, progress monitor.Progress) []Draws,
	raise func(squaredMaxima []float64, t Table, draws Draws), progress monitor.Progress,
) Null {
	contrasts, units := make([]*Contrast, len(tables)), 0
	for k, t := range tables {
		contrasts[k], units = t.contrast, units+t.contrast.Units()
	}
	maxima := make([]float64, count)
	perBlock := min(blockLabellings, blockLabels/units+1)
	for from := 0; from < count; from += perBlock {
		to := min(from+perBlock, count)
		own := progress.Part(float64(from)/float64(count), float64(to)/float64(count))
		for k, draws := range draw(contrasts, from, to, own.Part(0, 0.1)) {
			t := tables[k]
			blocks := (t.Features() + blockFeatures - 1) / blockFeatures
			for block := range blocks {
				raise(maxima[from:to], t.Slice(block*blockFeatures, min((block+1)*blockFeatures, t.Features())), draws)
				own.Part(0.1, 1).Nth(k, len(tables)).Step(block+1, blocks)
			}
		}
	}
	for l, square := range maxima {
		maxima[l] = math.Sqrt(square)
	}
	return NewNull(maxima)
}
