package plan

import (
	"cmp"
	"math"
	"slices"

	"seqlens/core/dataset"
	"seqlens/core/fault"
	"seqlens/core/format/cell"
	"seqlens/core/format/decoded"
	"seqlens/core/format/reading"
	"seqlens/core/format/table"
	"seqlens/core/option"
	"seqlens/core/phrase"
	"seqlens/core/units"
)

// size returns the frames, with any padding, and the channels of one of the matrices.
func (c *collection) size(m Matrix) (frames, channels int) {
	if c.transposed {
		return m.Columns, m.Rows
	}
	return m.Rows, m.Columns
}

func (c *collection) makePart() error {
	_, width := c.size(c.matrices[max(0, slices.IndexFunc(c.matrices, func(m Matrix) bool { return len(m.Values) > 0 }))])
	if err := reading.CheckWidth(width); err != nil {
		return err
	}
	_, isList := c.data.Value.(decoded.List)
	c.part = &Part{Matrices: &Matrices{c.matrices, c.transposed, !isList}, sources: slices.Repeat([]string{c.source}, len(c.matrices))}
	c.part.Reading = &dataset.Reading{Format: c.in.Format, Layout: c.layout, Rows: c.rows}
	c.part.IDs, c.part.Rate = make([]string, len(c.matrices)), c.others.rate()
	c.nameChannels(width)
	if found := c.others.withRole(roleDescription); found != nil {
		c.part.Description = []byte(cmp.Or(decoded.Words(found[0].Value)...))
	}
	if err := c.measure(width); err != nil {
		return err
	}
	c.addPerFrame()
	return c.annotate()
}

func (c *collection) nameChannels(width int) {
	part := c.part
	c.in.Subject = subjectOf(c.channelNames())
	part.Channels, part.Named = withoutSubject(c.channelNames(), c.in.Subject), true
	if c.beside {
		part.Channels = dataset.Numbered(lastName(c.data.Name)+" ", width)
	} else if len(part.Channels) != width {
		part.Channels, part.Named = dataset.Numbered("ch", width), false
	}
	if found := c.matching(roleUnits); found != nil && (found[0].flatLength() == width || found[0].flatLength() == 1) {
		declared := decoded.Words(found[0].Value)
		for i := range width {
			part.Units = append(part.Units, units.Canonical(declared[i%len(declared)]))
		}
	}
}

// channelNames returns the names that the file gives its channels, or nil.
func (c *collection) channelNames() []string {
	found := c.matching(roleNames)
	if found == nil || c.data.channels != nil {
		return c.data.channels
	}
	if list, ok := found[0].Value.(decoded.List); ok && len(list) > 0 { // once for each sequence
		return decoded.Words(list[0])
	}
	return slices.Compact(decoded.Words(found[0].Value))
}

// measure finds each sequence's length without its padding.
func (c *collection) measure(width int) error {
	c.part.Offsets = make([]int, 1, len(c.matrices)+1)
	for i, m := range c.matrices {
		frames, channels := c.size(m)
		if channels != width && len(m.Values) > 0 {
			return fault.Errorf(fault.BadData, "sequence %d has %s, but an earlier one has %d; every sequence needs the same channels",
				i+1, phrase.Count(channels, "channel"), width)
		}
		length := m.filledRows()
		if c.stacksFrames() {
			length = frames
		} else if c.transposed {
			length = m.filledColumns()
		}
		if c.lengths != nil {
			if len(c.lengths) != len(c.matrices) || c.lengths[i] > frames {
				return fault.Errorf(fault.BadData, "the lengths do not fit %s of %s; if the axes are the other way round, set `axes`",
					phrase.Count(len(c.matrices), "sequence"), phrase.Count(frames, "frame"))
			}
			length = min(length, c.lengths[i])
		}
		c.part.Offsets = append(c.part.Offsets, c.part.Offsets[i]+length)
	}
	return nil
}

func (c *collection) addPerFrame() {
	part := c.part
	times, name := c.perFrame(dataset.RoleTime, reading.Time.Spec)
	if len(times) > 0 && !slices.ContainsFunc(times, math.IsNaN) {
		clock := &column{Column: &table.Column{Name: lastName(name)}, ticks: &ticks{times: times}}
		if part.Length(0) > 1 {
			clock.ticks.step = (times[part.Length(0)-1] - times[0]) / float64(part.Length(0)-1)
		}
		part.Times, part.TimeUnit = times, timeUnit(clock)
	}
	stages, _ := c.perFrame(dataset.RoleStage, option.Spec{})
	if !slices.ContainsFunc(stages, func(stage float64) bool { return !(stage >= 1 && stage <= math.MaxInt32) }) {
		for _, stage := range stages {
			part.Stages = append(part.Stages, int32(stage))
		}
	}
}

// perFrame returns the time or stage of every frame, and the name of the variable that holds them. That
// variable must have one value for each frame of all matrices (padding included), or for each frame of one
// matrix. Otherwise the result is nil.
func (c *collection) perFrame(role dataset.Role, spec option.Spec) (values []float64, name string) {
	if c.job.Disabled(spec) {
		return nil, ""
	}
	first, _ := c.size(c.matrices[0])
	total, equal := 0, true
	for _, m := range c.matrices {
		frames, _ := c.size(m)
		total, equal = total+frames, equal && frames == first
	}
	for _, v := range append(c.named(c.others, spec), c.matching(role)...) {
		padded := numbersIn(v.Value, c.job.Clock())
		if equal && len(padded) == first && first > 1 {
			padded = slices.Repeat(padded, len(c.matrices))
		}
		if len(padded) != total || slices.ContainsFunc(padded, func(x float64) bool { return math.IsInf(x, 0) }) {
			continue
		}
		for i, m := range c.matrices {
			frames, _ := c.size(m)
			values, padded = append(values, padded[:c.part.Length(i)]...), padded[frames:]
		}
		return values, v.Name
	}
	return nil, ""
}

// numbersIn returns all the numbers that a value holds, with dates as seconds.
func numbersIn(value decoded.Value, clock cell.Clock) (all []float64) {
	switch v := value.(type) {
	case decoded.Numbers:
		return v.Values
	case decoded.Texts:
		for _, text := range v {
			if seconds, ok := clock.Seconds(text); ok {
				all = append(all, seconds)
			}
		}
	case decoded.List:
		for _, item := range v {
			all = append(all, numbersIn(item, clock)...)
		}
	}
	return all
}

// annotate gives the sequences their labels, groups and ids.
func (c *collection) annotate() error {
	part := c.part
	labels, labelErr := c.annotation(dataset.RoleLabel, reading.Label.Spec)
	groups, groupErr := c.annotation(dataset.RoleGroup, reading.Group.Spec)
	ids, idErr := c.annotation(dataset.RoleSequence, reading.Sequence.Spec)
	part.Labels, part.Groups = labels, groups
	if labels == nil && !c.job.Disabled(reading.Label.Spec) {
		c.guessLabels()
	}
	if c.in.Format == "json" || c.in.Format == "mat" { // in which people type names
		c.unify(part.Labels, "the labels")
		c.unify(part.Groups, "the groups")
	}
	if origins, _ := c.annotation(dataset.RoleOrigin, option.Spec{}); origins != nil {
		_, part.Recordings = dataset.Index(origins)
	}
	// Trial numbers that start again for each person are useless as names. A variable of ids is kept even if some
	// repeat.
	if countDistinct(ids) == part.Len() || ids != nil && slices.ContainsFunc(c.others.names(), isID) {
		part.IDs = ids
	}
	for _, v := range c.others {
		if groups == nil && !c.given(reading.Group.Spec) && v.flatLength() == part.Len() && (v.role == "" || isID(v.Name)) &&
			!conditionWords.occursIn(v.key) && v.holdsNames() && mayNamePeople(decoded.Words(v.Value), part.Labels) {
			c.offerPerson(v.Name, decoded.Words(v.Value))
		}
	}
	return cmp.Or(labelErr, groupErr, idErr)
}

func (v variable) holdsNames() bool {
	n, _ := v.Value.(decoded.Numbers)
	return !slices.ContainsFunc(n.Values, func(value float64) bool { return !isWhole(value) })
}

// guessLabels looks for variables with one value a sequence and few distinct values. If exactly one of them is
// text, it becomes the labels. Otherwise they are listed as candidates for `label`.
func (c *collection) guessLabels() {
	candidates := c.others.where(func(v variable) bool {
		if v.flatLength() != len(c.matrices) || v.role == roleDescription {
			return false
		}
		distinct := countDistinct(decoded.Words(v.Value))
		return distinct > 1 && distinct*2 <= len(c.matrices)
	})
	texts := candidates.where(func(v variable) bool { _, isText := v.Value.(decoded.Texts); return isText && v.role == "" })
	if len(texts) != 1 {
		c.part.Reading.LabelCandidates = candidates.names()
		return
	}
	c.part.Labels = decoded.Words(texts[0].Value)
	c.job.Notef("labels", "took the labels from %q, the only text that could be them; `label` chooses otherwise", texts[0].Name)
}

// annotation returns the label, group or id of each sequence, or nil.
func (c *collection) annotation(role dataset.Role, spec option.Spec) ([]string, error) {
	if c.job.Disabled(spec) {
		return nil, nil
	}
	found := c.named(c.others, spec)
	chosen := found != nil
	if !chosen {
		found = c.matching(role)
		if role == dataset.RoleGroup {
			label := c.named(c.others, reading.Label.Spec).names() // which is not the person too
			found = found.where(func(v variable) bool { return !slices.Contains(label, v.Name) })
			found = found.narrow(func(v variable) bool { return !vocabulary("group groups").has(plain(v.key)) })
		}
	}
	fitting := found.where(func(v variable) bool { return countClasses(v.Value) == len(c.matrices) })
	if fitting == nil {
		return nil, c.rejectMisfit(found, role, chosen)
	}
	each := classes(fitting[0].Value)
	for _, other := range fitting[1:] {
		if role != dataset.RoleSequence && !samePartition(each, classes(other.Value)) {
			return nil, fault.Errorf(fault.Ambiguous, "%s could each be the %s, and they disagree; choose one with `%s`",
				phrase.Quote(fitting.names()...), role, spec.Name).About(spec.Name, fitting.names()...)
		}
	}
	c.because("%q gives each sequence its %s", fitting[0].Name, role)
	return each, nil
}

// rejectMisfit handles a variable of labels or groups that cannot be read, or has the wrong length. That is an
// error, except for groups that no option chose, which are left out with a warning.
func (c *collection) rejectMisfit(found variables, role dataset.Role, chosen bool) error {
	switch {
	case found == nil || role == dataset.RoleSequence:
		return nil
	case found[0].isOpaque():
		return found[0].errOpaque(role)
	case !chosen && role == dataset.RoleGroup:
		c.job.Warnf("unused", "%s does not give one group to each of %s, and was left out", found.describe(), phrase.Count(len(c.matrices), "sequence"))
		return nil
	}
	return fault.Errorf(fault.BadData, "%s does not give one %s to each of the %s in %s; name another with `%[2]s`, or set it to none",
		found.describe(), role, phrase.Count(len(c.matrices), "sequence"), variables{c.data}.describe())
}
