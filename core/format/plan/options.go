package plan

import (
	"seqlens/core/format/reading"
	"seqlens/core/option"
)

func (p *planner) given(spec option.Spec) bool { return spec.Given(p.job.Options) }

// find returns the indexes of the names that an option's values match. Each list of spellings is tried in
// turn. A value that matches nothing is no error here, since it may match in another file; checkOptions
// refuses it at the end.
func (p *planner) find(spec option.Spec, spellings ...[]string) (places []int) {
	var taken map[int]bool
	for _, want := range p.job.Wanted(spec) {
		for _, at := range p.findValue(spec, want, spellings...) {
			if taken == nil {
				taken = map[int]bool{}
			}
			if !taken[at] {
				taken[at] = true
				places = append(places, at)
			}
		}
	}
	return places
}

func (p *planner) findValue(spec option.Spec, want string, spellings ...[]string) []int {
	if p.offered[spec.Name] == nil {
		p.offered[spec.Name] = spellings[0]
	}
	for _, have := range spellings {
		if places := reading.Match(want, have); places != nil {
			p.found[[2]string{spec.Name, want}] = true
			return places
		}
	}
	return nil
}

// checkOptions refuses a value, given by the caller, that named nothing.
func (p *planner) checkOptions() error {
	for _, spec := range reading.Options {
		if p.offered[spec.Name] == nil || !p.job.Explicit(spec) || p.job.Disabled(spec) {
			continue
		}
		for _, want := range p.job.Wanted(spec) {
			if spec.Name == reading.Roles.Name {
				want, _, _ = cutLast(want, "=")
			}
			if !p.found[[2]string{spec.Name, want}] && !isPattern(want) {
				return reading.ErrNotFound(spec, want, p.offered[spec.Name])
			}
		}
	}
	return nil
}
