package plan

import (
	"cmp"
	"slices"

	"seqlens/core/dataset"
	"seqlens/core/fault"
	"seqlens/core/format/reading"
	"seqlens/core/names"
	"seqlens/core/option"
	"seqlens/core/phrase"
)

// channels returns the part's channels, with those beside it, as a dataset without sequences.
func (part *Part) channels() *dataset.Dataset {
	all := &dataset.Dataset{Named: part.Named}
	for _, one := range append([]*Part{part}, part.Beside...) {
		all.Channels = append(all.Channels, one.Channels...)
		for c := range one.Channels {
			all.Units = append(all.Units, one.Unit(c))
		}
	}
	all.Named = all.Named && !slices.Equal(all.Channels, dataset.Numbered("ch", all.Width()))
	if part.Beside != nil {
		all.Channels = distinct(all.Channels)
	}
	if part.Keep != nil {
		all.Channels, all.Units = dataset.Pick(all.Channels, part.Keep), dataset.Pick(all.Units, part.Keep)
	}
	return all
}

// matchChannels gives all parts of a sensor the channels of its first, by name where both
// have names, and lists their sequences one after the other.
func matchChannels(p *planner) error {
	for s, sensor := range p.Sensors {
		filled := slices.DeleteFunc(slices.Clone(sensor.Parts), func(part *Part) bool { return part.Width() == 0 })
		width := filled[0].channels().Width()
		for _, part := range filled {
			if err := p.chooseChannelsOf(part, sensor.Name); err != nil {
				return err
			}
		}
		p.dropUnshared(filled)
		first := filled[0]
		sensor.Channels = first.channels()
		for _, part := range filled[1:] {
			if err := part.follow(sensor.Channels, first.sources[0]); err != nil {
				return err
			}
		}
		sensor.outline = concatenate(sensor.Parts)
		if s == 0 {
			p.reading.Format, p.reading.Layout, p.reading.Rows = first.Reading.Format, first.Reading.Layout, first.Reading.Rows
			p.reading.LabelCandidates, p.reading.LongestTrial = first.Reading.LabelCandidates, first.Reading.LongestTrial
		}
		p.reading.Columns, p.reading.Width = append(p.reading.Columns, first.Reading.Columns...), p.reading.Width+width
	}
	return nil
}

// chooseChannelsOf applies the options to a part that is no table; tables apply them to their columns.
func (p *planner) chooseChannelsOf(part *Part, sensor string) error {
	if part.Reading.Columns != nil {
		return nil
	}
	all := part.channels()
	columns := make([]dataset.Column, 0, len(part.clocks)+all.Width())
	bare := slices.Concat(part.clocks, all.Channels)
	full := fullNames(sensor, bare)
	roles, err := p.channelRoles(full, bare, all.Named)
	if err != nil {
		return err
	}
	reasons, err := p.bookkeepingOf(part, sensor)
	if err != nil {
		return err
	}
	keep := []int{}
	for i, name := range full {
		switch {
		case i < len(part.clocks):
			columns = append(columns, dataset.Column{Name: name, Role: dataset.RoleTime})
		case roles[i] == dataset.RoleChannel && reasons[bare[i]] != "":
			columns = append(columns, dataset.Column{Name: name, Role: dataset.RoleIgnored, Reason: reasons[bare[i]]})
			p.job.Notef("left-out", "left out %q (%s)", name, reasons[bare[i]])
		case roles[i] == dataset.RoleChannel:
			columns, keep = append(columns, dataset.Column{Name: name, Role: roles[i]}), append(keep, i-len(part.clocks))
		default:
			columns = append(columns, dataset.Column{Name: name, Role: dataset.RoleIgnored, Reason: notChosen})
		}
	}
	if len(keep) == 0 {
		noChannel := fault.Errorf(fault.BadOption, "`channels` and `ignore` leave it no channel").About(reading.Ignore.Name)
		return cmp.Or(p.checkOptions(), reading.In(part.sources[0], 0, noChannel))
	}
	if len(keep) < all.Width() {
		part.Keep = keep
	}
	if all.Named {
		part.Reading.Columns = columns
	}
	return nil
}

// channelRoles says which of the names are channels: by the options, and by a model's columns
// where it knows them by name.
func (p *planner) channelRoles(full, bare []string, named bool) ([]dataset.Role, error) {
	roles := slices.Repeat([]dataset.Role{dataset.RoleChannel}, len(full))
	like := p.likeColumns(full)
	byModel := named && slices.ContainsFunc(like, isChannel)
	counts := func(spec option.Spec) bool { return p.given(spec) && (!byModel || p.job.Explicit(spec)) }
	for i := range roles {
		if byModel && (like[i].Role == dataset.RoleIgnored || like[i].Role == "" && p.given(reading.Channels.Spec)) {
			roles[i] = dataset.RoleIgnored
		}
	}
	if counts(reading.Channels.Spec) {
		if chosen := p.find(reading.Channels.Spec, full, bare); chosen != nil || p.job.Explicit(reading.Channels.Spec) {
			clear(roles)
			for _, at := range chosen {
				roles[at] = dataset.RoleChannel
			}
		}
	}
	if counts(reading.Ignore.Spec) {
		for _, at := range p.find(reading.Ignore.Spec, full, bare) {
			roles[at] = dataset.RoleIgnored
		}
	}
	if !counts(reading.Roles.Spec) {
		return roles, nil
	}
	changes, err := p.roleChanges(full, bare)
	for _, change := range changes {
		if change.role != dataset.RoleChannel && change.role != dataset.RoleIgnored {
			return nil, fault.Errorf(fault.BadOption, "%q is a channel of a recording or an array, and cannot be the %s", full[change.place], change.role).About(reading.Roles.Name)
		}
		roles[change.place] = change.role
	}
	return roles, err
}

// dropUnshared leaves out the markers that only some recordings have, if most are in all.
func (p *planner) dropUnshared(parts []*Part) {
	if len(parts) < 2 || slices.ContainsFunc(parts, func(part *Part) bool { return part.Points == nil }) {
		return
	}
	shared, widest := parts[0].channels().Channels, 0
	for _, part := range parts {
		own := part.channels().Channels
		widest = max(widest, len(own))
		if !slices.Equal(shared, own) {
			shared = dataset.Pick(shared, indexesWhere(names.Match(shared, own), func(at int) bool { return at >= 0 }))
		}
	}
	if len(shared) == widest || len(shared)*2 < widest {
		return
	}
	for _, part := range parts {
		own := part.channels().Channels
		matched := names.Match(own, shared)
		if dropped := dataset.Pick(own, indexesWhere(matched, func(at int) bool { return at < 0 })); len(dropped) > 0 {
			p.job.Warnf("unshared", "left out %s that not every file has: %s", phrase.Count(len(dropped), "channel"), phrase.Quote(dropped...))
			part.keepOnly(indexesWhere(matched, func(at int) bool { return at >= 0 }))
		}
	}
	p.because("only the points that every file has were kept")
}

func indexesWhere(list []int, test func(int) bool) (indexes []int) {
	for i, item := range list {
		if test(item) {
			indexes = append(indexes, i)
		}
	}
	return indexes
}

// keepOnly narrows or reorders the channels that are kept.
func (part *Part) keepOnly(channels []int) {
	if part.Keep != nil {
		channels = dataset.Pick(part.Keep, channels)
	}
	part.Keep = channels
}

// follow puts the part's channels in the order of another's.
func (part *Part) follow(first *dataset.Dataset, firstSource string) error {
	own := part.channels()
	order, err := own.Match(first.Channels, first.Named)
	if err != nil || own.Width() != first.Width() {
		return fault.Errorf(fault.BadData, "it has %s (%s), but %q has %d (%s); load them separately, or name those to use with `channels`",
			phrase.Count(own.Width(), "channel"), phrase.Quote(own.Channels...), firstSource, first.Width(), phrase.Quote(first.Channels...)).At(part.sources[0], 0)
	}
	if order != nil {
		part.keepOnly(order)
	}
	return nil
}
