package detect

import (
	"math"
	"slices"

	"seqlens/core/detect/decode"
	"seqlens/core/detect/steps"
	"seqlens/core/linalg"
)

const (
	// priorDeviation is that of log durations, until the events show their own. It counts as priorEvents events.
	priorDeviation = 0.2
	priorEvents    = 4
	// leastDeviation is added, since new people and days vary more than training shows.
	leastDeviation = 0.1
	// shortestShare is the shortest event that can be found, as a share of a short one in training.
	shortestShare = 0.8
	// mostRepeats limits a stage's nodes, so that a long activity is also found when it is brief.
	mostRepeats = 4
	// stayFactor is how many times its usual duration a stage may last at no cost, in an open detector.
	stayFactor = 2
	// unbrokenStayFactor takes its place where pauses are rare, so that a long stage is more likely a slow one.
	// The first and the last stage keep the other, or they would swallow the rest beside them.
	unbrokenStayFactor = 4
	// A class is a held pose, however few its events, if its [table.course] and its [table.sway] are below these.
	heldCourse, heldSway = 0.12, 0.05
)

// chains learns how long each class and each of its stages last. Cut says that each example is a recording of its own.
func (t *table) chains(c *corpus, d *Detector, cut bool) []decode.Chain {
	spec := &d.Steps
	logs, backToBack := make([][]float64, t.classes), make([]bool, t.classes)
	for i, e := range c.excerpts {
		if e.Class >= 0 && !e.shifted {
			logs[e.Class] = append(logs[e.Class], math.Log(float64(e.steps)))
			backToBack[e.Class] = backToBack[e.Class] || i > 0 && e.follows(c.excerpts[i-1].span) && c.excerpts[i-1].Class == e.Class
		}
	}
	chains, squares := make([]decode.Chain, t.classes), make([]float64, t.classes)
	events := 0
	for class, own := range logs {
		chains[class].LogMean = linalg.Sum(own) / float64(len(own))
		for _, value := range own {
			squares[class] += (value - chains[class].LogMean) * (value - chains[class].LogMean)
		}
		events += len(own) - 1
	}
	pooled := (linalg.Sum(squares) + priorEvents*priorDeviation*priorDeviation) / float64(events+priorEvents)
	for class, own := range logs {
		chain := &chains[class]
		chain.LogDeviation = math.Sqrt((squares[class]+priorEvents*pooled)/float64(len(own)-1+priorEvents) + leastDeviation*leastDeviation)
		const tenthInDeviations = 1.3
		chain.Nodes = nodesFor(math.Exp(min(quantile(own, 0.1), chain.LogMean-tenthInDeviations*chain.LogDeviation)))
		course := t.course(class)
		chain.Held = !backToBack[class] && course < heldCourse && t.sway(class) < heldSway
		chain.Lasting = chain.Held || !backToBack[class] && course < lastingCourse(len(own), math.Exp(chain.LogMean), spec)
		chain.Endless = cut && chain.Lasting
		if d.Open && !chain.Lasting {
			chain.Stays = t.stays(class, chain, d.unbroken())
		}
	}
	return chains
}

// lastingCourse returns the [table.course] below which a class is a lasting activity, given
// the number of its events and their usual steps. A brief class must prove it, since two
// gestures in a row would become one, and a few events can lack a common course by chance.
func lastingCourse(events int, usualSteps float64, spec *steps.Spec) float64 {
	const (
		longSteps, longSeconds = 4 * stepsInEvent, 10
		ifLong, ifBrief, doubt = 0.2, 0.12, 0.45
	)
	if usualSteps > longSteps || spec.Rate > 0 && usualSteps*float64(spec.Length) > longSeconds*spec.Rate {
		return ifLong
	}
	return ifBrief - doubt/float64(events)
}

// nodesFor returns the nodes of a class whose short events last so many steps. If those
// are fewer than the stages, some stages are left out.
func nodesFor(short float64) (nodes []int) {
	used := min(max(int(short), 2), stages)
	for i := range used {
		stage := int(math.Round(float64(i*(stages-1)) / float64(used-1)))
		for range min(max(int(shortestShare*short/stages), 1), mostRepeats) {
			nodes = append(nodes, stage)
		}
	}
	return nodes
}

// stays returns how long a path may stay in the last node of each stage.
func (t *table) stays(class int, chain *decode.Chain, unbroken bool) []int {
	var rows [stages]float64
	for _, e := range t.examplesOf(class) {
		for _, state := range t.states[e.from:e.to] {
			rows[state%stages]++
		}
	}
	stays, repeats := make([]int, stages), max(len(chain.Nodes)/stages, 1)
	for stage, count := range rows {
		factor := float64(stayFactor)
		if unbroken && stage > 0 && stage < stages-1 {
			factor = unbrokenStayFactor
		}
		usual := math.Exp(chain.LogMean) * count / linalg.Sum(rows[:])
		stays[stage] = max(int(math.Ceil(factor*usual))-(repeats-1), 1)
	}
	return stays
}

// sway returns the variance of the channels' levels within a class's events, as a share of that over all steps.
func (t *table) sway(class int) float64 {
	examples, channels, sum := t.examplesOf(class), t.localFeatures/steps.ChannelFeatures, 0.0
	for _, e := range examples {
		rows := float64(e.to - e.from)
		for c := range channels {
			mean, square := 0.0, 0.0
			for row := e.from; row < e.to; row++ {
				level := t.rows.Row(row)[c*steps.ChannelFeatures+steps.Level]
				mean += level / rows
				square += level * level / rows
			}
			sum += square - mean*mean
		}
	}
	return sum / float64(len(examples)*channels)
}

// course returns the share of the variance within a class's events that follows one course
// from start to end in all of them. It is near 0 for walking or a held pose.
func (t *table) course(class int) float64 {
	features := t.localFeatures
	examples := slices.DeleteFunc(t.examplesOf(class), func(e example) bool { return e.shifted })
	n := float64(len(examples))
	if n < 2 {
		return 1
	}
	sum, ownSquares, variance := linalg.New(stages, features), 0.0, 0.0
	for _, e := range examples {
		rows := e.to - e.from
		parts, mean := linalg.New(stages, features), make([]float64, features)
		for i := range rows {
			linalg.Axpy(1/float64(rows), t.rows.Row(e.from + i)[:features], mean)
		}
		for i := range rows {
			row, part := t.rows.Row(e.from + i)[:features], parts.Row(i*stages/rows)
			variance += linalg.Dot(row, row) / float64(rows)
			linalg.Axpy(stages/float64(rows), row, part)
			linalg.Axpy(-stages/float64(rows), mean, part)
		}
		variance -= linalg.Dot(mean, mean)
		ownSquares += linalg.Dot(parts.Data, parts.Data)
		linalg.Axpy(1, parts.Data, sum.Data)
	}
	// The mean product of two different events' parts, which noise adds nothing to.
	shared := (linalg.Dot(sum.Data, sum.Data) - ownSquares) / (n * (n - 1)) / stages
	return shared / max(variance/n, 1e-12)
}
