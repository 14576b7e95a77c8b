package core_test

import (
	"context"
	"errors"
	"math"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/gonum/blas/blas64"
	"gonum.org/v1/gonum/blas/gonum"

	"seqlens/core"
)

func fitted(t *testing.T) (*core.Dataset, *core.Model) {
	t.Helper()
	data, err := core.Load(nil, study)
	if err != nil {
		t.Fatal(err)
	}
	model, err := core.Fit(data, nil)
	if err != nil {
		t.Fatal(err)
	}
	return data, model
}

func TestTheHostKeepsItsBLAS(t *testing.T) {
	fitted(t)
	if _, ok := blas64.Implementation().(gonum.Implementation); !ok {
		t.Errorf("gonum's BLAS was replaced by %T", blas64.Implementation())
	}
}

func TestBrokenDataIsAnErrorInEveryCall(t *testing.T) {
	data, model := fitted(t)
	withNaN, short := *data, *data
	withNaN.Frames = slices.Clone(data.Frames)
	withNaN.Frames[5] = math.NaN()
	short.Frames = data.Frames[1:]
	for name, broken := range map[string]*core.Dataset{"NaN": &withNaN, "too few values": &short, "empty": {}, "nil": nil} {
		_, fitErr := core.Fit(broken, nil)
		_, predictErr := model.Predict(broken, nil, nil)
		_, transformErr := model.Transform(broken, nil)
		_, stagesErr := model.Stages(broken, nil)
		_, explainErr := core.Explain(broken, data, nil)
		for i, err := range []error{fitErr, predictErr, transformErr, stagesErr, explainErr} {
			if refusal, ok := errors.AsType[*core.Error](err); !ok || refusal.Code != "bad-data" {
				t.Errorf("%s, call %d: got %v", name, i, err)
			}
		}
	}
	if _, err := model.Predict(data, []int{data.Len()}, nil); err == nil {
		t.Error("a sequence past the end was accepted")
	}
}

func TestADatasetNeedsNoIDs(t *testing.T) {
	data, model := fitted(t)
	// Its length is unlike the training sequences', so a warning names it.
	long := &core.Dataset{Frames: data.Frames, Offsets: []int{0, data.Offsets[data.Len()]}, Channels: data.Channels}
	prediction, err := model.Predict(long, nil, nil)
	if err != nil || len(prediction.Classes) != 1 || long.IDs != nil {
		t.Errorf("got %v and %v, and the ids became %v", prediction, err, long.IDs)
	}
}

// cancelledLater is a context that is cancelled while the work runs: the second time that it is asked.
type cancelledLater struct {
	context.Context
	asked int
}

func (c *cancelledLater) Err() error {
	c.asked++
	if c.asked > 1 {
		return context.Canceled
	}
	return nil
}

func TestAContextCancelsEveryLongCall(t *testing.T) {
	data, model := fitted(t)
	ctx := func() context.Context { return &cancelledLater{Context: t.Context()} }
	_, fitErr := core.FitContext(ctx(), data, nil)
	_, predictErr := model.PredictContext(ctx(), data)
	_, evaluateErr := core.EvaluateContext(ctx(), data, nil, nil)
	_, compareErr := core.CompareContext(ctx(), data, nil, nil)
	_, explainErr := core.ExplainContext(ctx(), data, nil, nil)
	_, differencesErr := core.DifferencesContext(ctx(), data, nil)
	for i, err := range []error{fitErr, predictErr, evaluateErr, compareErr, explainErr, differencesErr} {
		if !errors.Is(err, context.Canceled) {
			t.Errorf("call %d gave %v", i, err)
		}
	}
}

func TestOneClassCanBeNeitherEvaluatedNorCompared(t *testing.T) {
	data, _ := fitted(t)
	data.Labels = slices.Repeat([]string{"only"}, data.Len())
	_, evaluateErr := core.Evaluate(data, nil, nil)
	_, differencesErr := core.Differences(data, nil)
	for i, err := range []error{evaluateErr, differencesErr} {
		if err == nil || !strings.Contains(err.Error(), "at least two classes") {
			t.Errorf("call %d gave %v", i, err)
		}
	}
}
