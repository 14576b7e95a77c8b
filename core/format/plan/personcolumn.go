package plan

import (
	"slices"
	"strings"

	"seqlens/core/dataset"
)

// findPerson picks, of the columns that may say who was recorded, those that say it most surely.
func (t *tablePlan) findPerson() error {
	if t.isChosen(dataset.RoleGroup) {
		return nil
	}
	for _, c := range t.withRole(dataset.RoleGroup) {
		if plain(c.Name) == "group" && !c.trusted && t.namesConditions(c) {
			t.demote(c, "names conditions, not people")
		}
	}
	for _, surer := range []vocabulary{personWords, otherPersonWords} {
		if slices.ContainsFunc(t.withRole(dataset.RoleGroup), func(c *column) bool { return surer.matches(c.Name) }) {
			for _, c := range t.withRole(dataset.RoleGroup) {
				if !surer.matches(c.Name) {
					t.demote(c, "another column says who was recorded")
				}
			}
		}
	}
	ids := t.ids()
	at := slices.IndexFunc(ids, func(c *column) bool { return plain(c.Name) == "id" && !c.settled && !c.trusted })
	if t.withRole(dataset.RoleGroup) == nil && at >= 0 && t.spansSeveral(ids[at], slices.Delete(slices.Clone(ids), at, at+1)) {
		ids[at].role = dataset.RoleGroup
	}
	for _, c := range t.withRole(dataset.RoleGroup) {
		t.because("%q says who was recorded", c.Name)
	}
	return nil
}

// namesConditions reports whether a column named group holds patients and controls, or says
// what the label says in other words.
func (t *tablePlan) namesConditions(c *column) bool {
	w := t.wordsOf(c)
	numbered := slices.ContainsFunc(w.names, func(name string) bool { return strings.ContainsAny(name, digits) })
	if !numbered && slices.ContainsFunc(w.names, diagnosisWords.occursIn) {
		return true
	}
	return !t.isExport() && len(w.names) > 2 && slices.ContainsFunc(t.withRole(dataset.RoleLabel), func(label *column) bool { return saySame(w, t.wordsOf(label)) })
}

func (t *tablePlan) demote(c *column, reason string) {
	c.leaveOut(reason)
	c.separates = true
	t.because("%q is not the person: %s", c.Name, reason)
}

// spansSeveral reports whether a column has several values, and one of them covers more than one trial, as a
// person's id does.
func (t *tablePlan) spansSeveral(c *column, trials []*column) bool {
	if len(trials) == 0 || len(t.wordsOf(c).counts(t.Rows)) < 2 {
		return false
	}
	both, first := append(slices.Clone(trials), c), map[code]string{}
	for row, changes := range t.changes(both) {
		if !changes {
			continue
		}
		key, word := t.key(row, trials), c.words.At(row)
		if before, seen := first[word]; seen && before != key {
			return true
		}
		first[word] = key
	}
	return false
}
