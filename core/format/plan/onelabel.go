package plan

import (
	"cmp"
	"slices"
	"strconv"

	"seqlens/core/dataset"
	"seqlens/core/fault"
	"seqlens/core/format/cell"
	"seqlens/core/format/reading"
	"seqlens/core/phrase"
)

func (t *tablePlan) chooseOneOfEach() error {
	return cmp.Or(t.chooseOne(dataset.RoleLabel, reading.Label.Name), t.chooseOne(dataset.RoleGroup, reading.Group.Name))
}

// chooseOne keeps one of several columns that say the same, such as a class's number
// and its name, and asks if they disagree.
func (t *tablePlan) chooseOne(role dataset.Role, optionName string) error {
	isFraction := func(c *column) bool { return !c.isText() && c.Texts == 0 && !t.all(c, isWhole) }
	columns := t.withRole(role)
	if len(columns) < 2 {
		return nil
	}
	if named := slices.DeleteFunc(slices.Clone(columns), isFraction); len(named) > 0 {
		for _, c := range slices.DeleteFunc(columns, func(c *column) bool { return !isFraction(c) || saySame(c.words, named[0].words) }) {
			c.role = "" // such as a target force beside the classes
		}
		columns = t.withRole(role)
	}
	if len(columns) < 2 {
		return nil
	}
	best := columns[max(0, slices.IndexFunc(columns, func(c *column) bool { return cell.KindOf(c.words.word(0)) == cell.Word }))]
	for _, c := range columns {
		if c == best {
			continue
		}
		if !saySame(c.words, best.words) {
			return fault.Errorf(fault.Ambiguous, "the columns %s could each be the %s, and they disagree; choose one with `%s`",
				phrase.Quote(namesOf(columns)...), role, optionName).About(optionName, namesOf(columns)...)
		}
		c.leaveOut("says the same as " + strconv.Quote(best.Name))
		t.because("%q says the same as %q, which is the %s", c.Name, best.Name, role)
	}
	return nil
}

func saySame(a, b *words) bool {
	return slices.Equal(a.Starts, b.Starts) && samePartition(a.Values, b.Values)
}
