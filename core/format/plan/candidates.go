package plan

import (
	"slices"

	"seqlens/core/dataset"
	"seqlens/core/format/reading"
)

// fewValues is the most distinct values that a column may have to be offered as the label.
const fewValues = 100

// labelCandidates returns the columns that hold a few names or whole numbers, text first.
func (t *tablePlan) labelCandidates() []string {
	const mostOffered = 20
	var texts, numbers []string
	for _, c := range t.columns {
		switch {
		case c.Name == "" || c.ticks != nil || c.role == dataset.RoleChannelName:
		case c.isKey() && c.role != dataset.RoleIgnored:
			if t.areFew(len(t.wordsOf(c).counts(t.Rows))) {
				numbers = append(numbers, c.Name)
			}
		case c.isText():
			if t.areFew(countDistinct(t.Words(c.Column, true).Values)) {
				texts = append(texts, c.Name)
			}
		case len(numbers) < mostOffered && t.holdsFewIntegers(c):
			numbers = append(numbers, c.Name)
		}
	}
	all := slices.Concat(texts, numbers)
	return all[:min(len(all), mostOffered)]
}

func (t *tablePlan) areFew(distinct int) bool {
	return distinct >= 2 && distinct <= fewValues && distinct*2 <= t.Rows
}

func (t *tablePlan) holdsFewIntegers(c *column) bool { return t.holdsFewIntegersUpTo(c, fewValues) }

func (t *tablePlan) holdsFewIntegersUpTo(c *column, most int) bool {
	seen := map[float64]bool{}
	for row := 0; row < t.Rows && !c.isText(); row++ {
		value := t.value(row, c)
		seen[value] = true
		if !isWhole(value) || len(seen) > most {
			return false
		}
	}
	return len(seen) >= 2 && len(seen)*2 <= t.Rows
}

// perSequence returns a column's word in each sequence, or nil if it changes within one.
func (t *tablePlan) perSequence(c *column) []string {
	if !c.isText() && c.words == nil && (c.reason != constantWithin && c.reason != "an id" || !t.all(c, isWhole)) {
		return nil
	}
	if c.words == nil && len(t.Words(c.Column, false).Values) > max(t.cuts.len(), t.Rows/2) {
		return nil
	}
	w := t.wordsOf(c)
	for from, to := range t.cuts.steps {
		if len(w.Values) > 1 && w.At(from) != w.At(to) {
			return nil
		}
	}
	return w.ofEach(t.cuts)
}

// describeSequences looks through the columns without a role for a given split, and for
// what might say who was recorded.
func (t *tablePlan) describeSequences(part *Part) {
	for _, c := range t.columns {
		// A column of ids may be the person, unless it is named like a trial. It is offered only where a time would
		// still part the sequences without it.
		isOpenID := c.role == dataset.RoleSequence && t.order != nil && (roleOf(c.Name) == "" || plain(c.Name) == "id") && !c.unique
		if c.role != dataset.RoleIgnored && !isOpenID || c.settled || c.ticks != nil || c.Name == "" {
			continue
		}
		each := t.perSequence(c)
		switch {
		case each == nil:
		case !slices.ContainsFunc(each, func(word string) bool { return partOf(word) == "" }):
			part.parts = each
		case part.Groups == nil && !t.given(reading.Group.Spec) && !conditionWords.occursIn(c.Name) && !repeatWords.occursIn(c.Name) &&
			mayNamePeople(each, part.Labels):
			t.offerPerson(c.Name, each)
		}
	}
}

// mayNamePeople reports whether each sequence has a name that recurs, and is neither its
// label nor a known word.
func mayNamePeople(each, labels []string) bool {
	distinct := countDistinct(each)
	if distinct < 2 || distinct*2 > len(each) || slices.Contains(each, "") || labels != nil && samePartition(each, labels) {
		return false
	}
	known := func(word string) bool {
		const traits vocabulary = "true false yes no m f male female slow fast normal before after"
		isListed := slices.ContainsFunc([]vocabulary{conditionWords, repeatWords, diagnosisWords, sensorWords}, func(words vocabulary) bool {
			return words.matchesNumbered(word)
		})
		return isListed || partOf(word) != "" || traits.has(plain(word))
	}
	return slices.ContainsFunc(slices.Compact(slices.Clone(each)), func(word string) bool { return !known(word) })
}
