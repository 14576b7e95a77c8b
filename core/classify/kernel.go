package classify

import (
	"math"
	"slices"

	"seqlens/core/align"
	"seqlens/core/dataset"
	"seqlens/core/describe"
	"seqlens/core/linalg"
	"seqlens/core/linalg/kernel"
	"seqlens/core/monitor"
	"seqlens/core/prepare"
)

var kernelRidge = Kind{
	Name:               "kernel",
	Help:               "Stages, plus a nonlinear score on the trajectory's shape, rhythm and visits to each stage. Stores no recording.",
	Options:            stages.Options,
	InverseTemperature: 12,
	UsesPrior:          true,
	IgnoresStrays:      true,
	Floats:             func(int, int, int) int { return mostDescribedValues/2 + 2*mostDescribed*mostCentres },
	Fit:                fitKernel,
	Empty:              func() Classifier { return new(Kernel) },
}

// These did well across data sets, in cross-validation on their training splits.
const (
	// kernelTemplateWeight is the weight of the stages' score beside the regression's.
	kernelTemplateWeight = 0.15
	// misfitWeight is the weight in novelty of how much worse than usual the template fits.
	misfitWeight = 0.15
)

// Past these sizes, an even sample of each class is described: so many sequences, or so many figures in all.
const mostDescribed, mostDescribedValues = 20_000, 40 << 20

// Descriptions are held if they have at most so many figures, or take no more memory than the derived inputs do.
const alwaysHeldValues, heldPerRecordedValue = 10 << 20, 6

// Kernel adds to the templates' score a kernel ridge regression of the class on a
// description of the sequence.
type Kernel struct {
	Stages
	// Channels scales the recorded channels.
	Channels prepare.Scaler `json:"channels"`
	// Length is the usual number of recorded frames. It is 1 only if training had nothing but vectors.
	Length int `json:"length"`
	// A figure x of the description enters the regression as (x - Mean) * Scale.
	Mean  linalg.Floats `json:"mean"`
	Scale linalg.Floats `json:"scale"`
	Regression
}

func fitKernel(in Input) (Classifier, error) {
	k := &Kernel{Stages: withTemplates(in, in.Progress.Part(0, 0.1)), Channels: in.Channels, Length: usualLength(in)}
	describer := k.describer()
	described := k.describeTraining(in, describer)
	k.Mean, k.Scale = weighFigures(described, describer.Blocks(), in.Progress.Part(0.5, 0.6))
	described.adjustAll(k.standardizer())
	var err error
	k.Regression, err = regress(described, in.Progress.Part(0.6, 1))
	return k, err
}

// describeTraining returns the descriptions of the training sequences. Their first use also
// learns each class's usual score, since the class is on the axes just then.
func (k *Kernel) describeTraining(in Input, describer *describe.Describer) *descriptions {
	width, n := describer.Width(), len(in.Units)
	share := min(float64(min(mostDescribed, mostDescribedValues/width))/float64(n), 1)
	sizes, recordedValues := make([]int, in.Classes), 0
	for c := range sizes {
		class := in.Recorded(c, n)
		sizes[c] = min(max(int(math.Ceil(share*float64(len(class)))), leastAveraged), len(class))
		for _, recorded := range class {
			recordedValues += len(recorded.Frames)
		}
	}
	described := newDescriptions(width, sizes, func(dst linalg.Points, c int, progress monitor.Progress) {
		class, recorded := in.Class(c, sizes[c]), in.Recorded(c, sizes[c])
		if c == len(k.Usual) {
			k.addUsual(class, usualSample)
		}
		for i, x := range class {
			describer.Describe(dst.Row(i), x, recorded[i])
			progress.Step(i+1, len(class))
		}
	})
	if described.count*width <= max(alwaysHeldValues, heldPerRecordedValue*recordedValues) {
		described.all(in.Progress.Part(0.1, 0.5))
	}
	return described
}

func usualLength(in Input) int {
	var lengths []int
	for c := range in.Classes {
		for _, recorded := range in.Recorded(c, len(in.Units)) {
			lengths = append(lengths, len(recorded.Frames)/len(in.Channels.Mean))
		}
	}
	slices.Sort(lengths)
	return max(lengths[len(lengths)/2], min(in.Longest, 2))
}

func (k *Kernel) describer() *describe.Describer {
	return describe.New(k.Templates, k.Channels, k.Length)
}

// standardizer returns the function that readies a description for the regression, in place.
func (k *Kernel) standardizer() func(figures []float32) {
	mean, scale := convert[float32](k.Mean), convert[float32](k.Scale)
	return func(figures []float32) {
		kernel.Subtract(figures, figures, mean)
		kernel.Multiply(figures, figures, scale)
	}
}

func convert[To, From kernel.Float](values []From) []To {
	converted := make([]To, len(values))
	for i, value := range values {
		converted[i] = To(value)
	}
	return converted
}

// Valid implements [Classifier].
func (k *Kernel) Valid(shape Shape) bool {
	if !k.Stages.Valid(shape) || !k.Channels.Valid(shape.Channels) || k.Length < 1 {
		return false
	}
	width := k.describer().Width()
	return len(k.Mean) == width && len(k.Scale) == width && k.valid(shape.Classes, width)
}

// Scorer implements [Classifier]. A sequence is novel when the regression gives its
// likeliest class little, and that class's template fits worse than it usually does.
func (k *Kernel) Scorer() Scorer {
	fitTemplates, describer, standardize, predict := k.templateFitter(), k.describer(), k.standardizer(), k.predictor()
	figures, fits := make([]float32, len(k.Mean)), make([]float64, len(k.Templates))
	return func(scores []float64, query Query) float64 {
		describer.Describe(figures, query.Projected, query.Recorded)
		standardize(figures)
		predict(scores, figures)
		fitTemplates(fits, scores, query.Projected)
		linalg.Axpy(kernelTemplateWeight, fits, scores)
		best := slices.Index(scores, slices.Max(scores))
		return misfitWeight*(softened(linalg.Exp(-k.Usual[best]))-fits[best]) - (scores[best] - kernelTemplateWeight*fits[best])
	}
}

// templateFitter returns the function that writes each class's template score, given the regression's.
// Only the leading classes can win, so it aligns only those, and gives the others the worst of their scores.
func (k *Kernel) templateFitter() func(fits, scores []float64, x align.Sequence) {
	const aligned = 4
	templates, segmenter := k.pack(), align.Segmenter{Warp: k.Warp}
	classes := dataset.Indexes(len(templates))
	return func(fits, scores []float64, x align.Sequence) {
		for c, score := range scores {
			classes[c], fits[c] = c, -score
		}
		leading := min(aligned, len(classes))
		moveNearestToFront(classes, fits, leading)
		x = stretch(x, k.Templates[0].Rows)
		worst := math.Inf(1)
		for _, c := range classes[:leading] {
			fits[c] = softened(meanCost(&segmenter, x, templates[c]))
			worst = min(worst, fits[c])
		}
		for _, c := range classes[leading:] {
			fits[c] = worst
		}
	}
}

// softened returns a template's score, with a few units of noise added to its cost. On few axes, a still
// sequence or a vector can lie almost on a template, and the log of that cost would have no bound.
func softened(cost float64) float64 {
	const noise = 5
	return -linalg.Log(noise + cost)
}
