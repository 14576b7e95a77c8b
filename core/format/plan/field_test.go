package plan_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"os"
	"slices"
	"testing"

	"seqlens/core/dataset"
	"seqlens/core/fault"
	"seqlens/core/format"
	ft "seqlens/core/format/formattest"
	"seqlens/core/note"
	"seqlens/core/option"
)

// fieldCase is a file in the shape of a real export, with what it must read as.
type fieldCase struct {
	Name    string
	Options option.Values
	// OrError allows that error. A question must offer the right answer.
	OrError                   fault.Code
	Sequences, Frames, Groups int
	Channels                  any // their number, or their names
	Classes                   []string
	HasClass                  string
	First, ColumnMeans        []float64
	At                        struct {
		Frame  int
		Values []float64
	}
	Within, Spread float64
	Warns          bool
}

func TestFilesAsDevicesAndPeopleWriteThem(t *testing.T) {
	text, err := os.ReadFile(ft.Path("field/expected.json"))
	var cases []fieldCase
	if err = errors.Join(err, json.Unmarshal(text, &cases)); err != nil {
		t.Fatal(err)
	}
	for _, c := range cases {
		t.Run(c.Name, func(t *testing.T) {
			err := c.check(t, nil)
			question, _ := errors.AsType[*fault.Error](err)
			if question != nil && question.Code == c.OrError &&
				slices.ContainsFunc(question.Candidates, func(answer string) bool { return c.check(t, option.Values{question.Option: answer}) == nil }) {
				t.Log(question)
			} else if err != nil {
				t.Error(err)
			}
		})
	}
}

func (c fieldCase) check(t *testing.T, answer option.Values) error {
	data, err := format.Read(ft.Open(t, ft.Path("field/"+c.Name)), c.Options.With(answer), nil, nil)
	if err != nil {
		return err
	}
	if err := data.AskForGroups(); err != nil {
		return err
	}
	near := func(got, want []float64, by float64) bool {
		return want == nil || slices.EqualFunc(got, want, func(a, b float64) bool { return math.Abs(a-b) <= by })
	}
	width, frames := data.Width(), data.Offsets[data.Len()]
	classes, _ := dataset.Index(data.Labels)
	groups, _ := dataset.Index(data.Groups)
	means, least, most := make([]float64, width), math.Inf(1), 0.0
	for at, value := range data.Frames {
		means[at%width] += value / float64(frames)
		least, most = min(least, math.Abs(value)), max(most, math.Abs(value))
	}
	var wrong []string
	for what, holds := range map[string]bool{
		"sequences": c.Sequences == 0 || c.Sequences == data.Len(),
		"frames":    c.Frames == 0 || c.Frames == frames,
		"channels":  c.Channels == nil || c.Channels == float64(width) || fmt.Sprintf("%q", c.Channels) == fmt.Sprintf("%q", data.Channels),
		"classes":   c.Classes == nil || slices.Equal(c.Classes, classes),
		"class":     c.HasClass == "" || slices.Contains(classes, c.HasClass),
		"groups":    c.Groups == 0 || c.Groups == len(groups),
		"first":     near(data.Frames[:width], c.First, 1e-6),
		"frame":     near(data.Frames[c.At.Frame*width:][:width], c.At.Values, 1e-6),
		"means":     near(means, c.ColumnMeans, 0.1),
		"within":    c.Within == 0 || most <= c.Within,
		"spread":    c.Spread == 0 || most <= c.Spread*least,
		"warns":     !c.Warns || slices.ContainsFunc(data.Notes, func(n note.Note) bool { return n.Warning }),
	} {
		if !holds {
			wrong = append(wrong, what)
		}
	}
	if wrong != nil {
		return fmt.Errorf("wrong %v: %d sequences, %d frames, channels %q, classes %q", wrong, data.Len(), frames, data.Channels, classes)
	}
	return nil
}
