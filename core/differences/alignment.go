package differences

import (
	"cmp"
	"math"
	"slices"

	"seqlens/core/align"
	"seqlens/core/dataset"
	"seqlens/core/linalg"
	"seqlens/core/monitor"
	"seqlens/core/option"
)

// mostGuides is the most channels that the trials are aligned by, which are called the guides. More cost time
// and add little.
const mostGuides = 8

// alignment is a [registration] of an analysis's sequences.
type alignment struct {
	*analysis
	registration *registration
	// sequences lists those that the registration's rows hold, class by class.
	sequences []int
	// guides lists the channels that it holds.
	guides []int
}

func (a *analysis) newAlignment(progress monitor.Progress) alignment {
	al := alignment{analysis: a, sequences: slices.Concat(a.members...)}
	curve := linalg.New(curvePoints, a.data.Width())
	var scales []float64
	al.guides, scales = al.chooseGuides(curve, progress.Nth(0, 2))
	trials := linalg.New(len(al.sequences), len(al.guides)*curvePoints)
	for row, i := range al.sequences {
		a.resample(curve.Data, i, nil)
		means, _ := curve.MeansAndDeviations()
		for g, channel := range al.guides {
			for point := range curvePoints {
				trials.Row(row)[g*curvePoints+point] = scales[channel] * (curve.Row(point)[channel] - means[channel])
			}
		}
		progress.Nth(1, 2).Step(row+1, len(al.sequences))
	}
	al.registration = newRegistration(trials)
	return al
}

// chooseGuides returns the channels whose movement is most alike in all trials, and for every
// channel the factor that gives its movement unit variance. Curve is a buffer.
func (al alignment) chooseGuides(curve linalg.Matrix, progress monitor.Progress) (guides []int, scales []float64) {
	n := float64(len(al.sequences))
	mean, variances := linalg.New(curve.Rows, curve.Cols), make([]float64, curve.Cols)
	for row, i := range al.sequences {
		al.resample(curve.Data, i, nil)
		linalg.Axpy(1/n, curve.Data, mean.Data)
		_, deviations := curve.MeansAndDeviations()
		for channel, deviation := range deviations {
			variances[channel] += deviation * deviation / n
		}
		progress.Step(row+1, len(al.sequences))
	}
	_, common := mean.MeansAndDeviations()
	scales = make([]float64, curve.Cols)
	for channel, variance := range variances {
		if variance > 0 {
			scales[channel] = 1 / math.Sqrt(variance)
		}
	}
	guides = dataset.Indexes(curve.Cols)
	slices.SortStableFunc(guides, func(c, d int) int { return cmp.Compare(common[d]*scales[d], common[c]*scales[c]) })
	return guides[:min(mostGuides, len(guides))], scales
}

// bySequence takes one warp for each row of the registration, and returns them indexed by the dataset's
// sequences.
func (al alignment) bySequence(warps []warp) []warp {
	all := make([]warp, al.data.Len())
	for row, i := range al.sequences {
		all[i] = warps[row]
	}
	return all
}

// rowsByClass lists the registration's rows of each class.
func (al alignment) rowsByClass() (classes [][]int) {
	rows := dataset.Indexes(len(al.sequences))
	for _, members := range al.members {
		classes = append(classes, rows[:len(members)])
		rows = rows[len(members):]
	}
	return classes
}

// leastResemblance is the correlation that two aligned class means need to be one movement.
const leastResemblance = 0.8

// classesResemble reports whether every class's aligned mean resembles the reference's. A warp can be found
// between any two movements, but between unlike ones it means nothing.
func (al alignment) classesResemble() bool {
	var reference []float64
	for _, rows := range al.rowsByClass() {
		course := al.registration.alignedMean(rows)
		if reference == nil {
			reference = course
		}
		if linalg.Dot(reference, course) < leastResemblance {
			return false
		}
	}
	return true
}

// maskShape takes the spans that differ in shape out of the alignment, so that they do not steer it, and
// reports whether there were any. The warps have already absorbed part of each aligned span, so a recorded
// span that touches one is masked too.
func (al alignment) maskShape(aligned, recorded []Span) (changed bool) {
	for g, channel := range al.guides {
		elsewhere := func(s Span) bool { return s.Channel != al.data.Channels[channel] }
		own := slices.DeleteFunc(slices.Clone(aligned), elsewhere)
		touching := slices.DeleteFunc(slices.Clone(recorded), func(s Span) bool { return elsewhere(s) || !slices.ContainsFunc(own, s.touches) })
		// A channel that differs nearly everywhere has another offset or gain. The registration allows for both, so it
		// needs no mask.
		for _, spans := range [][]Span{slices.Concat(own, touching), own} {
			if _, share := pointsWhere(spans, Span.holds); share > 0 && share < 0.7 {
				masked, _ := pointsWhere(spans, Span.reaches)
				al.registration.mask(g, masked)
				changed = true
				break
			}
		}
	}
	return changed
}

// reaches reports whether a moment lies in the span or on its flanks, where a difference
// is too small to pass the test and still large enough to drag a warp.
func (s Span) reaches(share float64) bool {
	flank := 0.04 + (s.To-s.From)/5
	return s.From-flank <= share && share <= s.To+flank
}

func (s Span) touches(other Span) bool {
	return s.Label == other.Label && (s.reaches(other.From) || other.reaches(s.From) || s.reaches(other.To))
}

func (s Span) holds(share float64) bool { return s.From <= share && share <= s.To }

// pointsWhere marks the points for which some span passes the test, and returns their share of all.
func pointsWhere(spans []Span, test func(Span, float64) bool) (marked []bool, share float64) {
	marked = make([]bool, curvePoints)
	for point := range marked {
		at := shareAt(point, curvePoints)
		marked[point] = slices.ContainsFunc(spans, func(s Span) bool { return test(s, at) })
		if marked[point] {
			share += 1.0 / curvePoints
		}
	}
	return marked, share
}

// stageEnds cuts the template into stages by Algorithm 1 of LT-LDA, and returns the share at which each ends.
func (al alignment) stageEnds() []float64 {
	template := linalg.Wrap(al.registration.template, curvePoints).Transposed()
	learner := align.Learner{Segmenter: align.Segmenter{Warp: option.Warp.In(nil)}}
	means := learner.Template([]linalg.Matrix{template}, min(option.Stages.In(al.options), al.data.Longest(), curvePoints))
	points, ends := make([]int32, means.Rows), make([]float64, means.Rows)
	learner.Segment(align.NewSequence(template), align.NewTemplate(means), points)
	for stage, point := range points {
		ends[stage] = float64(point) / curvePoints
	}
	return ends
}
