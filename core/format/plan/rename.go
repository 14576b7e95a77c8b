package plan

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"seqlens/core/dataset"
	"seqlens/core/dataset/points"
	"seqlens/core/fault"
	"seqlens/core/format/reading"
	"seqlens/core/names"
	"seqlens/core/phrase"
)

// rename names the channels and classes as the files do, and then as the options say.
func rename(p *planner) error {
	if err := p.nameChannels(); err != nil {
		return err
	}
	out := &p.Outline
	p.takeModelsNames()
	out.Points = points.Find(out.Channels, out.Units)
	for _, list := range [][]string{out.Channels, slices.Compact(slices.Clone(out.Labels))} {
		if at := slices.IndexFunc(list, isEscaped); at >= 0 {
			p.job.Warnf("encoding", "the name %s is not in UTF-8, so its accents show as codes and will not match another file's; "+
				"save the file as UTF-8 (in Excel, as CSV UTF-8)", list[at])
		}
	}
	return cmp.Or(p.renameChannels(), p.renameClasses())
}

// isEscaped recognises what [cell.Name] makes of a byte that is not UTF-8.
func isEscaped(name string) bool {
	_, code, found := strings.Cut(name, `\x`)
	return found && len(code) >= 2 && strings.ContainsAny(code[:1], "89abcdef") && strings.ContainsAny(code[1:2], digits+"abcdef")
}

func (p *planner) nameChannels() error {
	out := &p.Outline
	out.Named = len(p.Sensors) > 1 || p.Sensors[0].Channels.Named
	for _, sensor := range p.Sensors {
		own, rows := sensor.Channels, max(1, sensor.RowsPerFrame)
		if err := reading.CheckWidth(out.Width() + rows*own.Width()); err != nil {
			return err
		}
		for i := range rows * own.Width() {
			name := own.Channels[i%own.Width()]
			switch {
			case !own.Named && sensor.Name != "" && rows*own.Width() == 1:
				name = ""
			case !own.Named:
				name = "ch" + strconv.Itoa(i+1)
			case rows > 1:
				name += " " + strconv.Itoa(i/own.Width()+1)
			}
			out.Channels = append(out.Channels, strings.TrimSpace(fullName(sensor.Name, name)))
			out.Units = append(out.Units, own.Unit(i%own.Width()))
		}
	}
	return nil
}

// takeModelsNames matches channels to a model that renamed one of two similar names: a model that had Fz and
// fz knows the second as "fz (2)".
func (p *planner) takeModelsNames() {
	if !p.hasModel() || !p.Outline.Named {
		return
	}
	like := slices.DeleteFunc(slices.Clone(p.job.Like.Columns), func(c dataset.Column) bool { return !isChannel(c) })
	known, bare := make([]string, len(like)), make([]string, len(like))
	for i, c := range like {
		known[i], bare[i] = c.Name, strings.TrimSuffix(c.Name, " (2)")
	}
	if slices.Equal(known, bare) {
		return
	}
	direct := names.Match(p.Outline.Channels, known)
	for i, at := range names.Match(p.Outline.Channels, bare) {
		if at >= 0 && direct[i] < 0 {
			p.Outline.Channels[i] = known[at]
		}
	}
}

func (p *planner) renameChannels() error {
	entries, out := reading.ChannelNames.In(p.job.Options), &p.Outline
	if entries == nil {
		return nil
	}
	// A model's names were given to its own channels, which new files may hold in another order.
	old := out.Channels
	if !p.job.Explicit(reading.ChannelNames.Spec) && p.job.Like.FileChannels != nil {
		old = p.job.Like.FileChannels
	}
	renamed, err := p.newChannelNames(entries, old)
	if err != nil && p.job.Explicit(reading.ChannelNames.Spec) {
		return err
	} else if err != nil {
		return nil
	}
	places := names.Match(out.Channels, old)
	byPlace := len(old) == out.Width() && (!out.Named || slices.Equal(old, dataset.Numbered("ch", len(old))))
	if byPlace && slices.Contains(names.Match(out.Channels, renamed), names.None) {
		places = dataset.Indexes(len(old))
	}
	p.reading.FileChannels = slices.Clone(out.Channels)
	for i, at := range places {
		if at >= 0 {
			out.Channels[i] = renamed[at]
		}
	}
	out.Named = true
	if found := points.Find(out.Channels, out.Units); len(found) >= len(out.Points) {
		out.Points = found
	}
	p.because("`channelNames` names the channels")
	return nil
}

func (p *planner) newChannelNames(entries, old []string) ([]string, error) {
	bad := func(format string, args ...any) error {
		return fault.Errorf(fault.BadOption, format, args...).About(reading.ChannelNames.Name)
	}
	renamed := slices.Clone(old)
	if !slices.ContainsFunc(entries, func(entry string) bool { return strings.Contains(entry, "=") }) {
		if len(entries) != len(old) {
			return nil, bad("`channelNames` has %s for %s; give all in order, or some as old=new", phrase.Count(len(entries), "name"), phrase.Count(len(old), "channel"))
		}
		renamed, entries = slices.Clone(entries), nil
	}
	for _, entry := range entries {
		from, to, _ := cutLast(entry, "=")
		places := reading.Match(from, old)
		switch {
		case to == "" || len(places) > 1:
			return nil, bad("`channelNames` takes entries such as ch1=knee, each for one channel, but has %q", entry)
		case places == nil:
			return nil, reading.ErrNotFound(reading.ChannelNames.Spec, from, old)
		}
		renamed[places[0]] = to
	}
	if !slices.Equal(renamed, distinct(renamed)) {
		return nil, bad("`channelNames` gives two channels the same name")
	}
	return renamed, nil
}

func (p *planner) renameClasses() error {
	entries := reading.ClassNames.In(p.job.Options)
	if entries == nil {
		return nil
	}
	old, places := dataset.Index(p.Outline.Labels)
	p.ClassNames = map[string]string{}
	for _, entry := range entries {
		from, to, found := cutLast(entry, "=")
		if !found {
			return fault.Errorf(fault.BadOption, "`classNames` takes entries such as 1=walk, but has %q", entry).About(reading.ClassNames.Name)
		}
		p.ClassNames[from] = to
		at := names.Match([]string{from}, old)[0]
		if at >= 0 {
			p.ClassNames[old[at]] = to
		} else if old != nil && p.job.Explicit(reading.ClassNames.Spec) && !p.hasModel() && !p.given(reading.Events.Spec) {
			return reading.ErrNotFound(reading.ClassNames.Spec, from, old)
		}
	}
	for i, at := range places {
		if at < 0 {
			continue
		}
		if name, renamed := p.ClassNames[old[at]]; renamed {
			p.Outline.Labels[i] = name
		}
	}
	p.reading.FileClasses = old
	p.because("`classNames` names the classes")
	return nil
}
