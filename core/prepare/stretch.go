// Package prepare readies frames for a method. It repairs, trims, anchors, compresses and bins each sequence,
// derives velocities and energies, and scales the channels.
package prepare

import (
	"slices"

	"seqlens/core/dataset"
)

// Stretch returns frames itself if it has at least length rows of the given
// width, and otherwise a copy whose row j is row floor(j*T/length).
func Stretch[T any](frames []T, width, length int) []T {
	have := len(frames) / width
	if have >= length {
		return frames
	}
	stretched := make([]T, 0, length*width)
	for j := range length {
		from := j * have / length * width
		stretched = append(stretched, frames[from:from+width]...)
	}
	return stretched
}

// StretchAll applies [Stretch] to every member.
func StretchAll(sample dataset.Sample, length int) dataset.Sample {
	sample.Members = slices.Clone(sample.Members)
	for i, member := range sample.Members {
		sample.Members[i].Frames = Stretch(member.Frames, sample.Width, length)
	}
	return sample
}
