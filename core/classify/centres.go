package classify

import (
	"slices"

	"seqlens/core/linalg"
	"seqlens/core/linalg/kernel"
)

// leastAveraged is the fewest sequences that a centre averages, so that it gives none of them away.
const leastAveraged = 3

// appendCentres divides points into clusters of the given size, and appends their means. The
// last cluster takes what is left over. This is microaggregation: the point farthest from
// the mean takes its nearest neighbours, and so on inwards. Copies must lie side by side.
func appendCentres(dst []float32, points linalg.Points, size int) []float32 {
	var left []int
	for i := range points.Len() {
		if i == 0 || !slices.Equal(points.Row(i), points.Row(i-1)) { // The mean of copies would be the original.
			left = append(left, i)
		}
	}
	squares := points.SquaredLengths()
	// distancesFrom returns squared distances less the squared length of from, which order the same.
	distancesFrom := func(distances []float64, from []float32) {
		for _, i := range left {
			distances[i] = squares[i] - 2*float64(kernel.Dot32(points.Row(i), from))
		}
	}
	fromMean, fromSeed := make([]float64, points.Len()), make([]float64, points.Len())
	distancesFrom(fromMean, appendMean(nil, points, left))
	for len(left) >= 2*size {
		seed := left[0]
		for _, i := range left {
			if fromMean[i] > fromMean[seed] {
				seed = i
			}
		}
		distancesFrom(fromSeed, points.Row(seed))
		moveNearestToFront(left, fromSeed, size)
		dst = appendMean(dst, points, left[:size])
		left = left[size:]
	}
	return appendMean(dst, points, left)
}

// centreCount returns the most centres that classes of these sizes can give.
func centreCount(sizes []int, clusterSize int) (count int) {
	for _, size := range sizes {
		count += max(size/clusterSize, 1)
	}
	return count
}

// moveNearestToFront starts the list with the count points of least distance, in order.
func moveNearestToFront(list []int, distances []float64, count int) {
	for next := 1; next < len(list); next++ {
		at := min(next, count-1)
		if distances[list[next]] > distances[list[at]] {
			continue
		}
		list[at], list[next] = list[next], list[at]
		for ; at > 0 && distances[list[at]] < distances[list[at-1]]; at-- {
			list[at], list[at-1] = list[at-1], list[at]
		}
	}
}

func appendMean(dst []float32, points linalg.Points, members []int) []float32 {
	dst = append(dst, make([]float32, points.Width)...)
	for _, i := range members {
		kernel.AddScaled(dst[len(dst)-points.Width:], 1/float32(len(members)), points.Row(i))
	}
	return dst
}
