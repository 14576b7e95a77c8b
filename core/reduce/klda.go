package reduce

import (
	"math"
	"math/rand/v2"
	"slices"

	"seqlens/core/dataset"
	"seqlens/core/linalg"
	"seqlens/core/linalg/kernel"
	"seqlens/core/option"
	"seqlens/core/prepare"
)

var klda = Method{
	Name:            "klda",
	Help:            "Kernel LDA with a Gaussian kernel, on a sample of frames, which the model keeps.",
	Options:         []option.Spec{option.Dims.Spec, option.Ridge.Spec, option.Scale.Spec, option.Seed.Spec},
	MinClasses:      2,
	KeepsRecordings: true,
	Fit:             fitKLDA,
}

const (
	maxLandmarks         = 1000
	maxSequenceLandmarks = 5
)

// fitKLDA is the kernel Fisher discriminant of Mika et al. (1999): ridge LDA on
// each sampled frame's kernel values against all of them.
func fitKLDA(in Input) (*Result, error) {
	scaler, err := fitScaler(in.Sample, in.Options)
	if err != nil {
		return nil, err
	}
	landmarks := sampleFrames(in.Sample, rand.New(rand.NewPCG(uint64(option.Seed.In(in.Options)), 0)))
	n := len(landmarks.Members)
	points := linalg.New(n, landmarks.Width)
	for i, member := range landmarks.Members {
		prepare.Apply(scaler, points.Row(i), points.Cols, member.Frames)
	}
	rbf := &RBF{Landmarks: points, Width: medianDistance(points)}
	if rbf.Width == 0 {
		return nil, errNoAxis()
	}

	values := newRBFMap[float64](rbf).apply(points.Data)
	features := landmarks
	features.Width = n
	for i := range features.Members {
		features.Members[i].Frames = values[i*len(values)/n:][:n]
	}
	options := option.Pick(in.Options, lda.Options)
	options[option.Scale.Name] = false
	inner, err := fitLDA(Input{Sample: features, Options: options, Progress: in.Progress})
	if err != nil {
		return nil, err
	}
	weights := inner.Projection.Weights
	linalg.Scale(slices.Max(inner.Scaler.Scale), weights.Data)
	rbf.Offset = linalg.Product(linalg.Wrap(inner.Scaler.Mean, n).View(), weights.View()).Data
	linalg.Scale(-1, rbf.Offset)
	return &Result{Scaler: scaler, Projection: Projection{Kernel: rbf, Weights: weights}, Eigenvalues: inner.Eigenvalues}, nil
}

// sampleFrames draws 1 to 5 frames from each sequence, as members of their own.
// With more sequences than the cap, each class gives its share, and at least two.
func sampleFrames(sample dataset.Sample, random *rand.Rand) dataset.Sample {
	each := min(max(maxLandmarks/len(sample.Members), 1), maxSequenceLandmarks)
	drawn := dataset.Sample{Width: sample.Width, Classes: sample.Classes}
	for c := range sample.Classes {
		class := sample.Class(c)
		quota := min(max(len(class.Members)*maxLandmarks/len(sample.Members), 2), len(class.Members))
		for _, i := range random.Perm(len(class.Members))[:quota] {
			for _, t := range random.Perm(class.Length(i))[:min(each, class.Length(i))] {
				member := class.Members[i]
				member.Frames = member.Frames[t*sample.Width : (t+1)*sample.Width]
				drawn.Members = append(drawn.Members, member)
			}
		}
	}
	return drawn
}

// medianDistance returns the median distance between distinct points, or 0 if all are one.
func medianDistance(points linalg.Matrix) float64 {
	inner := linalg.Gram(points.T())
	var squares []float64
	for i := range points.Rows {
		for j := range i {
			size := inner.Row(i)[i] + inner.Row(j)[j]
			if square := size - 2*inner.Row(i)[j]; square > 1e-12*size {
				squares = append(squares, square)
			}
		}
	}
	if squares == nil {
		return 0
	}
	slices.Sort(squares)
	return (math.Sqrt(squares[(len(squares)-1)/2]) + math.Sqrt(squares[len(squares)/2])) / 2
}

// RBF turns a scaled frame x into exp(-|x - landmark|^2 / (2 Width^2)) for each landmark.
type RBF struct {
	Landmarks linalg.Matrix `json:"landmarks"`
	Width     float64       `json:"width"`
	// Offset is added to each axis, to centre it.
	Offset linalg.Floats `json:"offset"`
}

type rbfMap[T kernel.Float] struct {
	exponent linalg.Affine[T]
	channels int
	gamma    float64
	values   []T
}

func newRBFMap[T kernel.Float](rbf *RBF) *rbfMap[T] {
	m := &rbfMap[T]{channels: rbf.Landmarks.Cols, gamma: 0.5 / (rbf.Width * rbf.Width)}
	weights, bias := rbf.Landmarks.Clone(), make([]float64, rbf.Landmarks.Rows)
	for i := range bias {
		bias[i] = -m.gamma * linalg.Dot(weights.Row(i), weights.Row(i))
	}
	linalg.Scale(2*m.gamma, weights.Data)
	m.exponent.Set(weights.T(), bias)
	return m
}

// apply returns a padded row of kernel values for each frame, in memory that the next call reuses.
func (m *rbfMap[T]) apply(frames []T) []T {
	rows, stride := len(frames)/m.channels, m.exponent.Width()
	m.values = linalg.Resize(m.values, rows*stride)
	m.exponent.Apply(m.values, stride, frames, m.channels, rows)
	for t := range rows {
		square := 0.0
		for _, x := range frames[t*m.channels : (t+1)*m.channels] {
			square += float64(x) * float64(x)
		}
		row := m.values[t*stride : (t+1)*stride]
		for i, value := range row {
			row[i] = T(linalg.Exp(-math.Abs(float64(value) - m.gamma*square))) // Only rounding makes that positive.
		}
	}
	return m.values
}
