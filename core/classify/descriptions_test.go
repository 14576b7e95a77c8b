package classify

import (
	"slices"
	"testing"

	"seqlens/core/linalg"
	"seqlens/core/monitor"
)

// describedAs takes points, class after class, and the size of each class.
func describedAs(points linalg.Points, sizes ...int) (d *descriptions) {
	d = newDescriptions(points.Width, sizes, func(dst linalg.Points, class int, _ monitor.Progress) {
		copy(dst.Data, points.Data[d.starts[class]*points.Width:])
	})
	return d
}

func TestDescriptionsAreTheSameWhetherHeldOrMadeAnew(t *testing.T) {
	points := linalg.Points{Width: 1, Data: []float32{1, 2, 3, 4, 5, 6, 7}}
	for _, held := range []bool{true, false} {
		described := describedAs(points, 2, 4, 1)
		if held {
			described.all(nil)
		}
		described.adjustAll(func(point []float32) { point[0] *= 10 })
		var values []float32
		var classes []int
		described.inBatches(3, nil, func(batch linalg.Points, own []int) {
			values, classes = append(values, batch.Data...), append(classes, own...)
		})
		if !slices.Equal(values, []float32{10, 20, 30, 40, 50, 60, 70}) || !slices.Equal(classes, []int{0, 0, 1, 1, 1, 1, 2}) {
			t.Errorf("held %v: the batches give %v of %v", held, values, classes)
		}
	}
}
