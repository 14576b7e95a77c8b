package differences

import (
	"math"
	"slices"

	"seqlens/core/linalg"
	"seqlens/core/monitor"
	"seqlens/core/permute"
)

const (
	// followUpLevel is the level of the tests of timing and shape if the curves as recorded
	// showed nothing. At 5% each, some finding would be made on one null study in eight.
	followUpLevel = 0.005
	// leastDelay, a share of the movement, is the finest timing that counts: one of the curves' points.
	leastDelay = 0.01
)

// separateTiming aligns the trials, and tests their timing and then their aligned curves.
func (a *analysis) separateTiming(recorded CurveTest, progress monitor.Progress) (*Timing, *CurveTest) {
	level := permute.Level
	if recorded.Spans == nil {
		level = followUpLevel
	}
	al := a.newAlignment(progress.Part(0, 0.05))
	al.registration.align(progress.Part(0.05, 0.2))
	if !al.classesResemble() {
		result := al.testTiming(nil, nil, level, progress.Part(0.2, 1))
		result.Findings = a.describeTiming(result, recorded.Spans, recorded.Spans)
		return result, &recorded
	}
	result, curves, margins := al.takeTimingOut(level, progress.Part(0.2, 0.27))

	// A difference in shape drags the warps with it, so align again without the spans where there is one.
	// For finding those, the recorded curves' threshold is close enough.
	rough := curves.test(nullDistribution{Null: slices.Repeat([]float64{recorded.Threshold}, 100)}, permute.Level, margins, progress.Part(0.27, 0.3))
	if al.maskShape(rough.Spans, recorded.Spans) {
		al.registration.align(progress.Part(0.3, 0.4))
		result, curves, margins = al.takeTimingOut(level, progress.Part(0.4, 0.5))
	}
	shape := curves.test(a.nullOf(curves.tables(), progress.Part(0.5, 0.95)), level, margins, progress.Part(0.95, 1))
	result.Findings = a.describeTiming(result, recorded.Spans, shape.Spans)
	return result, &shape
}

// takeTimingOut tests the timing of the present warps, and returns the aligned curves with their margins.
func (al alignment) takeTimingOut(level float64, progress monitor.Progress) (*Timing, curveSet, marginFunc) {
	warps := al.bySequence(al.registration.warps)
	result := al.testTiming(warps, al.stageEnds(), level, progress.Part(0, 0.2))
	var margins marginFunc
	if slices.ContainsFunc(result.Classes, ClassTiming.stagesDiffer) {
		warps = al.bySequence(al.registration.alignedByClass(al.rowsByClass(), progress.Part(0.2, 0.6)))
		margins = al.marginsOf(warps)
	}
	return result, al.measure(warps, progress.Part(0.6, 1)), margins
}

func (t ClassTiming) stagesDiffer() bool {
	return slices.ContainsFunc(t.Stages, func(s StageTiming) bool { return s.Share.Differs || s.End.Differs })
}

// duration returns that of sequence i, in seconds if its clock is known.
func (a *analysis) duration(i int) (duration float64, unit string) {
	start, known := a.data.Seconds(i, 0)
	if !known {
		return float64(a.data.Length(i)), "frames"
	}
	end, _ := a.data.Seconds(i, a.data.Length(i)-1)
	return end - start, "s"
}

// timingFeatures lays out what is measured of each trial: its duration, and then for each stage
// its share and its end. Those are tested. After them comes each stage's duration.
type timingFeatures struct{ stages int }

func (timingFeatures) share(stage int) int      { return 1 + 2*stage }
func (timingFeatures) end(stage int) int        { return 2 + 2*stage }
func (f timingFeatures) duration(stage int) int { return 1 + 2*f.stages + stage }

// testTiming takes each sequence's warp, and the shares of the template at which its stages end.
// Without them, it tests the duration alone.
func (al alignment) testTiming(warps []warp, ends []float64, level float64, progress monitor.Progress) *Timing {
	f, result := timingFeatures{len(ends)}, &Timing{Aligned: ends != nil}
	values := make([]float64, f.duration(f.stages))
	measure := func(i int) []float64 {
		values[0], result.Unit = al.duration(i)
		start := 0.0
		for stage, templateEnd := range ends {
			end := min(max(warps[i].at(templateEnd), start), 1)
			if stage == f.stages-1 {
				end = 1
			}
			values[f.share(stage)] = end - start
			values[f.end(stage)] = end
			values[f.duration(stage)] = (end - start) * values[0]
			start = end
		}
		return values
	}
	var tables []permute.Table
	var means [][2][]float64
	for k, c := range al.contrasts {
		if c.TooFew() {
			continue
		}
		observed := [2]linalg.Matrix{permute.Means(c.Observations(0), len(values), measure), permute.Means(c.Observations(1), len(values), measure)}
		first, _ := observed[0].MeansAndDeviations()
		second, _ := observed[1].MeansAndDeviations()
		means = append(means, [2][]float64{first, second})
		tables = append(tables, permute.NewTable(c, observed).Slice(0, f.duration(0)))
		result.Classes = append(result.Classes, ClassTiming{Label: al.labels[k+1]})
	}

	null := al.nullOf(tables, progress).Null
	for k := range result.Classes {
		meansOf := func(feature int) [2]float64 { return [2]float64{means[k][0][feature], means[k][1][feature]} }
		test := func(feature int, margin float64) TimeDifference {
			e := tables[k].Estimate(feature)
			estimate := newEstimate(e, null, beyond(e, margin))
			return TimeDifference{meansOf(feature), estimate, estimate.P <= level}
		}
		class, from := &result.Classes[k], 0.0
		class.Duration = test(0, 1e-9*means[k][0][0]) // Clocks round.
		for stage, to := range ends {
			class.Stages = append(class.Stages, StageTiming{from, to, test(f.share(stage), leastDelay), test(f.end(stage), leastDelay), meansOf(f.duration(stage))})
			from = to
		}
		class.Differs = class.Duration.Differs || class.stagesDiffer()
	}
	return result
}

// marginsOf returns how much of a difference in shape the alignment itself may have left. A warp
// of straight pieces undoes most of a delay but not all, and cannot read past a trial's ends.
func (a *analysis) marginsOf(warps []warp) marginFunc {
	// delays and overshoots hold each class's mean, at each point.
	delays, overshoots := linalg.New(len(a.members), curvePoints), linalg.New(len(a.members), curvePoints)
	for class, members := range a.members {
		for _, i := range members {
			for point := range curvePoints {
				share := shareAt(point, curvePoints)
				own := warps[i].at(share)
				delays.Row(class)[point] += (own - share) / float64(len(members))
				overshoots.Row(class)[point] += (max(own-1, 0) + min(own, 0)) / float64(len(members))
			}
		}
	}
	return func(class int, mean []float64) []float64 {
		const undone, reach = 0.85, 4
		largestDelay, slopes := 0.0, make([]float64, curvePoints)
		differentiate(slopes, mean)
		for point, slope := range slopes {
			slopes[point] = math.Abs(slope)
			largestDelay = max(largestDelay, math.Abs(delays.Row(class)[point]-delays.Row(0)[point]))
		}
		margins := make([]float64, curvePoints)
		for point := range margins {
			misalignment := (1-undone)*largestDelay + math.Abs(overshoots.Row(class)[point]-overshoots.Row(0)[point])
			margins[point] = misalignment * slices.Max(slopes[max(point-reach, 0):min(point+reach+1, curvePoints)])
		}
		return margins
	}
}
