package plan

import (
	"path"
	"slices"
	"strconv"
	"strings"

	"seqlens/core/dataset"
)

// concatenate lists what is known of the sequences of several parts.
func concatenate(parts []*Part) *Part {
	if len(parts) == 1 {
		return parts[0]
	}
	all := &Part{}
	all.Offsets = []int{0}
	for _, part := range parts {
		for i := range part.Len() {
			all.Offsets = append(all.Offsets, all.Offsets[all.Len()]+part.Length(i))
		}
	}
	all.sources = joinLists(parts, func(part *Part) []string { return part.sources })
	all.IDs = joinLists(parts, func(part *Part) []string { return part.IDs })
	all.Labels = joinLists(parts, func(part *Part) []string { return part.Labels })
	all.Groups = joinLists(parts, func(part *Part) []string { return part.Groups })
	all.parts = joinLists(parts, func(part *Part) []string { return part.parts })
	all.wholeIDs = joinLists(parts, func(part *Part) []string { return part.wholeIDs })
	all.continues = joinLists(parts, func(part *Part) []bool { return part.continues })
	return all
}

// joinLists joins a list of every part, with zero values for those that lack it. It returns nil if all do.
func joinLists[T any](parts []*Part, list func(*Part) []T) (joined []T) {
	if !slices.ContainsFunc(parts, func(part *Part) bool { return list(part) != nil }) {
		return nil
	}
	for _, part := range parts {
		joined = append(append(joined, list(part)...), make([]T, part.Len()-len(list(part)))...)
	}
	return joined
}

// pick lists what is known of some of the sequences, but for their lengths.
func (part *Part) pick(indexes []int) *Part {
	picked := &Part{sources: dataset.Pick(part.sources, indexes), parts: dataset.Pick(part.parts, indexes)}
	picked.IDs, picked.Labels, picked.Groups = dataset.Pick(part.IDs, indexes), dataset.Pick(part.Labels, indexes), dataset.Pick(part.Groups, indexes)
	return picked
}

// takeOutline takes the plan's sequences from a list of them. It gives each without an id that of
// its file and place, and takes the folder that all files share off the ids.
func (p *planner) takeOutline(all *Part) {
	p.Sources, p.paths, p.parts = all.sources, all.sources, all.parts
	p.continues, p.wholeIDs = all.continues, all.wholeIDs
	p.Outline.IDs, p.Outline.Labels, p.Outline.Groups = all.IDs, all.Labels, all.Groups
	files := spansOf(p.Sources)
	if p.inputs[0].trial != "" && (len(p.Sensors) > 1 || p.stacksFrames()) {
		p.paths = p.trialPaths(files)
	}
	folder := len(sharedFolder(p.paths))
	for _, file := range files {
		source, name := p.Sources[file.From], p.paths[file.From][folder:]
		for i := file.From; i < file.To; i++ {
			id := &p.Outline.IDs[i]
			switch rest, named := strings.CutPrefix(*id, source); {
			case named:
				*id = name + rest
			case *id != "" && (len(p.Sensors) == 1 || file.To-file.From > 1):
			case file.To-file.From == 1:
				*id = name
			case len(files) == 1:
				*id = strconv.Itoa(i + 1)
			default:
				*id = name + " #" + strconv.Itoa(i-file.From+1)
			}
			if p.wholeIDs != nil && strings.HasPrefix(p.wholeIDs[i], source) {
				p.wholeIDs[i] = name + p.wholeIDs[i][len(source):]
			}
		}
	}
}

// trialPaths returns the path of each sequence's trial, which is its folder if it has one to itself.
func (p *planner) trialPaths(files []Span) []string {
	folders := map[string]bool{}
	for _, file := range files {
		folders[path.Dir(p.Sources[file.From])] = true
	}
	paths := make([]string, len(p.Sources))
	for _, file := range files {
		source := p.Sources[file.From]
		trial := p.inputOf(source).trial
		folder := p.withoutExtension(path.Dir(source))
		if len(folders) == len(files) && strings.HasPrefix(path.Base(trial), path.Base(folder)) && path.Dir(trial) == folder {
			trial = folder
		}
		for i := file.From; i < file.To; i++ {
			paths[i] = trial
		}
	}
	return paths
}
