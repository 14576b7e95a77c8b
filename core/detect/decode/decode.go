// Package decode finds events in a stream of scores, by the Viterbi algorithm in its
// token-passing form (Young, Russell and Thornton, 1989). Each class is a chain of stages;
// any event may follow any other, with or without idle time between. Every decision is made
// a fixed number of steps after the event's end, so the memory stays the same for ever.
package decode

import (
	"math"

	"seqlens/core/detect/snapshot"
	"seqlens/core/detect/steps"
)

// The costs on a path, in the unit of the scores.
const (
	// EntryCost is paid for each event.
	EntryCost = 12.0
	// DurationWeight is paid for each unit of an event's oddness.
	DurationWeight = 15.0
	// OverstayCost is paid for each step that a stage lasts beyond its [Chain.Stays].
	OverstayCost = 8.0
)

// spareEntries is how many unused entries may gather before they are dropped.
const spareEntries = 256

// graceSteps is how many steps after its lag an event can still be decided, if only then it joins the best path.
const graceSteps = 12

// Scores holds one step's log likelihoods, less that of the background.
type Scores struct {
	// Stages holds the stages of each class in turn.
	Stages []float64
	// Rivals holds, for each class, the best stage of any other.
	Rivals []float64
	Idle   float64
}

// Candidate is an event on the best path, with the evidence for it.
type Candidate struct {
	Class      int
	Start, End steps.Position
	// OverBackground, OverIdle and OverRivals are its mean leads a step.
	OverBackground, OverIdle, OverRivals float64
	// Oddness is how unusual its duration is, from 0.
	Oddness float64
}

// token is the best path that is in some node now.
type token struct {
	score float64
	// rivals is the decoder's running sum for its class, as it was when the event began.
	rivals float64
	// arrived is the step at which it came to this node, and entry indexes the decoder's entries.
	arrived, entry int
}

// entry is how a path began the event that it is in.
type entry struct {
	step  int
	start steps.Position
	// previous is the last step of the path's event before, or -1.
	previous int
	// score is the path's, and idle the decoder's running sum.
	score, idle float64
}

// ending is the best event to end with some step. Only End is set if idle time was better.
type ending struct {
	Candidate
	steps, previous int
}

// Decoder follows the best paths through one stream.
type Decoder struct {
	Grammar
	lag    int
	decide func(Candidate)
	// nodes and tokens hold all chains end to end.
	nodes  []node
	tokens []token
	// entries gets one more at each step, and is cleared out now and then.
	entries []entry

	step int
	// resting is the best path that is in idle time. free is the best from which an event
	// may start: resting, or a path that has just ended an event.
	resting, free path
	// idle and rivals sum those scores over all steps.
	idle   float64
	rivals []float64
	// endings is a ring that holds the most recent steps.
	endings []ending
	// decided is the last step of the last event decided.
	decided int
}

// path is one that is in no event.
type path struct {
	score float64
	// previous is the last step of its last event, or -1.
	previous int
}

type node struct {
	// score indexes Scores.Stages.
	score int
	// stayCost is 0, or infinite if no path can stay. After freeStay steps, staying costs [OverstayCost].
	stayCost float64
	freeStay int
}

var impossible = math.Inf(-1)

// New returns a decoder that calls decide for each event, lag steps after its end.
func New(grammar Grammar, lag int, decide func(Candidate)) *Decoder {
	d := &Decoder{Grammar: grammar, lag: lag, decide: decide}
	for class, chain := range d.Chains {
		for i, stage := range chain.Nodes {
			n := node{score: class*d.Stages + stage, freeStay: math.MaxInt}
			if i+1 < len(chain.Nodes) && chain.Nodes[i+1] == stage {
				n.stayCost = math.Inf(1)
			} else if chain.Stays != nil {
				n.freeStay = max(chain.Stays[stage], 1)
			}
			d.nodes = append(d.nodes, n)
		}
	}
	d.tokens = make([]token, len(d.nodes))
	d.rivals = make([]float64, len(d.Chains))
	d.endings = make([]ending, lag+graceSteps+1)
	d.reset()
	return d
}

func (d *Decoder) reset() {
	for i := range d.tokens {
		d.tokens[i] = token{score: impossible}
	}
	d.entries = append(d.entries[:0], entry{})
	clear(d.rivals)
	d.step = 0
	d.idle = 0
	d.decided = -1
	d.resting = path{previous: -1}
	d.free = d.resting
}

// Step takes the scores of the step from start to end. Its start also becomes the end of the step before.
func (d *Decoder) Step(scores Scores, start, end steps.Position) {
	if len(d.entries) > len(d.tokens)+spareEntries {
		d.dropUnusedEntries()
	}
	if d.step > 0 {
		d.ending(d.step - 1).End = start
	}
	entering := token{score: d.free.score - EntryCost, arrived: d.step, entry: len(d.entries)}
	d.entries = append(d.entries, entry{step: d.step, start: start, previous: d.free.previous, score: entering.score, idle: d.idle})
	d.idle += scores.Idle
	if paused := d.free.score - d.PauseCost; paused > d.resting.score {
		d.resting = path{paused, d.free.previous}
	}
	d.resting.score += scores.Idle
	d.free = d.resting
	d.ending(d.step).End = end
	best, bestScore, first := 0, impossible, 0
	for class := range d.Chains {
		next := first + len(d.Chains[class].Nodes)
		entering.rivals = d.rivals[class]
		d.rivals[class] += scores.Rivals[class]
		if at, score := advance(d.tokens[first:next], d.nodes[first:next], scores.Stages, entering); score > bestScore {
			best, bestScore = first+at, score
		}
		if last := &d.tokens[next-1]; last.score > d.free.score {
			d.leave(class, last)
		}
		first = next
	}
	previous := d.free.previous
	if bestScore > d.free.score {
		previous = d.entries[d.tokens[best].entry].previous
	}
	d.decideUpTo(d.step-d.lag, previous)
	d.step++
}

func (d *Decoder) dropUnusedEntries() {
	// places holds 1 for each entry in use, and then its new index.
	places, kept := make([]int, len(d.entries)), 0
	for _, t := range d.tokens {
		places[t.entry] = 1
	}
	for i, used := range places {
		d.entries[kept] = d.entries[i]
		places[i] = kept
		kept += used
	}
	d.entries = d.entries[:kept]
	for i := range d.tokens {
		d.tokens[i].entry = places[d.tokens[i].entry]
	}
}

// advance moves the tokens of one chain on by a step. It returns the best, and its score.
func advance(tokens []token, nodes []node, scores []float64, entering token) (best int, bestScore float64) {
	bestScore = impossible
	nodes = nodes[:len(tokens)]
	now := entering.arrived
	// Going backwards, each token is read before it is changed, and need not be copied.
	for i := len(tokens) - 1; i >= 0; i-- {
		t, n, arriving := &tokens[i], &nodes[i], &entering
		if i > 0 {
			arriving = &tokens[i-1]
		}
		score := t.score - n.stayCost
		if now-t.arrived >= n.freeStay {
			score -= OverstayCost
		}
		if arriving.score > score {
			score = arriving.score
			t.rivals, t.entry, t.arrived = arriving.rivals, arriving.entry, now
		}
		t.score = score + scores[n.score]
		if t.score >= bestScore {
			best, bestScore = i, t.score
		}
	}
	return best, bestScore
}

// leave ends a token's event with this step, if that is the best way to be in no event.
func (d *Decoder) leave(class int, t *token) {
	entry := &d.entries[t.entry]
	length := d.step + 1 - entry.step
	oddness := d.Chains[class].oddness(length)
	score := t.score - d.Chains[class].cost(oddness)
	if score <= d.free.score {
		return
	}
	d.free = path{score, d.step}
	own, n, e := t.score-entry.score, float64(length), d.ending(d.step)
	e.steps, e.previous = length, entry.previous
	e.Candidate = Candidate{
		Class: class, Start: entry.start, End: e.End, Oddness: oddness,
		OverBackground: own / n,
		OverIdle:       (own - (d.idle - entry.idle)) / n,
		OverRivals:     (own - (d.rivals[class] - t.rivals)) / n,
	}
}

func (d *Decoder) ending(step int) *ending { return &d.endings[step%len(d.endings)] }

// decideUpTo decides, oldest first, a path's events that end no later than the step due.
// The path's last event ends with the step last.
func (d *Decoder) decideUpTo(due, last int) {
	if last <= d.decided || last <= d.step-len(d.endings) {
		return
	}
	e := d.ending(last)
	d.decideUpTo(due, e.previous)
	if last > due {
		return
	}
	d.decided = last
	// An event that became the best only after its time is drawn out to end in time.
	if late := d.step - d.lag - last; 2*late < e.steps {
		candidate := e.Candidate
		candidate.End = d.ending(last + max(late, 0)).End
		d.decide(candidate)
	}
}

// End decides the events that are left, and makes the decoder ready for another stream.
func (d *Decoder) End() {
	d.step--
	// A stream may stop anywhere, so stopping within a movement is no pause to be paid for.
	best := d.free
	if d.resting.previous >= 0 && d.resting.score+d.PauseCost > best.score {
		best = d.resting
	}
	d.decideUpTo(d.step, best.previous)
	d.reset()
}

// Ended returns the class of the best event to end with the last step, or -1 if idle time was better.
func (d *Decoder) Ended() int {
	if d.step == 0 || d.free.previous != d.step-1 {
		return -1
	}
	return d.ending(d.step - 1).Class
}

// Current returns the class that the best path is in now and the share of its stages
// that the path has reached, or -1 and 0 if it is in no event.
func (d *Decoder) Current() (class int, progress float64) {
	class, best := -1, d.free.score
	for i, t := range d.tokens {
		if t.score > best {
			best = t.score
			class = d.nodes[i].score / d.Stages
			progress = float64(d.nodes[i].score%d.Stages+1) / float64(d.Stages)
		}
	}
	return class, progress
}

// List names the state between two steps to a snapshot.
func (d *Decoder) List(c *snapshot.Codec) {
	d.dropUnusedEntries()
	c.Int(&d.step, &d.resting.previous, &d.free.previous, &d.decided)
	c.Float(&d.resting.score, &d.free.score, &d.idle)
	c.Floats(&d.rivals)
	snapshot.Each(c, &d.entries, func(e *entry, c *snapshot.Codec) {
		c.Int(&e.step, &e.previous)
		c.Float(&e.score, &e.idle)
		e.start.List(c)
	})
	snapshot.Each(c, &d.tokens, func(t *token, c *snapshot.Codec) {
		c.Int(&t.arrived, &t.entry)
		c.Float(&t.score, &t.rivals)
	})
	snapshot.Each(c, &d.endings, func(e *ending, c *snapshot.Codec) {
		c.Int(&e.Class, &e.steps, &e.previous)
		c.Float(&e.OverBackground, &e.OverIdle, &e.OverRivals, &e.Oddness)
		e.Start.List(c)
		e.End.List(c)
	})
}
