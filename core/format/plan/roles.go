package plan

import (
	"slices"

	"seqlens/core/dataset"
	"seqlens/core/fault"
	"seqlens/core/format/reading"
	"seqlens/core/names"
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

// findColumns returns the columns that an option names. What a model's option meant is
// known by the names of its columns, so its numbers and ranges do not count again.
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

// planRole notes a column's final role, which another column that was to have it loses
// if there can be only one.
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

// modelColumns returns the model's column, if any, for each of the names. Where either
// side has no header, the columns go by their places.
func (t *tablePlan) modelColumns(all []string) []dataset.Column {
	like := t.job.Like.Columns
	if like != nil && t.sensor == "" && (t.headless() || like[0].Name == "column 1") {
		for _, left := range [][]dataset.Role{nil, {dataset.RoleLabel}, {dataset.RoleLabel, dataset.RoleGroup}} {
			rest := slices.DeleteFunc(slices.Clone(like), func(c dataset.Column) bool { return slices.Contains(left, c.Role) })
			if len(rest) == len(all) {
				return rest
			}
		}
		return make([]dataset.Column, len(all))
	}
	return t.likeColumns(fullNames(t.sensor, all))
}

// likeColumns returns the model's column, if any, that has each of the names.
func (p *planner) likeColumns(all []string) []dataset.Column {
	like := p.job.Like.Columns
	found, known := make([]dataset.Column, len(all)), make([]string, len(like))
	for i, c := range like {
		known[i] = c.Name
	}
	for i, at := range names.Match(all, known) {
		if at >= 0 && all[i] != "" {
			found[i] = like[at]
		}
	}
	return found
}

// applyModel gives the columns the roles that they had in a model's training files. A
// channel thus stays one even if it is constant in the new file.
func (t *tablePlan) applyModel() error {
	found := t.modelColumns(namesOf(t.columns))
	for i, like := range found {
		c, spec := t.columns[i], optionFor(like.Role)
		switch {
		case like.Role == "" || c.settled:
		case like.Separates:
			c.separates = roleOf(c.Name) == ""
			if c.final == "" {
				t.planRole(c, like.Role)
			}
		case like.Role == dataset.RoleIgnored:
			if like.Reason == notChosen || roleOf(like.Name) == "" {
				c.role, c.reason, c.settled = like.Role, like.Reason, true
			}
		case !t.job.Explicit(spec) || like.Role == dataset.RoleChannel:
			c.role, c.trusted = like.Role, true
			c.settled = like.Role == dataset.RoleChannel || t.given(spec)
		}
	}
	for _, like := range t.job.Like.Columns {
		if (isKey(like.Role) || like.Separates) && !slices.Contains(found, like) {
			t.lackingKeys = append(t.lackingKeys, like.Name)
		}
	}
	if t.hasModel() {
		t.because("columns have the roles that they had in the model's training files")
	}
	return nil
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
