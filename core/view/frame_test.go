package view

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"

	"seqlens/core/dataset"
	"seqlens/core/option"
)

// loops makes circles of radius 1 about the levels 0, 1 and 2, a little apart from trial to trial.
func loops(sequences int, shift func(sequence int) float64) *dataset.Dataset {
	random := rand.New(rand.NewPCG(1, 2))
	offsets := make([]float64, sequences)
	for i := range offsets {
		offsets[i] = 0.1*random.NormFloat64() + shift(i)
	}
	return simulate(sequences, 30, 2, func(i, t, j int) float64 { return offsets[i] + float64(i%3) + math.Sin(float64(t)/4+float64(j)) })
}

func plainView(t *testing.T, data *dataset.Dataset) *View {
	return mustMake(t, Request{Data: data, Options: option.Values{"along": "1,2"}})
}

func TestStraysDoNotSqueezeTheRest(t *testing.T) {
	for _, c := range []struct {
		sequences, strays int
		far               float64
	}{{9, 1, 1000}, {30, 3, 8}, {60, 6, -50}, {300, 10, 1e6}} {
		data := loops(c.sequences, func(i int) float64 {
			if i < c.strays {
				return c.far
			}
			return 0
		})
		// The rest run from -1 to 3.
		if axis := plainView(t, data).Axes[0]; axis.Low < -1.5 || axis.Low > -0.9 || axis.High > 4 || axis.High < 2.9 {
			t.Errorf("%+v: the frame runs from %g to %g", c, axis.Low, axis.High)
		}
	}
}

func TestWhatIsNoStrayIsFramed(t *testing.T) {
	smallClass := loops(60, func(i int) float64 { return 30 * float64(i/57) })
	copy(smallClass.Labels[57:], []string{"d", "d", "d"})
	random := rand.New(rand.NewPCG(3, 4))
	for name, data := range map[string]*dataset.Dataset{
		"ordinary trials":     loops(300, func(int) float64 { return 0 }),
		"a small class apart": smallClass,
		"a quarter apart":     loops(60, func(i int) float64 { return 30 * float64(i/45) }),
		"a cloud of rows":     simulate(600, 1, 2, func(int, int, int) float64 { return random.NormFloat64() }),
	} {
		v := plainView(t, data)
		framed := interval{v.Axes[0].Low, v.Axes[0].High}
		if slices.ContainsFunc(v.Trials, func(t *Trial) bool { return !framed.holds(extents(t.Path.Data)[0]) }) {
			t.Errorf("%s: a trial leaves the frame %v", name, framed)
		}
	}
}

func TestWildTrialIsLeftOutOfItsMean(t *testing.T) {
	v := plainView(t, loops(30, func(i int) float64 { return 500 * float64(i/29) }))
	if counts := []int{v.Means[0].Count, v.Means[1].Count, v.Means[2].Count}; !slices.Equal(counts, []int{10, 10, 9}) || v.Wild != 1 {
		t.Errorf("the means are of %v trials, with %d left out", counts, v.Wild)
	}
}

func TestCurvesAreQuartilesOfTheChannelItself(t *testing.T) {
	data := simulate(18, 81, 2, func(i, t, j int) float64 { return float64(i + j*t) })
	data.Units = []string{"", "°"}
	curve := mustMake(t, Request{Data: data, Options: option.Values{"curves": "CH2"}}).Curves[0]
	a := curve.Bands[0]
	// numpy.percentile([0, 3, 6, 9, 12, 15], [25, 50, 75]) + 30
	if got := []float64{a.Lower[30], a.Median[30], a.Upper[30]}; !floats.EqualApprox(got, []float64{33.75, 37.5, 41.25}, 1e-9) || curve.Unit != "°" {
		t.Errorf("the quartiles are %v %s", got, curve.Unit)
	}
	if _, err := Make(Request{Model: unchanged(t, data), Data: data, Options: option.Values{"curves": "knee"}}); err == nil {
		t.Error("an unknown channel was accepted")
	}
}
