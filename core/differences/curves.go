package differences

import (
	"cmp"
	"math"
	"slices"

	"seqlens/core/dataset"
	"seqlens/core/linalg"
	"seqlens/core/monitor"
	"seqlens/core/permute"
)

// shareAt returns how much of the movement is done at one of so many even points.
func shareAt(point, points int) float64 { return float64(point) / float64(max(points-1, 1)) }

// resample writes sequence i (points x channels) at even points of its own time, or at those
// that a warp maps them to. It interpolates linearly, between the frames' times if they have any.
func (a *analysis) resample(dst []float64, i int, w *warp) {
	frames := linalg.Wrap(a.data.Sequence(i), a.data.Width())
	times := a.risingTimes(i)
	for point := range a.points {
		share := shareAt(point, a.points)
		if w != nil {
			share = min(max(w.at(share), 0), 1)
		}
		position := share * float64(frames.Rows-1)
		if times != nil {
			time := times[0] + share*(times[len(times)-1]-times[0])
			next, _ := slices.BinarySearch(times[1:len(times)-1], time)
			position = float64(next) + (time-times[next])/(times[next+1]-times[next])
		}
		frame := min(int(position), frames.Rows-1)
		before, after := frames.Row(frame), frames.Row(min(frame+1, frames.Rows-1))
		interpolate(dst[point*frames.Cols:][:frames.Cols], before, after, position-float64(frame))
	}
}

func interpolate(dst, before, after []float64, share float64) {
	for c, value := range before {
		dst[c] = value + share*(after[c]-value)
	}
}

// risingTimes returns the times of sequence i, or nil unless each is later than the last.
func (a *analysis) risingTimes(i int) []float64 {
	if a.data.Times == nil || a.data.Length(i) < 2 {
		return nil
	}
	times := a.data.Times[a.data.Offsets[i]:a.data.Offsets[i+1]]
	for t := range times[1:] {
		if times[t+1] <= times[t] {
			return nil
		}
	}
	return times
}

// curveSet is the observations' curves, panel by panel.
type curveSet struct {
	*analysis
	measured []panelCurves
}

// panelCurves has a feature for each point and channel of its panel, in that order.
type panelCurves struct {
	panel
	table permute.Table
	// means and deviations are those of the reference and of the class.
	means, deviations [2][]float64
}

// measure takes each sequence's warp, or nil to leave time as it is.
func (a *analysis) measure(warps []warp, progress monitor.Progress) curveSet {
	set := curveSet{analysis: a}
	width := a.data.Width()
	whole := make([]float64, a.points*width)
	for k, p := range a.panels {
		done, trials := 0, len(a.members[0])+len(a.members[p.class])
		curve := func(i int) []float64 {
			done++
			progress.Nth(k, len(a.panels)).Step(done, trials)
			var w *warp
			if warps != nil {
				w = &warps[i]
			}
			a.resample(whole, i, w)
			return dataset.AppendColumns(whole[:0], whole, width, p.channels)
		}
		measured := panelCurves{panel: p}
		var observed [2]linalg.Matrix
		for side := range observed {
			observed[side] = permute.Means(p.contrast.Observations(side), a.points*len(p.channels), curve)
			if observed[side].Rows > 0 {
				measured.means[side], measured.deviations[side] = observed[side].MeansAndDeviations()
			}
		}
		if p.testable() {
			measured.table = permute.NewTable(p.contrast, observed)
		}
		set.measured = append(set.measured, measured)
	}
	return set
}

// tables returns those of the panels that can be tested.
func (s curveSet) tables() (tables []permute.Table) {
	for _, p := range s.measured {
		if p.testable() {
			tables = append(tables, p.table)
		}
	}
	return tables
}

// along returns one of a panel's channels, by its place there, from a value for each feature.
func (p panelCurves) along(place int, features []float64) (values []float64) {
	for f := place; f < len(features); f += len(p.channels) {
		values = append(values, features[f])
	}
	return values
}

// marginFunc returns, for each point of a class's curve, how much of a difference from the
// reference proves nothing. It takes the reference's mean curve.
type marginFunc func(class int, mean []float64) []float64

// test finds the spans whose p is at most the level. Margins may be nil.
func (s curveSet) test(null nullDistribution, level float64, margins marginFunc, progress monitor.Progress) CurveTest {
	result := CurveTest{Curves: make([]Curve, s.data.Width()*len(s.labels))}
	if null.Null != nil {
		result.Threshold = null.Threshold(permute.Level)
	}
	// The reference's curves come from the first class's panels, which are therefore done last.
	for k, p := range slices.Backward(s.measured) {
		for place, channel := range p.channels {
			progress.Nth(len(s.measured)-1-k, len(s.measured)).Step(place+1, len(p.channels))
			curves := result.Curves[channel*len(s.labels):]
			for side, class := range [2]int{0, p.class} {
				curves[class] = Curve{
					Channel: s.data.Channels[channel], Unit: s.data.Unit(channel), Label: s.labels[class],
					Mean: p.along(place, p.means[side]), Deviation: p.along(place, p.deviations[side]),
				}
			}
			if !p.testable() {
				continue
			}
			search := spanSearch{curve: &curves[p.class], null: null.Null, level: level, margins: make([]float64, s.points)}
			for point := range s.points {
				search.add(p.table.Estimate(point*len(p.channels) + place))
			}
			if margins != nil {
				search.margins = margins(p.class, curves[0].Mean)
			}
			result.Spans = append(result.Spans, search.spans()...)
			result.Closest = append(result.Closest, search.closest())
		}
	}
	if result.Spans != nil {
		result.Closest = nil
	}
	clearestFirst := func(a, b Span) int { return cmp.Compare(math.Abs(b.T), math.Abs(a.T)) }
	slices.SortStableFunc(result.Spans, clearestFirst)
	slices.SortStableFunc(result.Closest, clearestFirst)
	return result
}
