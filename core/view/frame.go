package view

import (
	"math"
	"slices"

	"seqlens/core/linalg/kernel"
)

// An interval is a stretch of one axis.
type interval struct{ low, high float64 }

var nowhere = interval{math.Inf(1), math.Inf(-1)}

func (i interval) union(other interval) interval {
	return interval{min(i.low, other.low), max(i.high, other.high)}
}

func (i interval) holds(other interval) bool { return i.low <= other.low && other.high <= i.high }

// widened returns the interval with a share of its own length added at each end.
func (i interval) widened(share float64) interval {
	margin := share * (i.high - i.low)
	return interval{i.low - margin, i.high + margin}
}

// extents returns the stretch of each axis that a path covers.
func extents(path []float64) (covered [coordinates]interval) {
	low, high := [coordinates]float64{}, [coordinates]float64{}
	for axis := range covered {
		low[axis], high[axis] = nowhere.low, nowhere.high
	}
	kernel.Extremes(low[:], high[:], path)
	for axis := range covered {
		covered[axis] = interval{low[axis], high[axis]}
	}
	return covered
}

// A fence holds, for each axis, the stretch within which trials are ordinary.
type fence [coordinates]interval

// newFence takes trials in order of class. A stray is far from the rest of its own class, so a
// small class that lies apart is none. It also sticks out clearly, and has little company.
func newFence(trials []*Trial) (f fence) {
	const (
		// This many median deviations are 4.7 standard deviations of a normal distribution.
		deviations = 7
		leastOut   = 0.15
		mostStrays = 0.15
	)
	groups := byClass(trials)
	if unlabelled := slices.DeleteFunc(slices.Clone(trials), func(t *Trial) bool { return t.Label != "" }); len(unlabelled) > 0 {
		groups = append(groups, unlabelled)
	}
	for axis := range f {
		usual, plausible := nowhere, nowhere
		for _, group := range groups {
			lows, highs := group.extremes(axis)
			low, lowDeviation := medianAndDeviation(lows)
			high, highDeviation := medianAndDeviation(highs)
			usual = usual.union(interval{low, high})
			plausible = plausible.union(interval{low - deviations*lowDeviation, high + deviations*highDeviation})
		}
		lows, highs := class(trials).extremes(axis)
		few := int(mostStrays * float64(len(trials)))
		few = max(few, min(1, len(trials)/3))
		usual = usual.union(interval{lows[few], highs[len(highs)-1-few]})
		f[axis] = plausible.union(usual.widened(leastOut))
	}
	return f
}

// extremes returns each trial's least and greatest coordinate along an axis, in rising order.
func (c class) extremes(axis int) (lows, highs []float64) {
	for _, t := range c {
		lows = append(lows, t.covers[axis].low)
		highs = append(highs, t.covers[axis].high)
	}
	slices.Sort(lows)
	slices.Sort(highs)
	return lows, highs
}

// medianAndDeviation returns the median of sorted values, and their median distance from it.
func medianAndDeviation(sorted []float64) (median, deviation float64) {
	median = quantile(sorted, 0.5)
	distances := make([]float64, len(sorted))
	for i, value := range sorted {
		distances[i] = math.Abs(value - median)
	}
	slices.Sort(distances)
	return median, quantile(distances, 0.5)
}

// markWild marks the training trials that lie so far out that one would drag its class's
// mean out of the picture, as when a tracker failed. It returns their number.
func markWild(trials []*Trial) (wild int) {
	training := class(trials).training()
	if len(training) == 0 {
		return 0
	}
	const framesAway = 2
	f := newFence(training)
	for _, t := range training {
		for axis, ordinary := range f {
			t.isWild = t.isWild || t.Label != "" && !ordinary.widened(framesAway).holds(t.covers[axis])
		}
		if t.isWild {
			wild++
		}
	}
	return wild
}

// frame sets each axis's ends to hold the means, the bands and the drawn trials, but for strays.
// All trials decide what a stray is, so that thinning does not.
func (v *View) frame(all []*Trial) {
	f := newFence(all)
	paths, bands := make([][coordinates]interval, len(v.Means)), make([][coordinates]interval, len(v.Means))
	for i, m := range v.Means {
		paths[i], bands[i] = extents(m.Path), extents(slices.Concat(m.Lower, m.Upper))
	}
	for axis := range v.Axes {
		framed := nowhere
		for _, t := range v.Trials {
			if f[axis].holds(t.covers[axis]) {
				framed = framed.union(t.covers[axis])
			}
		}
		for i := range v.Means {
			framed = framed.union(paths[i][axis])
			if band := bands[i][axis]; f[axis].holds(band) {
				framed = framed.union(band)
			}
		}
		if framed != nowhere {
			v.Axes[axis].Low, v.Axes[axis].High = framed.low, framed.high
		}
	}
}
