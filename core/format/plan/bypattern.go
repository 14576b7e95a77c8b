package plan

import (
	"slices"
	"strings"

	"seqlens/core/fault"
	"seqlens/core/format/reading"
	"seqlens/core/option"
	"seqlens/core/phrase"
)

// matchPattern skips the files that the `pattern` leaves out. A model's pattern gives way
// if the new files do not fit it.
func matchPattern(p *planner) error {
	text := reading.Pattern.In(p.job.Options)
	if text == "" {
		return nil
	}
	m := p.parsePattern(text)
	if !slices.ContainsFunc([]string{labelField, groupField, sensorField, frameField, fileField}, m.has) {
		return fault.Errorf(fault.BadOption, "`pattern` must hold {label}, {group}, {sensor} or {frame}, as in {label}_{group}_{trial}, but is %q",
			text).About(reading.Pattern.Name)
	}
	// The pattern may be meant for the names of a file's variables.
	misfits := func(in *input) bool {
		taken, _ := m.match(p.pathOf(in.Name), false)
		return taken == nil && (in.Arrays == nil || !p.given(reading.Variable.Spec) && !in.annotatesArrays())
	}
	fitting := len(p.inputs) - len(slices.DeleteFunc(slices.Clone(p.inputs), func(in *input) bool { return !misfits(in) }))
	switch {
	case fitting < len(p.inputs) && !p.job.Explicit(reading.Pattern.Spec):
		return nil
	case fitting == 0:
		return errMisfit(m, p.inputs[0].Name)
	}
	if skipped := p.remove(misfits); skipped != nil {
		p.job.Warnf("skipped", "skipped %s that the `pattern` %q does not fit: %s", phrase.Count(len(skipped), "file"), text, phrase.Quote(skipped...))
	}
	p.pattern = m
	p.assignFiles(m)
	return nil
}

func errMisfit(m *pattern, source string) error {
	hint := ""
	if m.needsLabels() {
		hint = "; a person and a label that run together can be parted only by `group`, with the labels from folders, a column or a `labelFile`"
	}
	return fault.Errorf(fault.BadData, "its name does not fit the `pattern` %q%s", m.text, hint).At(source, 0).About(reading.Pattern.Name)
}

// assignFiles gives each file the sensor, frame and trial that a pattern finds in its name.
func (p *planner) assignFiles(m *pattern) {
	for _, in := range p.inputs {
		taken, before := m.match(p.pathOf(in.Name), false)
		if taken != nil && (m.has(sensorField) || m.has(frameField)) {
			in.sensor, in.frame, in.trial = m.value(taken, sensorField), m.value(taken, frameField), m.trial(taken, before)
		}
	}
}

// labelFromPattern takes labels and groups from the `pattern`, and groups from one given as `group`.
func labelFromPattern(p *planner) error {
	patterns := []*pattern{p.pattern}
	if m := p.groupPattern(); m != nil && !m.needsLabels() {
		patterns = append(patterns, m)
	}
	for i, m := range patterns {
		if !m.has(labelField) && !m.has(groupField) {
			continue
		}
		labels, groups, err := p.fieldsOf(m)
		if err != nil && p.job.Explicit([]option.Spec{reading.Pattern.Spec, reading.Group.Spec}[i]) {
			return err
		}
		p.annotate(labels, groups, "the file names")
	}
	return nil
}

// groupPattern returns the pattern that is given as `group`, or nil.
func (p *planner) groupPattern() *pattern {
	if text := reading.Group.In(p.job.Options); isPattern(text) {
		return p.parsePattern(text)
	}
	return nil
}

// namesFor returns, for each sequence, the text that a pattern is matched against. That is the path of its
// file. A `group` pattern is matched against the ids instead if all sequences come from one file.
func (p *planner) namesFor(m *pattern) []string {
	if m != p.pattern && p.isOneSource() {
		return p.Outline.IDs
	}
	return p.Sources
}

func (p *planner) isOneSource() bool { return p.Sources[0] == p.Sources[len(p.Sources)-1] }

// fieldsOf returns the label and the group of each sequence, or nil where the pattern has none.
func (p *planner) fieldsOf(m *pattern) (labels, groups []string, err error) {
	var label, group, plain, doubtful string
	sources, byLabel := p.namesFor(m), m != p.pattern && m.needsLabels()
	if byLabel && p.Outline.Labels == nil {
		return nil, nil, errMisfit(m, sources[0])
	}
	for i, source := range sources {
		if i == 0 || source != sources[i-1] {
			own := m
			if byLabel {
				own = m.withLabel(p.Outline.Label(i))
			}
			taken, _ := own.match(p.pathOf(source), false)
			if taken == nil {
				return nil, nil, errMisfit(m, source)
			}
			label, group = own.value(taken, labelField), own.value(taken, groupField)
			greedy, _ := own.match(p.pathOf(source), true)
			if own.value(greedy, labelField) == label && own.value(greedy, groupField) == group {
				plain = source
			} else {
				doubtful = source
			}
		}
		if m.has(labelField) && !byLabel {
			labels = append(labels, label)
		}
		if m.has(groupField) {
			groups = append(groups, group)
		}
	}
	// Where every name has more parts than the pattern, the last field takes the rest. Where
	// only some do, as in sit_down_S1_01, any field may be the longer.
	if plain != "" && doubtful != "" && !strings.Contains(m.text, "+}") {
		return nil, nil, p.askWhichFit(m, doubtful)
	}
	return labels, groups, nil
}

func (p *planner) askWhichFit(m *pattern, source string) error {
	var ways, candidates []string
	for at, c := range m.text {
		if c != '}' {
			continue
		}
		candidate := p.parsePattern(m.text[:at] + "+" + m.text[at:])
		taken, _ := candidate.match(p.pathOf(source), false)
		var fields []string
		for _, field := range []string{labelField, groupField} {
			if taken != nil && m.has(field) {
				fields = append(fields, field+" "+phrase.Quote(candidate.value(taken, field)))
			}
		}
		if way := strings.Join(fields, " and "); way != "" && !slices.Contains(ways, way) {
			ways, candidates = append(ways, way), append(candidates, candidate.text)
		}
	}
	return fault.Errorf(fault.Ambiguous, "its name fits the `pattern` %q in more than one way: as %s; mark with + the field that "+
		"takes the extra words, as in %s", m.text, strings.Join(ways, ", or as "), candidates[0]).At(source, 0).About(reading.Pattern.Name, candidates...)
}
