package plan

import (
	"slices"
	"strings"
	"unicode"

	"seqlens/core/format/reading"
	"seqlens/core/names"
	"seqlens/core/phrase"
)

// findPerson returns, by its prefix in lower case, each part of a path such as s01, P3 or subject_2.
func findPerson(name string) (found map[string]string) {
	for start := 0; start < len(name); {
		letters := start + max(0, strings.IndexFunc(name[start:]+" ", func(r rune) bool { return !unicode.IsLetter(r) }))
		prefix, number := strings.ToLower(name[start:letters]), letters
		if personPrefixes.has(prefix) && number < len(name) && strings.IndexByte(separators, name[number]) >= 0 {
			number++
		}
		end := len(name) - len(strings.TrimLeft(name[number:], digits))
		if end > number && (personPrefixes.has(prefix) || shortPersonPrefixes.has(prefix)) {
			if found == nil {
				found = map[string]string{}
			}
			found[prefix] = name[start:end]
		}
		start = max(end, start+1)
	}
	return found
}

// findPersonInPaths takes the groups from what the files declare, or from a part of the path
// that is named like a person. Any other part that recurs may be the person, and is offered.
func findPersonInPaths(p *planner) error {
	out := &p.Outline
	if m := p.groupPattern(); m != nil && m.needsLabels() {
		_, groups, err := p.fieldsOf(m)
		if err != nil && p.job.Explicit(reading.Group.Spec) {
			return err
		}
		p.annotate(nil, groups, "the file names")
	}
	if out.Groups == nil && !p.job.Disabled(reading.Group.Spec) {
		p.takePerson()
	}
	if out.Groups != nil || p.given(reading.Group.Spec) || p.hasModel() {
		p.reading.GroupCandidates, p.reading.GroupExamples = nil, nil
		return nil
	}
	switch {
	case !p.isOneSource():
		p.offerParts(p.Sources[0])
	case p.reading.GroupCandidates == nil && p.hasPlainIDs():
		p.offerParts(out.IDs[0])
	}
	if p.reading.GroupCandidates != nil {
		p.because("something recurs over several sequences and may be the person, so scoring will ask")
	}
	return nil
}

func (p *planner) takePerson() {
	isPerson := func(each []string, recurs bool) bool {
		distinct := countDistinct(each)
		return distinct > 1 && !slices.Contains(each, "") && (!recurs || distinct < len(each)) && (p.Outline.Labels == nil || !samePartition(each, p.Outline.Labels))
	}
	for prefix := range strings.FieldsSeq(string(personPrefixes + " " + shortPersonPrefixes)) {
		person := func(name string) string { return findPerson(name)[prefix] }
		if len(p.inputs) > 1 && person(p.paths[0]) != "" && isPerson(p.perFile(person), shortPersonPrefixes.has(prefix)) {
			p.annotate(nil, p.perFile(person), "the paths")
			return
		}
	}
	if declared := p.declaredSubjects(); isPerson(declared, true) {
		p.annotate(nil, declared, "the subject that each file names")
		return
	}
	if !p.hasPlainIDs() {
		return
	}
	for prefix := range strings.FieldsSeq(string(personPrefixes + " " + shortPersonPrefixes)) {
		var each []string
		for i := 0; i < len(p.Outline.IDs) && (i == 0 || each[i-1] != ""); i++ {
			each = append(each, findPerson(p.Outline.IDs[i])[prefix])
		}
		if isPerson(each, true) {
			p.annotate(nil, each, "the sequences' ids")
			return
		}
	}
}

// hasPlainIDs reports whether there are several sequences whose ids come straight from the file. An id that
// seqlens composed from several columns has spaces in it.
func (p *planner) hasPlainIDs() bool {
	return len(p.Outline.IDs) > 1 && !strings.Contains(p.Outline.IDs[0], " ")
}

// declaredSubjects returns the subject that the file of each sequence names, or "".
func (p *planner) declaredSubjects() []string {
	declared := make([]string, len(p.Sources))
	for _, file := range spansOf(p.Sources) {
		for i := file.From; i < file.To; i++ {
			declared[i] = p.inputOf(p.Sources[file.From]).subject()
		}
	}
	return declared
}

// offerPerson lists a value of the `group` option, given what it would make of each sequence.
func (p *planner) offerPerson(candidate string, each []string) {
	if !slices.Contains(p.reading.GroupCandidates, candidate) {
		other := each[slices.IndexFunc(each, func(name string) bool { return name != each[0] })]
		p.reading.GroupCandidates = append(p.reading.GroupCandidates, candidate)
		p.reading.GroupExamples = append(p.reading.GroupExamples, phrase.Quote(each[0], other))
	}
}

// offerParts offers the parts of the paths or ids, of which the first is given, that may name people.
func (p *planner) offerParts(first string) {
	var offered [][]string
	for _, m := range append(p.patternsAroundLabel(first, p.Outline.Label(0)), p.patternsFor(groupField, first, true)...) {
		_, each, err := p.fieldsOf(m)
		if err != nil || !mayNamePeople(each, p.Outline.Labels) {
			continue
		}
		saysNothingNew := p.followsFromKnown(each) && !p.numbersPeople(m, each)
		isOffered := slices.ContainsFunc(offered, func(other []string) bool { return samePartition(each, other) })
		if saysNothingNew || isOffered || !p.isOneSource() && p.hasOtherUse(each) {
			continue
		}
		offered = append(offered, each)
		p.offerPerson(m.text, each)
	}
}

// numbersPeople reports whether a bare number in the paths may be the person, as the 101 of 101_2 may. Another
// number must follow it to count the trials, and it must neither belong to a date nor follow a word such as
// "session".
func (p *planner) numbersPeople(m *pattern, each []string) bool {
	taken, _ := m.withLabel(p.Outline.Label(0)).match(p.pathOf(p.namesFor(m)[0]), false)
	at := slices.IndexFunc(m.pieces, func(one piece) bool { return one.field == groupField })
	before := names.Words(strings.Join(taken[:at], ""))
	if strings.Trim(each[0], digits) != "" || len(p.Sensors) > 1 || p.stacksFrames() || holdsDate(strings.Join(taken, "")) ||
		before != nil && (conditionWords+" "+repeatWords).has(before[len(before)-1]) {
		return false
	}
	return strings.ContainsAny(strings.Join(taken[at+1:], ""), digits)
}

// holdsDate reports whether a name has a number that is a recent year, or starts with one and goes on with a month and a day.
func holdsDate(name string) bool {
	numbers := strings.FieldsFunc(name, func(r rune) bool { return !unicode.IsDigit(r) })
	return slices.ContainsFunc(numbers, func(number string) bool {
		return (len(number) == 4 && len(numbers) >= 3 || len(number) >= 8) && number[:4] >= "1990" && number[:4] < "2100"
	})
}

// hasOtherUse reports whether a part of the paths is known to be the sensor, the frame or the trial.
func (p *planner) hasOtherUse(each []string) bool {
	if !strings.Contains(strings.ToLower(p.pathOf(p.paths[0])), strings.ToLower(each[0])) {
		return true
	}
	if p.pattern == nil {
		return false
	}
	taken, _ := p.pattern.match(p.pathOf(p.Sources[0]), false)
	return taken != nil && p.pattern.value(taken, trialField) == each[0]
}

// followsFromKnown reports whether each name holds nothing but its sequence's label, known words and numbers,
// as squat3 and trial_3 do. Such names are no people.
func (p *planner) followsFromKnown(each []string) bool {
	for _, span := range spansOf(each) {
		for _, word := range names.Words(each[span.From]) {
			if !conditionWords.has(word) && !repeatWords.has(word) && !slices.Contains(names.Words(p.Outline.Label(span.From)), word) {
				return false
			}
		}
	}
	return true
}
