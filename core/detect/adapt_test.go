package detect

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"seqlens/core/dataset"
	"seqlens/core/linalg"
)

// muscles simulates held gestures in raw EMG: noise, whose strength in each channel tells the gesture.
func muscles(seed uint64, gains [4]float64, gestures ...int) Training {
	random := rand.New(rand.NewPCG(seed, 4))
	data := &dataset.Dataset{Channels: make([]string, len(gains)), IDs: []string{"simulated"}, Rate: 200}
	t := Training{Data: data, Classes: 3}
	add := func(strengths [4]float64) (from, to int) {
		from = len(data.Frames) / len(gains)
		for range 300 + random.IntN(100) {
			for c, gain := range gains {
				data.Frames = append(data.Frames, gain*strengths[c]*random.NormFloat64())
			}
		}
		return from, len(data.Frames) / len(gains)
	}
	rest := [4]float64{1, 1, 1, 1}
	_, frames := add(rest)
	for _, gesture := range gestures {
		from, to := add([][4]float64{{9, 4, 4, 2}, {4, 9, 2, 4}, {4, 4, 9, 4}}[gesture])
		t.Marks = append(t.Marks, Mark{dataset.Piece{From: from, To: to}, gesture})
		_, frames = add(rest)
	}
	data.Offsets = []int{0, frames}
	return t
}

func TestASearchFollowsChangedGains(t *testing.T) {
	gestures := slices.Repeat([]int{0, 1, 2, 2, 1, 0}, 4)
	d, test := mustLearn(t, muscles(1, [4]float64{1, 1, 1, 1}, gestures...)), muscles(2, [4]float64{0.55, 1.7, 1, 1.7}, gestures...)
	right := func() (count int) {
		for _, e := range scanAll(d, test.Data.Frames, UsualSensitivity) {
			if slices.ContainsFunc(test.Marks, func(m Mark) bool { return m.Class == e.Class && m.From < e.middle() && e.middle() < m.To }) {
				count++
			}
		}
		return count
	}
	adapted := right()
	d.Emission.Adaptation = Adaptation{}
	if fixed := right(); adapted < len(gestures)-2 || fixed >= adapted {
		t.Errorf("of %d gestures, %d were found with adaptation and %d without", len(gestures), adapted, fixed)
	}
}

func TestAPoorFitIsBelievedOnlyWhereEverythingFitsPoorly(t *testing.T) {
	d := mustLearn(t, simulate(1, 40, all...))
	probability := func(shares ...float64) float64 {
		var c candidate
		c.OverBackground, c.OverIdle, c.OverRivals = 0.25*d.Emission.Usual[0], 3, 3
		for _, share := range shares {
			for range 2000 {
				c.stream.add(share * d.Calibration.UsualLead)
			}
		}
		return d.probability(c)
	}
	if own, stranger, busy := probability(1), probability(0.3), probability(1, 0.1, 0.1, 0.1); own > 0.1 || stranger < 0.7 || busy > 0.1 {
		t.Errorf("the probability is %v among steps that fit as usual, %v among poor ones, and %v among poor ones after usual ones", own, stranger, busy)
	}
}

func TestTheFilterKeepsOnlyWhatGainsExplain(t *testing.T) {
	d := mustLearn(t, simulate(1, 40, all...))
	// Three gains span three directions, each of which the ridge shrinks somewhat.
	values, _, err := linalg.TopEigen(linalg.Gram(d.Emission.Adaptation.Filter.View()), 5, 1e-9)
	if err != nil || len(values) != 3 || math.Sqrt(values[0]) >= 1 {
		t.Errorf("the filter's squared eigenvalues are %v (%v)", values, err)
	}
}
