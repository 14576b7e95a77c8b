package split

import (
	"cmp"
	"math"
	"slices"

	"seqlens/core/dataset"
)

// span places a sequence in the recording that it was cut from.
type span struct {
	// recording is the index of one of that recording's sequences.
	recording int
	// from and to count frames, from the start of that sequence.
	from, to int
}

// overlap says that a sequence starts so many frames into another.
type overlap struct{ sequence, offset int }

// findSpans puts sequences that share frames, such as overlapping windows, back in their
// recordings. It returns nil if none do. Originals numbers the distinct sequences.
func findSpans(s sequences, originals []int) []span {
	openings := indexOpenings(s)
	neighbours := map[int][]overlap{}
	for i := range s.frames {
		for _, found := range openings.startingIn(s, i, originals) {
			neighbours[i] = append(neighbours[i], found)
			neighbours[found.sequence] = append(neighbours[found.sequence], overlap{i, -found.offset})
		}
	}
	if len(neighbours) == 0 {
		return nil
	}
	// A copy lies where its original does.
	firsts := map[int]int{}
	for i, original := range originals {
		if first, seen := firsts[original]; seen {
			neighbours[i] = append(neighbours[i], overlap{first, 0})
			neighbours[first] = append(neighbours[first], overlap{i, 0})
		} else {
			firsts[original] = i
		}
	}
	spans := make([]span, len(s.frames))
	placed := make([]bool, len(s.frames))
	for recording := range spans {
		for queue := []overlap{{recording, 0}}; len(queue) > 0; queue = queue[1:] {
			i, from := queue[0].sequence, queue[0].offset
			if placed[i] {
				continue
			}
			placed[i] = true
			spans[i] = span{recording, from, from + len(s.digests[i])}
			for _, next := range neighbours[i] {
				queue = append(queue, overlap{next.sequence, from + next.offset})
			}
		}
	}
	return spans
}

// openings finds sequences by their first change from one frame to the next.
type openings struct {
	// byChange lists, for each change, the sequences and the frame at which they make it.
	byChange map[uint64][]overlap
	// possible is a quick filter that rules out most frames before the look-up in byChange.
	possible []bool
}

// mostPerOpening bounds the work on data in which many sequences begin alike.
const mostPerOpening = 8

func changeAt(digests []float64, t int) uint64 {
	const golden = 0x9e3779b97f4a7c15
	mixed := math.Float64bits(digests[t]) * golden
	return (mixed ^ mixed>>32 ^ math.Float64bits(digests[t+1])) * golden
}

func (o openings) slot(change uint64) *bool { return &o.possible[change>>48] }

func indexOpenings(s sequences) openings {
	o := openings{byChange: map[uint64][]overlap{}, possible: make([]bool, 1<<16)}
	for i, digests := range s.digests {
		last := slices.IndexFunc(digests, func(digest float64) bool { return digest != digests[0] }) - 1
		if last < 0 {
			continue
		}
		if change := changeAt(digests, last); len(o.byChange[change]) < mostPerOpening {
			o.byChange[change] = append(o.byChange[change], overlap{i, last})
			*o.slot(change) = true
		}
	}
	return o
}

// startingIn returns the sequences that start within sequence i and agree with it from
// there on. It stops at the first that runs past its end, which leads on to the others.
func (o openings) startingIn(s sequences, i int, originals []int) (found []overlap) {
	digests := s.digests[i]
	// The work is bounded, since a periodic signal would match at every period.
	budget := 4 * mostPerOpening * len(digests)
	for t := 0; t+1 < len(digests) && budget > 0; t++ {
		change := changeAt(digests, t)
		if !*o.slot(change) {
			continue
		}
		for _, opening := range o.byChange[change] {
			j, offset := opening.sequence, t-opening.offset
			if offset < 0 || originals[j] == originals[i] {
				continue
			}
			shared := min(len(digests)-offset, len(s.digests[j]))
			agreeing := commonPrefix(digests[offset:], s.digests[j])
			budget -= agreeing
			frames := s.frames[j][:shared*s.width]
			if agreeing < shared || !isDistinctive(frames) || !slices.Equal(frames, s.frames[i][offset*s.width:][:len(frames)]) {
				continue
			}
			found = append(found, overlap{j, offset})
			if offset > 0 && shared < len(s.digests[j]) {
				return found
			}
		}
	}
	return found
}

func commonPrefix(x, y []float64) (length int) {
	for length < min(len(x), len(y)) && x[length] == y[length] {
		length++
	}
	return length
}

// inOrder lists the sequences recording by recording, each from its start.
func inOrder(spans []span) []int {
	order := dataset.Indexes(len(spans))
	slices.SortStableFunc(order, func(i, j int) int {
		return cmp.Or(spans[i].recording-spans[j].recording, spans[i].from-spans[j].from)
	})
	return order
}

// markOverlapping sets shared for every sequence that has a frame of a tested one.
// Order comes from [inOrder].
func markOverlapping(shared, tested []bool, spans []span, order []int) {
	before := span{recording: -1}
	for _, i := range order {
		own := spans[i]
		if own.recording == before.recording && own.from < before.to {
			shared[i] = true
		}
		if tested[i] && (own.recording != before.recording || own.to > before.to) {
			before = own
		}
	}
	after := span{recording: -1}
	for _, i := range slices.Backward(order) {
		own := spans[i]
		if own.recording == after.recording && own.to > after.from {
			shared[i] = true
		}
		if tested[i] {
			after = own
		}
	}
}
