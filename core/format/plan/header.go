package plan

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"seqlens/core/dataset"
	"seqlens/core/format/cell"
	"seqlens/core/format/decoded"
	"seqlens/core/format/reading"
	"seqlens/core/format/table"
)

// sheet is a table with all that its head says.
type sheet struct {
	*table.Sheet
	top     decoded.Cursor // at a grid's first row
	titles  [][]string     // every row above the data
	rate    float64        // frames a second
	rates   []float64      // of each column, if they differ
	subject string
	class   string // the column to take for the label if no name suggests one
}

// openGrid finds the header and the first row of data.
func openGrid(name string, grid *decoded.Grid, job *reading.Job) *sheet {
	s := &sheet{Sheet: &table.Sheet{Name: name, Grid: grid, Numeric: typicalRow(grid.Sample)}, top: grid.Rows.Copy()}
	if grid.Separator == ' ' && isProse(grid.Sample) {
		s.Numeric = nil
	}
	if !s.holdsNumbers() {
		return s
	}
	if lines := reading.Header.In(job.Options); lines != nil {
		s.takeHeader(lines)
	} else {
		s.findHeader()
	}
	for above := s.top.Copy(); above.Line() < grid.Rows.Line() && !above.Done(); {
		s.titles = append(s.titles, above.Cells())
	}
	s.nameColumns()
	s.Judge = func(cells []string, line int, afterBlank bool) (table.Verdict, error) {
		return s.judge(cells, line, afterBlank, job)
	}
	return s
}

func (s *sheet) holdsNumbers() bool { return s.Grid == nil || table.Count(s.Numeric) > 0 }

func (s *sheet) isNumeric(column int) bool { return column < len(s.Numeric) && s.Numeric[column] }

// clockColumn returns the place of the first column that is named like a time, or -1.
func (s *sheet) clockColumn() int {
	return slices.IndexFunc(s.Names, func(name string) bool { return isClock(name) || stampWords.occursIn(name) })
}

// typicalRow returns where a row has numbers: of the rows of the commonest length, the
// one with the most.
func typicalRow(rows [][]string) (numeric []bool) {
	flags, alike := make([][]bool, len(rows)), map[int]int{}
	for i, row := range rows {
		for _, text := range row {
			flags[i] = append(flags[i], cell.KindOf(text) == cell.Number)
		}
		alike[len(row)] += table.Count(flags[i])
	}
	for _, row := range flags {
		if a, b := alike[len(row)], alike[len(numeric)]; a > b || a == b && table.Count(row) >= table.Count(numeric) {
			numeric = row
		}
	}
	return numeric
}

// isProse reports whether rows of words vary in length and hold few numbers.
func isProse(rows [][]string) bool {
	numbers, words, alike := 0, 0, 0
	for _, row := range rows {
		for _, text := range row {
			if cell.KindOf(text) == cell.Number {
				numbers++
			} else {
				words++
			}
		}
		if len(row) == len(rows[len(rows)-1]) {
			alike++
		}
	}
	return words > 2*numbers && (alike*4 < len(rows)*3 || len(rows) < 3)
}

func (s *sheet) takeHeader(lines []int) {
	for rows := s.Grid.Rows; rows.Line() <= slices.Max(lines) && !rows.Done(); {
		isHeader := slices.Contains(lines, rows.Line())
		if cells := rows.Cells(); isHeader {
			s.Header = append(s.Header, cells)
		}
	}
}

// findHeader moves past the titles and header rows, and keeps the last block of them as the header. A title
// may hold numbers, so the search ends only at a row of data under a header, or at several rows of data in a
// row.
func (s *sheet) findHeader() {
	const dataRowsInARow = 3
	var block [][]string
	var headed, certain bool // headed: a row of words spanned the table; certain: that row also named a role
	numeric := table.Count(s.Numeric)
	for ahead, n, dataRows := s.Grid.Rows.Copy(), 0, 0; !ahead.Done() && n < decoded.HeadRows && dataRows < dataRowsInARow; n++ {
		if ahead.SkipBlank() {
			block = nil
			continue
		}
		row := uncomment(ahead.Cells())
		numbers, words := s.tally(row)
		isFull, fits := numbers*2 > numeric, len(row) == len(s.Numeric)
		isTitle := len(row) < len(s.Numeric) && filled(row) <= 2 && !isFull
		switch {
		case certain && fits && numbers > 0:
			return
		case words > numbers && filled(row) > 2,
			dataRows == 0 && (words > numbers || isTitle || numbers == 0 && isUnits(row) || s.namesNumericRole(row) || !headed && s.countsUp(row)):
			block = append(block, row)
			s.Header, s.Grid.Rows, dataRows = block, ahead.Copy(), 0
			spans := len(row)+1 >= len(s.Numeric) && (words+numbers)*2 > numeric
			headed = headed || spans
			certain = certain || spans && numbers == 0 && slices.ContainsFunc(row, func(name string) bool { return roleOf(name) != "" })
		case headed && fits && isFull:
			return
		case isFull:
			block, dataRows = nil, dataRows+1
		}
	}
}

// tally counts a row's numbers and words in the columns that hold numbers.
func (s *sheet) tally(row []string) (numbers, words int) {
	for i, text := range row {
		if !s.isNumeric(i) {
			continue
		}
		switch cell.KindOf(text) {
		case cell.Number:
			numbers++
		case cell.Word:
			words++
		}
	}
	return numbers, words
}

// namesNumericRole recognises a header by a name such as "time" above numbers, whatever
// its other names are.
func (s *sheet) namesNumericRole(row []string) bool {
	for i, text := range row {
		if s.isNumeric(i) && cell.KindOf(text) == cell.Word && roleOf(text) != "" || strings.EqualFold(text, "label") {
			return true
		}
	}
	return false
}

// countsUp recognises the header 0, 1, 2, ... that pandas gives an array, alone or beside named columns.
func (s *sheet) countsUp(row []string) bool {
	next := 0
	for i, text := range row {
		if s.isNumeric(i) && cell.KindOf(text) == cell.Number {
			if text != strconv.Itoa(next) {
				return false
			}
			next++
		}
	}
	return next >= 3 || next > 0 && row[0] == ""
}

// uncomment drops the # or % with which NumPy and MATLAB start a header.
func uncomment(row []string) []string {
	if strings.HasPrefix(row[0], "```") {
		return []string{""}
	}
	if len(row[0]) > 1 && cell.KindOf(row[0]) == cell.Word {
		row[0] = strings.TrimLeft(row[0], "#% ")
	}
	return row
}

func filled(row []string) (n int) {
	for _, text := range row {
		if text != "" {
			n++
		}
	}
	return n
}

// dataSample returns the sampled rows that are full rows of data.
func (s *sheet) dataSample() (rows [][]string) {
	for _, row := range s.Grid.Sample {
		if numbers, _ := s.tally(row); numbers*2 > table.Count(s.Numeric) && len(row) == len(s.Numeric) {
			rows = append(rows, row)
		}
	}
	return rows
}

func (s *sheet) nameColumns() {
	used := 0 // columns up to the last that holds anything
	s.Wordy = make([]bool, len(s.Numeric))
	for _, row := range s.dataSample() {
		used = max(used, len(trimEnd(row)))
		isHeader := slices.ContainsFunc(s.Header, func(header []string) bool { return slices.Equal(trimEnd(header), trimEnd(row)) })
		for i, text := range row {
			s.Wordy[i] = s.Wordy[i] || !isHeader && !s.Numeric[i] && table.KindOf(text) == cell.Word
		}
	}
	if last := len(s.Header) - 1; last >= 0 {
		switch row := s.Header[last]; {
		case s.Grid.Separator == ' ' && len(row) > used && strings.Trim(row[0], "#%") == "":
			s.Header[last] = row[1:]
		case last == 0 && len(row) == used-1 && used > 2: // R leaves its row names unnamed
			s.Header[last] = append([]string{""}, row...)
		}
	}
	s.Header = slices.DeleteFunc(s.Header, func(row []string) bool { return len(row) == 0 })
	rows := s.nameRows(used)
	if len(rows) > 1 && used > 2 && !s.isNumeric(0) && !s.Wordy[0] && rows[len(rows)-1][0] == "" { // A caption may start in the margin.
		for i, row := range rows {
			rows[i] = append([]string{"", cmp.Or(row[1], row[0])}, row[2:]...)
		}
	}
	rows, s.rates = takeRates(rows)
	rows, declared := takeUnits(rows)
	s.Names = joinHeader(rows, used)
	if s.Names == nil {
		s.Names, s.Headless = dataset.Numbered("column ", used), true
	}
	s.settleNames(declared)
}

// nameRows returns the header's rows without the titles.
func (s *sheet) nameRows(width int) [][]string {
	return slices.DeleteFunc(slices.Clone(s.Header), func(row []string) bool { return len(trimEnd(row)) <= min(2, width-1) })
}

func trimEnd(row []string) []string {
	for len(row) > 0 && row[len(row)-1] == "" {
		row = row[:len(row)-1]
	}
	return row
}

// cells returns up to most rows of a small table that may hold no numbers, without its
// title, remarks and blank rows, and the line of each.
func (s *sheet) cells(most int) (rows [][]string, lines []int) {
	if s.Grid == nil {
		rows, lines = [][]string{s.Names}, []int{0}
		for row := range min(most, s.Typed[0].Len()) {
			cells := make([]string, len(s.Typed))
			for i := range cells {
				cells[i] = s.Typed[i].Cell(row).String()
			}
			rows, lines = append(rows, cells), append(lines, 0)
		}
		return rows, lines
	}
	for ahead := s.top.Copy(); !ahead.Done() && len(rows) < most; {
		if ahead.SkipBlank() {
			continue
		}
		line, row := ahead.Line(), ahead.Cells()
		if isRemark := strings.HasPrefix(row[0], "```") || strings.HasPrefix(row[0], "# ") && filled(row) == 1; !isRemark {
			rows, lines = append(rows, row), append(lines, line)
		}
	}
	for len(rows) > 2 && filled(rows[0]) == 1 && filled(rows[len(rows)-1]) > 1 {
		rows, lines = rows[1:], lines[1:]
	}
	return rows, lines
}
