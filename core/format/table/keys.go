package table

import (
	"slices"
	"strconv"

	"seqlens/core/dataset"
	"seqlens/core/format/cell"
	"seqlens/core/format/reading"
	"seqlens/core/option"
)

// settleKeys tidies the ids, labels and groups, and leaves one column of each
// of the last two.
func (t *table) settleKeys() error {
	for _, c := range t.withRole(dataset.RoleSequence) {
		c.unique = t.differsOnEveryRow(c)
	}
	timed := len(t.withRole(dataset.RoleTime)) > 0 || len(t.withRole(dataset.RoleSequence)) > 0 && !t.idsDiffer()
	for _, c := range t.columns {
		if !c.isKey() || c.unique {
			continue
		}
		if reading.Plain(c.Name) != ownName {
			unify(c.words.values, func(run int) int { return c.words.length(run, t.rows) }, "column "+strconv.Quote(c.Name), t.job)
			c.words.rewrite(func(word string) string { return word })
		}
		if timed {
			fillDown(&c.words, t.rows)
		}
		if filled(c.words.values) == 0 {
			c.leaveOut("empty")
		}
	}
	if err := t.chooseOne(dataset.RoleLabel, reading.Label.Name); err != nil {
		return err
	}
	return t.chooseOne(dataset.RoleGroup, reading.Group.Name)
}

func (t *table) idsDiffer() bool {
	return slices.ContainsFunc(t.columns, func(c *column) bool { return c.unique })
}

// differsOnEveryRow reports whether no id comes twice in one file.
func (t *table) differsOnEveryRow(c *column) bool {
	if len(c.words.values) != t.rows || t.rows == 1 {
		return false
	}
	for run, start := range t.source.starts {
		if !allDiffer(c.words.values[start:][:t.source.length(run, t.rows)]) {
			return false
		}
	}
	return true
}

// chooseOne keeps one of several columns that say the same, such as a class's
// number and its name, and asks if they disagree.
func (t *table) chooseOne(role dataset.Role, optionName string) error {
	columns := t.withRole(role)
	if len(columns) < 2 {
		return nil
	}
	best := max(0, slices.IndexFunc(columns, func(c *column) bool { return kindOf(c.words.values[0]) == cell.Word }))
	for i, c := range columns {
		if i == best {
			continue
		}
		if !slices.Equal(c.words.starts, columns[best].words.starts) || !Agree(c.words.values, columns[best].words.values) {
			return option.Errorf(option.Ambiguous, "the columns %s could each be the %s, and they disagree; choose one with `%s`",
				option.Quote(namesOf(columns)...), role, optionName).About(optionName, namesOf(columns)...)
		}
		c.leaveOut("says the same as " + strconv.Quote(columns[best].Name))
	}
	return nil
}

// Agree reports whether two lists of equal length part their places alike.
func Agree(a, b []string) bool {
	forth, back := map[string]int{}, map[string]int{}
	for i := range a {
		if forth[a[i]] != back[b[i]] {
			return false
		}
		forth[a[i]], back[b[i]] = i+1, i+1
	}
	return true
}
