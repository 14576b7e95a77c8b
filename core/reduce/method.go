// Package reduce learns projections. Each method has its own file and one row
// in [Methods]; all see frames that are centred and scaled, and every scatter
// is a mean over frames, not a sum.
package reduce

import (
	"math"

	"seqlens/core/dataset"
	"seqlens/core/fault"
	"seqlens/core/linalg"
	"seqlens/core/monitor"
	"seqlens/core/note"
	"seqlens/core/option"
	"seqlens/core/prepare"
)

// Method is one way to learn a projection.
type Method struct {
	Name string `json:"name"`
	Help string `json:"help"`
	// Options holds what the method reads, with this method's defaults.
	Options []option.Spec `json:"options"`
	// MadeFor is empty for a method that suits both shapes. Each accepts either.
	MadeFor Shape `json:"madeFor,omitempty"`
	// MinClasses is 0 for a method that needs no labels.
	MinClasses int `json:"minClasses"`
	// UsesUnlabelled is set if sequences without a label take part.
	UsesUnlabelled bool `json:"usesUnlabelled"`
	// KeepsRecordings is set if the projection holds training frames.
	KeepsRecordings bool `json:"keepsRecordings"`

	// Scatters is how many channels x channels matrices it holds at once, whatever the data.
	Scatters int                          `json:"-"`
	Fit      func(Input) (*Result, error) `json:"-"`
}

// Shape is a kind of data.
type Shape string

// A vector is a sequence of one frame.
const (
	Sequences Shape = "sequences"
	Vectors   Shape = "vectors"
)

// Methods lists every method.
var Methods = []Method{ltlda, none, pca, lda, klda, lsda, mmsda, sda, rglda, aglda}

// Input is what a method learns from. The options have passed [option.Check].
type Input struct {
	Sample dataset.Sample
	// Energies counts the sample's last channels, which the option `energy` derived.
	Energies int
	Options  option.Values
	Progress monitor.Progress
}

// Result is what a method learned.
type Result struct {
	Scaler     prepare.Scaler
	Projection Projection
	// Eigenvalues holds one value an axis.
	Eigenvalues []float64
	// Objective holds one value a round, for the methods that have rounds.
	Objective []float64
	// Templates holds each class's projected stage means, if the method found any.
	Templates []linalg.Matrix
	Notes     []note.Note
}

const (
	minEigenvalue = 1e-7
	minRidge      = 1e-6
)

func errNoAxis() error {
	return fault.Errorf(fault.BadData, "no direction separates the classes or their stages; check that the labels and channels are the intended ones")
}

// fitScaler fails when there is nothing to project.
func fitScaler(sample dataset.Sample, options option.Values) (prepare.Scaler, error) {
	scaler := prepare.FitScaler(sample, option.Scale.In(options))
	if varying, _ := scaler.Varying(); varying == 0 {
		return scaler, fault.Errorf(fault.BadData, "every channel is constant in the training data, so there is nothing to learn")
	}
	return scaler, nil
}

// orient signs each axis (column) so that its largest standardised weight is
// positive, and zeroes the rounding left on constant channels.
func orient(weights linalg.Matrix, scaler prepare.Scaler) {
	for axis := range weights.Cols {
		largest := 0.0
		for i := range weights.Rows {
			if weight := weights.Row(i)[axis] * scaler.Spread(i); math.Abs(weight) > math.Abs(largest) {
				largest = weight
			}
		}
		for i := range weights.Rows {
			if scaler.Scale[i] == 0 {
				weights.Row(i)[axis] = 0
			} else if largest < 0 {
				weights.Row(i)[axis] *= -1
			}
		}
	}
}
