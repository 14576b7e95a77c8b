package detect

import (
	"encoding/json"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"seqlens/core/dataset"
	"seqlens/core/events"
	"seqlens/core/linalg"
)

// The movements of a simulated sensor. The first two are each other's reverse.
const (
	clockwise = iota
	anticlockwise
	shaking
	neverTaught
)

// simulate returns one recording at 50 Hz of the given movements, with a pause of about so many frames after each.
func simulate(seed uint64, pause int, movements ...int) Training {
	random := rand.New(rand.NewPCG(seed, 0))
	data := &dataset.Dataset{Channels: []string{"x", "y", "z"}, IDs: []string{"simulated"}, Rate: 50}
	t := Training{Data: data}
	add := func(frames int, at func(share float64, frame int) [3]float64) {
		for i := range frames {
			for _, value := range at(float64(i)/float64(frames), i) {
				data.Frames = append(data.Frames, value+0.05*random.NormFloat64())
			}
		}
	}
	rest := func() { add(pause+random.IntN(pause+1), func(float64, int) (still [3]float64) { return still }) }
	rest()
	for _, movement := range movements {
		from, frames, size := len(data.Frames)/3, 42+random.IntN(16), 0.9+0.2*random.Float64()
		if movement == shaking {
			frames = 300 + random.IntN(100)
		}
		add(frames, func(share float64, frame int) [3]float64 {
			sin, cos := math.Sincos(2 * math.Pi * share)
			return [][3]float64{{size * sin, size * (1 - cos)}, {-size * sin, size * (1 - cos)}, {2: size * math.Sin(float64(frame))}, {size * (cos - 1), -size * sin, sin}}[movement]
		})
		t.Marks = append(t.Marks, Mark{dataset.Piece{From: from, To: from + frames}, movement})
		t.Classes = max(t.Classes, movement+1)
		rest()
	}
	data.Offsets = []int{0, len(data.Frames) / 3}
	return t
}

func mustLearn(t *testing.T, training Training) *Detector {
	t.Helper()
	d, _, err := Learn(training, nil)
	if err != nil {
		t.Fatal(err)
	}
	return d
}

func scanAll(d *Detector, frames []float64, sensitivity float64) []Event {
	stream := d.NewStream()
	stream.SetSensitivity(sensitivity)
	return append(stream.Push(frames, nil), stream.End()...)
}

func assertFinds(t *testing.T, d *Detector, data *dataset.Dataset, want []Mark) {
	t.Helper()
	found := scanAll(d, data.Frames, UsualSensitivity)
	same := func(e Event, mark Mark) bool {
		return e.Class == mark.Class && events.Overlap(mark.Piece, dataset.Piece{From: e.Start.Frame, To: e.End.Frame}) > 0.6
	}
	if !slices.EqualFunc(found, want, same) {
		t.Errorf("found %v\nwant %v", found, want)
	}
}

var all = slices.Repeat([]int{clockwise, anticlockwise, shaking}, 4)

func TestGesturesAndActivitiesAreFoundAndNothingElse(t *testing.T) {
	d := mustLearn(t, simulate(1, 40, all...))
	test := simulate(2, 40, anticlockwise, neverTaught, shaking, clockwise, clockwise, neverTaught)
	assertFinds(t, d, test.Data, slices.DeleteFunc(test.Marks, func(m Mark) bool { return m.Class == neverTaught }))
	if d.Open || d.Chains[clockwise].Lasting || !d.Chains[shaking].Lasting {
		t.Errorf("open: %v, chains: %+v", d.Open, d.Chains)
	}
}

func TestAnActivityTenTimesAsLongIsStillOneEvent(t *testing.T) {
	d := mustLearn(t, simulate(1, 40, all...))
	long := simulate(3, 0, slices.Repeat([]int{shaking}, 10)...).Data
	assertFinds(t, d, long, []Mark{{dataset.Piece{To: long.Length(0)}, shaking}})
}

func TestRepetitionsWithNoPauseAreCountedAndRestIsNot(t *testing.T) {
	d := mustLearn(t, simulate(1, 0, 0, 0, 1, 1, 0, 1))
	for _, pause := range []int{0, 500} {
		test := simulate(2, pause, 1, 1, 1, 0, 0, 0, 0, 1)
		assertFinds(t, d, test.Data, test.Marks)
	}
}

// cutApart makes each marked event a recording of its own.
func cutApart(training Training) Training {
	var pieces []dataset.Piece
	for i, mark := range training.Marks {
		pieces = append(pieces, mark.Piece)
		training.Marks[i].Piece = dataset.Piece{Sequence: i, To: mark.To - mark.From}
	}
	training.Data = training.Data.Cut(pieces)
	return training
}

func TestTwoCutExamplesOfEachClassAreEnough(t *testing.T) {
	training := cutApart(simulate(1, 0, 0, 1, 0, 1))
	test := simulate(2, 150, 1, 0, 0, 1, 1)
	assertFinds(t, mustLearn(t, training), test.Data, test.Marks)
}

func TestPartialMarksFindTheRest(t *testing.T) {
	whole := simulate(1, 0, make([]int, 25)...)
	for _, marks := range [][]Mark{{whole.Marks[1], whole.Marks[8], whole.Marks[19]}, whole.Marks[4:5]} {
		assertFinds(t, mustLearn(t, Training{Data: whole.Data, Marks: marks, Classes: 1, Partial: true}), whole.Data, whole.Marks)
	}
}

func TestRepetitionsEndWithinTheSteps(t *testing.T) {
	d, test := mustLearn(t, simulate(1, 0, make([]int, 25)...)), simulate(2, 0, make([]int, 40)...)
	var errors [2]int
	for i, fine := range []bool{true, false} {
		d.FineJoints = fine
		found := scanAll(d, test.Data.Frames, UsualSensitivity)
		if len(found) != len(test.Marks) {
			t.Fatalf("found %d of %d events", len(found), len(test.Marks))
		}
		for k, e := range found {
			errors[i] += max(e.End.Frame-test.Marks[k].To, test.Marks[k].To-e.End.Frame)
		}
	}
	if errors[0] >= errors[1] {
		t.Errorf("the ends are %d frames off in all, and %d on the steps", errors[0], errors[1])
	}
}

func TestAStreamOfRepetitionsResumesAfterEveryFrame(t *testing.T) {
	d, frames := mustLearn(t, simulate(1, 0, 0, 0, 1, 1, 0, 1)), simulate(2, 0, 1, 1, 0, 0, 1, 0, 0).Data.Frames
	var live []Event
	stream := d.NewStream()
	for frame := range slices.Chunk(frames, 3) {
		live = append(live, stream.Push(frame, nil)...)
		state := stream.State()
		stream = d.NewStream()
		stream.Restore(state)
	}
	if live = append(live, stream.End()...); len(live) != 7 || !slices.Equal(live, scanAll(d, frames, UsualSensitivity)) {
		t.Errorf("frame by frame, the events are %v", live)
	}
}

func TestNothingIsLearnedAfterTheMarksStop(t *testing.T) {
	training := simulate(1, 40, slices.Repeat([]int{0, 1}, 20)...)
	whole := training.Marks
	training.Marks = whole[:6]
	assertFinds(t, mustLearn(t, training), training.Data, whole)
}

func TestLiveEventsAreTheScansAndComeInTime(t *testing.T) {
	training, test := simulate(1, 40, all...), simulate(2, 20, all...)
	training.Delay = 0.4
	d := mustLearn(t, training)
	assertFinds(t, d, test.Data, test.Marks)
	var live []Event
	var state []float64
	stream, sizes := d.NewStream(), [2]int{}
	for frame := range test.Data.Length(0) {
		stream.Restore(state)
		for _, e := range stream.Push(test.Data.Frames[3*frame:][:3], nil) {
			live = append(live, e)
			if wait := float64(frame-e.End.Frame) / 50; wait > d.Delay() || d.Delay() > training.Delay {
				t.Errorf("an event came after %v s, and the promise was %v", wait, d.Delay())
			}
		}
		state = stream.State()
		half := 2 * frame / test.Data.Length(0)
		sizes[half] = max(sizes[half], len(state))
	}
	if !slices.Equal(append(live, stream.End()...), scanAll(d, test.Data.Frames, UsualSensitivity)) {
		t.Error("frame by frame, the events differ")
	}
	if sizes[1] > sizes[0]*11/10 {
		t.Errorf("the state grew from %d numbers to %d", sizes[0], sizes[1])
	}
	training.Delay = 0.01
	if _, _, err := Learn(training, nil); err == nil {
		t.Error("a delay of half a frame was accepted")
	}
}

func TestSensitivityTradesMissesForFalseAlarms(t *testing.T) {
	d, test := mustLearn(t, simulate(1, 40, all...)), simulate(2, 40, slices.Repeat([]int{0, 1}, 6)...)
	// The movements fade away, so that the later ones are ever less certain.
	random := rand.New(rand.NewPCG(1, 1))
	for i, value := range test.Data.Frames {
		gone := float64(i) / float64(len(test.Data.Frames))
		test.Data.Frames[i] = (1-gone)*value + 0.05*math.Sqrt(1-(1-gone)*(1-gone))*random.NormFloat64()
	}
	var counts []int
	for _, sensitivity := range []float64{0, 0.5, 1} {
		counts = append(counts, len(scanAll(d, test.Data.Frames, sensitivity)))
	}
	if !slices.IsSorted(counts) || counts[0] >= counts[2] {
		t.Errorf("rising sensitivity found %v events", counts)
	}
}

func TestNoiseTeachesNoEvent(t *testing.T) {
	noise := func(seed uint64, memory float64, like Training) Training {
		random := rand.New(rand.NewPCG(seed, 2))
		for i := range like.Data.Frames {
			like.Data.Frames[i] = random.NormFloat64() + memory*like.Data.Frames[max(i-3, 0)]
		}
		return like
	}
	for _, memory := range []float64{0, 0.95, 1} {
		for _, layout := range []Training{simulate(1, 40, 0, 1, 0, 1, 1, 0), simulate(1, 0, make([]int, 20)...)} {
			d := mustLearn(t, noise(1, memory, layout))
			if found := scanAll(d, noise(2, memory, layout).Data.Frames, 1); len(found) > 0 {
				t.Errorf("with a memory of %v and %d marks, found %v", memory, len(layout.Marks), found)
			}
		}
	}
}

func TestOneChannelWithASignalAmongManyIsEnough(t *testing.T) {
	const width = 40
	widen := func(training Training) Training {
		random, frames := rand.New(rand.NewPCG(uint64(len(training.Data.Frames)), 3)), linalg.New(training.Data.Length(0), width)
		for i := range frames.Data {
			frames.Data[i] = random.NormFloat64()
		}
		for row := range frames.Rows {
			frames.Row(row)[0] = training.Data.Frames[3*row]
		}
		training.Data.Frames, training.Data.Channels = frames.Data, make([]string, width)
		return training
	}
	movements := slices.Repeat([]int{clockwise, anticlockwise}, 12)
	d, test := mustLearn(t, widen(simulate(1, 40, movements...))), widen(simulate(2, 40, movements...))
	if found := scanAll(d, test.Data.Frames, UsualSensitivity); len(found) < 20 || len(found) > 24 {
		t.Errorf("found %d of 24 events", len(found))
	}
}

func TestCutActivitiesAreFoundWholeAndStillnessIsIdle(t *testing.T) {
	even := [4]float64{1, 1, 1, 1}
	training := muscles(1, even, slices.Repeat([]int{0, 1, 2}, 10)...)
	// Each example is the middle third of its gesture.
	for i := range training.Marks {
		mark := &training.Marks[i]
		third := (mark.To - mark.From) / 3
		mark.From, mark.To = mark.From+third, mark.To-third
	}
	test := muscles(2, even, 2, 0, 1, 1, 0, 2)
	assertFinds(t, mustLearn(t, cutApart(training)), test.Data, test.Marks)
}

func TestAStoredDetectorIsChecked(t *testing.T) {
	file, _ := json.Marshal(mustLearn(t, simulate(1, 40, 0, 1, 0, 1)))
	for i, spoil := range []func(*Detector){
		func(*Detector) {},
		func(d *Detector) { d.Steps.Length = 0 },
		func(d *Detector) { d.Emission.Classes[1].Means.Rows-- },
		func(d *Detector) { d.Emission.Usual = nil },
		func(d *Detector) { d.Chains[0].Nodes[0] = 99 },
		func(d *Detector) { d.Emission.Adaptation.Centres.Rows-- },
		func(d *Detector) { d.Lag = 1 << 40 },
		func(d *Detector) { d.Calibration.Weights = nil },
	} {
		var d Detector
		if err := json.Unmarshal(file, &d); err != nil {
			t.Fatal(err)
		}
		spoil(&d)
		if d.Valid(3, 2) != (i == 0) {
			t.Errorf("change %d: valid is %v", i, d.Valid(3, 2))
		}
	}
}

func TestRegressionRecoversTheWeightsThatMadeTheData(t *testing.T) {
	random, inputs, hits := rand.New(rand.NewPCG(1, 0)), linalg.New(5000, 2), make([]bool, 5000)
	for i := range hits {
		copy(inputs.Row(i), []float64{1, random.NormFloat64()})
		hits[i] = random.Float64() < logistic(-1+2*inputs.Row(i)[1])
	}
	weights := []float64{3, -1}
	regress(weights, 3, inputs, hits)
	if math.Abs(weights[0]+1) > 0.15 || math.Abs(weights[1]-2) > 0.15 {
		t.Errorf("the weights are %v, want -1 and 2", weights)
	}
}

func TestThinningSparesTheSmallClass(t *testing.T) {
	var passages []passage
	for i := range 1000 {
		class := min(i%50, 1)
		passages = append(passages, passage{[]span{{Mark: Mark{Class: class}}}, class, 10})
	}
	var kept [2]int
	for _, s := range thin(passages, 1200) {
		kept[s.Class]++
	}
	if kept[0] != 20 || math.Abs(float64(kept[1]-100)) > 1 {
		t.Errorf("kept %v passages, want 20 and 100", kept)
	}
}

func TestUnevenTimesGiveARate(t *testing.T) {
	training := simulate(1, 40, 0, 1, 0, 1)
	training.Data.Rate, training.Data.TimeUnit = 0, 0.001
	for i := range training.Data.Length(0) {
		training.Data.Times = append(training.Data.Times, float64(20*i+i*i%7))
	}
	if rate := mustLearn(t, training).Steps.Rate; math.Abs(rate-50) > 2 {
		t.Errorf("the rate is %v", rate)
	}
}
