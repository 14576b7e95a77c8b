package classify

import (
	"math"
	"testing"

	"seqlens/core/describe"
	"seqlens/core/linalg"
)

func TestFiguresAreWeighedByTheirFStatistic(t *testing.T) {
	// Both figures have the same values. The first has F = 13.5 / 1, less the floor's effect, and the second F < 1.
	points := linalg.NewPoints(6, linalg.PaddedWidth(2))
	for i, pair := range [][2]float32{{1, 1}, {2, 4}, {3, 5}, {4, 2}, {5, 3}, {6, 6}} {
		copy(points.Row(i), pair[:])
	}
	mean, scale := weighFigures(describedAs(points, 3, 3), []describe.Block{{Size: 2, Weight: 1}}, nil)
	ratio, squaredLength := scale[0]*scale[0]/(scale[1]*scale[1]), (scale[0]*scale[0]+scale[1]*scale[1])*17.5/6
	if want := math.Pow(13.5/1.0035, 0.55*4/6); math.Abs(ratio-want) > 1e-4 || math.Abs(squaredLength-1) > 1e-5 || math.Abs(mean[0]-3.5) > 1e-5 {
		t.Errorf("the weights' ratio is %v, not %v; the mean squared length %v and the mean %v", ratio, want, squaredLength, mean[0])
	}
}
