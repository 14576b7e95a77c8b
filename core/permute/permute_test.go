package permute

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"

	"seqlens/core/linalg"
)

// contrastOf has one sequence an observation, and so many units of each kind.
func contrastOf(pairs, first, second int) *Contrast {
	var classes [2][]int
	var units []int
	add := func(class, unit int) {
		classes[class] = append(classes[class], len(units))
		units = append(units, unit)
	}
	for unit := range pairs + first + second {
		if unit < pairs+first {
			add(0, unit)
		}
		if unit < pairs || unit >= pairs+first {
			add(1, unit)
		}
	}
	return NewContrast(classes[0], classes[1], units)
}

func noise(c *Contrast, features int) (means [2]linalg.Matrix) {
	random := rand.New(rand.NewPCG(1, 0))
	for class := range means {
		means[class] = Means(c.Observations(class), features, func(int) []float64 {
			values := make([]float64, features)
			for f := range values {
				values[f] = 100 + float64(1+2*class)*random.NormFloat64()
			}
			return values
		})
	}
	return means
}

func TestContrastsKnowWhenTheyAreTooSmall(t *testing.T) {
	for _, c := range []struct {
		pairs, first, second, leftOut int
		tooFew                        bool
	}{
		{5, 0, 0, 0, true}, {6, 0, 0, 0, false}, {0, 3, 3, 0, true}, {0, 4, 3, 0, false}, {0, 4, 4, 0, false}, {0, 1, 50, 0, true},
		{6, 3, 0, 3, false}, {1, 5, 5, 1, false}, {3, 2, 2, 0, false}, {0, 2000, 2000, 0, false},
	} {
		if got := contrastOf(c.pairs, c.first, c.second); got.TooFew() != c.tooFew || got.LeftOut != c.leftOut {
			t.Errorf("%+v: too few is %v, with %d left out", c, got.TooFew(), got.LeftOut)
		}
	}
}

// matrix unpacks the labels.
func (l labels) matrix() linalg.Matrix {
	m := linalg.New(l.count, l.observations)
	for labelling := range l.count {
		for o := range l.observations {
			m.Row(labelling)[o] = []float64{l.other, 1}[l.rows[labelling*l.groups()+o/groupSize]>>(o%groupSize)&1]
		}
	}
	return m
}

func TestLabelsWeighAsAProductDoes(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for _, observations := range []int{1, 6, 7, 384, 800} {
		for _, other := range []float64{0, -1} {
			l, entries, values := newLabels(5, observations, other), linalg.New(5, observations), linalg.New(19, observations)
			for i := range entries.Data {
				entries.Data[i] = []float64{other, 1}[random.IntN(2)]
			}
			for i := range values.Data {
				values.Data[i] = random.NormFloat64()
			}
			for labelling := range entries.Rows {
				l.set(labelling, entries.Row(labelling))
			}
			if !floats.EqualApprox(l.weigh(linalg.Matrix{}, values).Data, linalg.Product(values.View(), entries.T()).Data, 1e-10) {
				t.Errorf("%d observations, labelled 1 or %g: the products differ", observations, other)
			}
		}
	}
}

func TestAnExactSchemeListsEveryLabellingOnce(t *testing.T) {
	c := contrastOf(3, 2, 4)
	scheme := NewScheme([]*Contrast{c}, 1000, 1)
	l, seen := scheme.Labellings([]*Contrast{c}, 0, scheme.Count, nil)[0], map[string]bool{}
	for row := range scheme.Count {
		if linalg.Sum(l.sides.matrix().Row(row)) == 4 {
			seen[fmt.Sprint(l.signs.matrix().Row(row), l.sides.matrix().Row(row))] = true
		}
	}
	if truth := fmt.Sprint(l.signs.matrix().Row(0), l.sides.matrix().Row(0)); !scheme.Exact || scheme.Count != 8*15 || len(seen) != 8*15 || truth != "[1 1 1] [0 0 1 1 1 1]" {
		t.Errorf("%d distinct labellings of %d, the first %s", len(seen), scheme.Count, truth)
	}
}

func TestRandomLabellingsAreEvenAndDependOnTheirNumberAlone(t *testing.T) {
	c := contrastOf(70, 10, 30)
	scheme := NewScheme([]*Contrast{c, contrastOf(0, 100, 100)}, 4000, 1)
	l := scheme.Labellings([]*Contrast{c}, 0, scheme.Count, nil)[0]
	for _, m := range []struct {
		labels linalg.Matrix
		mean   float64
	}{{l.signs.matrix().Transposed(), 0}, {l.sides.matrix().Transposed(), 0.75}} {
		for o := range m.labels.Rows {
			if mean := stat.Mean(m.labels.Row(o), nil); math.Abs(mean-m.mean) > 0.06 {
				t.Errorf("observation %d has the mean label %g, want %g", o, mean, m.mean)
			}
		}
	}
	if part := scheme.Labellings([]*Contrast{c}, 77, 78, nil)[0]; scheme.Exact || !slices.Equal(part.sides.matrix().Data, l.sides.matrix().Row(77)) || !slices.Equal(part.signs.matrix().Data, l.signs.matrix().Row(77)) {
		t.Error("a labelling changed with the block that it was asked in")
	}
}

// textbook returns one feature's difference and t under a labelling, from gonum's means and variances.
func textbook(c *Contrast, means [2]linalg.Matrix, feature int, signs, sides []float64) (difference, t float64) {
	var paired []float64
	var classes [2][]float64
	first, second := means[0].Transposed().Row(feature), means[1].Transposed().Row(feature)
	for pair, sign := range signs {
		paired = append(paired, sign*(second[pair]-first[pair]))
	}
	for o, value := range slices.Concat(first[len(signs):], second[len(signs):]) {
		classes[int(sides[o])] = append(classes[int(sides[o])], value)
	}
	variance, share := 0.0, c.pairedShare()
	add := func(weight float64, values []float64) {
		if values != nil {
			difference += weight * stat.Mean(values, nil)
			variance += weight * weight * stat.Variance(values, nil) / float64(len(values))
		}
	}
	add(share, paired)
	add(share-1, classes[0])
	add(1-share, classes[1])
	return difference, difference / math.Sqrt(variance)
}

func TestStatisticsEqualTheTextbooksUnderEveryLabelling(t *testing.T) {
	const features = 3
	for _, c := range []*Contrast{contrastOf(6, 0, 0), contrastOf(0, 4, 4), contrastOf(0, 3, 6), contrastOf(3, 2, 3)} {
		means := noise(c, features)
		table, scheme := NewTable(c, means), NewScheme([]*Contrast{c}, 1000, 1)
		l := scheme.Labellings([]*Contrast{c}, 0, scheme.Count, nil)[0]
		differences, got, want := table.Differences(l), make([]float64, scheme.Count), make([]float64, scheme.Count)
		new(maximizer).raise(got, table, l)
		for f := range features {
			for row := range want {
				difference, value := textbook(c, means, f, l.signs.matrix().Row(row), l.sides.matrix().Row(row))
				want[row] = max(want[row], value*value)
				if math.Abs(differences.Row(f)[row]-difference) > 1e-9 || row == 0 && math.Abs(table.Estimate(f).T()-value) > 1e-9 {
					t.Fatalf("%v: the difference is %g and t %g, want %g and %g", c.sizes(), differences.Row(f)[row], table.Estimate(f).T(), difference, value)
				}
			}
			if got, want := table.NullDeviation(f), stat.PopStdDev(differences.Row(f), nil); math.Abs(got-want) > 1e-9 {
				t.Errorf("%v: the null deviation is %g, want %g", c.sizes(), got, want)
			}
		}
		if !floats.EqualApprox(got, want, 1e-9) {
			t.Errorf("%v: the maxima differ from the textbook's", c.sizes())
		}
	}
}

func TestTheWildBootstrapIsWelchsTOnFlippedResiduals(t *testing.T) {
	c := contrastOf(0, 30, 12)
	means := noise(c, 1)
	table := NewTable(c, means)
	multipliers, got := NewScheme([]*Contrast{c}, 20, 1).multipliers([]*Contrast{c}, 0, 20, nil)[0], make([]float64, 20)
	new(maximizer).raiseWild(got, table, multipliers)
	for draw := range got {
		flipped := [2]linalg.Matrix{means[0].Clone(), means[1].Clone()}
		for class, m := range flipped {
			floats.AddConst(-stat.Mean(m.Data, nil), m.Data)
			floats.Mul(m.Data, multipliers[class].matrix().Row(draw))
		}
		if want := NewTable(c, flipped).Estimate(0).T(); math.Abs(got[draw]-want*want) > 1e-9 {
			t.Errorf("draw %d has t squared %g, want %g", draw, got[draw], want*want)
		}
	}
	if ratio := NewTable(c, noise(c, 200)).SpreadRatio(); math.Abs(ratio-3) > 0.3 {
		t.Errorf("the smaller class has %g times the spread, want 3", ratio)
	}
}

func TestAConstantHasNoDifference(t *testing.T) {
	c := NewContrast([]int{0, 1, 2, 3, 4, 5}, []int{6, 7}, []int{0, 0, 0, 1, 1, 1, 0, 1})
	constant := func(int) []float64 { return []float64{0.9} }
	table := NewTable(c, [2]linalg.Matrix{Means(c.Observations(0), 1, constant), Means(c.Observations(1), 1, constant)})
	if got := table.Estimate(0).T(); got != 0 {
		t.Errorf("t is %g", got)
	}
}

func TestThresholdAndPAgree(t *testing.T) {
	maxima := make([]float64, 100)
	for i := range maxima {
		maxima[i] = float64(100 - i)
	}
	null := NewNull(maxima)
	if got := []float64{null.Threshold(Level), null.P(95), null.P(95.5), null.P(96 + 1e-9), null.P(1000)}; !slices.Equal(got, []float64{95, 0.06, 0.05, 0.05, 0.01}) {
		t.Errorf("got %v", got)
	}
}
