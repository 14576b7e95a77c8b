package plan_test

import (
	"encoding/json"
	"fmt"
	"regexp"
	"strings"
	"testing"

	"seqlens/core/dataset"
	"seqlens/core/format"
	ft "seqlens/core/format/formattest"
	"seqlens/core/option"
)

// readLike reads new files as a saved model of the training data would.
func readLike(t *testing.T, training *dataset.Dataset, files []format.File) *dataset.Dataset {
	t.Helper()
	saved, _ := json.Marshal(training.ForNewFiles())
	var like dataset.Reading
	if err := json.Unmarshal(saved, &like); err != nil {
		t.Fatal(err)
	}
	like.ModelClasses, _ = dataset.Index(training.Labels)
	data, err := format.Read(files, nil, &like, nil)
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func TestAModelKeepsThePlanByName(t *testing.T) {
	const table = "trial,kind,a,b,c\n1,u,.1,.2,.3\n1,u,.4,.1,.5\n2,v,.2,.6,.1\n2,v,.3,.2,.7\n"
	for name, c := range map[string]struct {
		training []format.File
		options  option.Values
		fresh    []format.File
		want     ft.Shape
	}{
		"numbers hit no other column": {csv(table), option.Values{"label": 2, "ignore": "4-5"}, csv("c,a,b\n.1,.5,.2\n.3,.7,.9\n"), ft.Shape{Channels: "a", Labels: "none"}},
		"chosen by number":            {csv(table), option.Values{"label": 2, "channels": "3"}, csv("a,c,b\n.1,.5,.2\n.3,.7,.9\n"), ft.Shape{Channels: "a"}},
		"changed roles": {csv(trials), option.Values{"roles": "subject=ignored,time=ignored,kind=label"}, csv(trials),
			ft.Shape{Labels: "p|p|q", Groups: "none", Lengths: "2 2 2"}},
		"own names in another order": {csv(xy), option.Values{"channelNames": "knee,hip"}, csv("y,x\n.1,.5\n.3,.7\n"), ft.Shape{Channels: "hip|knee"}},
		"own names already":          {csv("1.5,2\n3,1\n"), option.Values{"channelNames": "knee,hip"}, csv("hip,knee\n.1,.5\n"), ft.Shape{Frames: "0.1 0.5", Channels: "hip|knee"}},
		"no header and no label":     {csv("a,1.5,2\nb,3,1\n"), option.Values{"label": 1}, csv("7,2.5\n"), ft.Shape{Frames: "7 2.5", Labels: "none"}},
		"folders named after people": {each(xy, "up/1.csv", "down/1.csv"), nil, each(xy, "Ann/1.csv", "Bo/1.csv"), ft.Shape{Labels: "none"}},
		"folders named after classes": {each(xy, "up/1.csv", "down/1.csv"), option.Values{"classNames": "up=rise"}, each(xy, "up/1.csv", "side/1.csv"),
			ft.Shape{Labels: "rise|side"}},
		"sensors":         {each(xy, "up/1_acc.csv", "up/1_gyro.csv"), option.Values{"ignore": "gyro y"}, each(xy, "gyro.csv", "acc.csv"), ft.Shape{Channels: "gyro x|acc x|acc y"}},
		"markers by name": {ft.Texts("a.trc", trc("A", "B")), option.Values{"channels": "3-5"}, ft.Texts("b.trc", trc("B", "A")), ft.Shape{Channels: "A X|A Y|A Z"}},
		"rows a frame":    {ft.Texts("1.txt", joints(3), "2.txt", joints(4), "3.txt", joints(5)), nil, ft.Texts("4.txt", joints(2)), ft.Shape{Lengths: "2"}},
	} {
		t.Run(name, func(t *testing.T) { ft.WantShape(t, readLike(t, ft.Read(t, c.training, c.options), c.fresh), c.want) })
	}
}

func TestAStudyWithoutItsLabelsHasTheSameTrials(t *testing.T) {
	for _, text := range []string{
		string(ft.Input(t, "clean.csv")[0].Bytes),
		rows("label,trial,x", 12, func(i int) string { return fmt.Sprint([]string{"squat", "lunge"}[i/6], ",", i/3%2, ",", noise(i)) }),
		rows("label,trial,time,x", 16, func(i int) string {
			return fmt.Sprint([]string{"squat", "lunge"}[i/4%2], ",", i/8, ",", i%4, ",", noise(i))
		}),
		rows("label,trial,time,x", 16, func(i int) string { return cells([]string{"squat", "lunge"}[i/4%2], i/8, i/4*100+i, noise(i)) }),
	} {
		training := ft.Read(t, csv(text), nil)
		data := readLike(t, training, csv(regexp.MustCompile(`(label|squat|lunge),`).ReplaceAllString(text, "")))
		ft.Equal(t, "offsets", data.Offsets, training.Offsets)
		ft.Equal(t, "frames", data.Frames, training.Frames)
	}
}

func TestAModelNamesNobody(t *testing.T) {
	for _, files := range [][]format.File{
		ft.Texts("Ann.json", `{"walks_of_Ann": [[[1, 2]], [[3, 4], [5, 7]]], "y": ["a", "b"]}`),
		ft.Texts("Ann.json", `{"Ann": {"acc": {"x": [1, 5]}, "gyro": {"x": [4, 2]}}}`),
		ft.Texts("1.json", `{"channels": ["Ann:knee", "Ann:hip"], "data": [[1, 2], [3, 5], [4, 4]]}`),
		csv("time,Ann:knee,Ann:hip,Force\n0,.1,.5,3\n1,.4,.2,7\n"),
		each("Ann:knee,Ann:hip\n.1,.5\n.4,.2\n", "up/Ann_1.csv", "down/Ann_1.csv", "up/Bo_1.csv", "down/Bo_1.csv"),
	} {
		if saved, _ := json.Marshal(ft.Read(t, files, nil).ForNewFiles()); strings.Contains(string(saved), "Ann") {
			t.Errorf("a model would keep %s", saved)
		}
	}
}
