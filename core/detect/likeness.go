package detect

import (
	"math"
	"math/rand/v2"
	"slices"

	"seqlens/core/linalg"
	"seqlens/core/prepare"
)

// likeness measures how much the events of each class have in common. A decoder finds
// "events" in any noise that it was taught on, so only this measure can tell noise from signal.
type likeness struct {
	corpus *corpus
	// scaler standardises the features of a step itself, about their mean over all steps.
	scaler prepare.Scaler
	// classes holds some events of each class that has at least two.
	classes [][]excerpt
	// rows counts the corpus's rows before the first shifted repeat.
	rows int
}

// showsSignal reports whether events of one class are more alike than stretches of the same
// lengths at random places are, by a randomisation test at a level of 1%. A few marks can never
// pass that, and in a periodic signal random places are often alike too, so a close likeness
// needs no test. Nor is there anything to test if no class has two events.
func showsSignal(c *corpus, t *table) bool {
	const (
		closeLikeness = 0.25
		draws         = 99
		// After firstDraws, a likeness of so many times their deviation needs no more of them.
		firstDraws, clearRatio = 10, 10
	)
	l := newLikeness(c, t)
	if l.classes == nil {
		return true
	}
	shared, total := l.measure(l.classes)
	if shared >= closeLikeness*total {
		return true
	}
	random, squares := rand.New(rand.NewPCG(1, 1)), 0.0
	for draw := 1; draw <= draws; draw++ {
		byChance, _ := l.measure(l.scattered(random))
		if byChance >= shared {
			return false
		}
		squares += byChance * byChance
		if draw == firstDraws && shared > clearRatio*math.Sqrt(squares/firstDraws) {
			break
		}
	}
	return true
}

func newLikeness(c *corpus, t *table) *likeness {
	const enoughEvents = 20
	l := &likeness{corpus: c, scaler: prepare.Scaler{Mean: make([]float64, t.localFeatures), Scale: t.scaler.Scale[:t.localFeatures]}}
	all := make([][]excerpt, t.classes)
	for _, e := range c.excerpts {
		if e.shifted {
			break
		}
		l.rows = max(l.rows, e.first+e.steps)
		if e.Class >= 0 {
			all[e.Class] = append(all[e.Class], e)
		}
	}
	for _, own := range all {
		some := make([]excerpt, min(len(own), enoughEvents))
		for i := range some {
			some[i] = own[i*len(own)/len(some)]
		}
		if len(some) > 1 {
			l.classes = append(l.classes, some)
		}
	}
	for row := range l.rows {
		linalg.Axpy(1/float64(l.rows), c.features.Row(row)[:t.localFeatures], l.scaler.Mean)
	}
	return l
}

// scattered returns the events at random places. Those of a class are kept apart where there is room,
// as true events are: two stretches that share their frames are alike whatever those hold.
func (l *likeness) scattered(random *rand.Rand) [][]excerpt {
	const tries = 10
	classes := make([][]excerpt, len(l.classes))
	for class, events := range l.classes {
		for _, e := range events {
			overlaps := func(other excerpt) bool { return e.first < other.first+other.steps && other.first < e.first+e.steps }
			for range tries {
				e.first = random.IntN(l.rows - e.steps + 1)
				if !slices.ContainsFunc(classes[class], overlaps) {
					break
				}
			}
			classes[class] = append(classes[class], e)
		}
	}
	return classes
}

// measure returns the mean product of two events of a class,
// to which noise adds nothing, and that of an event with itself, each summed over the classes.
func (l *likeness) measure(classes [][]excerpt) (shared, total float64) {
	course := linalg.New(stages, len(l.scaler.Mean))
	for _, events := range classes {
		sum, squares, n := make([]float64, len(course.Data)), 0.0, float64(len(events))
		for _, e := range events {
			l.describe(course, e.first, e.steps)
			linalg.Axpy(1, course.Data, sum)
			squares += linalg.Dot(course.Data, course.Data)
		}
		shared += (linalg.Dot(sum, sum) - squares) / (n * (n - 1))
		total += squares / n
	}
	return shared, total
}

// describe writes the standardised mean of each part of some rows. It leaves out the first and
// the last step, which in cut trials are alike for lack of neighbours.
func (l *likeness) describe(course linalg.Matrix, first, steps int) {
	const rowsInPart, samples = 2, 2 * stages
	if steps > 2 {
		first, steps = first+1, steps-2
	}
	clear(course.Data)
	for i := range samples {
		row := l.corpus.features.Row(first + (2*i+1)*steps/(2*samples))
		linalg.Axpy(1.0/rowsInPart, row[:course.Cols], course.Row(i/rowsInPart))
	}
	prepare.Apply(l.scaler, course.Data, course.Cols, course.Data)
}
