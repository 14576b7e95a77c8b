package arrays

import (
	"math"
	"slices"
	"strings"

	"seqlens/core/format/reading"
)

// channelsFirst decides whether the matrices are channels x frames, from the
// best evidence that there is.
func channelsFirst(matrices []matrix, names []string, job *reading.Job) bool {
	if job.Insists(reading.Axes.Spec) {
		return strings.HasPrefix(reading.Axes.In(job.Options), "channels")
	}
	matrices = slices.DeleteFunc(slices.Clone(matrices), func(m matrix) bool { return len(m.values) == 0 })
	if len(matrices) == 0 {
		return false
	}
	first := matrices[0]
	width := len(names)
	if width == 0 {
		width = job.Like.Width
	}
	// Each pair speaks for frames first, then for channels first.
	evidence := [][2]func(matrix) bool{
		{func(m matrix) bool { return m.rows != first.rows }, func(m matrix) bool { return m.columns != first.columns }},
		{func(m matrix) bool { return m.columns == width }, func(m matrix) bool { return m.rows == width }},
		{matrix.endsInEmptyRow, matrix.endsInEmptyColumn},
		{func(m matrix) bool { return m.columns == 1 }, func(m matrix) bool { return m.rows == 1 }},
	}
	for i, pair := range evidence {
		framesFirst, swapped := slices.ContainsFunc(matrices, pair[0]), slices.ContainsFunc(matrices, pair[1])
		if framesFirst != swapped || framesFirst && i == 1 && names != nil {
			return !framesFirst
		}
	}
	if reading.Axes.Given(job.Options) {
		return strings.HasPrefix(reading.Axes.In(job.Options), "channels")
	}
	const fewChannels = 10
	swap := first.columns > first.rows && (first.rows < fewChannels && first.columns >= fewChannels*first.rows || smootherAlongRows(matrices))
	frames, channels, other := first.rows, first.columns, "channels-frames"
	if swap {
		frames, channels, other = channels, frames, "frames-channels"
	}
	job.Notef("axes", "nothing shows which axis is time, so a sequence was taken to be %d frames of %d channels; "+
		"if it is the other way round, set `axes` to %s", frames, channels, other)
	return swap
}

func (m matrix) endsInEmptyRow() bool { return reading.Unpadded(m.values, m.columns) < m.rows }

func (m matrix) endsInEmptyColumn() bool {
	for row := range m.rows {
		if !math.IsNaN(m.values[(row+1)*m.columns-1]) {
			return false
		}
	}
	return true
}

// smootherAlongRows reports whether neighbours in a row differ much less than
// neighbours in a column, as one frame does from the next.
func smootherAlongRows(matrices []matrix) bool {
	const enough, shortest = 50, 10
	var along, down float64
	for _, m := range matrices[:min(len(matrices), enough)] {
		for i := m.columns; i < len(m.values); i++ {
			a, d := math.Abs(m.values[i]-m.values[i-1]), math.Abs(m.values[i]-m.values[i-m.columns])
			if i%m.columns > 0 && !math.IsNaN(a+d) {
				along, down = along+a, down+d
			}
		}
	}
	return matrices[0].columns >= shortest && 2*along < down
}
