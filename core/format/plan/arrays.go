package plan

import (
	"path"
	"slices"
	"strings"

	"seqlens/core/dataset"
	"seqlens/core/fault"
	"seqlens/core/format/decoded"
	"seqlens/core/format/reading"
	"seqlens/core/option"
	"seqlens/core/phrase"
)

// arrayPlan holds what the rules have found in the arrays of one sensor. Its files are
// planned together, since it may take all of them to show which axis is time.
type arrayPlan struct {
	*planner
	files []*input
	// sideBySide holds one list of collections for each data variable. There are several only if the channels are
	// spread over variables, such as acc and gyro.
	sideBySide [][]*collection
	parts      []*Part
}

func (p *planner) planArrays(files []*input) ([]*Part, error) {
	a := &arrayPlan{planner: p, files: pairArrays(files)}
	err := apply(p, arrayRules, a)
	return a.parts, err
}

// pairArrays joins files such as X_train.npy and y_train.npy, as if they had been saved together.
func pairArrays(files []*input) (paired []*input) {
	annotations := map[string]decoded.Record{} // by folder
	for _, in := range files {
		if in.annotatesArrays() {
			annotations[path.Dir(in.Name)] = append(annotations[path.Dir(in.Name)], decoded.Field{Name: reading.Stem(in.Name), Value: in.Arrays})
		} else {
			paired = append(paired, in)
		}
	}
	if paired == nil {
		return files
	}
	for _, in := range paired {
		if others := annotations[path.Dir(in.Name)]; others != nil {
			in.Arrays, in.variables = append(decoded.Record{{Name: reading.Stem(in.Name), Value: in.Arrays}}, others...), nil
		}
	}
	return paired
}

// annotatesArrays reports whether a file is a single array that is named like labels, groups or the like.
func (in *input) annotatesArrays() bool {
	role := arrayRole(decoded.Field{Name: reading.Stem(in.Name), Value: in.Arrays})
	return in.Format == "npy" && (role != "" && role != dataset.RoleSequence || isID(reading.Stem(in.Name)))
}

func isID(name string) bool { return strings.TrimSuffix(plain(lastName(name)), "s") == "id" }

// chooseData finds the variables that hold the frames.
func (a *arrayPlan) chooseData() error {
	for _, in := range a.files {
		if err := a.collect(in); err != nil {
			return reading.In(in.Name, 0, err)
		}
	}
	return nil
}

func (a *arrayPlan) collect(in *input) error {
	all, err := a.variablesOf(in)
	if err != nil {
		return err
	}
	chosen, err := a.dataIn(all)
	if err != nil {
		return err
	}
	annotations := all.where(func(v variable) bool { return v.role != "" || !holdsMatrices(v.Value) })
	beside := len(chosen) > 1 && a.areSensors(chosen)
	for i, data := range chosen {
		if !holdsNumbers(data.Value) {
			return variables{data}.errNoData()
		}
		c := &collection{planner: a.planner, in: in, source: in.Name, data: data, others: annotations, beside: beside}
		if len(chosen) > 1 && !beside {
			c.source += "/" + lastName(data.Name)
		}
		if !beside {
			i = 0
		}
		if i == len(a.sideBySide) {
			a.sideBySide = append(a.sideBySide, nil)
		}
		a.sideBySide[i] = append(a.sideBySide[i], c)
		if data.Name != "" {
			a.because("%q holds the data", data.Name)
		}
	}
	in.Arrays, in.variables = nil, nil
	return nil
}

// areSensors reports whether several variables are channels of the same sequences, such as
// acc and gyro, and not more sequences, such as X_train and X_test.
func (a *arrayPlan) areSensors(chosen variables) bool {
	_, first := splitName(chosen[0].Name)
	_, second := splitName(chosen[1].Name)
	return first == second && !strings.Contains(strings.Join(reading.Variable.In(a.job.Options), ""), "*")
}

// named returns the variables that an option names, in full or by their last part.
func (p *planner) named(all variables, spec option.Spec) (found variables) {
	if !p.given(spec) {
		return nil
	}
	short := all.names()
	for i := range short {
		short[i] = lastName(short[i])
	}
	for _, at := range p.find(spec, all.names(), short) {
		found = append(found, all[at])
	}
	return found
}

// dataIn returns the variables that hold the frames.
func (p *planner) dataIn(all variables) (variables, error) {
	if chosen := p.named(all, reading.Variable.Spec).narrow(variable.isData); chosen != nil {
		if !holdsNumbers(chosen[0].Value) {
			return nil, chosen.errNoData()
		}
		return chosen, nil
	}
	if p.job.Explicit(reading.Variable.Spec) {
		return nil, reading.ErrNotFound(reading.Variable.Spec, strings.Join(reading.Variable.In(p.job.Options), ","), all.names())
	}
	candidates := all.where(variable.isData).narrow(func(v variable) bool { return v.flatLength() < 0 }).narrow(isNamedLikeData)
	candidates = candidates.narrow(func(v variable) bool {
		return !qualityWords.has(plain(v.key)) && !frameWords.matches(v.key) || isNamedLikeData(v)
	})
	switch {
	case all.lacksData() || candidates == nil:
		return nil, all.errNoData()
	case len(candidates) == 1 || candidates.areSplit():
		return candidates, nil
	}
	return nil, fault.Errorf(fault.Ambiguous, "several arrays could be the data: %s; "+
		"name one with `variable`, several to put their channels side by side, or * to read all as sequences, labelled by a `pattern`",
		candidates.describe()).About(reading.Variable.Name, append(candidates.names(), strings.Join(candidates.names(), ","), "*")...)
}

// areSplit reports whether the variables are the parts of one, such as X_train and X_test.
func (all variables) areSplit() bool {
	first, _ := splitName(all[0].Name)
	return !slices.ContainsFunc(all, func(v variable) bool { word, part := splitName(v.Name); return word != first || part == "" })
}

func isNamedLikeData(v variable) bool {
	word, _ := splitName(v.Name)
	return vocabulary("x data sequences trials frames series signals features").has(word)
}

// lacksData reports whether a variable that is named like the data cannot be read, and only vectors are left.
// Those are then probably labels or times, and must not be taken for the data.
func (all variables) lacksData() bool {
	return slices.ContainsFunc(all, func(v variable) bool { return v.isOpaque() && isNamedLikeData(v) }) &&
		!slices.ContainsFunc(all, func(v variable) bool { return v.isData() && v.flatLength() < 0 })
}

func (all variables) errNoData() error {
	if opaque := all.where(variable.isOpaque); opaque != nil {
		return fault.Errorf(fault.Unsupported, "it holds %s, which seqlens cannot read; %s", opaque[:1].describe(), opaque[0].Value.(decoded.Opaque).Advice)
	}
	return fault.Errorf(fault.BadData, "it holds %s, but no sequences; save a matrix of frames x channels, or a list of such matrices", all.describe())
}

func (v variable) errOpaque(role dataset.Role) error {
	return fault.Errorf(fault.Unsupported, "%q holds %s, which seqlens cannot read; %s, or set `%s` to none",
		v.Name, v.Value, v.Value.(decoded.Opaque).Advice, role)
}

// each applies a step to every collection, and names its file in an error.
func (a *arrayPlan) each(step func(*collection) error) error {
	for _, c := range slices.Concat(a.sideBySide...) {
		if err := step(c); err != nil {
			return reading.In(c.source, 0, err)
		}
	}
	return nil
}

func (a *arrayPlan) splitSequences() error {
	return a.each(func(c *collection) error {
		err := c.split(len(a.files) > 2)
		a.because("the data is %s", c.layout)
		return err
	})
}

// annotate makes a part of each collection, and puts those of several variables side by side.
func (a *arrayPlan) annotate() error {
	if err := a.each((*collection).makePart); err != nil {
		return err
	}
	first := a.sideBySide[0]
	for _, c := range first {
		a.parts = append(a.parts, c.part)
	}
	for _, more := range a.sideBySide[1:] {
		for i, c := range first {
			if len(more) != len(first) || !slices.Equal(c.part.Offsets, more[i].part.Offsets) {
				return fault.Errorf(fault.BadData, "%s has other lengths than the first `variable`, so it cannot be more channels of the same sequences; "+
					"to read variables as more sequences, name them with *", phrase.Quote(more[0].data.Name)).At(c.source, 0)
			}
			c.part.Beside = append(c.part.Beside, more[i].part)
		}
	}
	return nil
}
