package hmm

import (
	"seqlens/core/align"
	"seqlens/core/linalg"
	"seqlens/core/option"
)

// floorShare is the least variance of a state, as a share of its dimension's
// variance over all the training frames.
const floorShare = 0.01

// TrainClasses runs [Train] on each class, with one variance floor for all.
func TrainClasses(classes, states int, class func(c int) []align.Sequence, progress option.Progress) (models []*Model, occupancy [][]float64) {
	floor := varianceFloor(classes, class)
	models, occupancy = make([]*Model, classes), make([][]float64, classes)
	for c := range classes {
		var sequences []Observations
		for _, x := range class(c) {
			sequences = append(sequences, Observe(x))
		}
		models[c], occupancy[c] = Train(sequences, states, floor)
		progress.Step(c+1, classes)
	}
	return models, occupancy
}

func varianceFloor(classes int, class func(c int) []align.Sequence) []float64 {
	var sums []float64
	frames := 0
	for c := range classes {
		for _, x := range class(c) {
			o := Observe(x)
			if sums == nil {
				sums = make([]float64, o.Cols)
			}
			for t := range o.Rows {
				linalg.Axpy(1, o.Row(t), sums)
			}
			frames += o.Rows
		}
	}
	linalg.Scale(1/float64(frames), sums)
	floor := make([]float64, len(sums)/2)
	for i, mean := range sums[:len(floor)] {
		// A dimension that never varies counts the same for every class, at any floor.
		if floor[i] = floorShare * (sums[len(floor)+i] - mean*mean); floor[i] < 1e-30 {
			floor[i] = 1
		}
	}
	return floor
}
