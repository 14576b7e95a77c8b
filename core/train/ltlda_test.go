package train

import (
	"math"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/gonum/floats"

	"seqlens/core/dataset"
	"seqlens/core/internal/simulate"
	"seqlens/core/option"
	"seqlens/core/pipeline"
)

// These tests cover the edge cases of plain LT-LDA, as docs/reference/methods.md states them.

func fitPlain(t *testing.T, data *dataset.Dataset, options option.Values) *pipeline.Model {
	t.Helper()
	return mustFit(t, data, option.Values{"plain": true}.With(options))
}

func project(t *testing.T, model *pipeline.Model, data *dataset.Dataset) []float64 {
	t.Helper()
	projected, err := model.Transform(data, nil)
	if err != nil {
		t.Fatal(err)
	}
	return projected.Frames
}

// withChannel returns data with one more channel, whose value follows from a frame and its sequence.
func withChannel(data *dataset.Dataset, value func(frame []float64, i int) float64) *dataset.Dataset {
	width := data.Width()
	return simulate.Sequences(data.Len(), width+1, func(i int) (string, int, func(int, int) float64) {
		return data.Labels[i], data.Length(i), func(t, channel int) float64 {
			frame := data.Sequence(i)[t*width:]
			if channel < width {
				return frame[channel]
			}
			return value(frame, i)
		}
	})
}

func withConstant(data *dataset.Dataset, constant float64) *dataset.Dataset {
	return withChannel(data, func([]float64, int) float64 { return constant })
}

func TestDimsIsAMaximumAndOnlyAGivenOneIsNoted(t *testing.T) {
	data := curves.Make(1)
	plain, asked := fitPlain(t, data, nil), fitPlain(t, data, option.Values{"dims": 9})
	doubled := fitPlain(t, withChannel(data, func(frame []float64, _ int) float64 { return 2 * frame[0] }), nil)
	if plain.Dims() != 5 || doubled.Dims() != 5 || hasNote(plain, "fewer-dims") || !hasNote(asked, "fewer-dims") {
		t.Errorf("got %d and %d axes, with %v and %v", plain.Dims(), doubled.Dims(), plain.Notes, asked.Notes)
	}
	oneClass := simulate.Curves{Classes: 1, Each: 8, Frames: 24, Channels: 12, Noise: 0.3}.Make(1)
	if dims := fitPlain(t, oneClass, nil).Dims(); dims != 7 {
		t.Errorf("the 8 stages of one class gave %d axes", dims)
	}
}

func TestStagesAreAtMostTheLongestSequence(t *testing.T) {
	data := curves.Make(1)
	short := simulate.Sequences(data.Len(), data.Width(), func(i int) (string, int, func(int, int) float64) {
		return data.Labels[i], 1 + i%3, func(t, channel int) float64 { return data.Sequence(i)[(5+t)*data.Width()+channel] }
	})
	if !slices.Equal(fitPlain(t, short, nil).Objective, fitPlain(t, short, option.Values{"stages": 3}).Objective) {
		t.Error("3 frames were given more than 3 stages")
	}
	stages, err := fitPlain(t, data, nil).Stages(short, nil)
	if err != nil || len(stages) != short.Offsets[short.Len()] || !slices.Equal(stages[:6], []int32{1, 1, 5, 1, 4, 7}) {
		t.Errorf("got %v, %v", stages, err)
	}
}

func TestRidgeHasAFloorAndWarpIsAtLeastOne(t *testing.T) {
	data := curves.Make(1)
	if !slices.Equal(fitPlain(t, data, option.Values{"ridge": 0}).Objective, fitPlain(t, data, option.Values{"ridge": 1e-6}).Objective) {
		t.Error("a ridge of 0 is not one of 1e-6")
	}
	if _, err := Fit(data, option.Values{"plain": true, "warp": 0.9}, nil); err == nil || !strings.Contains(err.Error(), "`warp`") {
		t.Errorf("got %v", err)
	}
}

func TestAConstantChannelGetsNoWeightOverManyFrames(t *testing.T) {
	long := simulate.Curves{Classes: 3, Each: 8, Frames: 3250, Channels: 5, Noise: 0.3}.Make(1)
	model := fitPlain(t, withConstant(long, 9.81), nil)
	if want := fitPlain(t, long, nil).Objective; !hasNote(model, "constant-channels") || !floats.EqualApprox(model.Objective, want, 1e-6) {
		t.Errorf("got %v with %v, want %v", model.Objective, model.Notes, want)
	}
	if !slices.Equal(project(t, model, withConstant(curves.Make(2), -500)), project(t, model, withConstant(curves.Make(2), 9.81))) {
		t.Error("its value moves the projection")
	}
}

func TestTransformStaysLinearWherePredictionsAreBounded(t *testing.T) {
	random := simulate.Random(9)
	model := fitPlain(t, withChannel(curves.Make(1), func([]float64, int) float64 { return 1 + 1e-7*random.NormFloat64() }), nil)
	at := func(value float64) float64 { return project(t, model, withConstant(curves.Make(2), value))[0] }
	if near, middle, far := at(1), at(1.001), at(1.002); near == far || math.Abs(middle-(near+far)/2) > 1e-9*math.Abs(far) {
		t.Errorf("got %g, %g and %g", near, middle, far)
	}
}

func TestTinyScalesAndHugeOffsetsChangeNothing(t *testing.T) {
	data := curves.Make(1)
	tiny := simulate.Changed(data, func(frame []float64, _, _ int) { floats.Scale(1e-25, frame) })
	for _, options := range []option.Values{nil, {"scale": false}} {
		if got, want := fitPlain(t, tiny, options).Objective, fitPlain(t, data, options).Objective; !floats.EqualApprox(got, want, 1e-6) {
			t.Errorf("with %v, got %v, want %v", options, got, want)
		}
	}
	far := simulate.Changed(data, func(frame []float64, _, _ int) { floats.AddConst(1e12, frame) })
	if got, want := floats.Max(fitPlain(t, far, nil).Objective), floats.Max(fitPlain(t, data, nil).Objective); math.Abs(got/want-1) > 1e-3 {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestAChannelThatSeparatesPerfectlyLeadsAtAnyRidge(t *testing.T) {
	telling := func(seed int) *dataset.Dataset {
		return withChannel(curves.Make(seed), func(_ []float64, i int) float64 { return float64(i % 3) })
	}
	for _, ridge := range []float64{0.003, 1e-6} {
		model := fitPlain(t, telling(1), option.Values{"ridge": ridge})
		if right := accuracy(t, model, telling(2)); right < 1 || math.Abs(model.Eigenvalues[0]*ridge-1) > 0.5 {
			t.Errorf("at %g, the first eigenvalue is %g and the accuracy %g", ridge, model.Eigenvalues[0], right)
		}
	}
}

func TestOneVeryLongSequenceAmongShortOnes(t *testing.T) {
	long := simulate.Curves{Classes: 1, Each: 1, Frames: 200_000, Channels: 5, Noise: 0.3}.Make(1)
	model := fitPlain(t, dataset.Join(long, curves.Make(1).Subset(dataset.Indexes(24)[1:])), nil)
	if right := accuracy(t, model, curves.Make(2)); right < 1 || !slices.IsSorted(model.Objective) {
		t.Errorf("the accuracy is %g, after %v", right, model.Objective)
	}
}

func TestAxesAreSignedAndClassesInNaturalOrder(t *testing.T) {
	data := curves.Make(1)
	for i := range data.Labels {
		data.Labels[i] = []string{"a10", "a2", "a1"}[i%3]
	}
	model := fitPlain(t, data, nil)
	if !slices.Equal(model.Classes, []string{"a1", "a2", "a10"}) {
		t.Errorf("got %v", model.Classes)
	}
	byAxis := model.Projection.Weights.Transposed()
	for axis := range byAxis.Rows {
		if weights := byAxis.Row(axis); floats.Max(weights) < -floats.Min(weights) {
			t.Errorf("axis %d has the weights %v", axis, weights)
		}
	}
}
