package classify

import (
	"math"
	"slices"
	"testing"

	"seqlens/core/internal/simulate"
	"seqlens/core/linalg"
)

func TestEveryCentreAveragesSeveralNeighbours(t *testing.T) {
	// Each point has an axis of its own, on which a centre shows its share of it.
	places := []float32{0, 50, 50, 50, 100, 1, 51, 101, 2, 52, 102, 53}
	points := linalg.NewPoints(len(places), 16)
	for i, place := range places {
		points.Row(i)[15] = place
		points.Row(i)[slices.Index(places, place)] = 1
	}
	centres := linalg.Points{Width: 16, Data: appendCentres(nil, points, leastAveraged)}
	var found []float32
	for i := range centres.Len() {
		found = append(found, float32(math.Round(10*float64(centres.Row(i)[15])))/10)
		if share := slices.Max(centres.Row(i)[:15]); share > 0.34 {
			t.Errorf("one point makes up %v of a centre", share)
		}
	}
	slices.Sort(found)
	if !slices.Equal(found, []float32{1, 51.5, 101}) {
		t.Errorf("the centres are at %v", found)
	}
}

func TestThePrimalAndTheDualAgree(t *testing.T) {
	const n = 300 // More than the primal takes at once.
	random := simulate.Random(1)
	values := linalg.New(8, n)
	for i := range values.Data {
		values.Data[i] = 0.3*random.NormFloat64() + 0.1*float64(i%n/200)
	}
	centerRows(values)
	points := linalg.Points{Width: 8, Data: convert[float32](values.Transposed().Data)}
	p := ridgeProblem{points: describedAs(points, 200, 100)}
	var err error
	p.basis, err = newNystromBasis(points.Slice(198, 203))
	if err != nil {
		t.Fatal(err)
	}
	solved := func(s ridgeSolution, err error) []float64 {
		if err != nil {
			t.Fatal(err)
		}
		return slices.Concat(convert[float64](s.linear.Data), s.weights.Data, s.means)
	}
	primal := solved(p.solvePrimal(true, nil)) // First, since the dual makes the points be held.
	dual := solved(p.solveDual(nil))
	if !slices.EqualFunc(dual, primal, func(a, b float64) bool { return math.Abs(a-b) < 1e-4 }) || slices.Max(dual) < 0.05 {
		t.Errorf("the dual gives %v, and the primal %v", dual, primal)
	}
}

func TestTheRegressionLearnsWhatNoLineSeparates(t *testing.T) {
	const each = 60
	points := linalg.NewPoints(2*each, 8)
	onRing := func(dst []float32, radius, angle float64) []float32 {
		dst[0], dst[1] = float32(radius*math.Cos(angle)), float32(radius*math.Sin(angle))
		return dst
	}
	radii := []float64{0.4, 1.3}
	for i := range points.Len() {
		onRing(points.Row(i), radii[i/each], 2*math.Pi*float64(i)/each)
	}
	r, err := regress(describedAs(points, each, each), nil)
	if err != nil || !r.valid(2, 8) {
		t.Fatal(err)
	}
	scores := make([]float64, 2)
	for class, radius := range radii {
		r.predictor()(scores, onRing(make([]float32, 8), radius, 1))
		if math.Abs(scores[class]-1) > 0.1 || math.Abs(scores[1-class]) > 0.1 {
			t.Errorf("the ring of radius %v scores %v", radius, scores)
		}
	}
}
