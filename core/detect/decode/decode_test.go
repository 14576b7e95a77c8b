package decode

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"seqlens/core/detect/snapshot"
	"seqlens/core/detect/steps"
)

// A deviation this large takes the cost of durations away, which token passing only approximates.
var twoClasses = Grammar{Stages: 2, Chains: []Chain{{Nodes: []int{0, 1}, LogDeviation: 1e9}, {Nodes: []int{0, 0, 1}, LogDeviation: 1e9}}}

type found struct{ class, from, to int }

func randomScores(seed uint64, n int) []Scores {
	random, all := rand.New(rand.NewPCG(seed, 0)), make([]Scores, n)
	for i := range all {
		all[i].Rivals = make([]float64, 2)
		for range 4 {
			all[i].Stages = append(all[i].Stages, 12*random.NormFloat64())
		}
	}
	return all
}

func decodeAll(g Grammar, lag int, all []Scores) (events []found) {
	d := New(g, lag, func(c Candidate) { events = append(events, found{c.Class, c.Start.Frame, c.End.Frame}) })
	for t, scores := range all {
		d.Step(scores, steps.Position{Frame: t}, steps.Position{Frame: t + 1})
	}
	d.End()
	return events
}

// bestFrom tries every way to explain the steps from t on.
func bestFrom(all []Scores, t int) (best float64, events []found) {
	if t == len(all) {
		return 0, nil
	}
	best, events = bestFrom(all, t+1)
	for class, shortest := range []int{1, 2} {
		for to := t + shortest + 1; to <= len(all); to++ {
			rest, later := bestFrom(all, to)
			for cut := t + shortest; cut < to; cut++ {
				score := rest - EntryCost
				for at := t; at < to; at++ {
					score += all[at].Stages[2*class+min(at/cut, 1)]
				}
				if score > best {
					best, events = score, append([]found{{class, t, to}}, later...)
				}
			}
		}
	}
	return best, events
}

func TestThePathIsTheBestOfAll(t *testing.T) {
	total := 0
	for seed := range uint64(40) {
		all := randomScores(seed, 11)
		_, want := bestFrom(all, 0)
		if got := decodeAll(twoClasses, 20, all); !slices.Equal(got, want) {
			t.Errorf("seed %d: found %v, want %v", seed, got, want)
		}
		total += len(want)
	}
	if total < 40 {
		t.Errorf("only %d events were there to find", total)
	}
}

func TestDecisionsKeepTheLagAndSurviveSnapshots(t *testing.T) {
	const lag = 2
	all, now, largest := randomScores(1, 3000), 0, 0
	var events []found
	decide := func(c Candidate) {
		events = append(events, found{c.Class, c.Start.Frame, c.End.Frame})
		if now-c.End.Frame > lag {
			t.Errorf("an event that ended at %d was decided at %d", c.End.Frame, now)
		}
	}
	d := New(twoClasses, lag, decide)
	for _, scores := range all {
		now++
		d.Step(scores, steps.Position{Frame: now - 1}, steps.Position{Frame: now})
		state := snapshot.Save(d.List)
		largest = max(largest, len(state))
		d = New(twoClasses, lag, decide)
		snapshot.Restore(state, d.List)
	}
	d.End()
	if want := decodeAll(twoClasses, lag, all); len(want) < 300 || !slices.Equal(events, want) {
		t.Errorf("%d events through snapshots differ from the %d without", len(events), len(want))
	}
	if largest > 300 {
		t.Errorf("the state grew to %d numbers", largest)
	}
}

// script makes scores in which each step clearly is the given stage of class 0, or idle for -1.
func script(stages ...int) (all []Scores) {
	for _, stage := range stages {
		s := Scores{Stages: []float64{-10, -10, -30, -30}, Rivals: []float64{1, 1}, Idle: 2}
		if stage >= 0 {
			s.Stages[stage] = 9
		}
		all = append(all, s)
	}
	return all
}

func TestEvidenceAndProgress(t *testing.T) {
	var got Candidate
	g := Grammar{Stages: 2, Chains: []Chain{{Nodes: []int{0, 1}, LogMean: math.Log(4), LogDeviation: 0.2}, twoClasses.Chains[1]}}
	d := New(g, 1, func(c Candidate) { got = c })
	for at, scores := range script(-1, 0, 0, 1, 1, -1, -1) {
		d.Step(scores, steps.Position{Frame: at}, steps.Position{Frame: at + 1})
		if class, progress := d.Current(); at == 0 && class != -1 || at == 3 && (class != 0 || progress != 1) {
			t.Errorf("at step %d it guesses class %d at %v", at, class, progress)
		}
	}
	if got.Start.Frame != 1 || got.End.Frame != 5 || got.OverBackground != 9 || got.OverIdle != 7 || got.OverRivals != 8 || got.Oddness > 1e-6 {
		t.Errorf("the candidate is %+v", got)
	}
}

func TestCostsOfPausesAndLongStays(t *testing.T) {
	g := twoClasses
	brief := script(0, 0, 1, 1, -1, 0, 0, 1, 1)
	if got := decodeAll(g, 20, brief); got[0].to == got[1].from {
		t.Errorf("a free pause was not taken: %v", got)
	}
	g.PauseCost = 30
	if got := decodeAll(g, 20, brief); got[0].to != got[1].from {
		t.Errorf("a costly pause was taken: %v", got)
	}
	g = Grammar{Stages: 2, Chains: []Chain{{Nodes: []int{0, 1}, Stays: []int{3, 3}, LogDeviation: 1e9}, twoClasses.Chains[1]}}
	if got := decodeAll(g, 20, script(0, 0, 1, 1, 1, 1, 1, 1, 1, -1)); !slices.Equal(got, []found{{0, 0, 5}}) {
		t.Errorf("a stage that may last 3 steps gave %v", got)
	}
}

func TestALastingActivityIsNeverCheaperInTwo(t *testing.T) {
	chain := Chain{Nodes: []int{0}, LogMean: math.Log(10), LogDeviation: 0.1, Lasting: true}
	if cost := DurationWeight * chain.oddness(100_000); !chain.Valid(1) || cost >= EntryCost || chain.oddness(2) < 1 {
		t.Errorf("a long one costs %v, and a short one is %v odd", cost, chain.oddness(2))
	}
}

func TestAnEndlessActivityDoesNotFallIntoPiecesOfItsExamplesLength(t *testing.T) {
	// In the second half the other class fits a little better.
	var all []Scores
	for step := range 20 {
		other := 3 + 3.5*float64(step/10)
		all = append(all, Scores{Stages: []float64{5, other}, Rivals: make([]float64, 2)})
	}
	for endless, want := range map[bool][]found{false: {{0, 0, 10}, {1, 10, 20}}, true: {{0, 0, 20}}} {
		chain := Chain{Nodes: []int{0}, LogMean: math.Log(10), LogDeviation: 0.1, Lasting: true, Endless: endless}
		if got := decodeAll(Grammar{Stages: 1, Chains: []Chain{chain, chain}}, 20, all); !slices.Equal(got, want) {
			t.Errorf("endless is %v: found %v, want %v", endless, got, want)
		}
	}
}
