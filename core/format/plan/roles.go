package plan

import (
	"slices"

	"seqlens/core/dataset"
	"seqlens/core/fault"
	"seqlens/core/format/reading"
	"seqlens/core/option"
	"seqlens/core/phrase"
)

const notChosen = "not chosen"

// roleOptions lists the options that give a role. A later one wins.
var roleOptions = []struct {
	spec option.Spec
	role dataset.Role
}{
	{reading.Channels.Spec, dataset.RoleChannel}, {reading.Ignore.Spec, dataset.RoleIgnored}, {reading.ChannelColumn.Spec, dataset.RoleChannelName},
	{reading.Sequence.Spec, dataset.RoleSequence}, {reading.Time.Spec, dataset.RoleTime},
	{reading.Group.Spec, dataset.RoleGroup}, {reading.Label.Spec, dataset.RoleLabel},
}

func optionFor(role dataset.Role) option.Spec {
	for _, o := range roleOptions {
		if o.role == role {
			return o.spec
		}
	}
	return option.Spec{}
}

// findColumns returns the columns that an option names. An option inherited from a model is not applied again,
// since its numbers and ranges may now mean other columns. The model's roles by name stand in for it.
func (t *tablePlan) findColumns(spec option.Spec, all []string) []int {
	byModel := t.job.Like.Columns != nil && (spec.Name != reading.Channels.Name || slices.ContainsFunc(t.modelColumns(all), isChannel))
	if !spec.Given(t.job.Options) || byModel && !t.job.Explicit(spec) {
		return nil
	}
	return t.find(spec, fullNames(t.sensor, all), all)
}

func isChannel(c dataset.Column) bool { return c.Role == dataset.RoleChannel }

func fullNames(sensor string, all []string) []string {
	full := make([]string, len(all))
	for i, name := range all {
		full[i] = fullName(sensor, name)
	}
	return full
}

func (t *tablePlan) applyOptions() error {
	all := namesOf(t.columns)
	for _, o := range roleOptions {
		var chosen []*column
		for _, at := range t.findColumns(o.spec, all) {
			c := t.columns[at]
			c.role, c.reason, c.settled = o.role, "", true
			if o.role == dataset.RoleIgnored {
				c.reason = notChosen
			}
			chosen = append(chosen, c)
		}
		if chosen != nil {
			t.because("`%s` names %s", o.spec.Name, phrase.Quote(namesOf(chosen)...))
		}
	}
	if t.job.Explicit(reading.Roles.Spec) || t.job.Like.Columns == nil {
		changes, err := t.roleChanges(fullNames(t.sensor, all), all)
		if err != nil {
			return err
		}
		for _, change := range changes {
			t.planRole(t.columns[change.place], change.role)
		}
	}
	if len(t.inputs) > len(t.sheets) || t.lists != nil {
		return nil // An option may name something in another file.
	}
	return t.checkOptions()
}

type roleChange struct {
	place int
	role  dataset.Role
}

// roleChanges returns what the `roles` option asks of the named columns, in order.
func (p *planner) roleChanges(spellings ...[]string) (changes []roleChange, err error) {
	roles := []string{"channel", "sequence", "label", "group", "time", "ignored"}
	for _, entry := range reading.Roles.In(p.job.Options) {
		name, role, _ := cutLast(entry, "=")
		if !slices.Contains(roles, role) {
			return nil, fault.Errorf(fault.BadOption, "`roles` takes entries such as ay=ignored, with one of the roles %s, but has %q",
				phrase.Quote(roles...), entry).About(reading.Roles.Name)
		}
		for _, at := range p.findValue(reading.Roles.Spec, name, spellings...) {
			changes = append(changes, roleChange{at, dataset.Role(role)})
		}
	}
	return changes, nil
}

// planRole records the role that a column gets once the sequences are cut. If only one column can have that
// role, an earlier claim to it is dropped.
func (t *tablePlan) planRole(c *column, role dataset.Role) {
	for _, other := range t.columns {
		if other.final == role && isSingle(role) {
			other.final = dataset.RoleIgnored
		}
	}
	c.final = role
}

func isSingle(role dataset.Role) bool {
	return role == dataset.RoleLabel || role == dataset.RoleGroup || role == dataset.RoleTime
}

// isChosen reports whether an option has said which columns have a role.
func (t *tablePlan) isChosen(role dataset.Role) bool {
	return t.job.Disabled(optionFor(role)) || role == dataset.RoleGroup && isPattern(reading.Group.In(t.job.Options)) ||
		slices.ContainsFunc(t.columns, func(c *column) bool { return c.settled && c.role == role })
}

// changeRoles gives the columns their final roles, now that the sequences are cut.
func (t *tablePlan) changeRoles() error {
	for _, c := range t.columns {
		if c.final == "" || c.final == c.role {
			continue
		}
		if isSingle(c.final) {
			for _, other := range t.withRole(c.final) {
				t.replaceRole(other, dataset.RoleIgnored)
			}
		}
		t.replaceRole(c, c.final)
		t.because("%q has the role %s, and the sequences stay as they were", c.Name, c.final)
	}
	if t.clock != nil && t.clock.role != dataset.RoleTime {
		t.clock = nil
	}
	return nil
}

func (t *tablePlan) replaceRole(c *column, role dataset.Role) {
	c.separates = c.separates || isKey(c.role) || c == t.clock || c == t.order
	c.role, c.reason, c.settled = role, "", true
	if role == dataset.RoleIgnored {
		c.reason = notChosen
	}
}
