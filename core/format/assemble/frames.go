package assemble

import (
	"math"
	"slices"

	"seqlens/core/dataset"
	"seqlens/core/dataset/resample"
	"seqlens/core/format/plan"
	"seqlens/core/format/reading"
)

// framesOf returns a part with its frames, in which gaps are NaN.
func framesOf(part *plan.Part, job *reading.Job) *dataset.Dataset {
	data := part.Dataset
	switch {
	case part.Rows != nil:
		data.Frames = takeRows(part.Rows)
	case part.Cells != nil:
		data.Frames = scatter(part.Cells, data.Offsets[data.Len()], data.Width())
	case part.Matrices != nil:
		data.Frames = takeMatrices(part.Matrices, &data, job)
	}
	part.Frames, part.Rows, part.Cells, part.Matrices = nil, nil, nil, nil
	for _, clock := range part.Slower {
		retime(&data, clock)
	}
	return &data
}

// takeRows packs the channels to the front of the values and puts the rows in order, all in place.
func takeRows(rows *plan.Rows) []float64 {
	width, order := len(rows.Slots), rows.Order
	for row := 0; row < len(order) && width < rows.Width; row++ {
		pack(rows.Values[row*width:], rows.Values[row*rows.Width:], rows.Slots)
	}
	frame := func(row int) []float64 { return rows.Values[row*width : (row+1)*width] }
	held := make([]float64, width)
	for start := range order {
		if int(order[start]) == start {
			continue
		}
		copy(held, frame(start))
		at := start
		for from := int(order[at]); from != start; at, from = from, int(order[from]) {
			copy(frame(at), frame(from))
			order[at] = int32(at)
		}
		copy(frame(at), held)
		order[at] = int32(at)
	}
	return rows.Values[:len(order)*width]
}

//go:noinline
func pack(to, from []float64, slots []int) {
	for i, slot := range slots {
		to[i] = from[slot]
	}
}

func gapsFor(values int) []float64 { return slices.Repeat([]float64{math.NaN()}, values) }

func scatter(cells *plan.Cells, frames, width int) []float64 {
	out := gapsFor(frames * width)
	for row, factor := range cells.Factors {
		for _, slot := range cells.Slots {
			cells.Values[row*cells.Width+slot] *= factor
		}
	}
	for row, frame := range cells.Frame {
		scatterRow(out, int(frame)*width+int(cells.Channel[row]), width, cells.Values[row*cells.Width:], cells)
	}
	return out
}

//go:noinline
func scatterRow(out []float64, at, width int, values []float64, cells *plan.Cells) {
	for k, slot := range cells.Slots {
		if value := values[slot]; !math.IsNaN(value) {
			out[at+cells.SlotFrame[k]*width+cells.SlotChannel[k]] = value
		}
	}
}

func takeMatrices(matrices *plan.Matrices, data *dataset.Dataset, job *reading.Job) (frames []float64) {
	if matrices.Adjacent {
		frames = matrices.List[0].Values[:0] // Reusing the array is safe, since dropping the padding only moves values towards its start.
	} else {
		frames = make([]float64, 0, data.Offsets[data.Len()]*data.Width())
	}
	for i, m := range matrices.List {
		if matrices.Transposed {
			m = m.Transposed(job)
		}
		frames = append(frames, m.Values[:data.Length(i)*data.Width()]...)
		job.Worked(len(m.Values))
	}
	return frames
}

// retime brings channels that have a clock of their own onto that of the frames.
func retime(data *dataset.Dataset, own plan.OwnClock) {
	var values []float64
	for i, frames := range data.All() {
		times := own.Times[data.Offsets[i]:data.Offsets[i+1]]
		if end := slices.IndexFunc(times, math.IsNaN); end >= 0 {
			times = times[:end]
		}
		clock := counting(data.Length(i), 1)
		if data.Times != nil {
			clock = data.Times[data.Offsets[i]:data.Offsets[i+1]]
		}
		for k := 0; k < len(own.Channels) && len(times) > 0; k++ {
			values = dataset.AppendColumns(values[:0], frames, data.Width(), own.Channels[k:k+1])
			resample.OntoClock(frames, data.Width(), own.Channels[k], clock, values, 1, times)
		}
	}
}

// counting returns so many times that start at 0 and lie a step apart.
func counting(n int, step float64) []float64 {
	times := make([]float64, n)
	for i := range times {
		times[i] = float64(i) * step
	}
	return times
}
