package plan

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"seqlens/core/dataset"
	"seqlens/core/format/decoded"
	"seqlens/core/phrase"
)

// joinPoints makes one variable of the x, y and perhaps z that a list of points such as
// {"x": 1, "y": 2} for each frame falls into. IsClip says that the file is likely to be one sequence.
func (p *planner) joinPoints(name string, record decoded.Record, isClip bool) (points variable, found bool) {
	var axes []decoded.List
	var across, down float64
	isOne := false // a single list of lists, which may just as well be sequences of one point
	for _, axis := range []string{"x", "y", "z"} {
		at := slices.IndexFunc(record, func(field decoded.Field) bool { return strings.EqualFold(field.Name, axis) })
		if at < 0 {
			break
		}
		var matrices decoded.List
		if matrices, isOne = framesOfPoints(record[at].Value); isOne {
			a, d := movements(matrices[0].(decoded.Numbers), 1)
			across, down = across+a, down+d
		}
		if matrices == nil || axes != nil && !slices.EqualFunc(matrices, axes[0], sameShape) {
			return points, false
		}
		axes = append(axes, matrices)
	}
	others := slices.DeleteFunc(slices.Clone(record), func(field decoded.Field) bool { return vocabulary("x y z").has(strings.ToLower(field.Name)) })
	if isClip {
		down /= 2 // A likely clip is read as frames unless the values clearly say otherwise.
	}
	movesLikeSequences := isOne && down >= across && !pointWords.occursIn(name)
	// A field that is no list describes a whole sequence, so the records are sequences and not points.
	hasPlainField := slices.ContainsFunc(others, func(field decoded.Field) bool {
		_, isList := field.Value.(decoded.List)
		return !isList
	})
	if len(axes) < 2 || movesLikeSequences || hasPlainField {
		return points, false
	}
	list := make(decoded.List, len(axes[0]))
	for i := range list {
		shape := axes[0][i].(decoded.Numbers).Shape
		values := make([]float64, shape[0]*shape[1]*len(axes))
		for a, axis := range axes {
			for at, value := range axis[i].(decoded.Numbers).Values {
				values[at*len(axes)+a] = value
			}
		}
		list[i] = decoded.Numbers{Shape: []int{shape[0], shape[1] * len(axes)}, Values: values}
	}
	points.Name, points.Value = name, list
	for point := range axes[0][0].(decoded.Numbers).Shape[1] {
		for _, axis := range "xyz"[:len(axes)] {
			points.channels = append(points.channels, strconv.Itoa(point)+" "+string(axis))
		}
	}
	for _, other := range others {
		p.job.Notef("left-out", "left out %q, which is no coordinate of a point", other.Name)
	}
	p.because("each frame is a list of %s, whose coordinates are channels", phrase.Count(len(points.channels)/len(axes), "point"))
	return points, true
}

func sameShape(a, b decoded.Value) bool {
	return slices.Equal(a.(decoded.Numbers).Shape, b.(decoded.Numbers).Shape)
}

// framesOfPoints returns one coordinate as frames x points for each sequence, or nil, and
// whether the value was a single list of lists.
func framesOfPoints(value decoded.Value) (matrices decoded.List, isOne bool) {
	list, _ := value.(decoded.List)
	if one, stacks := stackFramesOf(list); stacks {
		return decoded.List{one}, true
	}
	for _, item := range list {
		frames, _ := item.(decoded.List)
		matrix, stacks := stackFramesOf(frames)
		if !stacks {
			return nil, false
		}
		matrices = append(matrices, matrix)
	}
	return matrices, false
}

// stackFramesOf makes a matrix of one vector a frame. A tracker of several hands or people wraps
// each in a list, which is taken off if it never saw more than one.
func stackFramesOf(frames decoded.List) (decoded.Numbers, bool) {
	bare := slices.Clone(frames)
	for i, frame := range frames {
		if seen, isList := frame.(decoded.List); isList && len(seen) == 1 {
			bare[i] = seen[0]
		}
	}
	return decoded.Stack(bare)
}

// movements returns two sums of absolute differences in a matrix: across, between each value and the one that
// many columns to its left, and down, between each value and the one above it.
func movements(m decoded.Numbers, columns int) (across, down float64) {
	for at := m.Shape[1]; at < len(m.Values); at++ {
		a, d := math.Abs(m.Values[at]-m.Values[at-columns]), math.Abs(m.Values[at]-m.Values[at-m.Shape[1]])
		if at%m.Shape[1] >= columns && !math.IsNaN(a+d) {
			across, down = across+a, down+d
		}
	}
	return across, down
}

// stackPoints makes one sequence of a list of matrices if each is a frame's points: they are of one
// shape, with two to four coordinates, and named so or differ far less from each other than their rows do.
func stackPoints(name string, frames decoded.List) (sequence decoded.Numbers, ok bool) {
	const fewestFrames, farLess = 3, 2
	if len(frames) < fewestFrames {
		return sequence, false
	}
	first, _ := frames[0].(decoded.Numbers)
	if len(first.Shape) != 2 || first.Shape[1] < 2 || first.Shape[1] > 4 {
		return sequence, false
	}
	for _, frame := range frames {
		if points, _ := frame.(decoded.Numbers); !slices.Equal(points.Shape, first.Shape) {
			return sequence, false
		}
	}
	sequence.Shape = []int{len(frames), len(first.Values)}
	for _, frame := range frames {
		sequence.Values = append(sequence.Values, frame.(decoded.Numbers).Values...)
	}
	across, down := movements(sequence, first.Shape[1])
	return sequence, farLess*down < across || pointWords.occursIn(name)
}

// withPointsStacked returns a list of sequences in which none is still a list of frames of points.
func withPointsStacked(name string, list decoded.List, isClip bool) decoded.List {
	if isClip {
		if sequence, ok := stackPoints(name, list); ok {
			return decoded.List{sequence}
		}
	}
	var stacked decoded.List
	for _, item := range list {
		frames, _ := item.(decoded.List)
		sequence, ok := stackPoints(name, frames)
		if !ok {
			return list
		}
		stacked = append(stacked, sequence)
	}
	return stacked
}

// isClip reports whether a file is likely to be one sequence: it lists no labels, and is one of
// several or is read for a model of more than one point.
func (p *planner) isClip(in *input) bool {
	record, _ := in.Arrays.(decoded.Record)
	const mostCoordinates = 4
	return (len(p.inputs) > 2 && !p.hasModel() || p.job.Like.Width > mostCoordinates) && !slices.ContainsFunc(record, func(field decoded.Field) bool {
		return arrayRole(field) == dataset.RoleLabel && countClasses(field.Value) > 1
	})
}
