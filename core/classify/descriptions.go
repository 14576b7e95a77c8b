package classify

import (
	"slices"

	"seqlens/core/linalg"
	"seqlens/core/monitor"
)

// descriptions gives the points that describe each class's training sequences. Those of many short
// sequences are far larger than the sequences, so then it makes a class's anew for each use.
type descriptions struct {
	width int
	// sizes counts each class's points, and count those of all.
	sizes    []int
	count    int
	describe describeFunc

	// held has every class's points in turn, or none, and starts each class's first row in it.
	held   linalg.Points
	starts []int
	// adjust, unless it is nil, changes each point that is made anew.
	adjust func(point []float32)
	buffer []float32
}

// describeFunc fills dst with a class's points.
type describeFunc func(dst linalg.Points, class int, progress monitor.Progress)

func newDescriptions(width int, sizes []int, describe describeFunc) *descriptions {
	d := &descriptions{width: width, sizes: sizes, describe: describe}
	for _, size := range sizes {
		d.starts = append(d.starts, d.count)
		d.count += size
	}
	return d
}

// all makes every point, if it has not yet, and from then on holds them.
func (d *descriptions) all(progress monitor.Progress) linalg.Points {
	if d.held.Data == nil {
		all := linalg.NewPoints(d.count, d.width)
		for class, start := range d.starts {
			d.fill(all.Slice(start, start+d.sizes[class]), class, progress.Nth(class, len(d.sizes)))
		}
		d.held = all
	}
	return d.held
}

// ofClass returns a class's points, in memory that the next call may reuse.
func (d *descriptions) ofClass(class int, progress monitor.Progress) linalg.Points {
	if d.held.Data != nil {
		return d.held.Slice(d.starts[class], d.starts[class]+d.sizes[class])
	}
	d.buffer = linalg.Resize(d.buffer, d.sizes[class]*d.width)
	points := linalg.Points{Width: d.width, Data: d.buffer}
	d.fill(points, class, progress)
	return points
}

func (d *descriptions) fill(dst linalg.Points, class int, progress monitor.Progress) {
	d.describe(dst, class, progress)
	if d.adjust != nil {
		for point := range slices.Chunk(dst.Data, d.width) {
			d.adjust(point)
		}
	}
}

// adjustAll changes every point in place, both those held and those yet to be made. It is called once.
func (d *descriptions) adjustAll(adjust func(point []float32)) {
	d.adjust = adjust
	for point := range slices.Chunk(d.held.Data, d.width) {
		adjust(point)
	}
}

// inBatches visits all the points in order, at most so many at a time, with each one's class.
func (d *descriptions) inBatches(most int, progress monitor.Progress, visit func(points linalg.Points, classes []int)) {
	batch, classes := linalg.NewPoints(most, d.width), make([]int, 0, most)
	for class := range d.sizes {
		own := progress.Nth(class, len(d.sizes))
		points := d.ofClass(class, own.Nth(0, 2))
		for i := range points.Len() {
			if len(classes) == most {
				visit(batch, classes)
				classes = classes[:0]
				own.Nth(1, 2).Step(i, points.Len())
			}
			copy(batch.Row(len(classes)), points.Row(i))
			classes = append(classes, class)
		}
	}
	visit(batch.Slice(0, len(classes)), classes)
}
