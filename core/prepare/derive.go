package prepare

import (
	"seqlens/core/linalg"
	"seqlens/core/linalg/kernel"
)

// The half-widths of the windows, as parts of a sequence.
const (
	windowShare = 20
	jitterShare = 100
)

// Share returns one nth of a length, rounded, and at least one frame.
func Share(length, n int) int { return max((length+n/2)/n, 1) }

// writeMeans starts each row of the inputs with the mean of its step's frames.
func (d *Deriver) writeMeans(x linalg.Matrix, steps Steps) {
	for step := range steps.Len() {
		from, to := steps.Start(step), steps.Start(step+1)
		row := d.inputs.Row(step)
		copy(row, x.Row(from))
		if to > from+1 { // Summing about the first frame keeps a constant channel exactly constant.
			sum, unused := d.scratch[:x.Cols], d.scratch[x.Cols:]
			clear(d.scratch)
			kernel.Moments(sum, unused, x.Slice(from+1, to).Data, x.Row(from))
			linalg.Axpy(1/float64(to-from), sum, row)
		}
	}
}

// window returns the rows that lie reach before and after t, or the ends of all the rows, and
// the factor that turns the difference between them into a slope per length rows.
func window(t, reach, rows, length int) (before, after int, toSlope float64) {
	before, after = max(t-reach, 0), min(t+reach, rows-1)
	return before, after, float64(length) / float64(max(after-before, 1))
}

// writeVelocity writes, after the means, their central difference per length of the sequence.
func (d *Deriver) writeVelocity(steps Steps) {
	length := steps.To - steps.From
	reach := Share(length, windowShare)
	for step := range steps.Len() {
		before, after, toSlope := window(step, reach, steps.Len(), length)
		kernel.Difference(d.inputs.Row(step)[d.Channels:][:d.Channels], d.inputs.Row(after), d.inputs.Row(before), toSlope)
	}
}

// writeEnergy writes to the last columns the root of the mean absolute slope around each step.
// It takes the slopes from the frames, since a step's mean has lost their shaking.
func (d *Deriver) writeEnergy(x linalg.Matrix, steps Steps) {
	// Row s of the sums covers the frames before step s.
	d.slopeSums = d.slopeSums.Reshape(steps.Len()+1, x.Cols)
	sums, frames := d.slopeSums, steps.ActiveFrames()
	clear(sums.Row(0))
	jitter := Share(frames, jitterShare)
	for step := range steps.Len() {
		sum, earlier := sums.Row(step+1), sums.Row(step)
		for t := steps.Start(step); t < steps.Start(step+1); t++ {
			before, after, toSlope := window(t, jitter, x.Rows, frames)
			kernel.AddAbsDifference(sum, earlier, x.Row(after), x.Row(before), toSlope)
			earlier = sum
		}
	}
	reach := Share(steps.To-steps.From, windowShare)
	for step := range steps.Len() {
		from, to := max(step-reach, 0), min(step+reach+1, steps.Len())
		perFrame := 1 / float64(steps.Start(to)-steps.Start(from))
		kernel.RootDifference(d.inputs.Row(step)[d.inputs.Cols-x.Cols:], sums.Row(to), sums.Row(from), perFrame)
	}
}

// center subtracts from each channel its mean over the steps that are not idle.
func (d *Deriver) center(steps Steps) {
	centred := d.Channels - d.Flags
	first, mean := d.scratch[:centred], d.scratch[centred:][:centred]
	copy(first, d.inputs.Row(steps.From))
	clear(mean)
	// The first step's value is subtracted before the mean is taken, so that a constant channel gives exactly 0.
	for step := range steps.Len() {
		linalg.Axpy(-1, first, d.inputs.Row(step))
		if steps.From <= step && step < steps.To {
			linalg.Axpy(1/float64(steps.To-steps.From), d.inputs.Row(step)[:centred], mean)
		}
	}
	for step := range steps.Len() {
		linalg.Axpy(-1, mean, d.inputs.Row(step))
	}
}
