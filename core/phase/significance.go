package phase

import (
	"math"
	"slices"

	"seqlens/core/linalg"
	"seqlens/core/linalg/kernel"
	"seqlens/core/monitor"
	"seqlens/core/permute"
)

// The aspects in which a part can differ.
const (
	level = iota
	spread
	aspects
)

// A difference may be large in one channel, or small in many, and no one statistic finds both.
const (
	// largest is the largest standardised difference of any one channel.
	largest = iota
	// overall is the standardised squared distance between the classes, over all channels.
	overall
	statistics
)

// labellingsFor returns how many labellings to try. More give finer p-values and take longer. The time grows
// with the number of values or, where those are few, with the number of contrasts.
func labellingsFor(contrasts []*permute.Contrast, width int) int {
	const valueBudget, contrastBudget = 40_000_000, 4000
	units := 0
	for _, c := range contrasts {
		units += c.Units()
	}
	return max(min(valueBudget/(units*width), contrastBudget/len(contrasts), 1000), 200)
}

// significance holds p-values that are corrected together, so one threshold serves them all.
type significance struct {
	// parts has one for each contrast, part and aspect.
	parts [][][aspects]float64
	// channels has each channel's smallest, over all contrasts, parts and aspects.
	channels []float64
}

// test permutes the labels. Nothing that it measures depends on them, so the test is exact.
func (s Study) test(contrasts []*permute.Contrast, progress monitor.Progress) (significance, error) {
	if contrasts == nil {
		return significance{}, nil
	}
	scheme := permute.NewScheme(contrasts, labellingsFor(contrasts, s.Summaries.Width), s.Seed)
	sequences, rows := s.sequencesIn(contrasts)
	parts := s.Summaries.Parts
	labellings := scheme.Labellings(contrasts, 0, scheme.Count, progress.Part(0, 0.1))
	observed := make([][][aspects][statistics]float64, len(contrasts))
	for k := range contrasts {
		observed[k] = make([][aspects][statistics]float64, parts)
	}
	var maxima [statistics][]float64
	for statistic := range maxima {
		maxima[statistic] = slices.Repeat([]float64{math.Inf(-1)}, scheme.Count)
	}
	byChannel := make([]float64, s.Summaries.Width)
	for step := range parts * aspects {
		part, aspect := step/aspects, step%aspects
		m, err := s.measure(aspect, part, sequences)
		if err != nil {
			return significance{}, err
		}
		for k, c := range contrasts {
			for statistic, values := range m.statistics(c, labellings[k], rows, byChannel) {
				observed[k][part][aspect][statistic] = values[0]
				raise(maxima[statistic], values)
			}
			progress.Part(0.1, 1).Nth(step, parts*aspects).Step(k+1, len(contrasts))
		}
	}

	correct := combine(maxima)
	p := significance{parts: make([][][aspects]float64, len(contrasts))}
	for k := range contrasts {
		for _, own := range observed[k] {
			p.parts[k] = append(p.parts[k], [aspects]float64{correct(own[level]), correct(own[spread])})
		}
	}
	for _, value := range byChannel {
		p.channels = append(p.channels, correct([statistics]float64{largest: value, overall: math.Inf(-1)}))
	}
	return p, nil
}

// sequencesIn lists the sequences of all the contrasts, and gives each one's place in that list.
func (s Study) sequencesIn(contrasts []*permute.Contrast) (sequences, rows []int) {
	rows = slices.Repeat([]int{-1}, len(s.Units))
	for _, c := range contrasts {
		for _, observation := range slices.Concat(c.Observations(0), c.Observations(1)) {
			for _, i := range observation.Sequences {
				if rows[i] < 0 {
					rows[i] = len(sequences)
					sequences = append(sequences, i)
				}
			}
		}
	}
	return sequences, rows
}

// measurements holds one aspect of one part, with a row a sequence.
type measurements struct {
	// channels has a column for each feature of each channel, at unit variance.
	channels linalg.Matrix
	// whitened is empty, or the same in coordinates that cancel what the channels have in common.
	whitened linalg.Matrix
}

func (s Study) measure(aspect, part int, sequences []int) (m measurements, err error) {
	features, width := s.features(aspect, part, sequences), s.Summaries.Width
	m.channels = linalg.New(len(sequences), len(features)*width)
	for row, i := range sequences {
		for k, feature := range features {
			feature(m.channels.Row(row)[k*width:][:width], i)
		}
	}
	standardize(m.channels)
	if aspect == level {
		m.whitened, err = s.Summaries.Whitened(features[0], sequences)
	}
	return m, err
}

// standardize gives each column zero mean and unit variance, or makes it zero if it is constant.
func standardize(x linalg.Matrix) {
	means, deviations := x.MeansAndDeviations()
	scales := make([]float64, x.Cols)
	for c, deviation := range deviations {
		if deviation > 1e-13*math.Abs(means[c]) {
			scales[c] = 1 / deviation
		}
	}
	kernel.Standardize(x.Data, x.Cols, x.Data, means, scales)
}

// statistics returns each statistic under each labelling. It also raises byChannel to each
// channel's own part in the largest statistic, under the true labels.
func (m measurements) statistics(c *permute.Contrast, labellings permute.Labellings, rows []int, byChannel []float64) (values [statistics][]float64) {
	tabulate := func(x linalg.Matrix) permute.Table {
		row := func(sequence int) []float64 { return x.Row(rows[sequence]) }
		return permute.NewTable(c, [2]linalg.Matrix{permute.Means(c.Observations(0), x.Cols, row), permute.Means(c.Observations(1), x.Cols, row)})
	}
	table := tabulate(m.channels)
	differences := table.Differences(labellings)
	values[largest] = make([]float64, differences.Cols)
	for f := range differences.Rows {
		if deviation := table.NullDeviation(f); deviation > 0 {
			raiseToSquares(values[largest], differences.Row(f), 1/(deviation*deviation))
			raiseToSquares(byChannel[f%len(byChannel):], differences.Row(f)[:1], 1/(deviation*deviation))
		}
	}
	if m.whitened.Rows > 0 {
		differences = tabulate(m.whitened).Differences(labellings)
	}
	values[overall] = standardizedLengths(differences)
	return values
}

// standardizedLengths returns each column's squared length, in standard deviations from their mean.
func standardizedLengths(x linalg.Matrix) []float64 {
	sums, lengths := make([]float64, x.Cols), linalg.New(x.Cols, 1)
	kernel.Moments(sums, lengths.Data, x.Data, make([]float64, x.Cols))
	standardize(lengths)
	return lengths.Data
}

func raise(maxima, values []float64) {
	for l, value := range values {
		maxima[l] = max(maxima[l], value)
	}
}

//go:noinline
func raiseToSquares(maxima, values []float64, scale float64) {
	maxima = maxima[:len(values)]
	for l, value := range values {
		if square := scale * value * value; square > maxima[l] {
			maxima[l] = square
		}
	}
}

// combine returns the function that gives one p-value for all the statistics: the share of
// labellings whose smallest p-value, over the statistics, is as small.
func combine(maxima [statistics][]float64) func(observed [statistics]float64) float64 {
	nulls := [statistics]permute.Null{permute.NewNull(maxima[largest]), permute.NewNull(maxima[overall])}
	evidence := func(values [statistics]float64) float64 {
		return 1 / min(nulls[largest].P(values[largest]), nulls[overall].P(values[overall]))
	}
	strongest := make([]float64, len(maxima[largest]))
	for l := range strongest {
		strongest[l] = evidence([statistics]float64{maxima[largest][l], maxima[overall][l]})
	}
	null := permute.NewNull(strongest)
	return func(observed [statistics]float64) float64 { return null.P(evidence(observed)) }
}
