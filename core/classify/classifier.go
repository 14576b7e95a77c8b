// Package classify labels projected sequences. Each classifier has its own file
// and one row in [Kinds]. None ever sees the label of a sequence that it scores.
package classify

import (
	"seqlens/core/align"
	"seqlens/core/linalg"
	"seqlens/core/option"
)

// Kind is one way to classify.
type Kind struct {
	Name    string        `json:"name"`
	Help    string        `json:"help"`
	Options []option.Spec `json:"options"`
	// KeepsRecordings is set if the model holds projected training frames.
	KeepsRecordings bool `json:"keepsRecordings"`

	Fit func(Input) (Classifier, error) `json:"-"`
	// Empty returns a value for a model file to be decoded into.
	Empty func() Classifier `json:"-"`
}

// Kinds lists every classifier.
var Kinds = []Kind{stages, dtw, knn, hiddenMarkov, rankPool}

// Input is what a classifier learns from. The options have passed [option.Check].
type Input struct {
	Classes int
	// Class projects the training sequences of one class, into memory that the
	// next call reuses.
	Class func(class int) []align.Sequence
	// Units numbers those sequences, class after class, so that equal ones belong
	// to one group or recording, and must share a fold.
	Units []int
	// Longest is the length of the longest of them all.
	Longest int
	// Templates is nil unless the projection found them.
	Templates []linalg.Matrix
	Options   option.Values
	Progress  option.Progress
}

// Classifier is a fitted classifier. Its exported fields are its part of the model file.
type Classifier interface {
	// Scorer packs the classifier for use.
	Scorer() Scorer
	// Fits reports whether a stored classifier is whole, and has this shape.
	Fits(classes, dims int) bool
}

// Scorer writes one score a class; higher is likelier. It reuses its buffers, so
// it serves one goroutine.
type Scorer func(scores []float64, x align.Sequence)
