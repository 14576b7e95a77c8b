package graph

import (
	"cmp"
	"maps"
	"math/rand/v2"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"

	"seqlens/core/align"
	"seqlens/core/dataset"
	"seqlens/core/linalg"
)

func TestNeighborsEqualSortingAllDistances(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for _, n := range []int{1, 2, 4, 9, 256, 530} {
		points := linalg.New(n, 7)
		for i := range points.Data {
			points.Data[i] = random.NormFloat64()
		}
		want := map[Edge]bool{}
		for i := range n {
			order := dataset.Indexes(n)
			slices.SortFunc(order, func(a, b int) int {
				return cmp.Compare(floats.Distance(points.Row(i), points.Row(a), 2), floats.Distance(points.Row(i), points.Row(b), 2))
			})
			for _, j := range order[1:min(n, 4)] {
				want[Edge{min(i, j), max(i, j)}] = true
			}
		}
		sorted := slices.SortedFunc(maps.Keys(want), func(a, b Edge) int { return slices.Compare(a[:], b[:]) })
		if got := Neighbors(align.NewSequence(points), 3, nil); !slices.Equal(got, sorted) {
			t.Errorf("%d points: got %d edges, want %d", n, len(got), len(sorted))
		}
	}
}

func TestLabelsSpreadAlongAChainAndNoFurther(t *testing.T) {
	chain := []Edge{{0, 1}, {1, 2}, {2, 3}, {3, 4}, {5, 6}}
	classes, confidence := Spread(chain, []int{0, -1, -1, -1, 1, -1, -1}, 2)
	if classes[1] != 0 || classes[3] != 1 || confidence[1] < 0.1 || confidence[2] > 1e-12 || confidence[5] != 0 || confidence[0] != 1 {
		t.Errorf("got %v with confidence %v", classes, confidence)
	}
}
