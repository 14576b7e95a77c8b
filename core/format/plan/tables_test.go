package plan_test

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"

	"seqlens/core/dataset"
	"seqlens/core/fault"
	"seqlens/core/format"
	ft "seqlens/core/format/formattest"
	"seqlens/core/option"
)

func TestInstrumentsHeaders(t *testing.T) {
	for name, c := range map[string]struct {
		text string
		want ft.Shape
	}{
		"deeplabcut.csv": {`scorer,net,net,net,net,net,net
bodyparts,nose,nose,nose,tail,tail,tail
coords,x,y,likelihood,x,y,likelihood
0,1.5,2.5,0.9,3.5,4.5,0.8
1,5.5,6.5,0.7,7.5,8.5,0.6
`, ft.Shape{Channels: "nose x|nose y|tail x|tail y", Lengths: "2", Frames: "1.5 2.5 3.5 4.5 5.5 6.5 7.5 8.5"}},
		"vicon.csv": {`Trajectories
100
,,Ann:Knee,,,Ann:Toe,,,
Frame,Sub Frame,X,Y,Z,X,Y,Z
,,mm,mm,mm,mm,mm,mm
1,0,1.5,2.5,3.5,,,
2,0,4.5,5.5,6.5,1.25,2.25,3.25
3,0,7.5,8.5,9.5,4.25,5.25,6.25

`, ft.Shape{Channels: "Knee X|Knee Y|Knee Z|Toe X|Toe Y|Toe Z", Lengths: "3", Times: "0 0.01 0.02"}},
		"motive.csv": {`Format Version,1.23,Take Name,Take 1,Capture Frame Rate,120.000000,Total Frames in Take,2,Length Units,Meters

,Type,Rigid Body,Rigid Body,Rigid Body,Rigid Body,Marker,Marker
,Name,Wand,Wand,Wand,Wand,Tip,Tip
,ID,1,1,1,1,2,2
,,Rotation,Rotation,Position,Position,Position,Position
Frame,Time (Seconds),X,Y,X,Y,X,Y
0,0.000,0.1,0.2,0.3,0.4,0.5,0.6
1,0.008,1.1,1.2,1.3,1.4,1.5,1.6
`, ft.Shape{Channels: "Wand Rotation X|Wand Rotation Y|Wand Position X|Wand Position Y|Tip Position X|Tip Position Y", Times: "0 0.008"}},
		"markers.trc": {"PathFileType\t4\t(X/Y/Z)\tmarkers.trc\n" +
			"DataRate\tCameraRate\tNumFrames\tNumMarkers\tUnits\tOrigDataRate\tOrigDataStartFrame\tOrigNumFrames\n" +
			"60.00\t60.00\t2\t2\tmm\t60.00\t1\t2\n" +
			"Frame#\tTime\tR.ASIS\t\t\tL.ASIS\t\t\n\t\tX1\tY1\tZ1\tX2\tY2\tZ2\t\n\n" +
			"1\t0.000\t1.5\t2.5\t3.5\t4.5\t5.5\t6.5\t\n2\t0.017\t2.5\t3.5\t4.5\t5.5\t6.5\t7.5\t\n",
			ft.Shape{Channels: "R.ASIS X|R.ASIS Y|R.ASIS Z|L.ASIS X|L.ASIS Y|L.ASIS Z", Lengths: "2", Times: "0 0.017"}},
		"angles.mot": {"Coordinates\nversion=1\nnRows=2\nnColumns=3\ninDegrees=yes\n\nUnits are S.I. units (second, meters, Newtons, ...)\n\nendheader\n" +
			"time\tknee\thip\n      0.00000000\t     -1.50000000\t      2.00000000\n      0.01000000\t     -2.50000000\t      4.00000000\n",
			ft.Shape{Channels: "knee|hip", Frames: "-1.5 2 -2.5 4", Times: "0 0.01"}},
		"savetxt.txt": {"# t x y\n0.000e+00 1.500e+00 2.000e+00\n1.000e-01 2.500e+00 4.000e+00\n",
			ft.Shape{Channels: "x|y", Frames: "1.5 2 2.5 4"}},
	} {
		t.Run(name, func(t *testing.T) { ft.WantShape(t, ft.Read(t, ft.Texts(name, c.text), nil), c.want) })
	}
}

const continuous = "time,label,x\n0,rest,.1\n1,rest,.5\n2,rest,.2\n3,lift,.7\n4,lift,.3\n5,lift,.9\n6,lift,.4\n7,rest,.8\n8,rest,.6\n9,rest,.1\n"

const twoTables = "Devices\nFrame,Fx\n1,5\n2,3\n\nTrajectories\nFrame,X,Y\n1,1,2\n2,4,3\n"

func TestLayouts(t *testing.T) {
	const ucr = "1\t.1\t.2\t.3\t.4\n2\t.5\t.6\t.7\tNaN\n1\t.9\t.8\t.7\t.6\n2\t.5\t.4\t.3\t.2\n"
	for name, c := range map[string]struct {
		text    string
		options option.Values
		want    ft.Shape
	}{
		"vectors.csv":           {"a,b,class\n1.5,2,x\n3,4,y\n", nil, ft.Shape{Labels: "x|y", Lengths: "1 1", Frames: "1.5 2 3 4"}},
		"features.csv":          {"label,f1,f2,f3,f4,f5,f6,f7,f8\na,1,7,3,9,2,6,4,8\n", nil, ft.Shape{Lengths: "1"}},
		"ids-of-vectors.csv":    {"id,a,class\n7,1.5,x\n9,3,x\n", nil, ft.Shape{Channels: "a", Lengths: "1 1"}},
		"one-channel.csv":       {"force\n1.5\n2.5\n", option.Values{"layout": "frames"}, ft.Shape{Channels: "force", Lengths: "2"}},
		"blocks.txt":            {" \n1.5 2\n3 4\n  \n5 6\n7 8.5\n9 10\n", nil, ft.Shape{Channels: "ch1|ch2", Lengths: "2 3"}},
		"headless.data":         {"1.5,2,cat\n3,4,dog\n", option.Values{"label": 3}, ft.Shape{Labels: "cat|dog", Frames: "1.5 2 3 4"}},
		"joints.txt":            {"1 2.5 9\n3 1 9\n5 6 9\n7 3 8\n", option.Values{"rowsPerFrame": 2, "channels": "1-2"}, ft.Shape{Lengths: "2", Frames: "1 2.5 3 1 5 6 7 3"}},
		"ucr.tsv":               {ucr, option.Values{"layout": "series"}, ft.Shape{Labels: "1|2|1|2", Lengths: "4 3 4 4"}},
		"Archive_TRAIN.tsv":     {ucr, nil, ft.Shape{Labels: "1|2|1|2", Lengths: "4 3 4 4"}},
		"ragged-series.csv":     {"a,.1,.2,.3,.4\nb,.5,.6\n", option.Values{"layout": "series"}, ft.Shape{Labels: "a|b", Lengths: "4 2"}},
		"wide.csv":              {"label,age,x_2,x_1,y_1,y_2\na,30,2,1,3,4\n", option.Values{"layout": "series"}, ft.Shape{Channels: "x|y", Frames: "1 3 2 4"}},
		"continuous.csv":        {continuous, nil, ft.Shape{Labels: "rest|lift|rest", Lengths: "3 4 3"}},
		"frames-given.csv":      {continuous, option.Values{"layout": "frames"}, ft.Shape{Lengths: "3 4 3"}},
		"first-table.csv":       {twoTables, option.Values{"header": 2}, ft.Shape{Channels: "Fx", Frames: "5 3"}},
		"second-table.csv":      {twoTables, option.Values{"header": 7}, ft.Shape{Channels: "X|Y", Frames: "1 2 4 3"}},
		"continuous-take.csv":   {regexp.MustCompile(`(?m)^\d`).ReplaceAllString("take,"+continuous, "1,$0"), nil, ft.Shape{Labels: "rest|lift|rest"}},
		"newest-first.csv":      {"time,x\n2,.3\n1,.5\n0,.1\n2,.6\n1,.9\n0,.4\n", nil, ft.Shape{Lengths: "3 3", Frames: "0.1 0.5 0.3 0.4 0.9 0.6"}},
		"indexed.csv":           {"index,time,x\n0,2,.3\n1,1,.5\n2,0,.1\n", nil, ft.Shape{Frames: "0.1 0.5 0.3"}},
		"frames-run-on.csv":     {"frame,time,x\n0,0,.3\n1,1,.5\n2,2,.1\n3,0,.3\n4,1,.5\n5,2,.1\n", nil, ft.Shape{Lengths: "3 3"}},
		"halves-swapped.csv":    {"id,t,x\n1,4,4.5\n1,5,3\n1,6,2\n1,7,1\n1,0,8\n1,1,7\n1,2,6\n1,3,5\n", nil, ft.Shape{Frames: "8 7 6 5 4.5 3 2 1"}},
		"errors-first.csv":      {"x,y,t\n1,2,0\n#N/A,#N/A,1\n3,6,2\n", nil, ft.Shape{Frames: "1 2 2 4 3 6"}},
		"gaps-last.csv":         {"time,x\n10:00:00,1\n10:00:01,3\n10:00:02,\n", nil, ft.Shape{Frames: "1 3 3"}},
		"counter.csv":           {"trial,sample,x\n1,0,.5\n1,1,.2\n1,2,.3\n2,0,.1\n2,1,.7\n2,2,.4\n", nil, ft.Shape{Channels: "x"}},
		"restored.csv":          {"trial,age,t,x\n1,30,5,.5\n1,30,4,.2\n", option.Values{"channels": "age,T"}, ft.Shape{Channels: "age|t", Frames: "30 5 30 4"}},
		"flag.csv":              {"t,x,contact\n0,.5,True\n1,.2,FALSE\n", nil, ft.Shape{Channels: "x"}},
		"flag-chosen.csv":       {"t,x,contact\n0,.5,True\n1,.2,FALSE\n", option.Values{"channels": "2-3"}, ft.Shape{Frames: "0.5 1 0.2 0"}},
		"before-and-after.csv":  {"time,x\nbefore,.5\nbefore,.1\nafter,.2\nbefore,.3\n", option.Values{"layout": "runs"}, ft.Shape{Lengths: "2 1 1"}},
		"saved-as-ascii.mat":    {"   1.5000000e+00   2.0000000e+00\n   3.0000000e+00   4.5000000e+00\n", nil, ft.Shape{Frames: "1.5 2 3 4.5"}},
		"class-twice.csv":       {"class_id,class_name,x\n1,cat,.5\n2,dog,.2\n", nil, ft.Shape{Channels: "x", Labels: "cat|dog"}},
		"letters.csv":           {"label,x\na,.5\nA,.2\nNA,.3\n\"NA\",.4\n", nil, ft.Shape{Labels: "a|A||NA"}},
		"not-utf-8.csv":         {"label,x\ncaf\xe9,.5\ncaf\xe8,.2\n", nil, ft.Shape{Labels: `caf\xe9|caf\xe8`}},
		"thousands.csv":         {"a;b\n1.234;0,5\n987;1.234,25\n", nil, ft.Shape{Frames: "1234 0.5 987 1234.25"}},
		"decimal-given.tsv":     {"a\tb\n1,234\t5\n", option.Values{"decimal": "comma"}, ft.Shape{Frames: "1.234 5"}},
		"header-given.csv":      {"7,8\n1,2.5\n", option.Values{"header": 1}, ft.Shape{Channels: "7|8", Frames: "1 2.5"}},
		"uneven-gap.csv":        {"time,x\n0,\n1,1\n2,\n5,9\n6,NA\n", nil, ft.Shape{Frames: "1 1 3 9 9"}},
		"short-year.csv":        {"time,x\n04-03-25 10:00:01,.2\n04-03-25 10:00:00,.1\n", nil, ft.Shape{Frames: "0.1 0.2"}},
		"short-month-first.csv": {"id,date,x\n1,02-01-25,.2\n1,01-31-25,.1\n", nil, ft.Shape{Frames: "0.1 0.2"}},
		"year-first.csv":        {"id,date,x\n1,99-02-01,.2\n1,99-01-31,.1\n", nil, ft.Shape{Frames: "0.1 0.2"}},
		"year-first-given.csv":  {"id,date,x\n1,25/02/01,.2\n1,25/01/31,.1\n", option.Values{"dates": "year-first"}, ft.Shape{Frames: "0.1 0.2"}},
		"month-first.csv":       {"id,date,x\n1,01/13/2025,.2\n1,01/12/2025,.1\n1,02/01/2025,.3\n", nil, ft.Shape{Frames: "0.1 0.2 0.3"}},
	} {
		t.Run(name, func(t *testing.T) { ft.WantShape(t, ft.Read(t, ft.Texts(name, c.text), c.options), c.want) })
	}
}

func TestAmbiguousTablesAsk(t *testing.T) {
	for name, c := range map[string]struct{ text, option, candidates string }{
		"labels disagree":  {"class,activity,x\na,u,.1\na,v,.2\n", "label", "class activity"},
		"jittered restart": {"id,t,x\n1,0,.1\n1,10,.2\n1,20,.1\n1,30,.4\n1,1,.1\n1,11,.3\n1,21,.1\n1,31,.5\n", "layout", "runs"},
		"time repeats":     {"trial,time,x\n1,0,.1\n1,0,.2\n1,1,.3\n1,1,.4\n", "layout", "runs"},
		"rows interleaved": {"subject,time,x\nA,0,.1\nB,0,.2\nA,1,.3\nB,1,.4\n", "layout", "frames vectors runs"},
		"classes first":    {strings.Repeat("1,.1,.2,.3,.4\n2,.5,.6,.7,.8\n", 2), "layout", "series vectors frames"},
		"wide curve":       {"label,v1,v2,v3,v4,v5,v6,v7,v8\na,1,2,3,4,5,6,7,8\n", "layout", "series vectors frames"},
		"wide header":      {"label,x1,x2,x3,y1,y2,y3\na,1,2,3,4,5,6\n", "layout", "series vectors frames"},
		"two tables":       {continuous + "\nSummary\nlabel,mean\nrest,.4\n", "header", "1 14"},
		"comma":            {"a\tb\n1,234\t5\n", "decimal", "point comma"},
		"day or year":      {"id,date,x\n1,25-02-01,.2\n1,25-01-31,.1\n", "dates", "day-first year-first"},
		"day or month":     {"id,date,x\n1,01/02/2025,.2\n1,02/01/2025,.1\n", "dates", "day-first month-first"},
	} {
		t.Run(name, func(t *testing.T) {
			fault := ft.Refused(t, ft.Texts("table.csv", c.text), nil, fault.Ambiguous, "`"+c.option+"`")
			ft.Equal(t, "question", append([]string{fault.Option}, fault.Candidates...), strings.Fields(c.option+" "+c.candidates))
			for _, answer := range fault.Candidates {
				ft.Read(t, ft.Texts("table.csv", c.text), option.Values{c.option: answer})
			}
		})
	}
}

func TestUnlabelledDataOffersItsColumnsOfFewValues(t *testing.T) {
	data := ft.Read(t, ft.Texts("c.csv", strings.Replace(continuous, "label", "phase", 1)), nil)
	if data.Labels != nil || !slices.Equal(data.Reading.LabelCandidates, []string{"phase"}) {
		t.Errorf("labels %q, candidates %q", data.Labels, data.Reading.LabelCandidates)
	}
}

func TestSuspectChannelsAreWarnedOf(t *testing.T) {
	text := "label,code,clock,a,b\n"
	for i := range 60 {
		text += fmt.Sprintf("c%d,%d,%d.5,%d,%d\n", i%3, 10*(i%3)+i%2, 3*i, i*i%7, i*i%11)
	}
	data := ft.Read(t, ft.Texts("t.csv", text), nil)
	ft.WantNote(t, data, `"code" alone nearly determines`)
	ft.WantNote(t, data, `"clock" only rises`)
	ft.WantNote(t, ft.Read(t, ft.Texts("t.csv", "x,mass\n1,70 kg\n2,80 kg\n"), nil), `holds numbers): "mass"`)
	ft.WantNote(t, ft.Read(t, ft.Texts("t.csv", "t,x,y,z\n0,1,2,3\n1,0,0,0\n"), nil), "every channel is 0 in 1 frame")
}

func TestNewFilesAreReadLikeTheTrainingFiles(t *testing.T) {
	training := ft.Read(t, ft.Texts("train.csv", "trial,kind,age,x,y\n1,a,30,.1,.2\n1,a,30,.3,.1\n2,b,40,.2,.5\n2,b,40,.6,.4\n"), option.Values{"label": "kind"})
	for text, want := range map[string]ft.Shape{
		"Y,X\n.5,.1\n.5,.2\n":                            {Channels: "Y|X", Lengths: "2"},
		"trial,KIND,age,x,y\n1,a,30,.1,0\n1,a,31,.3,0\n": {Channels: "x|y", Labels: "a"},
	} {
		data, err := format.Read(ft.Texts("new.csv", text), nil, training.Reading, nil)
		if err != nil {
			t.Fatal(err)
		}
		ft.WantShape(t, data, want)
	}
}

func TestARecordingIsReadLikeArraysThatCameFromNoFile(t *testing.T) {
	for _, named := range []bool{true, false} {
		training := dataset.Dataset{Frames: make([]float64, 6), Offsets: []int{0, 3}, Channels: []string{"x", "y"}, Named: named}
		data, err := format.Read(ft.Texts("new.csv", "x,y\n.5,.1\n.5,.2\n"), nil, training.ForNewFiles(), nil)
		if err != nil {
			t.Fatal(err)
		}
		ft.WantShape(t, data, ft.Shape{Channels: "x|y", Lengths: "2"})
	}
}
