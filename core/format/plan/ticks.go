package plan

import (
	"cmp"
	"math"
	"slices"
)

// ticks is a column read as times, with how it moves from row to row within sequences.
type ticks struct {
	times []float64 // by row
	// unit is the seconds in one unit of the times, or 0.
	unit float64

	rises, falls, ties, gaps int
	// slides counts the falls that follow a fall. A restart or a wrap is a single one.
	slides int
	// step is the median size of a move. regular is the share of moves that are near it, and even the share that
	// almost exactly equal it.
	step, regular, even float64
	wraps               int
}

// measure counts the moves within each sequence.
func (k *ticks) measure(s sequences) {
	const sampled = 2000
	k.rises, k.falls, k.ties, k.gaps, k.slides = 0, 0, 0, 0, 0
	var ups, downs []float64
	for i := range s.len() {
		rows := s.of(i)
		k.count(rows)
		for at := 1; at < len(rows) && len(ups)+len(downs) < sampled; at++ {
			if move := k.times[rows[at]] - k.times[rows[at-1]]; move > 0 {
				ups = append(ups, move)
			} else if move < 0 {
				downs = append(downs, -move)
			}
		}
	}
	if len(downs) > len(ups) {
		ups = downs
	}
	k.step, k.regular = regularity(ups, 0.5)
	_, k.even = regularity(ups, 0.1)
}

// count takes one sequence a call, so that the engine can swap in optimised code.
func (k *ticks) count(rows []int32) {
	previous, fell := math.NaN(), false
	for _, row := range rows {
		time := k.times[row]
		switch {
		case time > previous:
			k.rises++
		case time < previous:
			k.falls++
			if fell {
				k.slides++
			}
		case time == previous:
			k.ties++
			continue
		case math.IsNaN(time):
			k.gaps++
			continue
		}
		previous, fell = time, time < previous
	}
}

// regularity returns the median of some steps, and the share that lie within a tolerance of it.
func regularity(steps []float64, tolerance float64) (step, share float64) {
	step = median(steps)
	near := 0
	for _, other := range steps {
		if math.Abs(other-step) <= tolerance*step {
			near++
		}
	}
	return step, float64(near) / float64(max(len(steps), 1))
}

// compare orders two rows by their times.
func (k *ticks) compare(a, b int32) int { return cmp.Compare(k.times[a], k.times[b]) }

// rising reports whether the times rise, but for restarts.
func (k *ticks) rising() bool { return k.rises > 0 && k.falls*2 <= k.rises && k.slides*4 <= k.falls }

// newestFirst reports whether the times fall, but for restarts.
func (k *ticks) newestFirst() bool { return k.falls > 0 && k.rises*2 <= k.falls }

func (k *ticks) isRegular() bool { return k.regular >= 0.7 }

// evenOnceSorted reports whether the times of each sequence, in their order, are evenly spaced.
func (k *ticks) evenOnceSorted(s sequences) bool {
	const sampled = 10_000
	var steps, sorted []float64
	for i := 0; i < s.len() && len(steps) < sampled; i++ {
		sorted = sorted[:0]
		for _, row := range s.of(i) {
			sorted = append(sorted, k.times[row])
		}
		slices.Sort(sorted)
		for at := 1; at < len(sorted); at++ {
			steps = append(steps, sorted[at]-sorted[at-1])
		}
	}
	step, share := regularity(steps, 0.1)
	return step > 0 && share >= 0.9
}

// repeatsEvenly reports whether most values stand on the same number of rows, as the frame
// numbers of a table with a row for each point do, and a step count does not.
func (k *ticks) repeatsEvenly(s sequences) bool {
	var lengths []float64
	for i := 0; i < s.len() && len(lengths) < 1000; i++ {
		rows, start := s.of(i), 0
		for at := 1; at <= len(rows); at++ {
			if at == len(rows) || k.times[rows[at]] != k.times[rows[start]] {
				lengths, start = append(lengths, float64(at-start)), at
			}
		}
	}
	_, share := regularity(lengths, 0)
	return share >= 0.8
}

// The periods at which counters and clocks start again: a number of bits or digits, and for a
// clock also the minute, the hour, noon and midnight, in seconds or milliseconds.
var (
	counterPeriods = slices.Concat(powers(2, 4, 32), powers(10, 2, 9))
	clockPeriods   = slices.Concat([]float64{60, 3600, 43200, 86400, 60e3, 3600e3, 86400e3}, powers(2, 8, 32), powers(10, 3, 9))
)

func powers(base float64, from, to int) (all []float64) {
	for exponent := from; exponent <= to; exponent++ {
		all = append(all, math.Pow(base, float64(exponent)))
	}
	return all
}

// unwrap makes a clock that wraps run on: wherever it falls by one of the periods, that period is added from
// there on. Unless sure is set, a fall back to the stretch's first time is a restart instead, since a trial
// may last exactly a minute.
func (k *ticks) unwrap(s sequences, periods []float64, sure bool) {
	for i := 0; i < s.len() && k.falls > 0; i++ {
		rows := s.of(i)
		added, start, previous := 0.0, k.times[rows[0]], k.times[rows[0]]
		for _, row := range rows[1:] {
			time := k.times[row]
			if time < previous {
				period := k.periodOf(previous, time, periods)
				if period > 0 && (sure || added > 0 || start-time > stepsAcrossWrap*k.step) {
					added += period
					k.wraps++
				} else {
					added, start = 0, time
				}
			}
			previous = time
			k.times[row] = time + added
		}
	}
	if k.wraps > 0 {
		k.measure(s)
	}
}

// stepsAcrossWrap is how many ordinary steps may lie between the times on either side of a wrap. It is more
// than one because frames get lost.
const stepsAcrossWrap = 3.5

// periodOf returns the period at which a clock must have wrapped for the fall between two times to be an
// ordinary step forward, or 0 if none fits.
func (k *ticks) periodOf(from, to float64, periods []float64) (best float64) {
	misfit := func(period float64) float64 { return math.Abs(to + period - from - k.step) }
	for _, period := range periods {
		move := to + period - from
		if from < period && move > 0 && move <= stepsAcrossWrap*k.step && period > 10*k.step && (best == 0 || misfit(period) < misfit(best)) {
			best = period
		}
	}
	return best
}
