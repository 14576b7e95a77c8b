package arrays

import (
	"cmp"
	"math"
	"slices"

	"seqlens/core/dataset"
	"seqlens/core/format/reading"
	"seqlens/core/format/table"
	"seqlens/core/option"
)

// matrix is one sequence, of which it may not be known yet which axis is time.
type matrix struct {
	rows, columns int
	values        []float64
}

// collection is the sequences in one variable, with what its file says of them.
type collection struct {
	job    *reading.Job
	source string
	data   Field
	others Record

	matrices []matrix
	layout   string
	rows     string // a value of the `layout` option
	oriented bool   // rows are known to be frames
	lengths  []int  // of padded matrices
}

// split cuts the data into one matrix a sequence. A variable that is one of
// many, each in its own file, is more likely to be one recording.
func (c *collection) split(oneOfMany bool) error {
	c.rows = cmp.Or(reading.Layout.In(c.job.Options), c.job.Like.Rows)
	list, isList := c.data.Value.(List)
	array, _ := c.data.Value.(Numbers)
	if err := c.readLengths(len(array.Values)); err != nil {
		return err
	}
	switch framesAsked := reading.Layout.In(c.job.Options) == reading.Frames; {
	case isList:
		c.layout = "a list of arrays"
		for _, item := range list {
			c.matrices = append(c.matrices, asMatrix(item.(Numbers)))
		}
	case len(array.Shape) > 3 || len(array.Shape) == 3 && !framesAsked && (!oneOfMany || c.isLabelled(array.Shape...)):
		c.splitBlock(array)
	case c.lengths != nil:
		return c.splitStack(asMatrix(array))
	default:
		c.splitMatrix(asMatrix(array), oneOfMany)
	}
	if c.rows != reading.Vectors && c.rows != reading.Series {
		c.rows = reading.Frames
	}
	return nil
}

// asMatrix joins all axes after the first, such as joints and coordinates.
func asMatrix(array Numbers) matrix {
	if len(array.Shape) < 2 || len(array.Values) == 0 {
		return matrix{len(array.Values), 1, array.Values}
	}
	return matrix{array.Shape[0], len(array.Values) / array.Shape[0], array.Values}
}

func (c *collection) readLengths(most int) error {
	found := c.matching(roleLengths)
	if len(found) == 0 || most == 0 {
		return nil
	}
	for _, length := range numbers(found[0].Value) {
		if length < 0 || length > float64(most) || length != math.Trunc(length) {
			return option.Errorf(option.BadFile, "%q holds %g, which is no length of a sequence in %q", found[0].Name, length, c.data.Name)
		}
		c.lengths = append(c.lengths, int(length))
	}
	return nil
}

// matching returns the variables with a role, keeping y_train to X_train.
func (c *collection) matching(role dataset.Role) Record {
	_, part := splitName(c.data.Name)
	return c.others.where(func(f Field) bool {
		_, its := splitName(f.Name)
		return f.Role == role && (its == part || its == "" || part == "")
	})
}

// isLabelled reports whether some labels number one of the given counts.
func (c *collection) isLabelled(counts ...int) bool {
	named, _ := c.others.named(reading.Label.Spec, c.job)
	if named == nil {
		named = c.matching(dataset.RoleLabel)
	}
	return slices.ContainsFunc(named, func(f Field) bool { return slices.Contains(counts, len(Classes(f.Value))) })
}

// Classes returns the labels that a value holds, as names or as indicators.
func Classes(value Value) []string {
	if places := oneHot(value); places != nil {
		value = Vector(places)
	}
	return words(value)
}

func (m matrix) transposed() matrix {
	return matrix{m.columns, m.rows, FromColumnMajor([]int{m.columns, m.rows}, m.values).Values}
}

func (c *collection) splitBlock(array Numbers) {
	shape, values := array.Shape, array.Values
	c.layout = "an array of sequences along its first axis"
	if last := len(shape) - 1; !c.isLabelled(shape[0]) && c.isLabelled(shape[last]) {
		c.layout = "an array of sequences along its last axis"
		values = matrix{len(values) / shape[last], shape[last], values}.transposed().values
		shape = append([]int{shape[last]}, shape[:last]...)
	}
	for sequence := range slices.Chunk(values, len(values)/shape[0]) {
		c.matrices = append(c.matrices, asMatrix(Numbers{shape[1:], sequence}))
	}
}

func (c *collection) splitStack(stack matrix) error {
	total := 0
	for _, length := range c.lengths {
		total += length
	}
	if total != stack.rows && total == stack.columns {
		stack = stack.transposed()
	}
	if total != stack.rows {
		return option.Errorf(option.BadFile, "the lengths add up to %s, but %q has %d", option.Count(total, "frame"), c.data.Name, stack.rows)
	}
	for _, length := range c.lengths {
		c.matrices = append(c.matrices, matrix{length, stack.columns, stack.values[:length*stack.columns]})
		stack.values = stack.values[length*stack.columns:]
	}
	c.layout, c.rows, c.oriented, c.lengths = "frames stacked, with the length of each sequence", reading.Frames, true, nil
	return nil
}

func (c *collection) splitMatrix(m matrix, oneOfMany bool) {
	if !c.isLabelled(m.rows) && m.columns > 1 && c.isLabelled(m.columns) {
		m = m.transposed()
	}
	byRow := c.rows == reading.Vectors || c.rows == reading.Series
	if !byRow && (reading.Layout.Given(c.job.Options) || m.rows == 1 || !c.isLabelled(m.rows) || oneOfMany && c.rows != "") {
		c.matrices, c.layout = []matrix{m}, "one array a sequence"
		return
	}
	shape := matrix{rows: m.columns, columns: 1}
	c.layout, c.oriented = "one row a whole series", true
	if c.rows != reading.Series {
		shape, c.layout, c.rows = matrix{rows: 1, columns: m.columns}, "one row a vector", reading.Vectors
		if !byRow {
			c.job.Notef("vectors", "there is one label a row, so each row was read as a vector of its own; "+
				"if a row is a whole series or a frame, set `layout` to series or runs")
		}
	}
	for shape.values = range slices.Chunk(m.values, m.columns) {
		c.matrices = append(c.matrices, shape)
	}
}

// annotation returns the label, group or id of each sequence, or nil.
func (c *collection) annotation(role dataset.Role, spec option.Spec) ([]string, error) {
	found, err := c.others.named(spec, c.job)
	if err != nil || c.job.Declines(spec) {
		return nil, err
	}
	chosen := found != nil
	if !chosen {
		found = c.matching(role)
	}
	fitting := found.where(func(f Field) bool { return len(Classes(f.Value)) == len(c.matrices) })
	if len(fitting) == 0 {
		return nil, c.misfit(found, role, chosen)
	}
	names := Classes(fitting[0].Value)
	for _, other := range fitting[1:] {
		if role != dataset.RoleSequence && !table.Agree(names, Classes(other.Value)) {
			return nil, option.Errorf(option.Ambiguous, "%s could each be the %s, and they disagree; choose one with `%s`",
				option.Quote(fitting.names()...), role, spec.Name).About(spec.Name, fitting.names()...)
		}
	}
	return names, nil
}

// misfit answers for labels or groups that are there but cannot be used.
func (c *collection) misfit(found Record, role dataset.Role, chosen bool) error {
	if len(found) == 0 || role == dataset.RoleSequence {
		return nil
	}
	if opaque, ok := found[0].Value.(Opaque); ok {
		return option.Errorf(option.Unsupported, "%q holds %s, which seqlens cannot read; %s, or set `%s` to none", found[0].Name, opaque.What, opaque.Advice, role)
	}
	if !chosen && role == dataset.RoleGroup {
		c.job.Warnf("unused", "%s does not give one group to each of %s, and was left out", found.describe(), option.Count(len(c.matrices), "sequence"))
		return nil
	}
	return option.Errorf(option.BadData, "%s does not give one %s to each of the %s in %s; name another with `%[2]s`, or set it to none",
		found.describe(), role, option.Count(len(c.matrices), "sequence"), Record{c.data}.describe())
}

// labelCandidates returns the variables that give the sequences a few values.
func (c *collection) labelCandidates() []string {
	return c.others.where(func(f Field) bool {
		if flatLength(f.Value) != len(c.matrices) {
			return false
		}
		distinct, _ := dataset.Index(words(f.Value))
		return len(distinct) > 1 && len(distinct)*2 <= len(c.matrices)
	}).names()
}

// channelNames returns the names that the file gives its channels, or nil.
func (c *collection) channelNames() []string {
	found := c.matching(roleNames)
	if len(found) == 0 {
		return nil
	}
	if list, ok := found[0].Value.(List); ok && len(list) > 0 { // once for each sequence
		return words(list[0])
	}
	return slices.Compact(words(found[0].Value))
}

// perFrame returns the times or stages of all frames, or nil unless there is
// one for every frame, padding included, or for every frame of any one matrix.
func (c *collection) perFrame(role dataset.Role, spec option.Spec) ([]float64, error) {
	found, err := c.others.named(spec, c.job)
	if err != nil || c.job.Declines(spec) {
		return nil, err
	}
	total, equal := 0, true
	for _, m := range c.matrices {
		total, equal = total+m.rows, equal && m.rows == c.matrices[0].rows
	}
	for _, f := range append(found, c.matching(role)...) {
		switch values := numbers(f.Value); {
		case slices.ContainsFunc(values, func(x float64) bool { return math.IsInf(x, 0) }):
		case len(values) == total:
			return values, nil
		case equal && len(values) == c.matrices[0].rows && len(values) > 1:
			return slices.Repeat(values, len(c.matrices)), nil
		}
	}
	return nil, nil
}
