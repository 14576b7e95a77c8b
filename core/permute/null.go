package permute

import "slices"

// Null is the largest statistic of everything shown, under each labelling, in rising order.
type Null []float64

// NewNull takes the largest statistics in any order.
func NewNull(maxima []float64) Null { return slices.Sorted(slices.Values(maxima)) }

// P returns the share of labellings that reach the statistic: its corrected p-value.
func (n Null) P(statistic float64) float64 {
	const rounding = 1e-6 // Equal statistics may have been summed in another order.
	below, _ := slices.BinarySearch(n, statistic-rounding*max(statistic, -statistic))
	return float64(max(len(n)-below, 1)) / float64(len(n))
}

// Threshold returns the value that a statistic must exceed for a p of at most the level.
func (n Null) Threshold(level float64) float64 {
	return n[len(n)-1-int(level*float64(len(n))+1e-9)]
}
