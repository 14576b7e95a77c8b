package plan

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"seqlens/core/dataset"
	"seqlens/core/fault"
	"seqlens/core/format/decoded"
	"seqlens/core/format/reading"
	"seqlens/core/phrase"
)

// collection is the sequences in one variable, with what its file says of them.
type collection struct {
	*planner
	in     *input
	source string
	data   variable
	others variables
	beside bool // it is some of the channels, and other variables are the rest

	matrices []Matrix
	layout   string
	rows     string // a value of the `layout` option
	// oriented says that rows are known to be frames, and transposed that columns were found to be.
	oriented, transposed bool
	lengths              []int // of padded matrices
	part                 *Part
}

// split cuts the data into one matrix a sequence. A variable that is one of many, each in
// its own file, is more likely to be one recording.
func (c *collection) split(oneOfMany bool) error {
	list, isList := c.data.Value.(decoded.List)
	array, _ := c.data.Value.(decoded.Numbers)
	if err := c.readLengths(len(array.Values)); err != nil {
		return err
	}
	c.rows, c.oriented = reading.Frames, c.data.channels != nil || c.stacksFrames()
	switch framesAsked := reading.Layout.In(c.job.Options) == reading.Frames; {
	case isList:
		c.layout = "a list of arrays"
		for _, item := range list {
			c.matrices = append(c.matrices, asMatrix(item.(decoded.Numbers)))
		}
		return c.job.ClaimSequences(len(list))
	case c.stacksFrames():
		c.matrices, c.layout = []Matrix{asMatrix(array)}, "one frame"
		return nil
	case len(array.Shape) > 3 || len(array.Shape) == 3 && !framesAsked && (!oneOfMany || c.isLabelled(array.Shape...)):
		return c.splitBlock(array)
	case c.lengths != nil:
		return c.splitStack(asMatrix(array))
	}
	return c.splitMatrix(asMatrix(array), oneOfMany)
}

// splitEvenly cuts values into matrices of one shape.
func (c *collection) splitEvenly(values []float64, shape ...int) error {
	m := Matrix{Rows: shape[0], Columns: 1}
	for _, length := range shape[1:] {
		m.Columns *= length
	}
	if err := c.job.ClaimSequences(len(values) / (m.Rows * m.Columns)); err != nil {
		return err
	}
	c.matrices = make([]Matrix, 0, len(values)/(m.Rows*m.Columns))
	for m.Values = range slices.Chunk(values, m.Rows*m.Columns) {
		c.matrices = append(c.matrices, m)
	}
	return nil
}

// asMatrix joins all axes after the first, such as joints and coordinates.
func asMatrix(array decoded.Numbers) Matrix {
	if len(array.Shape) < 2 || len(array.Values) == 0 {
		return Matrix{len(array.Values), 1, array.Values}
	}
	return Matrix{array.Shape[0], len(array.Values) / array.Shape[0], array.Values}
}

func (c *collection) readLengths(most int) error {
	found := c.matching(roleLengths)
	if len(found) == 0 || most == 0 {
		return nil
	}
	for _, length := range numbersIn(found[0].Value, c.job.Clock()) {
		if length < 0 || length > float64(most) || length != math.Trunc(length) {
			return fault.Errorf(fault.BadFile, "%q holds %g, which is no length of a sequence in %q", found[0].Name, length, c.data.Name)
		}
		c.lengths = append(c.lengths, int(length))
	}
	return nil
}

// matching returns the variables that have a role, within the data's own part of a split: y_train goes with
// X_train.
func (c *collection) matching(role dataset.Role) variables {
	_, part := splitName(c.data.Name)
	return c.others.where(func(f variable) bool {
		_, its := splitName(f.Name)
		return f.role == role && (its == part || its == "" || part == "")
	})
}

// isLabelled reports whether the file has a variable of labels whose length is one of the given counts.
func (c *collection) isLabelled(counts ...int) bool {
	named := c.named(c.others, reading.Label.Spec)
	if named == nil {
		named = c.matching(dataset.RoleLabel)
	}
	return slices.ContainsFunc(named, func(f variable) bool { return slices.Contains(counts, countClasses(f.Value)) })
}

// Transposed returns a copy with rows and columns swapped.
func (m Matrix) Transposed(job *reading.Job) Matrix {
	return Matrix{m.Columns, m.Rows, decoded.FromColumnMajor([]int{m.Columns, m.Rows}, m.Values, job).Values}
}

func (c *collection) splitBlock(array decoded.Numbers) error {
	shape, values := array.Shape, array.Values
	c.layout = "an array of sequences along its first axis"
	last, axes := len(shape)-1, reading.Axes.In(c.job.Options)
	if strings.HasSuffix(axes, "sequences") || !c.isLabelled(shape[0]) && c.isLabelled(shape[last]) {
		c.layout = "an array of sequences along its last axis"
		values = Matrix{len(values) / shape[last], shape[last], values}.Transposed(c.job).Values
		shape = append([]int{shape[last]}, shape[:last]...)
	}
	axis := 1
	if len(shape) > 3 && len(values) > 0 && axes == "" {
		axis = smoothestAxis(values, shape)
	}
	if axis > 1 {
		c.layout, c.oriented = fmt.Sprintf("%s, with time along axis %d", c.layout, axis+1), true
		values, shape = withAxisSecond(values, shape, axis)
	}
	return c.splitEvenly(values, shape[1:]...)
}

func (c *collection) splitStack(stack Matrix) error {
	total := 0
	for _, length := range c.lengths {
		total += length
	}
	if total != stack.Rows && total == stack.Columns {
		stack = stack.Transposed(c.job)
	}
	if total != stack.Rows {
		return fault.Errorf(fault.BadFile, "the lengths add up to %s, but %q has %d", phrase.Count(total, "frame"), c.data.Name, stack.Rows)
	}
	if err := c.job.ClaimSequences(len(c.lengths)); err != nil {
		return err
	}
	for _, length := range c.lengths {
		c.matrices = append(c.matrices, Matrix{length, stack.Columns, stack.Values[:length*stack.Columns]})
		stack.Values = stack.Values[length*stack.Columns:]
	}
	c.layout, c.oriented, c.lengths = "a stack of frames, with the length of each sequence", true, nil
	return nil
}

// splitMatrix reads a matrix as one sequence, unless each row has a label or is
// known to be a vector or a series.
func (c *collection) splitMatrix(m Matrix, oneOfMany bool) error {
	if !c.isLabelled(m.Rows) && m.Columns > 1 && c.isLabelled(m.Columns) {
		m = m.Transposed(c.job)
	}
	known := cmp.Or(reading.Layout.In(c.job.Options), c.job.Like.Rows)
	switch {
	case known == reading.Series:
		c.layout, c.rows, c.oriented = "a matrix with one row a whole series", known, true
		return c.splitEvenly(m.Values, m.Columns, 1)
	case known == reading.Vectors:
	case reading.Layout.Given(c.job.Options) || m.Rows == 1 || !c.isLabelled(m.Rows) || oneOfMany && known != "":
		c.matrices, c.layout = []Matrix{m}, "one sequence"
		return nil
	default:
		c.job.Notef("vectors", "there is one label a row, so each row was read as a vector of its own; "+
			"if a row is a whole series or a frame, set `layout` to series or runs")
	}
	c.layout, c.rows, c.oriented = "a matrix with one row a vector", reading.Vectors, true
	return c.splitEvenly(m.Values, 1, m.Columns)
}
