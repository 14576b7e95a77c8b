package plan

import (
	"path"
	"slices"
	"strings"

	"seqlens/core/fault"
	"seqlens/core/format/cell"
	"seqlens/core/format/reading"
	"seqlens/core/names"
)

// annotate replaces the labels and groups by those that are not nil.
func (p *planner) annotate(labels, groups []string, origin string) {
	if labels != nil {
		p.unify(labels, origin)
		p.Outline.Labels, p.reading.LabelCandidates = labels, nil
		p.reading.Layout += "; labels from " + origin
		p.because("the labels come from %s", origin)
	}
	if groups != nil {
		p.unify(groups, origin)
		p.Outline.Groups = groups
		p.reading.Layout += "; groups from " + origin
		p.because("the groups come from %s", origin)
	}
}

const (
	// personPrefixes stand before a person's number in a path. The short ones may also number samples.
	personPrefixes      vocabulary = "sub subj subject participant person user patient volunteer speaker animal mouse rat"
	shortPersonPrefixes vocabulary = "s p"
)

// labelFromFolders takes groups from a level of folders named like people, and labels from
// the one other level that varies.
func labelFromFolders(p *planner) error {
	if p.pattern.has(labelField) || p.pattern.has(groupField) {
		return nil
	}
	var labels, groups []string
	var patterns []string
	levels, subjects := folderLevels(p.paths, p.withoutExtension), p.declaredSubjects()
	for up, folders := range levels {
		distinct := slices.DeleteFunc(slices.Compact(slices.Clone(folders)), func(name string) bool { return name == "" })
		allNamed := func(words vocabulary) bool {
			return !slices.ContainsFunc(distinct, func(name string) bool { return !words.matchesNumbered(name) })
		}
		areSubjects := len(levels) > 1 && !slices.Contains(subjects, "") && samePartition(folders, subjects)
		switch {
		case countDistinct(distinct) < 2 || differOnlyInPart(distinct) || allNamed(repeatWords):
		case groups == nil && (allNamed(personPrefixes+" "+shortPersonPrefixes) || areSubjects):
			groups = folders
		case p.job.Like.ModelClasses != nil && !slices.ContainsFunc(distinct, p.isModelsClass):
			p.because("no folder is named after one of the model's classes, so the folders give no labels")
		default:
			labels, patterns = folders, append(patterns, p.patternOfLevel(up))
		}
	}
	if p.Outline.Labels != nil || p.job.Disabled(reading.Label.Spec) || p.given(reading.LabelFile.Spec) {
		labels, patterns = nil, nil
	}
	if p.Outline.Groups != nil || p.job.Disabled(reading.Group.Spec) {
		groups = nil
	}
	if len(patterns) > 1 && !p.hasModel() {
		patterns = append(patterns, p.withTrialFolders(patterns[len(patterns)-1])...)
		return fault.Errorf(fault.Ambiguous, "the files lie in several levels of folders, and any could be the label; "+
			"set `pattern`, as in {label}/{group}/*, or `label` to none").About(reading.Pattern.Name, patterns...)
	} else if len(patterns) > 1 {
		labels = nil
	}
	p.annotate(labels, groups, "the folders' names")
	return nil
}

// withTrialFolders returns variants of a pattern in which the files of a folder are the sensors or frames of
// one trial. There are none unless the folders hold files of the same names.
func (p *planner) withTrialFolders(text string) (patterns []string) {
	const mostSensors = 8
	stems, folders := map[string]bool{}, map[string]bool{}
	for _, in := range p.inputs {
		stems[p.stemOf(in.Name)], folders[path.Dir(in.Name)] = true, true
	}
	base, found := strings.CutSuffix(text, "/*")
	switch {
	case !found || !p.sortsFiles() || len(stems) < 2:
	case len(stems) <= mostSensors && len(stems)*len(folders) == len(p.inputs):
		patterns = append(patterns, base+"/{sensor}")
	case len(stems) > mostSensors && len(stems)*2 <= len(p.inputs) && strings.ContainsAny(p.stemOf(p.inputs[0].Name), digits):
		patterns = append(patterns, base+"/{frame}")
	}
	return patterns
}

// patternOfLevel returns the pattern that takes the label from a folder above the trial: its own folder for up
// = 0, that folder's parent for 1, and so on.
func (p *planner) patternOfLevel(up int) string {
	below := up + 1 + strings.Count(p.Sources[0], "/") - strings.Count(p.paths[0], "/")
	if p.pattern != nil && p.pattern.depth < below {
		return "{label}/" + strings.Repeat("*/", below-1-p.pattern.depth) + p.pattern.text
	}
	return "{label}" + strings.Repeat("/*", below)
}

func (p *planner) isModelsClass(name string) bool {
	return names.Match([]string{name}, slices.Concat(p.job.Like.ModelClasses, p.job.Like.FileClasses))[0] != names.None
}

// folderLevels returns, for each step up from the files, the folder of each.
func folderLevels(paths []string, withoutExtension func(string) string) (levels [][]string) {
	shared := len(sharedFolder(paths))
	for _, file := range spansOf(paths) {
		folders := strings.Split(paths[file.From][shared:], "/")
		for up := range len(folders) - 1 {
			if up == len(levels) {
				levels = append(levels, make([]string, len(paths)))
			}
			name := cell.Name(withoutExtension(folders[len(folders)-2-up]))
			for i := file.From; i < file.To; i++ {
				levels[up][i] = name
			}
		}
	}
	return levels
}

// sharedFolder returns the longest path, with its last slash, that holds all files.
func sharedFolder(files []string) string {
	folder, _ := path.Split(files[0])
	for _, file := range files {
		for !strings.HasPrefix(file, folder) {
			folder, _ = path.Split(folder[:len(folder)-1])
		}
	}
	return folder
}

// perFile returns what a function makes of each sequence's path below the shared folder.
func (p *planner) perFile(of func(path string) string) []string {
	shared := len(sharedFolder(p.paths))
	each := make([]string, len(p.paths))
	for _, file := range spansOf(p.paths) {
		value := of(p.withoutExtension(p.paths[file.From][shared:]))
		for i := file.From; i < file.To; i++ {
			each[i] = value
		}
	}
	return each
}
