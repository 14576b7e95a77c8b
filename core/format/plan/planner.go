package plan

import (
	"fmt"
	"slices"

	"seqlens/core/dataset"
	"seqlens/core/format/decoded"
	"seqlens/core/format/reading"
)

// File is a decoded file.
type File struct {
	Name, Format string
	decoded.Content
}

// planner holds what the rules have found so far.
type planner struct {
	*Plan
	job  *reading.Job
	rule string // that is being applied

	inputs []*input
	lists  []*labelList
	events *eventTable
	// pattern is nil unless the paths follow one, whether given or found.
	pattern *pattern
	byName  map[string]*input
	// extensions holds those of the known formats.
	extensions map[string]bool
	// paths holds the path of each sequence, which is that of its trial if it has many files.
	paths []string
	// parts holds the "train" or "test" that a column gives each sequence, or is nil.
	parts []string
	// continues and wholeIDs are as in a [Part].
	continues []bool
	wholeIDs  []string

	reading dataset.Reading
	// offered holds, for each option that names columns or variables, the names that the files have. found holds
	// each pair of an option and a value that matched one of them.
	offered map[string][]string
	found   map[[2]string]bool
}

// input is a table, or the arrays or recordings of a file.
type input struct {
	File
	sheet     *sheet
	variables variables // of its arrays, once they are listed
	// trial is "" unless a sequence is many files, which differ in their sensor or frame.
	trial, sensor, frame string
}

// Make returns the plan for the files, which it uses up. It reads the rows of their tables.
// Extensions lists those that are no part of a file's name.
func Make(files []File, extensions []string, job *reading.Job) (*Plan, error) {
	p := &planner{Plan: &Plan{Clock: -1}, job: job, extensions: map[string]bool{}, offered: map[string][]string{}, found: map[[2]string]bool{}}
	for _, extension := range extensions {
		p.extensions[extension] = true
	}
	for i, file := range files {
		p.open(file)
		files[i] = File{}
	}
	if err := apply(p, fileRules, p); err != nil {
		return nil, err
	}
	if err := p.planSensors(); err != nil {
		return nil, err
	}
	if err := apply(p, sequenceRules, p); err != nil {
		return nil, err
	}
	p.Window, p.Hop = reading.Window.In(job.Options), reading.Hop.In(job.Options)
	p.reading.Options = job.Persistent()
	p.Outline.Reading = &p.reading
	return p.Plan, p.checkOptions()
}

// open adds a file's inputs. A workbook's sheet is named like a file in a folder, unless
// it is the only one with numbers.
func (p *planner) open(file File) {
	grids, columns := file.Grids, file.Table
	file.Grids, file.Table = nil, nil
	if grids == nil {
		in := &input{File: file}
		if columns != nil {
			in.sheet = openColumns(file.Name, columns)
		}
		p.inputs = append(p.inputs, in)
		return
	}
	var added, tables []*input
	for _, grid := range grids {
		in := &input{File: file, sheet: openGrid(file.Name, grid, p.job)}
		added = append(added, in)
		if in.sheet.holdsNumbers() {
			tables = append(tables, in)
		}
	}
	for _, in := range added {
		if len(added) > 1 && (len(tables) != 1 || in != tables[0]) {
			in.Name += "/" + in.sheet.Grid.Sheet
			in.sheet.Name = in.Name
		}
	}
	p.inputs = append(p.inputs, added...)
}

// because records the reason for a decision of the current rule.
func (p *planner) because(format string, args ...any) {
	const mostOfARule = 5
	reason := dataset.Reason{Rule: p.rule, Text: fmt.Sprintf(format, args...)}
	before := 0
	for _, other := range p.reading.Reasons {
		if other == reason {
			return
		} else if other.Rule == reason.Rule {
			before++
		}
	}
	if before < mostOfARule {
		p.reading.Reasons = append(p.reading.Reasons, reason)
	}
}

// hasModel reports whether the files are read like a model's.
func (p *planner) hasModel() bool { return p.job.Like.Format != "" }

// remove takes the inputs that pass a test out of the list, and returns their names.
func (p *planner) remove(test func(*input) bool) (removed []string) {
	p.inputs = slices.DeleteFunc(p.inputs, func(in *input) bool {
		if !test(in) {
			return false
		}
		removed = append(removed, in.Name)
		return true
	})
	return removed
}
