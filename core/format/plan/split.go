package plan

import (
	"slices"
	"strings"

	"seqlens/core/fault"
	"seqlens/core/format/reading"
	"seqlens/core/names"
)

// partOf returns "train" or "test" if a name holds one such word, and else "". Validation
// data counts as training data, since only the test part is scored.
func partOf(name string) (part string) {
	for _, word := range names.Words(name) {
		found := ""
		if trainWords.has(word) || valWords.has(word) {
			found = reading.Train
		} else if testWords.has(word) {
			found = reading.Test
		}
		if found != "" && part != "" && found != part {
			return ""
		} else if found != "" {
			part = found
		}
	}
	return part
}

// findSplit keeps a split into train and test that a column or one place in the paths gives.
func findSplit(p *planner) error {
	wanted := reading.Part.In(p.job.Options)
	if wanted == reading.All || wanted == "" && p.hasModel() {
		return nil
	}
	inTest := p.splitBy(p.parts)
	for depth := 0; inTest == nil && len(p.inputs)+len(p.Sensors[0].Parts) > 2 && depth <= strings.Count(p.paths[0], "/"); depth++ {
		inTest = p.splitBy(p.perFile(func(name string) string {
			segments := strings.Split(name, "/")
			return segments[min(depth, len(segments)-1)]
		}))
	}
	switch {
	case inTest == nil && wanted != "":
		return fault.Errorf(fault.BadOption, "`part` is %s, but the files are not named as a training part and a test part", wanted).About(reading.Part.Name)
	case inTest == nil:
	case wanted == "":
		p.Outline.InTest = inTest
		p.because("the data comes as a training part and a test part, and that split is kept; `part` reads one of them, or all as one set")
	default:
		for i, isTest := range inTest {
			if isTest == (wanted == reading.Test) {
				p.Keep = append(p.Keep, i)
			}
		}
		p.because("only the %s part was read", wanted)
	}
	return nil
}

// splitBy returns which sequences are in the test part, or nil unless every name gives a
// part, both occur, and they are not the labels.
func (p *planner) splitBy(each []string) (inTest []bool) {
	for _, span := range spansOf(each) {
		part := partOf(each[span.From])
		if part == "" {
			return nil
		}
		inTest = append(inTest, slices.Repeat([]bool{part == reading.Test}, span.To-span.From)...)
	}
	labels := p.Outline.Labels
	areLabels := labels != nil && !slices.ContainsFunc(slices.Compact(slices.Clone(labels)), func(label string) bool { return partOf(label) == "" })
	if areLabels || !slices.Contains(inTest, true) || !slices.Contains(inTest, false) {
		return nil
	}
	return inTest
}

// differOnlyInPart reports whether names are the same but for a word such as train or test, as data_train and
// data_test are.
func differOnlyInPart(all []string) bool {
	rest := func(name string) []string {
		return slices.DeleteFunc(names.Words(name), func(word string) bool { return partOf(word) != "" })
	}
	return !slices.ContainsFunc(all, func(name string) bool { return partOf(name) == "" || !slices.Equal(rest(name), rest(all[0])) })
}
