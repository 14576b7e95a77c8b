package plan

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"seqlens/core/dataset"
	"seqlens/core/fault"
	"seqlens/core/format/cell"
	"seqlens/core/format/reading"
	"seqlens/core/format/table"
)

// judge skips a comment, a code fence, and the header that is repeated where files were
// joined end to end. It stops at another table.
func (s *sheet) judge(row []string, line int, afterBlank bool, job *reading.Job) (table.Verdict, error) {
	marked := row[0] != "" && strings.ContainsAny(row[0][:1], "#%`") || strings.HasPrefix(row[0], "//")
	if marked && !s.isData(row) || slices.ContainsFunc(s.Header, func(header []string) bool { return slices.Equal(row, header) }) {
		return table.Skip, nil
	}
	numbers, words := s.tally(row)
	isTitle := words > 0 || filled(row) == 1 && len(s.Names) > 1
	if !afterBlank || numbers > 0 || !isTitle || slices.ContainsFunc(row, isTime) {
		return table.Keep, nil
	}
	if !reading.Header.Given(job.Options) {
		return table.Stop, fault.Errorf(fault.Ambiguous, "another table seems to start here; save it in a file of its own, "+
			"or choose one by the line of its `header`").At(s.Name, line).About(reading.Header.Name, s.headerLines(row, line)...)
	}
	job.Notef("next-table", "read %q up to line %d, where another table starts", s.Name, line)
	return table.Stop, nil
}

// headerLines returns the line of this table's header, and that of the next
// table, whose first row has just been read.
func (s *sheet) headerLines(first []string, line int) []string {
	lines := []string{strconv.Itoa(len(s.titles))}
	if filled(first) > 1 {
		return append(lines, strconv.Itoa(line))
	}
	for rows := s.Grid.Rows.Copy(); !rows.Done(); {
		line := rows.Line()
		if cells := rows.Cells(); filled(cells) > 1 && cell.KindOf(cells[0]) == cell.Word {
			return append(lines, strconv.Itoa(line))
		}
	}
	return lines
}

// isData tells a row that starts with an id such as #2, or with #N/A, from a comment.
func (s *sheet) isData(row []string) bool {
	numbers, words := s.tally(row)
	if len(row) == len(s.Numeric) {
		return numbers > 0 || words == 0 && cell.KindOf(row[0]) == cell.Missing
	}
	return len(row) < len(s.Numeric) && numbers*2 > table.Count(s.Numeric)
}

// dropFooter ends the table before the totals and remarks below it.
func (s *sheet) dropFooter(job *reading.Job) {
	const mostLines = 10
	isFooter := func(row []string) bool {
		if !s.isTotal(row) && !s.isRemark(row) {
			return false
		}
		if !strings.HasPrefix(row[0], "```") && filled(row) > 0 {
			job.Warnf("footer", "the line %.40q at the end of %q is no row of data, and was left out",
				strings.Join(trimEnd(row), string(cmp.Or(s.Grid.Separator, ','))), s.Name)
		}
		return true
	}
	for n := 0; n < mostLines && s.Grid.Rows.DropLast(isFooter); {
		n++
	}
}

// isRemark reports whether a row is one piece of text, and not a frame of gaps.
func (s *sheet) isRemark(row []string) bool {
	numbers, _ := s.tally(row)
	return numbers == 0 && !isTime(row[0]) && len(s.Names) > 1 && (filled(row) <= 1 || s.Grid.Separator == ' ' && cell.KindOf(row[0]) == cell.Word)
}

func isTime(text string) bool {
	_, ok := new(cell.Clock).Seconds(text)
	return ok
}

// isTotal reports whether the table's last row sums the others up. As "total" or "average" may
// also be a class, the row must lack an id or a time, or else be the only one with a word for a sum.
func (s *sheet) isTotal(row []string) bool {
	const sums, summaries vocabulary = "total totals grandtotal sum", "summe gesamt mean average avg sd stdev"
	word, incomplete := "", false
	for i, text := range row[:min(len(row), len(s.Names))] {
		if word == "" && text != "" && s.isNumeric(i) && !isKey(roleOf(s.Names[i])) || text == "" && roleOf(s.Names[i]) != "" {
			incomplete = true
		}
		word = cmp.Or(word, plain(text))
	}
	if incomplete {
		return sums.has(word) || summaries.has(word)
	}
	isID := roleOf(s.Names[0]) == dataset.RoleSequence && plain(row[0]) == word // which may be any word
	return sums.has(word) && !isID && !s.hasAbove(word, row)
}

// hasAbove reports whether a word of the table's last row is also in the row above it, or in the sampled rows.
func (s *sheet) hasAbove(word string, last []string) (found bool) {
	holds := func(row []string) bool {
		return slices.ContainsFunc(row, func(text string) bool { return plain(text) == word })
	}
	rows := s.Grid.Rows.Copy()
	rows.DropLast(func([]string) bool { return true })
	rows.DropLast(func(above []string) bool { found = holds(above); return false })
	return found || slices.ContainsFunc(s.dataSample(), func(row []string) bool {
		isHeader := slices.ContainsFunc(s.Header, func(header []string) bool { return slices.Equal(header, row) })
		return !isHeader && !slices.Equal(row, last) && holds(row)
	})
}
