package plan

import (
	"cmp"
	"slices"
	"strings"

	"seqlens/core/dataset"
	"seqlens/core/fault"
	"seqlens/core/format/decoded"
	"seqlens/core/format/reading"
	"seqlens/core/names"
	"seqlens/core/phrase"
)

// stacksFrames reports whether each file is one frame.
func (p *planner) stacksFrames() bool { return p.inputs[0].frame != "" }

// sortsFiles reports whether nothing has said yet how files make up trials.
func (p *planner) sortsFiles() bool {
	return len(p.inputs) > 1 && p.inputs[0].trial == "" && !p.pattern.has(fileField)
}

// patternsWith returns the patterns that have a field where the user's has none: in place of
// a wildcard or after its end, or anywhere if there is no pattern.
func (p *planner) patternsWith(field string) (patterns []*pattern) {
	if p.pattern == nil {
		patterns = p.patternsFor(field, p.inputs[0].Name, field == sensorField)
		for _, m := range patterns {
			// The first word alone may identify the trial, where the rest of each file's name has its own time stamp.
			if rest, found := strings.CutPrefix(m.text, "*"); found && field == sensorField && strings.Contains(rest, "*") {
				patterns = append(patterns, p.parsePattern("{"+trialField+"}"+rest))
			}
		}
		return patterns
	}
	text := p.withoutExtension(p.pattern.text)
	for at, c := range text {
		if c != '*' {
			continue
		}
		if taken, _ := p.pattern.match(p.pathOf(p.inputs[0].Name), false); taken != nil {
			wildcard := strings.Count(text[:at], "*")
			for i, piece := range p.pattern.pieces {
				if piece.field == anyField && wildcard == 0 {
					for _, inner := range p.patternsFor(field, taken[i], false) {
						patterns = append(patterns, p.parsePattern(text[:at]+inner.text+text[at+1:]))
					}
				}
				if piece.field == anyField {
					wildcard--
				}
			}
		}
	}
	for _, separator := range separators {
		patterns = append(patterns, p.parsePattern(text+string(separator)+"{"+field+"}"))
	}
	return patterns
}

// trialsBy lists the files of each trial with their values of a pattern's field. It returns
// nil unless every file has one that passes a test.
func (p *planner) trialsBy(m *pattern, field string, test func(string) bool) (trials []map[string]*input) {
	places := map[string]int{}
	for _, in := range p.inputs {
		taken, before := m.match(p.pathOf(in.Name), false)
		if taken == nil || !test(m.value(taken, field)) {
			return nil
		}
		trial := m.trial(taken, before)
		if _, seen := places[trial]; !seen {
			places[trial] = len(trials)
			trials = append(trials, map[string]*input{})
		}
		files := trials[places[trial]]
		if files[m.value(taken, field)] != nil {
			return nil
		}
		files[m.value(taken, field)] = in
	}
	return trials
}

func askTrials(m *pattern, field, doubt string, files int) error {
	apart := strings.Replace(m.text, "{"+field+"}", "{"+fileField+"}", 1)
	return fault.Errorf(fault.Ambiguous, "%s; set `pattern` to %s if %s make one sequence, or to %s if each is a sequence of its own",
		doubt, m.text, phrase.Count(files, "file"), apart).About(reading.Pattern.Name, m.text, apart)
}

// findFrameFiles finds numbered files that each hold one frame.
func findFrameFiles(p *planner) error {
	const fewestFrames = 3
	if !p.sortsFiles() {
		return nil
	}
	first := p.inputs[0]
	isSure := first.Format == "openpose" || slices.Contains(names.Words(reading.Stem(first.Name)), frameField)
	inTrialFolders := p.pattern.has(trialField) || len(folderLevels(p.inputNames(), p.withoutExtension)) > 1
	if !isSure && (!inTrialFolders || !first.isOneRow()) {
		return nil
	}
	isNumber := func(value string) bool {
		return value != "" && strings.Trim(strings.TrimPrefix(strings.ToLower(value), frameField), digits) == ""
	}
	var best *pattern
	fewest := len(p.inputs)/fewestFrames + 1
	for _, m := range p.patternsWith(frameField) {
		if trials := p.trialsBy(m, frameField, isNumber); trials != nil && len(trials) < fewest {
			best, fewest = m, len(trials)
		}
	}
	switch {
	case best == nil:
		return nil
	case !isSure:
		return askTrials(best, frameField, "the files are numbered and each holds a single row of numbers, so each may be one frame", len(p.inputs)/fewest)
	}
	p.assignFiles(best)
	return nil
}

func (p *planner) inputNames() []string {
	all := make([]string, len(p.inputs))
	for i, in := range p.inputs {
		all[i] = in.Name
	}
	return all
}

func (in *input) isOneRow() bool {
	if in.sheet != nil {
		return in.sheet.Grid == nil && in.rows() == 1 || in.sheet.Grid != nil && len(in.sheet.dataSample()) == 1
	}
	return decoded.FlatLength(in.Arrays) > 1
}

// rows returns about how many rows or frames a file has, or 0.
func (in *input) rows() int {
	switch array, _ := in.Arrays.(decoded.Numbers); {
	case in.sheet != nil && in.sheet.Grid != nil:
		return in.sheet.Grid.Rows.MostRows(0)
	case in.sheet != nil:
		return in.sheet.Typed[0].Len()
	case array.Shape != nil:
		return array.Shape[0]
	}
	return 0
}

// stackFrames puts the files of each trial in the order of their frame numbers.
func stackFrames(p *planner) error {
	if !p.stacksFrames() {
		return nil
	}
	for _, sensor := range p.Sensors {
		all := sensor.outline
		var trials []string
		files := map[string][]Span{}
		for _, file := range spansOf(all.sources) {
			in := p.inputOf(all.sources[file.From])
			if files[in.trial] == nil {
				trials = append(trials, in.trial)
			}
			files[in.trial] = append(files[in.trial], file)
			rows := all.Offsets[file.To] - all.Offsets[file.From]
			sensor.RowsPerFrame = cmp.Or(sensor.RowsPerFrame, rows)
			if rows != sensor.RowsPerFrame {
				return fault.Errorf(fault.BadData, "it has %s, but other files have %d, so it cannot be one frame beside them",
					phrase.Count(rows, "row"), sensor.RowsPerFrame).At(in.Name, 0)
			}
		}
		var firsts []int
		for _, trial := range trials {
			slices.SortStableFunc(files[trial], func(a, b Span) int {
				return dataset.Compare(p.inputOf(all.sources[a.From]).frame, p.inputOf(all.sources[b.From]).frame)
			})
			sensor.Stacks, firsts = append(sensor.Stacks, files[trial]), append(firsts, files[trial][0].From)
		}
		sensor.outline = all.pick(firsts)
		sensor.outline.IDs = make([]string, len(firsts))
	}
	p.reading.Layout, p.reading.Rows = "one file a frame", reading.Frames
	p.because("each file is one frame, and those of a trial follow each other by their numbers")
	return nil
}

// spansOf returns the runs of equal names.
func spansOf(all []string) (spans []Span) {
	for i, name := range all {
		if i == 0 || name != all[i-1] {
			spans = append(spans, Span{i, i})
		}
		spans[len(spans)-1].To++
	}
	return spans
}
