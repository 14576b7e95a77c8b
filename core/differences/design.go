package differences

import (
	"slices"
	"strings"

	"seqlens/core/dataset"
	"seqlens/core/fault"
	"seqlens/core/names"
	"seqlens/core/note"
	"seqlens/core/option"
	"seqlens/core/permute"
	"seqlens/core/phrase"
	"seqlens/core/pipeline"
	"seqlens/core/split"
)

// design says which classes are compared, and what is an observation of them.
type design struct {
	// labels starts with the reference, and members lists each class's sequences.
	labels  []string
	members [][]int
	// units holds each sequence's person or other independent unit, and over says which.
	units []int
	over  string
	// contrasts holds one for each class after the reference.
	contrasts []*permute.Contrast
}

func newDesign(data *dataset.Dataset, options option.Values) (*design, error) {
	labels, err := chooseClasses(data, options)
	if err != nil {
		return nil, err
	}
	d := &design{labels: labels, members: make([][]int, len(labels))}
	places := split.Places(labels)
	for i, label := range data.Labels {
		if class, chosen := places[label]; chosen {
			d.members[class] = append(d.members[class], i)
		}
	}
	if err := d.findUnits(data, options); err != nil {
		return nil, err
	}
	for _, members := range d.members[1:] {
		d.contrasts = append(d.contrasts, permute.NewContrast(d.members[0], members, d.units))
	}
	return d, nil
}

// isReferenceName knows what the class that others are measured against tends to be called.
func isReferenceName(label string) bool {
	usual := []string{"control", "controls", "ctrl", "co", "hc", "healthy", "normal", "baseline", "reference", "placebo", "sham", "pre", "before"}
	return slices.Contains(usual, strings.ToLower(label))
}

// chooseClasses returns the labels to compare, the reference first.
func chooseClasses(data *dataset.Dataset, options option.Values) ([]string, error) {
	all, _ := dataset.Index(data.Labels)
	switch len(all) {
	case 0:
		return nil, pipeline.ErrNoLabels(data, "differences")
	case 1:
		return nil, fault.Errorf(fault.BadData, "differences needs at least two classes, but every label is %q", all[0])
	}
	var chosen []string
	for _, asked := range []struct {
		spec   option.Spec
		labels []string
	}{{reference.Spec, []string{reference.In(options)}}, {between.Spec, between.In(options)}} {
		if !asked.spec.Given(options) {
			continue
		}
		for _, label := range asked.labels {
			place := names.Match([]string{label}, all)[0]
			if place < 0 {
				return nil, fault.Errorf(fault.BadOption, "`%s` names %q, but the classes are %s", asked.spec.Name, label, phrase.Quote(all...)).About(asked.spec.Name, all...)
			}
			chosen = appendNew(chosen, all[place])
		}
	}
	if len(between.In(options)) > 0 {
		if len(chosen) < 2 {
			return nil, fault.Errorf(fault.BadOption, "`between` must name at least two of the classes %s", phrase.Quote(all...)).About(between.Name, all...)
		}
		return chosen, nil
	}
	if usual := slices.IndexFunc(all, isReferenceName); chosen == nil && usual >= 0 {
		chosen = []string{all[usual]}
	}
	return appendNew(chosen, all...), nil
}

func appendNew(list []string, items ...string) []string {
	for _, item := range items {
		if !slices.Contains(list, item) {
			list = append(list, item)
		}
	}
	return list
}

func (d *design) findUnits(data *dataset.Dataset, options option.Values) error {
	grouped := !split.IgnoreGroups.In(options)
	observations := split.Observe(data, grouped)
	d.units, d.over = observations.Units, observations.Over
	switch {
	case paired.In(options) && d.over != "groups":
		return d.pairInOrder()
	case paired.In(options) && permute.NewContrast(d.members[0], d.members[1], d.units).Pairs() == 0:
		return fault.Errorf(fault.BadOption, "`paired` is set, but too few groups have both %q and %q; give a person the same group in both, or set `ignoreGroups` to pair sequences in their order",
			d.labels[0], d.labels[1])
	case paired.Given(options) && !paired.In(options):
		for class, members := range d.members {
			for _, i := range members {
				d.units[i] = d.units[i]*len(d.members) + class
			}
		}
	}
	if grouped {
		return data.AskForGroups()
	}
	return nil
}

// pairInOrder makes one person of the nth sequence of every class.
func (d *design) pairInOrder() error {
	d.over = "groups"
	for class, members := range d.members {
		if len(members) != len(d.members[0]) {
			return fault.Errorf(fault.BadData, "`paired` pairs sequences in their order, but %q has %d and %q has %d; say who was recorded with `group`",
				d.labels[0], len(d.members[0]), d.labels[class], len(members))
		}
		for person, i := range members {
			d.units[i] = person
		}
	}
	return nil
}

func (d *design) samples() []ClassSample {
	samples := make([]ClassSample, len(d.labels))
	for class, label := range d.labels {
		observations := d.contrasts[max(class-1, 0)].Observations(min(class, 1))
		samples[class] = ClassSample{Label: label, Observations: len(observations)}
		for _, observation := range observations {
			samples[class].Trials += len(observation.Sequences)
		}
	}
	return samples
}

func (d *design) notes(options option.Values) (notes []note.Note) {
	if len(d.labels) > 2 && !reference.Given(options) && !between.Given(options) {
		notes = append(notes, note.Infof("reference", "every class is compared with %q; choose another with `reference`, or a pair with `between`", d.labels[0]))
	}
	var tooFew []string
	for k, c := range d.contrasts {
		if c.TooFew() {
			tooFew = append(tooFew, d.labels[k+1])
		}
		if c.LeftOut == 0 {
			continue
		}
		why := "with only one of the two classes"
		if c.Pairs() == 0 {
			why = "with both classes, where the others have one"
		}
		notes = append(notes, note.Infof("left-out", "%q against %q leaves out %s %s", d.labels[k+1], d.labels[0], d.count(c.LeftOut), why))
	}
	if tooFew != nil && len(tooFew) < len(d.contrasts) {
		notes = append(notes, note.Infof("too-few", "there are too few %s to test %s", d.plural(), phrase.Quote(tooFew...)))
	}
	return notes
}

// isAboutModels marks the notes of a conversion that say how a model fills in absent channels.
// Here the sequences that lack a channel are left out of its test instead.
func isAboutModels(n note.Note) bool { return n.Code != "unwrapped" }
