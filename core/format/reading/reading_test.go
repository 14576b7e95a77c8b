package reading_test

import (
	"errors"
	"io"
	"strings"
	"testing"

	"seqlens/core/dataset"
	"seqlens/core/fault"
	ft "seqlens/core/format/formattest"
	"seqlens/core/format/reading"
	"seqlens/core/option"
)

func newJob(t *testing.T, options, inherited option.Values) *reading.Job {
	t.Helper()
	job, err := reading.NewJob(options, &dataset.Reading{Options: inherited})
	if err != nil {
		t.Fatal(err)
	}
	return job
}

func TestAModelsOptionsGiveWay(t *testing.T) {
	job := newJob(t, option.Values{"label": "none", "separator": "tab", "ignore": "z"}, option.Values{"label": "kind", "channels": "gone", "header": 2})
	if !job.Disabled(reading.Label.Spec) || job.Explicit(reading.Channels.Spec) || len(job.Persistent()) != 3 || reading.Header.Given(job.Options) {
		t.Errorf("got %v", job.Options)
	}
	if _, err := job.Find(reading.Channels.Spec, []string{"x"}); err != nil {
		t.Error(err)
	}
	if _, err := job.Find(reading.Ignore.Spec, []string{"x"}); err == nil {
		t.Error("the caller's option named nothing")
	}
	if _, err := reading.NewJob(option.Values{"hop": 2}, nil); err == nil {
		t.Error("a hop without a window was accepted")
	}
}

func TestOptionsNameColumns(t *testing.T) {
	for wanted, want := range map[string][]int{"fz": {1}, "KNEE_x": {2}, "2-3,1": {1, 2, 0}, "knee*,3": {2, 3}} {
		got, _ := newJob(t, option.Values{"channels": wanted}, nil).Find(reading.Channels.Spec, []string{"Fz", "fz", "knee X (mm)", "knee Y"})
		ft.Equal(t, wanted, got, want)
	}
}

func TestLimits(t *testing.T) {
	job := newJob(t, nil, nil)
	_, tooMany := job.ClaimValues(reading.MaxValues, 2, 0)
	for i, err := range []error{
		tooMany, job.ClaimBytes(reading.MaxBytes + 1), job.ClaimSequences(reading.MaxSequences + 1),
		reading.CheckWidth(reading.MaxChannels + 1), reading.CheckNesting(reading.MaxNesting + 1),
	} {
		if known, _ := errors.AsType[*fault.Error](err); known == nil || known.Code != fault.TooLarge {
			t.Errorf("limit %d: got %v", i, err)
		}
	}
	if size, err := job.ClaimValues(2, 3); size != 6 || errors.Join(err, job.ClaimBytes(9)) != nil {
		t.Errorf("got %d, %v", size, err)
	}
	if _, err := job.Inflate(strings.NewReader("abc"), 4, 3); !errors.Is(err, io.ErrUnexpectedEOF) {
		t.Errorf("got %v", err)
	}
}

func TestNotesOfAKindAreFew(t *testing.T) {
	job := newJob(t, nil, nil)
	for i := range 20 {
		job.Warnf("gaps", "file %d", i)
		job.Converted("mm", "m")
	}
	if len(job.Notes) != 6 {
		t.Errorf("got %v", job.Notes)
	}
}

func TestDatesInSeveralOrders(t *testing.T) {
	ft.WantShape(t, ft.Read(t, ft.Texts("t.csv", "time,x\n01/13/1970,.2\n01/14/1970,.1\n"), nil), ft.Shape{Times: "1.0368e+06 1.1232e+06"})
	ft.Refused(t, ft.Texts("t.csv", "time,x\n01/02/2025,.2\n02/02/2025,.1\n"), nil, fault.Ambiguous, "day-first or month-first")
	ft.Refused(t, ft.Texts("t.csv", "time,x\n01/02/2025,.2\nsoon,.1\n"), nil, fault.BadFile, "line 3")
}
