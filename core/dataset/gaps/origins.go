package gaps

import (
	"math"
	"slices"

	"seqlens/core/dataset"
)

// MarkOrigins turns into NaN the positions that a tracker wrote as exactly 0, 0, 0 because
// it had lost the point, and returns their number. Such a stretch is reached by a jump.
// A point that stays there for a whole sequence is lost if other sequences have it far away.
func MarkOrigins(d *dataset.Dataset) (marked int) {
	visits := make([]bool, len(d.Points))
	for at := 0; at < len(d.Frames) && d.Points != nil; at += d.Width() {
		flagOrigins(visits, d.Points, d.Frames[at:])
	}
	for p, point := range d.Points {
		if !visits[p] {
			continue
		}
		var wholly []track
		seenElsewhere, passesThrough := false, false
		for _, frames := range d.All() {
			t := track{frames, d.Width(), point.Channels}
			stretches := t.atOrigin()
			if len(stretches) == 1 && stretches[0] == [2]int{0, t.len()} {
				wholly = append(wholly, t)
				continue
			}
			seenElsewhere = true
			if stretches == nil {
				continue
			}
			reach := t.reach()
			for _, stretch := range stretches {
				if t.distance(stretch[0]-1) <= reach || t.distance(stretch[1]) <= reach {
					passesThrough = true
					continue
				}
				marked += t.lose(stretch[0], stretch[1])
			}
		}
		for _, t := range wholly {
			if seenElsewhere && !passesThrough && t.len() > 1 {
				marked += t.lose(0, t.len())
			}
		}
	}
	return marked
}

// MarkBareOrigins is [MarkOrigins] for channels that may be no position. A gyroscope or a force
// really reads 0, 0, 0, but then it also comes close to that. So the zeros count as lost only
// if no other frame of any sequence is within a step of the origin.
func MarkBareOrigins(d *dataset.Dataset, channels []int) (marked int) {
	isPartlyLost := func(frames []float64) bool {
		t := track{frames, d.Width(), channels}
		stretches := t.atOrigin()
		return stretches != nil && stretches[0] != [2]int{0, t.len()}
	}
	jumps := false
	for _, frames := range d.All() {
		jumps = jumps || isPartlyLost(frames)
	}
	if !jumps {
		return 0
	}
	for _, frames := range d.All() {
		t := track{frames, d.Width(), channels}
		reach := t.reach()
		for frame := range t.len() {
			if distance := t.distance(frame); distance > 0 && distance <= reach && !math.IsInf(reach, 1) {
				return 0
			}
		}
	}
	asPoint := *d
	asPoint.Points = []dataset.Point{{Channels: channels}}
	return MarkOrigins(&asPoint)
}

// flagOrigins flags the points whose x and y are 0 in a frame. Most points never are, and following
// each one through the frames would be slow, so one pass over all finds the few that need it.
func flagOrigins(visits []bool, points []dataset.Point, frame []float64) {
	for p := range points {
		if channels := points[p].Channels; frame[channels[0]] == 0 && frame[channels[1]] == 0 {
			visits[p] = true
		}
	}
}

// track is one point's path through one sequence.
type track struct {
	frames   []float64
	width    int
	channels []int
}

func (t track) len() int { return len(t.frames) / t.width }

// distance returns how far a frame is from the origin. It is NaN for a gap, and beyond either end.
func (t track) distance(frame int) float64 {
	if frame < 0 || frame >= t.len() {
		return math.NaN()
	}
	squares := 0.0
	for _, channel := range t.channels {
		value := t.frames[frame*t.width+channel]
		squares += value * value
	}
	return math.Sqrt(squares)
}

// atOrigin returns each stretch at the origin, as its first frame and the one after its last.
func (t track) atOrigin() (stretches [][2]int) {
	for frame := range t.len() {
		if t.frames[frame*t.width+t.channels[0]] != 0 || t.distance(frame) != 0 {
			continue
		}
		if n := len(stretches); n > 0 && stretches[n-1][1] == frame {
			stretches[n-1][1]++
		} else {
			stretches = append(stretches, [2]int{frame, frame + 1})
		}
	}
	return stretches
}

// reach returns how far the point can plausibly move in one frame: a few times a large
// one of its steps away from the origin. Without such steps, any distance is plausible.
func (t track) reach() float64 {
	var steps []float64
	for frame := 1; frame < t.len(); frame++ {
		if !(t.distance(frame-1) > 0 && t.distance(frame) > 0) {
			continue
		}
		squares := 0.0
		for _, channel := range t.channels {
			step := t.frames[frame*t.width+channel] - t.frames[(frame-1)*t.width+channel]
			squares += step * step
		}
		steps = append(steps, math.Sqrt(squares))
	}
	if steps == nil {
		return math.Inf(1)
	}
	slices.Sort(steps)
	const margin = 3
	return margin * steps[len(steps)*9/10]
}

func (t track) lose(from, to int) (frames int) {
	for frame := from; frame < to; frame++ {
		for _, channel := range t.channels {
			t.frames[frame*t.width+channel] = math.NaN()
		}
	}
	return to - from
}
