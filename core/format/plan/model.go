package plan

import (
	"slices"

	"seqlens/core/dataset"
	"seqlens/core/names"
)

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
