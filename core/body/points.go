package body

import (
	"math"
	"slices"
	"strconv"

	"seqlens/core/dataset"
	"seqlens/core/dataset/points"
	"seqlens/core/space"
	"seqlens/core/units"
)

const (
	fewestPoints = 3
	// mostPoints is above the 543 landmarks of a whole body with its face and hands.
	mostPoints = 1000
)

// namedPoints returns the points that the data declares, or else that its channels' names suggest.
func namedPoints(data *dataset.Dataset) []dataset.Point {
	if data.Points != nil {
		return data.Points
	}
	return points.Find(data.Channels, data.Units)
}

// A layout is one way in which programs write points as channels.
type layout struct {
	// dims is 2 or 3, and values also counts a confidence that follows the coordinates.
	dims, values int
	// byAxis is set if all x come first, then all y.
	byAxis bool
}

// layouts lists those in three dimensions first, since two of a body's three coordinates may look rigid too.
var layouts = []layout{{3, 3, false}, {3, 4, false}, {3, 3, true}, {2, 2, false}, {2, 3, false}, {2, 2, true}}

// points returns the points of so many channels, or nil if they do not come out even.
func (l layout) points(channels int) (found []dataset.Point) {
	count := channels / l.values
	for i := 0; channels%l.values == 0 && i < count; i++ {
		point := dataset.Point{Name: "point " + strconv.Itoa(i+1)}
		for axis := range l.dims {
			channel := i*l.values + axis
			if l.byAxis {
				channel = axis*count + i
			}
			point.Channels = append(point.Channels, channel)
		}
		found = append(found, point)
	}
	return found
}

// guessPoints tries each layout on channels whose names say nothing, and returns the
// points of the first in which they move as if on rigid bones. It returns nil if none does.
func guessPoints(data *dataset.Dataset, sequences []int) []dataset.Point {
	const (
		// Among fewer points, a few rigid pairs could be chance.
		fewestGuessed = 6
		mostGuessed   = 150
		poses         = 96
		// A depth camera's skeletons stay below 0.1, and speech, forces and inertial sensors above 0.3.
		mostStretch = 0.14
	)
	if slices.ContainsFunc(data.Units, func(unit string) bool { return units.Known(unit) && units.KindOf(unit) != units.Length }) {
		return nil
	}
	for _, l := range layouts {
		candidate := l.points(data.Width())
		if len(candidate) < fewestGuessed || len(candidate) > mostGuessed {
			continue
		}
		if readSample(data, sequences, candidate, poses).stretch() < mostStretch {
			return candidate
		}
	}
	return nil
}

// stretch returns the share of the bones' movement that changes their length, in the
// median sequence. It is 0 for rigid bones, which only swing, and about a half for
// channels that are no points.
func (s sample) stretch() float64 {
	if len(s) == 0 {
		return 1
	}
	tree := s.spanningTree(func(l link) float64 { return boneCost(l, math.Inf(1)) }) // The height is not known yet.
	shares := make([]float64, len(s))
	for i, m := range s {
		var stretching, moving float64
		shape, distances := m.shape(), make([]float64, len(m))
		for _, l := range tree {
			bone := func(p pose) space.Vector { return p[l.ends[1]].Plus(-1, p[l.ends[0]]) }
			stretching += sample{m}.measure(l.ends[0], l.ends[1], distances).wobble
			for _, p := range m {
				moving += bone(p).Distance(bone(shape)) / float64(len(m))
			}
		}
		shares[i] = 1
		if moving > 0 {
			shares[i] = stretching / moving
		}
	}
	return median(shares)
}
