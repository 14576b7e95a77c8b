package detect

import (
	"iter"
	"slices"

	"seqlens/core/dataset"
	"seqlens/core/detect/decode"
	"seqlens/core/monitor"
)

// Idle is the class of a [Mark] in which nothing happens.
const Idle = -1

// Mark is a stretch of a recording whose class is known.
type Mark struct {
	dataset.Piece
	// Class counts from 0, or is [Idle].
	Class int
}

// Training is what a detector learns from.
type Training struct {
	Data *dataset.Dataset
	// Marks are in order of recording and time, and do not overlap. Every class has one.
	Marks   []Mark
	Classes int
	// Partial says that unmarked time may hold events too. Otherwise it is idle.
	Partial bool
	// Delay limits [Detector.Delay], unless it is 0.
	Delay float64

	// rates holds each recording's frames a second, or 0.
	rates []float64
}

// bySequence yields the marks of each recording that has any.
func (t Training) bySequence() iter.Seq[[]Mark] {
	return func(yield func([]Mark) bool) {
		for from := 0; from < len(t.Marks); {
			to := from + 1
			for to < len(t.Marks) && t.Marks[to].Sequence == t.Marks[from].Sequence {
				to++
			}
			if !yield(t.Marks[from:to]) {
				return
			}
			from = to
		}
	}
}

// pauseCost is [Detector.PauseCost] where the recordings showed events and no idle time between them.
const pauseCost = 80

// Learn returns a detector, and how it did in cross-validation on the training data.
func Learn(t Training, progress monitor.Progress) (*Detector, Validation, error) {
	t.rates = make([]float64, t.Data.Len())
	for marks := range t.bySequence() {
		t.rates[marks[0].Sequence] = rateOf(t.Data, marks[0].Sequence)
	}
	d, err := plan(t)
	if err != nil {
		return nil, Validation{}, err
	}
	c, err := newCorpus(t, &d.Steps, chooseSpans(t, &d.Steps), progress.Part(0, 0.2))
	if err != nil {
		return nil, Validation{}, err
	}
	table := newTable(c, t, d.Steps.LocalFeatures(), progress.Part(0.2, 0.3))
	for _, move := range placements(t.Data.Points, &d.Steps) {
		table.ignore(move)
	}
	if err := table.findStates(progress.Part(0.3, 0.4)); err != nil {
		return nil, Validation{}, err
	}
	// Idle time under this share of the steps is mere slack between marks, and shows nothing of rest.
	const leastIdleShare = 0.05
	d.Open = t.Partial || float64(len(table.idle)) < leastIdleShare*float64(table.rows.Rows)
	if d.Open && !t.Partial && t.showsContext() {
		d.PauseCost = pauseCost
	}
	d.Chains = table.chains(c, d, d.Open && !t.Partial && !d.unbroken())
	lasting := slices.ContainsFunc(d.Chains, func(c decode.Chain) bool { return c.Lasting })
	if d.Open {
		d.Still = c.stillest(&d.Steps, lasting)
	}

	// Where movements follow each other directly, their far context is only the order in which they were made.
	if d.Open && !lasting {
		d.Steps.Context = nearContext(d.Steps.Context)
	}

	v := validator{corpus: c, table: table, sums: table.sums()}
	validation := v.validate(d, progress.Part(0.4, 0.7))
	// Context tells where a lasting activity ends, but around brief gestures it can be mere noise.
	if near := nearContext(d.Steps.Context); len(near) < len(d.Steps.Context) {
		local := *d
		local.Steps.Context = near
		if other := v.validate(&local, progress.Part(0.7, 0.95)); other.merit() > validation.merit() {
			d, validation = &local, other
		}
	}
	// An end that moves back is reported that much later, for which a given delay has no room.
	d.FineJoints = (t.Partial || d.unbroken()) && t.Delay == 0
	d.Calibration = d.calibrate(validation.trials)
	d.Calibration.NoSignal = !showsSignal(c, table)
	d.Emission, err = table.emission(v.sums, noFold, &d.Steps)
	return d, validation, err
}
