package body

import (
	"math"
	"slices"

	"seqlens/core/space"
)

// An up is the direction, along one of the data's axes, that points upward.
type up struct {
	// axis is 0 for x, 1 for y and 2 for z.
	axis int
	// sign is 1 or -1.
	sign float64
}

var upNames = []string{"x", "y", "z", "-x", "-y", "-z"}

func parseUp(name string) up {
	at := slices.Index(upNames, name)
	return up{axis: at % 3, sign: float64(1 - 2*(at/3))}
}

func (u up) String() string {
	if u.sign < 0 {
		return upNames[3+u.axis]
	}
	return upNames[u.axis]
}

var axes = [3]space.Vector{{X: 1}, {Y: 1}, {Z: 1}}

var vertical = axes[2]

// stand rotates a position in the data's coordinates so that z is up. Nothing is mirrored.
func (u up) stand(at space.Vector) space.Vector {
	return space.Vector{X: u.sign * at.Dot(axes[(u.axis+1)%3]), Y: at.Dot(axes[(u.axis+2)%3]), Z: u.sign * at.Dot(axes[u.axis])}
}

// standFlat does the same for points in a plane, which then faces the viewer.
func (u up) standFlat(at space.Vector) space.Vector {
	return space.Vector{Y: at.Dot(axes[1-u.axis]), Z: u.sign * at.Dot(axes[u.axis])}
}

// verticalAxis returns the axis along which the named parts rise. Without such names, it is the one along
// which the body's mean shape is longest in the median sequence: strides and turns average out of that shape.
func (s sample) verticalAxis(levels []int) int {
	if rise := riseByNames(s.poses().shape(), levels); rise != (space.Vector{}) {
		sizes := []float64{math.Abs(rise.X), math.Abs(rise.Y), math.Abs(rise.Z)}
		return slices.Index(sizes, slices.Max(sizes))
	}
	var extents [3][]float64
	for _, m := range s {
		shape := m.shape()
		for axis, direction := range axes {
			low, high := shape.extent(direction)
			extents[axis] = append(extents[axis], high-low)
		}
	}
	medians := []float64{median(extents[0]), median(extents[1]), median(extents[2])}
	return slices.Index(medians, slices.Max(medians))
}

// height returns that of a pose that is more upright than most.
func (s sample) height() float64 {
	var heights []float64
	for _, p := range s.poses() {
		low, high := p.extent(vertical)
		heights = append(heights, high-low)
	}
	return quantile(heights, 0.75)
}

// upsideDown reports whether a sample that has been stood up along its vertical axis is on its head. The
// points' names decide if they can. Otherwise the length of the legs and the steadiness of the floor vote, and
// either outweighs the usual convention.
func (s sample) upsideDown(levels []int, bones [][2]int, usually bool) bool {
	shape := s.poses().shape()
	if rise := riseByNames(shape, levels); rise.Z != 0 {
		return rise.Z < 0
	}
	if votes := orderByLegs(shape, bones) + s.orderByFloor(); votes != 0 {
		return votes < 0
	}
	return usually
}

// clearly returns the sign of a value, or 0 if it lies within a margin of zero.
func clearly(value, margin float64) int {
	switch {
	case value > margin:
		return 1
	case value < -margin:
		return -1
	}
	return 0
}

// ends returns the lowest and the highest of a pose's points.
func (p pose) ends() (lowest, highest int) {
	for i, at := range p {
		if at.Z < p[lowest].Z {
			lowest = i
		}
		if at.Z > p[highest].Z {
			highest = i
		}
	}
	return lowest, highest
}

// orderByLegs is 1 if the limb at the bottom is much longer than the one at the top, as
// a leg is than a neck, and -1 if it is much shorter.
func orderByLegs(shape pose, bones [][2]int) int {
	joined := neighbours(len(shape), bones)
	lowest, highest := shape.ends()
	height := shape[highest].Z - shape[lowest].Z
	foot := 0.07 * height
	return clearly(limbLength(shape, joined, lowest, foot)-limbLength(shape, joined, highest, foot), 0.15*height)
}

// limbLength returns how far the longest unbranched chain of bones near a point rises or falls.
// It also starts from neighbours that are nearly level with it, since a foot may branch into heel and toe.
func limbLength(shape pose, joined [][]int, end int, nearly float64) (longest float64) {
	for _, start := range append([]int{end}, joined[end]...) {
		if math.Abs(shape[start].Z-shape[end].Z) > nearly {
			continue
		}
		for _, at := range joined[start] {
			previous := start
			for len(joined[at]) == 2 && at != start {
				previous, at = at, joined[at][0]+joined[at][1]-previous
			}
			longest = max(longest, math.Abs(shape[at].Z-shape[end].Z))
		}
	}
	return longest
}

// orderByFloor is 1 if the body's bottom is much steadier than its top, as on a floor,
// and -1 if its top is.
func (s sample) orderByFloor() int {
	var bottom, top float64
	for _, m := range s {
		lows, highs := make([]float64, len(m)), make([]float64, len(m))
		for i, p := range m {
			lows[i], highs[i] = p.extent(vertical)
		}
		_, strayLow := deviation(lows)
		_, strayHigh := deviation(highs)
		bottom += strayLow
		top += strayHigh
	}
	return clearly(top-bottom, (top+bottom)/4)
}

// flat reports whether the points have no depth to speak of: their z is missing, constant,
// or a confidence beside coordinates in pixels.
func (s sample) flat() bool {
	const leastDepth = 0.02
	return !slices.ContainsFunc(s.poses(), func(p pose) bool {
		near, far := p.extent(axes[2])
		bottom, top := p.extent(axes[1])
		return far-near > leastDepth*(top-bottom)
	})
}
