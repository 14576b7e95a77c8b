package table

import (
	"math"
	"slices"
	"strconv"

	"seqlens/core/dataset"
	"seqlens/core/format/cell"
	"seqlens/core/format/reading"
	"seqlens/core/option"
)

const (
	notChosen = "not chosen"
	rowID     = "a different id on every row"
)

const mostRoles = 100

// ownName is the plain name of a column that gives each sequence its id as it stands.
const ownName = "sequencename"

// assignRoles gives the columns their roles from the options, then from a
// model, then from their names. Those that get none may become channels.
func (t *table) assignRoles() error {
	if err := t.applyOptions(); err != nil {
		return err
	}
	t.applyLike()
	named := 0
	for _, c := range t.columns {
		role := reading.RoleOf(c.Name)
		if c.settled || role == "" {
			continue
		}
		switch named++; {
		case named > mostRoles:
			return option.Errorf(option.TooLarge, "more than the limit of %d columns are named like ids, labels or times; "+
				"name those that are measurements with `channels`", mostRoles)
		case !t.isChosen(role):
			c.Role = role
		case (role == dataset.RoleLabel || role == dataset.RoleGroup) && !t.isChosen(dataset.RoleSequence) && t.namesSequences():
			c.Role = dataset.RoleSequence // trial numbers may still restart with it
		default:
			c.leaveOut(notChosen)
		}
	}
	if c := t.byName[cell.Fold(t.sheets[0].label)]; c != nil && c.Role == "" && !t.isChosen(dataset.RoleLabel) && t.withRole(dataset.RoleLabel) == nil {
		c.Role = dataset.RoleLabel
	}
	if first := t.columns[0]; t.headless() && t.isSeries() && !first.settled && !t.isChosen(dataset.RoleLabel) && t.startsWithClasses() {
		first.Role = dataset.RoleLabel
	}
	return nil
}

var roleOptions = []struct {
	spec option.Spec
	role dataset.Role
}{
	{reading.Channels.Spec, dataset.RoleChannel}, {reading.Ignore.Spec, dataset.RoleIgnored},
	{reading.Sequence.Spec, dataset.RoleSequence}, {reading.Time.Spec, dataset.RoleTime},
	{reading.Group.Spec, dataset.RoleGroup}, {reading.Label.Spec, dataset.RoleLabel},
}

func (t *table) applyOptions() error {
	for _, o := range roleOptions {
		if !t.job.Insists(o.spec) && t.headless() && !t.isLikeTraining() && o.role != dataset.RoleChannel {
			continue // the columns' numbers have moved
		}
		places, err := t.job.Find(o.spec, namesOf(t.columns))
		if err != nil {
			return err
		}
		for _, at := range places {
			c := t.columns[at]
			if c.Role, c.settled = o.role, true; o.role == dataset.RoleIgnored {
				c.Reason = notChosen
			}
		}
	}
	return nil
}

func (t *table) isLikeTraining() bool { return len(t.job.Like.Columns) == len(t.columns) }

// applyLike keeps a model's channels, even those that are constant in the new
// file, and leaves out what it left out.
func (t *table) applyLike() {
	if t.headless() && !t.isLikeTraining() {
		return
	}
	for _, like := range t.job.Like.Columns {
		c := t.byName[cell.Fold(like.Name)]
		if c != nil && !c.settled && (like.Role == dataset.RoleChannel || like.Role == dataset.RoleIgnored && reading.RoleOf(like.Name) == "") {
			c.Role, c.Reason, c.settled = like.Role, like.Reason, true
		}
	}
}

// isChosen reports whether an option has said which columns have a role.
func (t *table) isChosen(role dataset.Role) bool {
	for _, o := range roleOptions {
		if o.role == role && t.job.Declines(o.spec) {
			return true
		}
	}
	return slices.ContainsFunc(t.withRole(role), func(c *column) bool { return c.settled })
}

func (t *table) namesSequences() bool {
	return slices.ContainsFunc(t.columns, func(c *column) bool { return !c.settled && reading.RoleOf(c.Name) == dataset.RoleSequence })
}

func (c *column) isKey() bool {
	return c.Role == dataset.RoleSequence || c.Role == dataset.RoleLabel || c.Role == dataset.RoleGroup || c.Role == dataset.RoleOrigin
}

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

// fewValues is the most classes that a column is offered as the label with.
const fewValues = 100

// labelCandidates returns the columns that hold a few names or whole numbers,
// text first.
func (t *table) labelCandidates() []string {
	const mostOffered = 20
	var texts, numbers []string
	for _, c := range t.columns {
		switch {
		case c.Name == "" || c.Role == dataset.RoleTime:
		case c.slot == noSlot:
			if distinct, _ := dataset.Index(c.words.values); t.areFew(len(distinct)) {
				numbers = append(numbers, c.Name)
			}
		case t.areFew(len(c.fewTexts)):
			texts = append(texts, c.Name)
		case len(numbers) < mostOffered && t.holdsFewIntegers(c):
			numbers = append(numbers, c.Name)
		}
	}
	all := slices.Concat(texts, numbers)
	return all[:min(len(all), mostOffered)]
}

func (t *table) areFew(distinct int) bool {
	return distinct >= 2 && distinct <= fewValues && distinct*2 <= t.rows
}

func (t *table) holdsFewIntegers(c *column) bool {
	seen := map[float64]bool{}
	for row := range t.rows {
		value := t.value(row, c)
		if seen[value] = true; value != math.Trunc(value) || len(seen) > fewValues {
			return false
		}
	}
	return t.areFew(len(seen))
}
