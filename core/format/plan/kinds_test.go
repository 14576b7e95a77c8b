package plan_test

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"seqlens/core/fault"
	"seqlens/core/format"
	ft "seqlens/core/format/formattest"
	"seqlens/core/option"
)

// withColumns returns a table of 24 rows: some columns, and then a channel v.
func withColumns(header string, cells func(i int) string) []format.File {
	return csv(rows(header+",v", 24, func(i int) string { return fmt.Sprint(cells(i), ",", noise(i)) }))
}

func cells(values ...any) string {
	return strings.ReplaceAll(strings.TrimSpace(fmt.Sprintln(values...)), " ", ",")
}

// wantOneRecording checks that v is the only channel, and that its 24 rows are one sequence in their order.
func wantOneRecording(t *testing.T, files []format.File) {
	t.Helper()
	data := ft.Read(t, files, nil)
	ft.WantShape(t, data, ft.Shape{Channels: "v", Lengths: "24"})
	for i, value := range data.Frames[:min(24, len(data.Frames))] {
		if value != noise(i) {
			t.Fatalf("frame %d is out of order", i)
		}
	}
}

func TestAClockIsNoChannelUnderAnyName(t *testing.T) {
	for _, name := range []string{"t_ms", "msec", "Zeit", "header.stamp", "Time since start", "IMU1_Time"} {
		t.Run(name, func(t *testing.T) {
			wantOneRecording(t, withColumns(name, func(i int) string { return cells(5000 + 20*i + i%2) }))
			wantOneRecording(t, withColumns("time,"+name, func(i int) string { return cells(float64(i)/50, 5000+20*i+i%2) }))
		})
	}
	for header, row := range map[string]func(i int) string{
		"time,host":                 func(i int) string { return cells(float64(i)/50, 7000+20*i+i%2) },
		"time,Sample #":             func(i int) string { return cells(float64(i)/50, 4*i) },
		"seq":                       func(i int) string { return cells((i + 3) % 16) },
		"% gait cycle":              func(i int) string { return cells(4 * i) },
		"sec,nanosec":               func(i int) string { return cells(1700000000+i/10, i%10*100_000_000) },
		"Day,Hour,Minute,Second,ms": func(i int) string { return cells(14, 10, (118+i)/120, (118+i)/2%60, i%2*500) },
	} {
		t.Run(header, func(t *testing.T) { wantOneRecording(t, withColumns(header, row)) })
	}
	ft.WantShape(t, ft.Read(t, withColumns("sec,nanosec", func(i int) string { return cells(7+i/10, i%10*100_000_000) }), option.Values{"window": 1, "hop": 10}),
		ft.Shape{Times: "7 8 9"})
}

func TestAClockOrCounterWrapsAtAnyUsualSize(t *testing.T) {
	for _, period := range []int{1000, 1024, 10_000, 1 << 15, 60_000, 1 << 20} {
		t.Run(fmt.Sprint(period), func(t *testing.T) {
			wantOneRecording(t, withColumns("time", func(i int) string { return cells((period - 130 + 20*i) % period) }))
			wantOneRecording(t, withColumns("trial,time", func(i int) string { return cells(1, (period-130+20*i)%period) }))
		})
	}
	for _, period := range []int{100, 128, 777} {
		wantOneRecording(t, withColumns("trial,frame,time", func(i int) string { return cells(1, (period-5+i)%period, float64(i)/50) }))
	}
	wantOneRecording(t, withColumns("trial,frame", func(i int) string { return cells(1, (995+i)%1000) }))
}

func TestAnEarlyStampStartsNoSequence(t *testing.T) {
	ft.WantShape(t, ft.Read(t, csv("time,x\n0,.1\n10,.5\n20,.3\n30,.2\n40,.9\n38,.4\n60,.7\n"), nil), ft.Shape{Times: "0 10 20 30 38 40 60", Lengths: "7"})
}

func TestFramesSortedAsTextAreSortedAgain(t *testing.T) {
	lines := strings.Split(strings.TrimSpace(string(withColumns("trial,frame", func(i int) string { return cells(1, i) })[0].Bytes)), "\n")
	slices.Sort(lines[1:])
	wantOneRecording(t, csv(strings.Join(lines, "\n")))
}

func TestAMeasurementStaysWhateverItsName(t *testing.T) {
	for name, value := range map[string]func(i int) float64{
		"T":        func(i int) float64 { return 30 + float64(i)/20 + noise(i)/100 },
		"distance": func(i int) float64 { return float64(i) / 50 },
		"odometer": func(i int) float64 { return float64(3 * i) },
		"activity": func(i int) float64 { return math.Round(500 + 400*noise(i)) },
		"target":   func(i int) float64 { return 36.1 + float64(i/8) },
	} {
		t.Run(name, func(t *testing.T) {
			want := ft.Shape{Channels: name + "|v", Lengths: "24"}
			ft.WantShape(t, ft.Read(t, withColumns("label,trial,"+name, func(i int) string { return cells("a", 1, value(i)) }), nil), want)
			ft.WantShape(t, ft.Read(t, withColumns("label,trial,time,"+name, func(i int) string { return cells("a", 1, float64(i)/50, value(i)) }), nil), want)
		})
	}
}

func TestATrackersScoresAreNoChannels(t *testing.T) {
	for header, c := range map[string]struct {
		scale    float64
		channels string
	}{
		"x1,y1,c1,x2,y2,c2":                       {1, "x1|y1|x2|y2"},
		"aX,aY,aConfidence,bX,bY,bConfidence":     {1, "aX|aY|bX|bY"},
		"a_x,a_y,a_score,b_x,b_y,b_score":         {100, "a_x|a_y|b_x|b_y"},
		"a_x,a_y,a_v,b_x,b_y,b_v":                 {100, "a_x|a_y|a_v|b_x|b_y|b_v"},
		"x,y,p,tilt,turn,grip":                    {1, "x|y|p|tilt|turn|grip"},
		"pitch,roll,score,speed,load,probability": {1, "pitch|roll|score|speed|load|probability"},
	} {
		text := rows("frame,"+header, 9, func(i int) string {
			return cells(i, noise(i), noise(i+9), c.scale*math.Abs(noise(i+18)), noise(i+27), noise(i+36), c.scale*math.Abs(noise(i+45)))
		})
		ft.WantShape(t, ft.Read(t, csv(text), nil), ft.Shape{Channels: c.channels})
	}
}

func TestATrackersStateAndErrorAreNoChannels(t *testing.T) {
	table := func(header string) []format.File {
		return csv(rows("frame,"+header, 9, func(i int) string {
			row := []any{i}
			for c, name := range strings.Split(strings.ToLower(header), ",") {
				switch value := noise(i + 9*c); {
				case strings.Contains(name, "state"):
					row = append(row, i*i%3)
				case strings.Contains(name, "error") && name != "signed_error":
					row = append(row, 4*math.Abs(value))
				default:
					row = append(row, value)
				}
			}
			return cells(row...)
		}))
	}
	for header, channels := range map[string]string{
		"hip_x,hip_y,hip_state,toe_x,toe_y,toe_state": "hip_x|hip_y|toe_x|toe_y",
		"x1,y1,error1,x2,y2,error2":                   "x1|y1|x2|y2",
		"x,y,z,TrackingState,Mean Marker Error":       "x|y|z",
		"x,y,signed_error,motor_state":                "x|y|signed_error|motor_state",
		"acc_x,acc_y,state,error":                     "acc_x|acc_y|state|error",
	} {
		ft.WantShape(t, ft.Read(t, table(header), nil), ft.Shape{Channels: channels})
	}
	array := ft.Texts("a.json", `{"channels": ["time", "x", "y", "state", "error"], "data": [[0,5,2,1,0.2], [1,3,4,2,0.5], [2,6,1,2,0.1], [3,2,2,0,3]]}`)
	for _, files := range [][]format.File{table("x,y,state,error"), array} {
		question := ft.Refused(t, files, nil, fault.Ambiguous, `"state"`, `"error"`)
		for i, channels := range []string{"x|y", "x|y|state|error"} {
			data := ft.Read(t, files, option.Values{question.Option: question.Candidates[i]})
			ft.WantShape(t, data, ft.Shape{Channels: channels})
			ft.WantShape(t, readLike(t, data, files), ft.Shape{Channels: channels})
		}
	}
}

func TestBareAxesAreLostOnlyFarFromZero(t *testing.T) {
	const tracked = "0,50,9,1\n1,51,9,1\n2,0,0,0\n3,53,9,1\n4,54,9,1\n"
	ft.ReadEach(t, map[string]ft.Case{
		"tracked.csv":  {Text: "t,x,y,z\n" + tracked, Want: ft.Shape{Frames: "50 9 1 51 9 1 52 9 1 53 9 1 54 9 1"}},
		"force.csv":    {Text: "t,x (N),y (N),z (N)\n" + tracked, Want: ft.Shape{Frames: "50 9 1 51 9 1 0 0 0 53 9 1 54 9 1"}},
		"unloaded.csv": {Text: "t,x,y\n0,0,0\n1,90,1\n2,80,2\n3,50,1\n4,20,3\n", Want: ft.Shape{Frames: "0 0 90 1 80 2 50 1 20 3"}},
	})
}

func TestTwoRecordingsNeverBecomeOne(t *testing.T) {
	for header, row := range map[string]func(i int) string{
		"VP,trial":         func(i int) string { return cells(i/12, i/6%2) },
		"name,trial,time":  func(i int) string { return cells([]string{"Ann", "Bo"}[i/12], i/6%2, i%6) },
		"trial,speed,time": func(i int) string { return cells(i/12, 3.5+float64(i/6%2), i/6*1000+i) },
		"trial,side":       func(i int) string { return cells(i/12, "LR"[i/6%2:][:1]) },
	} {
		t.Run(header, func(t *testing.T) {
			ft.WantShape(t, ft.Read(t, withColumns(header, row), nil), ft.Shape{Channels: "v", Lengths: "6 6 6 6"})
		})
	}
	feet := withColumns("trial,side", func(i int) string { return cells(1, "LR"[i/6%2:][:1]) })
	ft.WantShape(t, ft.Read(t, feet, nil), ft.Shape{Lengths: "24"})

	study := withColumns("label,trial", func(i int) string { return cells("ab"[i/12:][:1], i/6%2) })
	for _, options := range []option.Values{{"label": "trial"}, {"group": "trial"}} {
		ft.WantShape(t, ft.Read(t, study, options), ft.Shape{Lengths: "6 6 6 6"})
	}
}

func TestOneMistypedCellPartsNoTrial(t *testing.T) {
	for column, word := range []string{"Amn", "b", "7"} {
		data := ft.Read(t, csv(rows("subject,label,trial,time,x", 96, func(i int) string {
			keys := []any{[]string{"Ann", "Bo"}[i/8%2], "ab"[i/8%2:][:1], i / 8, i % 8, noise(i)}
			if i == 3 {
				keys[column] = word
			}
			return cells(keys...)
		})), nil)
		ft.WantShape(t, data, ft.Shape{Lengths: strings.Repeat("8 ", 11) + "8"})
		ft.WantNote(t, data, "line 5")
	}
	taps := withColumns("time,label", func(i int) string { return cells(i, []string{"tap", "rest"}[min(1, (i+4)%12)]) })
	ft.WantShape(t, ft.Read(t, taps, nil), ft.Shape{Labels: "rest|tap|rest|tap|rest"})
}

func TestThePersonIsFoundOrOffered(t *testing.T) {
	named := func(name string) (files []format.File) {
		for i := range 8 {
			files = append(files, ft.Texts(fmt.Sprintf(name, []string{"up", "down"}[i%2], []string{"ann", "bo"}[i/4], i/4+1, i/2%2+1), xy)...)
		}
		return files
	}
	ids := func(id string) []format.File {
		return withColumns("id,label,time", func(i int) string {
			return cells(fmt.Sprintf(id, []string{"ann", "bo"}[i/12], i/12+1, i/3), "ab"[i/3%2:][:1], i%3)
		})
	}
	for name, c := range map[string]struct {
		files                 []format.File
		candidate, one, other string
	}{
		"a name and a number":  {named("%[1]s/%[2]s%[4]d.csv"), "{group}{trial}", "ann", "bo"},
		"a code and a trial":   {named("%[1]s/AB0%[3]dTrial%[4]d.csv"), "{group}Trial*", "AB01", "AB02"},
		"two numbers":          {named("%[1]s/10%[3]d_%[4]d.csv"), "{group}_*", "101", "102"},
		"numbered walks":       {named("%[1]s/C0%[3]d_walk0%[4]d.csv"), "{group}_*", "C01", "C02"},
		"run into the label":   {named("%[1]s/%[2]s%[1]s%[4]d.csv"), "{group}{label}*", "ann", "bo"},
		"after the label":      {named("%[1]s/lab_%[1]s%[2]s%[4]d.csv"), "*{label}{group}{trial}", "ann", "bo"},
		"a number and a label": {named("%[1]s/x_P%[2]s%[3]d%[1]s_%[4]d.csv"), "*_{group}{label}*", "Pann1", "Pbo2"},
		"a name in the ids":    {ids("%[1]s_%[3]d"), "{group}_*", "ann", "bo"},
		"a code in the ids":    {ids("S%[2]d_%[3]d"), "", "S1", "S2"},
	} {
		t.Run(name, func(t *testing.T) {
			data := ft.Read(t, c.files, nil)
			if c.candidate != "" {
				if !slices.Contains(data.Reading.GroupCandidates, c.candidate) {
					t.Fatalf("offered %q", data.Reading.GroupCandidates)
				}
				if err := data.AskForGroups(); !strings.Contains(err.Error(), fmt.Sprintf("%q, %q", c.one, c.other)) {
					t.Errorf("%q shows no names", err)
				}
				data = ft.Read(t, c.files, option.Values{"group": c.candidate})
			}
			ft.Equal(t, "groups", data.Groups, slices.Concat(slices.Repeat([]string{c.one}, 4), slices.Repeat([]string{c.other}, 4)))
		})
	}
	ft.Equal(t, "dates", ft.Read(t, named("%[1]s/2024-03-1%[3]d_%[4]d.csv"), nil).Reading.GroupCandidates, nil)

	folders := slices.Concat(each("Ann:a,Ann:b\n.1,.5\n.4,.2\n", "ill/C1/1.csv", "ill/C1/2.csv"), each("Bo:a,Bo:b\n.1,.5\n.4,.2\n", "ill/C2/1.csv"),
		each("Cy:a,Cy:b\n.1,.5\n.4,.2\n", "well/C3/1.csv"))
	ft.WantShape(t, ft.Read(t, folders, nil), ft.Shape{Labels: "ill|ill|ill|well", Groups: "C1|C1|C2|C3"})
}

// timed returns a recording of three channels over a second or more, at a rate.
func timed(start, seconds, rate int) string {
	return rows("time,x,y,z", seconds*rate+1, func(i int) string {
		return cells(float64(start)+float64(i)/float64(rate), noise(i), noise(i+1), noise(i+2))
	})
}

func TestTheFilesOfOneTrialAreJoinedOrAskedAbout(t *testing.T) {
	for name, c := range map[string]struct {
		sensors [2]string
		answer  string
	}{
		"%[1]s/%[3]s%[2]d.csv":                {[2]string{"acc", "gyro"}, ""},
		"%[1]s/take%[2]d_10.0%[4]d_%[3]s.csv": {[2]string{"acc", "gyro"}, ""},
		"%[1]s/%[2]d_%[3]s.csv":               {[2]string{"00B4A1", "00B4C7"}, "*_{sensor}"},
		"%[3]s/%[1]s/%[2]d.csv":               {[2]string{"watch", "phone"}, "{sensor}/*/*"},
		"%[1]s/%[2]d/%[3]s.csv":               {[2]string{"1", "2"}, "{label}/*/{sensor}"},
	} {
		t.Run(name, func(t *testing.T) {
			var files []format.File
			for trial := range 4 {
				for s, sensor := range c.sensors {
					files = append(files, ft.Texts(fmt.Sprintf(name, []string{"up", "down"}[trial/2], trial, sensor, s), timed(10*trial, trial+1, 4>>s))...)
				}
			}
			var options option.Values
			if c.answer != "" {
				if question := ft.Refused(t, files, nil, fault.Ambiguous); !slices.Contains(question.Candidates, c.answer) {
					t.Fatalf("offered %q", question.Candidates)
				}
				options = option.Values{"pattern": c.answer}
			}
			ft.WantShape(t, ft.Read(t, files, options), ft.Shape{Labels: "up|up|down|down", Lengths: "5 9 13 17"})
		})
	}
}

func TestWhatLiesBesideARecordingIsSkipped(t *testing.T) {
	for name, text := range map[string]string{
		"calibration.csv": "x,y,z\n.1,.2,.1\n", "meta/time.csv": "event,experiment time\nSTART,0\nPAUSE,3.2\n", "tags.csv": "1710410400.5\n",
		"session.json": `{"rate":50,"gain":[1,2,3]}`, "Battery.csv": "time,level\n0,.9\n",
	} {
		t.Run(name, func(t *testing.T) {
			files := slices.Concat(each(timed(0, 1, 10), "up/1/acc.csv", "up/2/acc.csv", "down/1/acc.csv"), each(text, "up/1/"+name, "up/2/"+name, "down/1/"+name))
			data := ft.Read(t, files, option.Values{"pattern": "{label}/{trial}/*"})
			ft.WantShape(t, data, ft.Shape{Channels: "x|y|z", Labels: "up|up|down"})
			ft.WantNote(t, data, name)
		})
	}
	markers := ft.Texts("1_markers.csv", strings.Replace(timed(0, 1, 10), "x,y,z", "a,b,c", 1), "1_force.csv", timed(0, 1, 10))
	ft.Refused(t, markers, nil, fault.Ambiguous, "markers")
}

func TestTitlesGiveTheRate(t *testing.T) {
	for _, title := range []string{"Sampling interval: 0.01 s", "Interval=\t10 ms", "Delta_X,0.01", `# {"sampling rate": 100}`, "1710410400,1710410400,1710410400\n100,100,100"} {
		if data := ft.Read(t, csv(rows(title, 20, func(i int) string { return cells(noise(i), noise(i+1), noise(i+2)) })), nil); data.Rate != 100 || data.Length(0) != 20 {
			t.Errorf("%q gave %d frames at %g Hz", title, data.Length(0), data.Rate)
		}
	}
}

func TestALongTableDeclaresUnitsAndSubjects(t *testing.T) {
	data := ft.Read(t, ft.Texts(
		"1.csv", "time,marker,unit,value\n0,Ann:a,mm,1\n0,Ann:b,deg,2\n1,Ann:a,mm,3\n1,Ann:b,deg,5\n",
		"2.csv", "time,marker,unit,value\n0,Bo:a,m,.5\n0,Bo:b,deg,2\n1,Bo:a,m,.25\n1,Bo:b,deg,7\n"), nil)
	ft.WantShape(t, data, ft.Shape{Channels: "a|b", Frames: "1 2 3 5 500 2 250 7"})
	ft.Equal(t, "units", data.Units, []string{"mm", "deg"})
	ft.Refused(t, csv("time,marker,unit,value\n0,a,mm,1\n0,b,mm,2\n1,a,deg,3\n1,b,mm,5\n"), nil, fault.BadData, "line 4", "deg")

	melted := csv("time,lead,value\n0,I,1\n1,I,4\n2,I,2\n0,II,7\n1,II,3\n2,II,9\n")
	ft.Equal(t, "answers", ft.Refused(t, melted, nil, fault.Ambiguous).Candidates, []string{"lead", "none"})

	timesAcross := csv("trial,variable,-0.1,0,0.1,0.15,0.2\n1,a,1,5,2,8,3\n1,b,4,4,9,1,0\n2,a,1,1,1,1,2\n2,b,3,3,3,3,4\n")
	ft.WantShape(t, ft.Read(t, timesAcross, option.Values{"header": 1}), ft.Shape{Frames: "1 4 5 4 2 9 8 1 3 0 1 3 1 3 1 3 1 3 2 4"})
}

func TestPointsInJSONAreChannels(t *testing.T) {
	for name, frame := range map[string]string{
		"capitals":   `[{"X":%d,"Y":2},{"X":30,"Y":40}]`,
		"lists":      `[[%d,2],[30,40]]`,
		"one hand":   `{"landmarks":[[{"x":%d,"y":2},{"x":30,"y":40}]]}`,
		"with score": `{"score":0.9,"keypoints":[{"score":0.8,"position":{"x":%d,"y":2}},{"score":0.7,"position":{"x":30,"y":40}}]}`,
	} {
		t.Run(name, func(t *testing.T) {
			clip := "[" + fmt.Sprintf(frame, 1) + "," + fmt.Sprintf(frame, 3) + "," + fmt.Sprintf(frame, 2) + "]"
			want := ft.Shape{Labels: "up|up|down", Lengths: "3 3 3", Frames: strings.TrimSpace(strings.Repeat("1 2 30 40 3 2 30 40 2 2 30 40 ", 3))}
			ft.WantShape(t, ft.Read(t, each(clip, "up/1.json", "up/2.json", "down/1.json"), nil), want)
			all := fmt.Sprintf(`[{"label":"up","frames":%s},{"label":"up","frames":%[1]s},{"label":"down","frames":%[1]s}]`, clip)
			ft.WantShape(t, ft.Read(t, ft.Texts("all.json", all), nil), want)
		})
	}
}

func TestAnIDOfAnyKindPartsALongTable(t *testing.T) {
	for _, id := range []string{"case_id", "walk_id"} {
		files := withColumns("label,"+id+",dim_id", func(i int) string { return cells("a", i/6, i%2) })
		ft.WantShape(t, ft.Read(t, files, nil), ft.Shape{Lengths: "3 3 3 3"})
	}
}

func TestACaptionOverATableThatStartsFurtherInNamesNoChannel(t *testing.T) {
	ft.WantShape(t, ft.Read(t, csv("Info,,Values,\n,time,a,b\n,0,.1,.5\n,1,.4,.2\n"), nil), ft.Shape{Channels: "a|b"})
}

func TestAnArraysClockAndScoresAreNoChannels(t *testing.T) {
	files := ft.Texts("a.json", `{"channels": ["time", "nose_x", "nose_y", "nose_score", "T"], "data": [[0, 5, 2, 0.9, 1], [1, 3, 4, 0.8, 2], [2, 6, 1, 1, 3], [3, 2, 2, 0.5, 4]]}`)
	data := ft.Read(t, files, nil)
	ft.WantShape(t, data, ft.Shape{Channels: "nose_x|nose_y|T"})
	ft.WantShape(t, readLike(t, data, files), ft.Shape{Channels: "nose_x|nose_y|T"})
	ft.WantShape(t, ft.Read(t, files, option.Values{"channels": "time,T"}), ft.Shape{Channels: "time|T"})
}

func TestTimeMayBeAnInnerAxis(t *testing.T) {
	const sequences, coordinates, frames, joints = 2, 3, 9, 2
	var bytes []byte
	for i := range sequences * coordinates * frames * joints {
		coordinate, frame, joint := i/(frames*joints)%coordinates, i/joints%frames, i%joints
		bytes = append(bytes, byte(100*coordinate+40*joint+frame))
	}
	data := ft.Read(t, ft.Texts("a.npy", ft.NPY("'|u1'", "(2, 3, 9, 2)", string(bytes))), nil)
	ft.WantShape(t, data, ft.Shape{Lengths: "9 9"})
	ft.Equal(t, "second frame", data.Sequence(1)[6:12], []float64{1, 41, 101, 141, 201, 241})
}

func TestClassesMayBeNamedAfterTheBodyOrASensor(t *testing.T) {
	for _, classes := range [][2]string{{"wrist", "ankle"}, {"slow acceleration", "fast acceleration"}, {"S1/raise left arm", "S1/raise right arm"}} {
		files := each(xy, classes[0]+"/1.csv", classes[0]+"/2.csv", classes[1]+"/1.csv", classes[1]+"/2.csv")
		ft.WantShape(t, ft.Read(t, files, nil), ft.Shape{Channels: "x|y", Lengths: "2 2 2 2"})
	}
	files := each(xy, "S1/arm swing/1.csv", "S1/arm raise/1.csv", "S2/arm swing/1.csv", "S2/arm raise/1.csv")
	ft.WantShape(t, ft.Read(t, files, nil), ft.Shape{Labels: "arm swing|arm raise|arm swing|arm raise"})
}

func TestAHeaderOfMostlyNumbersMakesNoColumnText(t *testing.T) {
	ft.WantShape(t, ft.Read(t, csv("0,label,a,0,0\n,,7,,"), nil), ft.Shape{Channels: "a", Frames: "7"})
}

func TestATotalIsNoTrialUnlessItIsAClass(t *testing.T) {
	const table = "label,trial,x\npart,1,.5\npart,1,.2\n"
	ft.WantShape(t, ft.Read(t, csv(table+"Total,2,.7\n"), nil), ft.Shape{Labels: "part"})
	ft.WantShape(t, ft.Read(t, csv(table+"total,2,.7\ntotal,2,.1\n"), nil), ft.Shape{Labels: "part|total", Lengths: "2 2"})
}

func TestEventsWithTimesOfDayAreNamedAsEvents(t *testing.T) {
	files := ft.Texts("p1.csv", timed(0, 1, 10), "notes.csv", "file,start,end,label\np1,09:30:03,09:30:06,wave\np1,09:30:09,09:30:12,drink\n")
	ft.WantNote(t, ft.Read(t, files, nil), "name it with `events`")
}
