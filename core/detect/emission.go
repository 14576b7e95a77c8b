package detect

import (
	"math"
	"slices"

	"seqlens/core/linalg"
	"seqlens/core/prepare"
)

// Emission gives the likelihood of a step in each state: a stage of a class, or a cluster of idle time.
type Emission struct {
	// Scaler and Axes (features x axes) project a step's features.
	Scaler prepare.Scaler `json:"scaler"`
	Axes   linalg.Matrix  `json:"axes"`
	// Classes holds a density for each class, with a mean for each stage.
	Classes []Density `json:"classes"`
	// Idle holds a density for each cluster of idle time.
	Idle []Density `json:"idle,omitempty"`
	// Background is the density of all steps, against which the others are measured.
	Background Density `json:"background"`
	// Usual holds each class's mean lead over the background in training.
	Usual linalg.Floats `json:"usual"`
	// Adaptation is empty if a search is not to adapt.
	Adaptation Adaptation `json:"adaptation,omitzero"`
}

// Density is Student's t about each of some means, with one covariance for all.
type Density struct {
	// Whitening (axes x axes) is upper triangular, and maps the covariance to the identity.
	Whitening linalg.Matrix `json:"whitening"`
	// Means holds the whitened means, as rows.
	Means linalg.Matrix `json:"means"`
}

// freedom is the degrees of freedom of every density. Its heavy tails keep one odd step from deciding an event.
const freedom = 12

// logPeak returns the log of the density at a mean, but for a term that all densities share.
func (d Density) logPeak() (sum float64) {
	for i := range d.Whitening.Rows {
		sum += math.Log(d.Whitening.Row(i)[i])
	}
	return sum
}

// tailPower returns the power of 1 + d/freedom by which a density falls, at a squared whitened distance d from its mean.
func tailPower(axes int) float64 { return float64(freedom+axes) / 2 }

func (e *Emission) densities() []Density {
	return slices.Concat(e.Classes, e.Idle, []Density{e.Background})
}

func (e *Emission) valid(features, classes int) bool {
	axes := e.Axes.Cols
	if axes < 1 || !e.Axes.Is(features, axes) || len(e.Scaler.Mean) != features || len(e.Scaler.Scale) != features ||
		len(e.Classes) != classes || len(e.Usual) != classes {
		return false
	}
	if a := e.Adaptation; a.Filter.Rows != 0 && (!a.Filter.Is(axes, axes) || !a.Centres.Is(classes*stages+len(e.Idle), axes)) {
		return false
	}
	for i, d := range e.densities() {
		means := 1
		if i < classes {
			means = stages
		}
		if !d.Whitening.Is(axes, axes) || !d.Means.Is(means, axes) {
			return false
		}
	}
	return true
}
