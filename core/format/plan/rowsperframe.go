package plan

import (
	"math"
	"strconv"

	"seqlens/core/fault"
	"seqlens/core/format/reading"
	"seqlens/core/phrase"
)

// findRowsPerFrame joins rows into frames as the option or a model says, or where a table
// without a header has a row for each joint.
func findRowsPerFrame(p *planner) error {
	if p.stacksFrames() {
		return nil
	}
	n := reading.RowsPerFrame.In(p.job.Options)
	if n == 0 && p.hasModel() {
		n = p.job.Like.RowsPerFrame
	} else if n == 0 && len(p.Sensors) == 1 && len(p.Sensors[0].Parts) == 1 {
		n = p.Sensors[0].Parts[0].period()
		if n > 0 {
			p.because("every sequence has a multiple of %d rows, and rows so far apart differ far less than neighbours", n)
			p.job.Notef("rows-per-frame", "every %d rows were read as one frame, as when each is a joint; if a row is a frame, set `rowsPerFrame` to 1", n)
		}
	}
	if n < 2 {
		return nil
	}
	for _, sensor := range p.Sensors {
		for all, i := sensor.outline, 0; i < all.Len(); i++ {
			if all.Length(i)%n != 0 {
				return fault.Errorf(fault.BadData, "sequence %q has %s, which do not make frames of %d; check `rowsPerFrame`",
					all.IDs[i], phrase.Count(all.Length(i), "row"), n).At(all.sources[i], 0).About(reading.RowsPerFrame.Name)
			}
		}
		sensor.RowsPerFrame = n
	}
	p.reading.RowsPerFrame = n
	p.reading.Layout += "; " + strconv.Itoa(n) + " rows make a frame"
	return nil
}

// period returns how many rows make one frame, or 0 if the table does not show it. That takes few columns, as
// for one point, and sequences of three or more lengths that are all multiples of the number. Rows that far
// apart must also be far more alike than neighbours.
func (part *Part) period() int {
	const fewestRows, mostColumns, fewestLengths, farLess = 5, 8, 3, 4
	if part.Rows == nil || part.Named || part.Times != nil || part.Width() < 2 || part.Width() > mostColumns {
		return 0
	}
	divisor, lengths := 0, map[int]bool{}
	for i := range part.Len() {
		lengths[part.Length(i)] = true
		for rest := part.Length(i); rest != 0; {
			divisor, rest = rest, divisor%rest
		}
	}
	for n := fewestRows; n <= divisor && len(lengths) >= fewestLengths; n++ {
		if divisor%n == 0 && farLess*part.distance(n) < part.distance(1) && 4*part.distance(1) > part.distance(n/2) {
			return n
		}
	}
	return 0
}

// distance returns how much two rows differ at the given lag. It samples the first sequences.
func (part *Part) distance(apart int) float64 {
	const enough = 20_000
	rows := part.Rows
	sum, count := 0.0, 0
	for i := 0; i < part.Len() && count < enough; i++ {
		for frame := part.Offsets[i] + apart; frame < part.Offsets[i+1]; frame++ {
			a, b := rows.Values[int(rows.Order[frame])*rows.Width:], rows.Values[int(rows.Order[frame-apart])*rows.Width:]
			for _, slot := range rows.Slots {
				if difference := math.Abs(a[slot] - b[slot]); !math.IsNaN(difference) {
					sum, count = sum+difference, count+1
				}
			}
		}
	}
	return sum / float64(count)
}
