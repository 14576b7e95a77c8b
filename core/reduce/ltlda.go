package reduce

import (
	"math"

	"seqlens/core/align"
	"seqlens/core/dataset"
	"seqlens/core/linalg"
	"seqlens/core/option"
	"seqlens/core/prepare"
)

var alignment = option.New[string]("alignment",
	"Where stages are aligned: jointly with the subspace, once in the original space, once in the whitened space, or briefly in the original space.").
	Or("joint").OneOf("joint", "original", "whitened", "brief")

// Prune is the option that keeps fewer axes than `dims` allows.
var Prune = option.New[bool]("prune", "Drop the last axes where noise alone could have given them, as it can with many channels and few sequences.").Or(false)

var ltlda = Method{
	Name:       "ltlda",
	Help:       "Latent temporal LDA: separates the ordered stages of every class, aligning them as it goes.",
	Options:    []option.Spec{option.Dims.Spec, option.Stages.Spec, option.Warp.Spec, option.Ridge.Spec, alignment.Spec, Prune.Spec, shrinkEnergy.Spec, option.Scale.Spec},
	MadeFor:    Sequences,
	MinClasses: 1,
	Scatters:   2,
	Fit:        fitLTLDA,
}

// minGain ends the rounds, as a share of the objective.
const minGain = 1e-4

// briefPasses is where a brief alignment stops. Later passes move few cuts, and gain no accuracy.
const briefPasses = 4

// keptValues is the size up to which a float32 copy of the data is worth its memory.
const keptValues = 4 << 20

// fitLTLDA is Algorithm 2 of Su and Wu (ICML 2018). Each round realigns from the
// current alignment, so the objective, the sum of log(1 + eigenvalue), never falls.
func fitLTLDA(in Input) (*Result, error) {
	_, longest := in.Sample.Extent()
	stages := min(option.Stages.In(in.Options), longest)
	sample := prepare.StretchAll(in.Sample, stages)
	solver, err := newDiscriminant(sample, stages, in.Options, in.Progress.Part(0, 0.2))
	if err != nil {
		return nil, err
	}
	learner := align.Learner{Keep: alignment.In(in.Options) == "joint" && sample.Frames()*solver.independent.sample.Width <= keptValues}
	learner.Warp = option.Warp.In(in.Options)
	if alignment.In(in.Options) == "brief" {
		learner.Passes = briefPasses
	}
	space, result := firstSpace(solver, in.Options), &Result{Scaler: solver.scaler}
	var stageMeans linalg.Matrix
	for round := 0; round <= align.MaxRounds; round++ {
		// The number of rounds is unknown, so each takes a share of what is left.
		left := 0.8 * math.Pow(0.7, float64(round))
		if moved := learner.Learn(solver.classes, space, in.Progress.Part(1-left, 1-0.7*left)); !moved && round > 0 {
			break
		}
		means, counts := solver.means()
		if round == 0 && in.Energies > 0 && shrinkEnergy.In(in.Options) {
			if err := solver.shrinkEnergies(in.Energies, means, counts); err != nil {
				return nil, err
			}
		}
		weights, eigenvalues, err := solver.solve(means, counts)
		if err != nil {
			return nil, err
		}
		if Prune.In(in.Options) {
			eigenvalues = eigenvalues[:axesAboveNoise(eigenvalues, sample, stages)]
			weights = weights.Transposed().Slice(0, len(eigenvalues)).Transposed()
		}
		objective, gain := 0.0, math.Inf(1)
		for _, value := range eigenvalues {
			objective += math.Log1p(value)
		}
		if round > 0 {
			gain = objective - result.Objective[round-1]
		}
		if gain < 0 { // Only rounding can do this: keep the round before.
			break
		}
		space, stageMeans = solver.independent.onKeptChannels(weights), means
		result.Projection, result.Eigenvalues = Projection{Weights: weights}, eigenvalues
		result.Objective = append(result.Objective, objective)
		if gain < minGain*objective || alignment.In(in.Options) != "joint" {
			break
		}
	}
	result.Templates = splitRows(linalg.Product(stageMeans.View(), space.View()), stages)
	return result, nil
}

// axesAboveNoise returns how many axes to keep. Between g stage means of noise in d channels, from n
// observations, the largest eigenvalue is about (sqrt(d) + sqrt(g))^2 / n (Marchenko and Pastur).
// Neighbouring frames are alike, so a sequence gives one observation a stage at most.
func axesAboveNoise(eigenvalues []float64, sample dataset.Sample, stages int) int {
	const (
		margin    = 1.2
		leastAxes = 8
		// Below this, axes of noise do no harm, and their spread may still tell classes apart.
		harmless = 0.1
	)
	roots := math.Sqrt(float64(sample.Width)) + math.Sqrt(float64(stages*len(sample.Classes)))
	noise := roots * roots / float64(stages*len(sample.Members))
	kept := len(eigenvalues)
	for noise > harmless && kept > leastAxes && eigenvalues[kept-1] < margin*noise {
		kept--
	}
	return kept
}

// firstSpace returns the weights, on the kept channels, under which the first alignment measures distances.
func firstSpace(solver *discriminant, options option.Values) linalg.Matrix {
	toBasis := solver.independent.toBasis
	if alignment.In(options) != "whitened" {
		return toBasis
	}
	whitening := linalg.Identity(solver.independent.sample.Width) // Theorem 2
	solver.total.Restore(whitening)
	return times(toBasis, whitening)
}

func splitRows(m linalg.Matrix, rows int) (parts []linalg.Matrix) {
	for from := 0; from < m.Rows; from += rows {
		parts = append(parts, m.Slice(from, from+rows))
	}
	return parts
}
