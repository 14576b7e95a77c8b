package split

import (
	"slices"

	"seqlens/core/dataset"
)

// dependence records which sequences are not independent, as far as their frames show: copies, overlapping
// windows and pieces of one recording.
type dependence struct {
	classes []int
	copies  copies
	// spans is nil unless some sequences share frames, and order then comes from [inOrder].
	spans []span
	order []int

	// pieces is nil, or equal for the sequences of one recording or contiguous block.
	pieces []int
	// blocked is set if a recording was cut into blocks.
	blocked bool
	// singleRuns lists the classes that were recorded in one stretch only.
	singleRuns []int
}

// findDependence searches all the sets. It takes each sequence's class, or -1, numbered through the sets in
// order.
func findDependence(classes []int, sets ...*dataset.Dataset) *dependence {
	s := sequencesOf(sets...)
	k := &dependence{classes: classes, copies: findCopies(s)}
	if !sets[0].Vectors() {
		k.spans = findSpans(s, k.copies.originals)
		k.order = inOrder(k.spans)
	}
	return k
}

// findPieces joins the sequences of each recording into one unit. A recording that holds all of some class
// would leave none of it to train on, so it is cut into blocks instead.
func (k *dependence) findPieces(data *dataset.Dataset, grouped bool) {
	var recordings [][]int
	switch {
	case k.spans != nil:
		for rank, i := range k.order {
			if rank == 0 || k.spans[i].recording != k.spans[k.order[rank-1]].recording {
				recordings = append(recordings, nil)
			}
			recordings[len(recordings)-1] = append(recordings[len(recordings)-1], i)
		}
	case data.Vectors() && !grouped && data.Recordings == nil && isStream(data, k.classes):
		recordings = [][]int{dataset.Indexes(data.Len())}
	default:
		return
	}
	sizes := classSizes(k.classes, dataset.Indexes(len(k.classes)))
	k.pieces = make([]int, len(k.classes))
	for _, members := range recordings {
		blocks := [][]int{members}
		if !grouped && data.Recordings == nil && holdsWholeClass(members, k.classes, sizes) {
			var singleRuns []int
			blocks, singleRuns = cutIntoBlocks(members, k.classes, sizes)
			k.singleRuns = append(k.singleRuns, singleRuns...)
			k.blocked = true
		}
		for _, block := range blocks {
			for _, i := range block {
				k.pieces[i] = block[0]
			}
		}
	}
}

// classSizes counts the members of each class.
func classSizes(classes, members []int) []int {
	sizes := make([]int, slices.Max(classes)+1)
	for _, i := range members {
		if classes[i] >= 0 {
			sizes[classes[i]]++
		}
	}
	return sizes
}

func holdsWholeClass(members, classes, sizes []int) bool {
	held := map[int]int{}
	for _, i := range members {
		class := classes[i]
		held[class]++
		if class >= 0 && sizes[class] > 1 && held[class] == sizes[class] {
			return true
		}
	}
	return false
}

// separableCopies returns keys that are equal for copies. A class that is nothing but copies of
// one sequence gets -1, which joins nothing: it could not be both trained on and tested otherwise.
func (k *dependence) separableCopies() []int {
	if k.copies.exact+k.copies.rounded == 0 {
		return nil
	}
	keys := slices.Clone(k.copies.originals)
	varied := variesWithinClass(k.classes, keys)
	for i, class := range k.classes {
		if class >= 0 && !varied[class] {
			keys[i] = -1
		}
	}
	return keys
}

// variesWithinClass reports, for each class, whether its sequences have more than one key.
func variesWithinClass(classes, keys []int) []bool {
	varied := make([]bool, slices.Max(classes)+1)
	first := map[int]int{}
	for i, class := range classes {
		key, seen := first[class]
		if !seen {
			first[class] = keys[i]
		} else if class >= 0 && key != keys[i] {
			varied[class] = true
		}
	}
	return varied
}

// leaks returns those of the training sequences that are a copy of a tested one, or share
// frames with one. Where a class has nothing else, its sequences are returned as needed instead.
func (k *dependence) leaks(training, tested []int) (avoidable, needed []int) {
	n := len(k.classes)
	isTested, shared, testedOriginals := make([]bool, n), make([]bool, n), make([]bool, n)
	for _, i := range tested {
		isTested[i] = true
		testedOriginals[k.copies.originals[i]] = true
	}
	markOverlapping(shared, isTested, k.spans, k.order)
	var clean, leaking []int
	for _, i := range training {
		if shared[i] || testedOriginals[k.copies.originals[i]] {
			leaking = append(leaking, i)
		} else {
			clean = append(clean, i)
		}
	}
	left := classSizes(k.classes, clean)
	for _, i := range leaking {
		if class := k.classes[i]; class >= 0 && left[class] == 0 {
			needed = append(needed, i)
		} else {
			avoidable = append(avoidable, i)
		}
	}
	return avoidable, needed
}
