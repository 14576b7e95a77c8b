package align

import (
	"cmp"
	"slices"

	"seqlens/core/dataset"
	"seqlens/core/linalg"
	"seqlens/core/linalg/kernel"
)

// References measures dynamic time warping distances to fixed sequences, eight
// of similar length at a time. A distance is the least sum of squared Euclidean
// distances along a warping path. It reuses its buffers.
type References struct {
	// band is the share of a query's frames by which a path may leave the diagonal.
	band       float64
	batches    []batch
	path, cost []float32
}

type batch struct {
	indexes, lengths []int
	// Point j*lanes+lane is frame j of that lane's sequence.
	frames Targets
}

// NewReferences packs sequences (each frames x width). A band of 1 allows every path.
func NewReferences(sequences []linalg.Matrix, band float64) *References {
	r := &References{band: band}
	order := dataset.Indexes(len(sequences))
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(sequences[a].Rows, sequences[b].Rows) })
	for indexes := range slices.Chunk(order, lanes) {
		b := batch{indexes: indexes}
		for _, index := range indexes {
			b.lengths = append(b.lengths, sequences[index].Rows)
		}
		b.frames.Set(slices.Max(b.lengths)*lanes, sequences[0].Cols, func(i int) []float64 {
			if lane, frame := i%lanes, i/lanes; lane < len(indexes) && frame < b.lengths[lane] {
				return sequences[indexes[lane]].Row(frame)
			}
			return nil
		})
		b.frames.weights = linalg.Matrix{} // Only repacking needs it.
		r.batches = append(r.batches, b)
	}
	return r
}

// Distances writes the distance from x to each reference.
func (r *References) Distances(dst []float64, x Sequence) {
	for i := range r.batches {
		r.measure(dst, x, &r.batches[i])
	}
}

// start readies the column before the first: only the corner can be reached.
func (r *References) start(x Sequence) {
	r.cost = linalg.Resize(r.cost, x.Len()*lanes)
	r.path = linalg.Resize(r.path, len(r.cost)+lanes)
	clear(r.path[:lanes])
	kernel.Fill(r.path[lanes:], kernel.Unreachable)
}

func (r *References) measure(dst []float64, x Sequence, b *batch) {
	frames := x.Len()
	r.start(x)
	// Lanes finish in order, as they are sorted by length.
	for j, finished := 0, 0; finished < len(b.indexes); j++ {
		from, to := 0, frames
		if r.band < 1 {
			from, to = r.bandedCosts(x, b, j, finished)
		} else {
			b.frames.Distances(r.cost, x, j*lanes)
		}
		kernel.Warp(r.path[from*lanes:], r.cost[:(to-from)*lanes])
		for ; finished < len(b.indexes) && b.lengths[finished] == j+1; finished++ {
			dst[b.indexes[finished]] = max(float64(r.path[frames*lanes+finished]), 0)
		}
	}
}

// bandedCosts computes the costs of the frames from..to-1 of x, which any
// unfinished lane may match with its frame j, and bars each lane from the rest.
func (r *References) bandedCosts(x Sequence, b *batch, j, finished int) (from, to int) {
	from = x.Len()
	var low, high [lanes]int
	for lane := finished; lane < len(b.lengths); lane++ {
		low[lane], high[lane] = Band(r.band, x.Len(), b.lengths[lane], j)
		from, to = min(from, low[lane]), max(to, high[lane])
	}
	b.frames.Distances(r.cost, x.Slice(from, to), j*lanes)
	for lane := finished; lane < len(b.lengths); lane++ {
		for i := from; i < low[lane]; i++ {
			r.cost[(i-from)*lanes+lane] = kernel.Unreachable
		}
		for i := high[lane]; i < to; i++ {
			r.cost[(i-from)*lanes+lane] = kernel.Unreachable
		}
	}
	return from, to
}

// Band returns the frames from..to-1 of a sequence that may match frame j of a
// reference: those on the diagonal between their ends, and share*frames more on
// each side. The diagonal itself is always a path.
func Band(share float64, frames, referenceFrames, j int) (from, to int) {
	radius := int(share * float64(frames))
	return max(j*frames/referenceFrames-radius, 0), min(((j+1)*frames+referenceFrames-1)/referenceFrames+radius, frames)
}

// Path returns the pairs of rows along the best warping path between two short
// sequences, first to last.
func Path(a, b linalg.Matrix) (pairs [][2]int) {
	x, r := NewSequence(a), NewReferences([]linalg.Matrix{b}, 1)
	r.start(x)
	table := make([][]float32, b.Rows)
	for j := range table {
		r.batches[0].frames.Distances(r.cost, x, j*lanes)
		kernel.Warp(r.path, r.cost)
		table[j] = slices.Clone(r.path)
	}
	cost := func(cell [2]int) float32 {
		if min(cell[0], cell[1]) < 0 {
			return kernel.Unreachable
		}
		return table[cell[1]][(cell[0]+1)*lanes]
	}
	for i, j := a.Rows-1, b.Rows-1; ; {
		if pairs = append(pairs, [2]int{i, j}); i == 0 && j == 0 {
			slices.Reverse(pairs)
			return pairs
		}
		before := slices.MinFunc([][2]int{{i - 1, j - 1}, {i - 1, j}, {i, j - 1}}, func(p, q [2]int) int { return cmp.Compare(cost(p), cost(q)) })
		i, j = before[0], before[1]
	}
}
