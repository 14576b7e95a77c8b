package plan

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"seqlens/core/dataset"
	"seqlens/core/fault"
	"seqlens/core/format/decoded"
	"seqlens/core/format/reading"
	"seqlens/core/format/table"
)

// splitTrials makes a table of each trial, where the top row of a header names the trials
// that stand side by side.
func splitTrials(p *planner) error {
	var inputs []*input
	for _, in := range p.inputs {
		trials := p.trialsIn(in.sheet)
		if trials == nil {
			inputs = append(inputs, in)
			continue
		}
		s := in.sheet
		s.Names = dataset.Numbered("", len(s.Names))
		allNumbers := func(all []string) []table.Use { return make([]table.Use, len(all)) }
		whole, err := table.Load([]*table.Sheet{s.Sheet}, table.Request{Ragged: true, Uses: allNumbers}, p.job)
		if err != nil {
			return err
		}
		rows, _ := takeUnits(s.nameRows(len(s.Names))[1:])
		for _, span := range spansOf(trials) {
			if trials[span.From] == "" {
				continue
			}
			trial := &input{File: in.File}
			trial.Name += "/" + path.Base(strings.ReplaceAll(trials[span.From], `\`, "/"))
			columns, err := trialColumns(whole, span, rows)
			if err != nil {
				return err
			}
			trial.sheet = openColumns(trial.Name, columns)
			inputs = append(inputs, trial)
		}
		p.because("the top row of the header names trials that stand side by side")
	}
	p.inputs = inputs
	return nil
}

// trialsIn returns the trial of each column, or nil unless the top row names several.
func (p *planner) trialsIn(s *sheet) (trials []string) {
	if s == nil || s.Grid == nil || len(s.nameRows(len(s.Names))) < 2 {
		return nil
	}
	top, above := s.nameRows(len(s.Names))[0], ""
	for i := range s.Names {
		if i < len(top) {
			above = cmp.Or(top[i], above)
		}
		if i == 0 && roleOf(above) == dataset.RoleTime {
			above = ""
		}
		if above != "" && !p.extensions[reading.Extension(above)] && (!repeatWords.matchesNumbered(above) || !strings.ContainsAny(above, digits)) {
			return nil
		}
		trials = append(trials, above)
	}
	named := slices.DeleteFunc(spansOf(trials), func(span Span) bool { return trials[span.From] == "" })
	if len(named) == 0 || len(named) != countDistinct(trials) {
		return nil
	}
	return trials
}

// trialColumns returns a span of a table's columns, without the empty rows that pad it, and
// with a column that numbers the frames.
func trialColumns(whole *table.Table, span Span, header [][]string) ([]decoded.Column, error) {
	own := make([][]string, len(header))
	for i, row := range header {
		own[i] = append(slices.Clone(row), make([]string, span.To)...)[span.From:span.To]
	}
	columns, length := make([]decoded.Column, span.To-span.From), 0
	joined := joinHeader(slices.DeleteFunc(own, func(row []string) bool { return filled(row) == 0 }), len(columns))
	for i, c := range whole.Columns[span.From:span.To] {
		if c.Texts > 0 {
			return nil, whole.At(c.FirstTextRow, fault.Errorf(fault.BadFile, "%.80q is not a finite number", c.FirstText))
		}
		for row := range whole.Rows {
			columns[i].Numbers = append(columns[i].Numbers, whole.Value(row, c))
		}
		if i < len(joined) {
			columns[i].Name = joined[i]
		}
		length = max(length, Matrix{whole.Rows, 1, columns[i].Numbers}.filledRows())
	}
	frames := decoded.Column{Name: "frame"}
	for i := range columns {
		columns[i].Numbers = columns[i].Numbers[:length]
	}
	for frame := range length {
		frames.Numbers = append(frames.Numbers, float64(frame+1))
	}
	return append(columns, frames), nil
}
