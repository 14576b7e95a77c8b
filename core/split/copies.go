package split

import (
	"cmp"
	"math"
	"slices"

	"seqlens/core/dataset"
	"seqlens/core/linalg"
	"seqlens/core/score"
)

// copies is the sequences that are equal, at least up to rounding.
type copies struct {
	// originals numbers the distinct sequences, and holds each sequence's number.
	originals []int
	// exact and rounded count the sequences that repeat another.
	exact, rounded int
}

// searchedNeighbours is how far rounding may move a copy from its original, when
// sequences are sorted by a random projection.
const searchedNeighbours = 32

func findCopies(s sequences) copies {
	n := len(s.frames)
	order := sortedByProjection(s)
	places := make([]int, n)
	for i, frames := range s.frames {
		places[i] = sampledDecimals(frames)
	}
	var found copies
	partition := score.NewPartition(n)
	for rank, i := range order {
		for _, j := range order[rank+1 : min(rank+1+searchedNeighbours, n)] {
			if len(s.frames[i]) != len(s.frames[j]) {
				break
			}
			coarse, fine := s.frames[i], s.frames[j]
			if places[j] < places[i] {
				coarse, fine = fine, coarse
			}
			if !isRounding(coarse, fine, s.width, min(places[i], places[j])) {
				continue
			}
			exact := slices.Equal(coarse, fine)
			isVector := len(coarse) == s.width
			if (isVector || !exact) && !isDistinctive(coarse) {
				break
			}
			if exact {
				found.exact++
			} else {
				found.rounded++
			}
			partition.Join(i, j)
			break
		}
	}
	found.originals = partition.Units()
	return found
}

// sortedByProjection orders the sequences by length, and then so that near copies are neighbours.
func sortedByProjection(s sequences) []int {
	weights := randomWeights(256)
	for i := range weights {
		weights[i]++ // Positive weights add a smooth movement up, while rounding errors cancel.
	}
	projections := make([]float64, len(s.frames))
	for i, digests := range s.digests {
		for chunk := range slices.Chunk(digests, len(weights)) {
			projections[i] += linalg.Dot(chunk, weights)
		}
	}
	order := dataset.Indexes(len(s.frames))
	slices.SortFunc(order, func(i, j int) int {
		return cmp.Or(len(s.frames[i])-len(s.frames[j]), cmp.Compare(projections[i], projections[j]))
	})
	return order
}

// sampledDecimals returns the most decimal places among some of the values.
func sampledDecimals(values []float64) (places int) {
	const (
		samples = 24
		stride  = 1_000_003 // A prime, so that it visits every channel.
	)
	for k := 0; k < min(samples, len(values)) && places < mostDecimals; k++ {
		places = max(places, decimals(values[k*stride%len(values)]))
	}
	return places
}

// isRounding reports whether coarse is fine, rounded to so many decimal places or to
// at least four significant digits, with its movement left intact.
func isRounding(coarse, fine []float64, width, places int) bool {
	halfUnit := 0.5001 / math.Pow10(places)
	toPlaces := true
	lost := 0.0
	for i, value := range coarse {
		gap := math.Abs(value - fine[i])
		if gap > halfUnit+5e-4*math.Abs(value) {
			return false
		}
		if gap > 0 {
			toPlaces = toPlaces && gap <= halfUnit+1e-7*math.Abs(value) && isRounded(value, places)
			lost += gap * gap
		}
	}
	switch {
	case lost == 0:
		return true
	case len(fine) == width:
		return toPlaces
	case toPlaces:
		return lost <= 0.05*movement(fine, width)
	default:
		return lost <= 1e-6*movement(fine, width)
	}
}

// movement returns the frames' sum of squares about their mean.
func movement(frames []float64, width int) (squares float64) {
	mean := make([]float64, width)
	for frame := range slices.Chunk(frames, width) {
		linalg.Axpy(float64(width)/float64(len(frames)), frame, mean)
	}
	for i, value := range frames {
		deviation := value - mean[i%width]
		squares += deviation * deviation
	}
	return squares
}
