package detect

import (
	"math"

	"seqlens/core/detect/decode"
	"seqlens/core/detect/snapshot"
	"seqlens/core/detect/steps"
)

// margins give idle time three more scores than those of its own clusters, each so far under another
// score. It takes the highest. The last two hold only in an open detector, which saw little or no idle time.
type margins struct {
	// background is under the density of all steps, and takes movements that are like nothing learned.
	background float64
	// rest is under the best first or last stage: movements start and end at rest, though a held pose does not.
	rest float64
	// best is under the best stage: an event must pass its stages in order to beat that.
	best float64
}

var (
	closedMargins = margins{background: 1}
	openMargins   = margins{background: 2, rest: 1, best: 6}
	// unbrokenMargins expect little idle time, so that a new person's poorer fit is not taken for it.
	unbrokenMargins = margins{background: 20, rest: 3, best: 10}
)

// stillLead puts idle time above the best stage, in a step that is stiller than [Detector.Still].
const stillLead = 4

// candidate is an event on the best path, and how well its stream fitted until it was decided.
type candidate struct {
	decode.Candidate
	stream streamLead
}

// search finds candidates in a stream of features.
type search struct {
	detector       *Detector
	scorer         *scorer
	adapter        *adapter
	decoder        *decode.Decoder
	lead           streamLead
	joints         joints
	margins        margins
	stages, rivals []float64
}

func newSearch(d *Detector, found func(candidate)) *search {
	s := &search{
		detector: d, scorer: newScorer(&d.Emission), adapter: newAdapter(d),
		stages: make([]float64, stages*len(d.Chains)), rivals: make([]float64, len(d.Chains)), margins: closedMargins,
	}
	grammar := decode.Grammar{Chains: d.Chains, Stages: stages, PauseCost: d.PauseCost}
	s.decoder = decode.New(grammar, d.Lag, func(c decode.Candidate) { found(candidate{c, s.lead}) })
	if d.Open {
		s.margins = openMargins
	}
	if d.unbroken() {
		s.margins = unbrokenMargins
	}
	return s
}

func (s *search) take(block steps.Block) {
	for from := 0; from < block.Features.Rows; {
		round := block.Features.Slice(from, min(from+s.adapter.due(), block.Features.Rows))
		s.scorer.score(round, s.adapter.shift)
		for t := range round.Rows {
			scores, lead := s.arrange(t, round.Row(t))
			// A step that is like nothing learned says nothing of who is moving.
			if lead > 0 {
				s.lead.add(lead)
				s.adapter.observe(s.scorer, t)
			}
			s.adapter.advance()
			start := block.Bounds[from+t]
			if s.detector.FineJoints {
				start = s.joints.start(s.decoder.Ended(), scores.Stages, block.Parts[(from+t)*steps.StepParts:][:steps.StepParts])
			}
			s.decoder.Step(scores, start, block.Bounds[from+t+1])
		}
		from += round.Rows
	}
	if block.Last {
		s.decoder.End()
		s.adapter.reset()
		s.lead = streamLead{}
	}
}

func (s *search) list(c *snapshot.Codec) {
	s.decoder.List(c)
	s.adapter.list(c)
	s.joints.list(c)
	c.Float(&s.lead.sum, &s.lead.steps, &s.lead.peak)
}

// arrange turns the scorer's step t into what the decoder takes. It also returns how far
// the step's best state leads the background, which is not at all if it is too still for any.
func (s *search) arrange(t int, features []float64) (decode.Scores, float64) {
	const lowest = -1e6
	densities := s.scorer.densities
	background := float64(densities[len(densities)-1].scores[t*lanes])
	bestClass, best, second, rest := 0, lowest, lowest, lowest
	for class := range s.rivals {
		own, scores := (*[stages]float64)(s.stages[class*stages:]), (*[stages]float32)(densities[class].scores[t*lanes:])
		top := lowest
		for i := range own {
			own[i] = float64(scores[i]) - background
			top = larger(top, own[i])
		}
		chain := &s.detector.Chains[class]
		if !chain.Held {
			rest = larger(rest, larger(own[0], own[stages-1]))
		}
		if chain.Lasting {
			// The middle of a lasting activity has no order, so going round again gains nothing.
			for i := 1; i < stages-1; i++ {
				own[i] = top
			}
		}
		if top > best {
			bestClass, best, second = class, top, best
		} else {
			second = larger(second, top)
		}
	}
	idle := -s.margins.background
	for i := len(s.rivals); i < len(densities)-1; i++ {
		idle = larger(idle, float64(densities[i].scores[t*lanes])-background)
	}
	lead := larger(best, idle)
	if s.detector.Open {
		idle = larger(idle, larger(rest-s.margins.rest, best-s.margins.best))
		if s.detector.Steps.Liveliest(features) < s.detector.Still {
			idle = larger(idle, best+stillLead)
			lead = 0
		}
	}
	for class := range s.rivals {
		s.rivals[class] = best
	}
	// A lone class has only the background for a rival.
	s.rivals[bestClass] = larger(second, -openMargins.best)
	return decode.Scores{Stages: s.stages, Rivals: s.rivals, Idle: idle}, lead
}

// larger is the max of finite numbers, but for rounding. In WebAssembly max costs a call, and a branch here would be mispredicted.
func larger(a, b float64) float64 { return (a + b + math.Abs(a-b)) / 2 }
