package table

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"seqlens/core/dataset"
	"seqlens/core/format/cell"
	"seqlens/core/format/reading"
)

// Sheet is one table as delimited text, with its head understood.
type Sheet struct {
	name      string
	body      scanner  // at the first row of data
	names     []string // of the columns
	headless  bool     // the names are made up
	made      bool     // the text was made from another format, so its lines are not the file's
	label     string   // the column to take for the class if no name announces one
	header    [][]string
	numeric   []bool // in a typical row
	notations []notation
	// firstCells holds the first cell of some rows of data.
	firstCells []string
}

// Open finds the separator, the header and the first row of data in text. It
// returns nil if the text holds no table of numbers. A separator of 0 is guessed.
func Open(name string, text []byte, separator byte, job *reading.Job) (*Sheet, error) {
	lines := sample(text)
	if separator == 0 {
		separator = separatorOf(lines, job)
	}
	rows := split(lines, separator)
	sheet := &Sheet{name: name, body: scanner{text: text, separator: separator, line: 1}, numeric: typicalRow(rows)}
	if count(sheet.numeric) == 0 || separator == ' ' && isProse(rows) {
		return nil, nil
	}
	if lines := reading.Header.In(job.Options); lines != nil {
		sheet.takeHeader(lines)
	} else {
		sheet.findHeader()
	}
	sheet.nameColumns(rows)
	sheet.notations = notationsOf(rows, len(sheet.names), separator, job)
	return sheet, reading.In(name, 0, reading.CheckWidth(len(sheet.names)))
}

// Headed returns the sheet for comma-separated rows that were made from another
// format. Label names the column that the format takes for the class, if any.
func Headed(name string, columns []string, rows []byte, label string) *Sheet {
	sheet := &Sheet{name: name, body: scanner{text: rows, separator: ',', line: 1}, names: distinct(columns), made: true, label: label}
	sheet.numeric = typicalRow(split(sample(rows), ','))
	sheet.notations = slices.Repeat([]notation{{point: '.'}}, len(columns))
	return sheet
}

// Name returns the file, or file/sheet, that the table came from.
func (s *Sheet) Name() string { return s.name }

func (s *Sheet) isNumeric(column int) bool { return column < len(s.numeric) && s.numeric[column] }

func count(flags []bool) (n int) {
	for _, flag := range flags {
		if flag {
			n++
		}
	}
	return n
}

// typicalRow returns where the row with the most numbers has them.
func typicalRow(rows [][]string) (numeric []bool) {
	for _, row := range rows {
		flags := make([]bool, len(row))
		for i, text := range row {
			flags[i] = kindOf(text) == cell.Number
		}
		if count(flags) >= count(numeric) {
			numeric = flags
		}
	}
	return numeric
}

// isProse reports whether rows of words vary in length and hold few numbers.
func isProse(rows [][]string) bool {
	numbers, words, alike := 0, 0, 0
	for _, row := range rows {
		for _, text := range row {
			if kindOf(text) == cell.Number {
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

func (s *Sheet) takeHeader(lines []int) {
	for last := slices.Max(append(lines, 0)); s.body.line <= last && !s.body.done(); {
		if slices.Contains(lines, s.body.line) {
			s.header = append(s.header, s.body.row())
		} else {
			s.body.skipLine()
		}
	}
}

// findHeader moves the body past the last row of words that comes before the
// first few rows full of numbers, and keeps the block of rows that ends there.
func (s *Sheet) findHeader() {
	const fullRowsInARow = 3
	var block [][]string
	ahead, full, seenData := s.body, 0, false
	for n := 0; !ahead.done() && n < headLines && full < fullRowsInARow; n++ {
		if ahead.skipBlank() {
			block = nil
			continue
		}
		row := uncomment(ahead.row())
		numbers, words := s.tally(row)
		titled := len(row) < len(s.numeric) && filled(row) <= 2 && numbers*2 <= count(s.numeric)
		switch {
		case seenData && (titled || isTotal(row)) && full > 0 && len(s.header) > 0 && len(s.header[len(s.header)-1]) >= len(s.numeric):
			return // a footer under a very short table
		case words > numbers && full == 0 || words > numbers && filled(row) > 2, titled && full == 0, full == 0 && s.isNumberedHeader(row):
			if words > 0 || !titled {
				block = append(block, row)
			}
			s.header, s.body, full = block, ahead, 0
		case numbers*2 > count(s.numeric):
			block, full, seenData = nil, full+1, true
		}
	}
}

// tally counts a row's numbers and words in the columns that hold numbers.
func (s *Sheet) tally(row []string) (numbers, words int) {
	for i, text := range row {
		if !s.isNumeric(i) {
			continue
		}
		switch kindOf(text) {
		case cell.Number:
			numbers++
		case cell.Word:
			words++
		}
	}
	return numbers, words
}

// isNumberedHeader recognises a header whose channels are numbers, as pandas
// writes for an array: they count up from 0, or stand beside a role's name.
func (s *Sheet) isNumberedHeader(row []string) bool {
	next, counting := 0, true
	for i, text := range row {
		if role := reading.RoleOf(text); role != "" && (s.isNumeric(i) || cell.Fold(text) == string(role) || role == dataset.RoleGroup && !strings.ContainsAny(text, "0123456789")) {
			return true
		}
		if s.isNumeric(i) && text != "" {
			counting, next = counting && text == strconv.Itoa(next), next+1
		}
	}
	return counting && next >= 3
}

// uncomment drops the # or % with which NumPy and MATLAB start a header.
func uncomment(row []string) []string {
	if strings.HasPrefix(row[0], "```") {
		return []string{""}
	}
	if len(row[0]) > 1 && kindOf(row[0]) == cell.Word {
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

func (s *Sheet) nameColumns(sample [][]string) {
	used := 0 // columns up to the last that holds anything
	for _, row := range sample {
		if numbers, _ := s.tally(row); numbers*2 > count(s.numeric) && len(row) == len(s.numeric) {
			used = max(used, len(trimEnd(row)))
			s.firstCells = append(s.firstCells, row[0])
		}
	}
	header := s.header
	if last := len(header) - 1; last >= 0 {
		switch row := header[last]; {
		case s.body.separator == ' ' && len(row) > used && strings.Trim(row[0], "#%") == "":
			header[last] = row[1:]
		case last == 0 && len(row) == used-1 && used > 2: // R leaves its row names unnamed
			header[last] = append([]string{""}, row...)
		}
	}
	if s.names = joinHeader(header, used); s.names == nil {
		s.names, s.headless = dataset.Numbered("column ", used), true
	}
}

func trimEnd(row []string) []string {
	for len(row) > 0 && row[len(row)-1] == "" {
		row = row[:len(row)-1]
	}
	return row
}

// joinHeader names the columns from the fewest header rows, counted from the
// bottom, that tell them apart. It returns nil if the rows are only titles.
func joinHeader(rows [][]string, width int) []string {
	rows = slices.DeleteFunc(slices.Clone(rows), func(row []string) bool { return len(trimEnd(row)) <= min(2, width-1) })
	if len(rows) == 0 {
		return nil
	}
	if len(rows) > 1 && isUnits(rows[len(rows)-1]) {
		rows = rows[:len(rows)-1]
	}
	last := trimEnd(rows[len(rows)-1])
	names := append(slices.Clone(last), make([]string, max(0, width-len(last)))...)
	for _, row := range slices.Backward(rows[:len(rows)-1]) {
		if !slices.Contains(names[1:], "") && slices.Equal(names, distinct(names)) && (names[0] != "" || row[0] == "") {
			break
		}
		if slices.Contains(row[:min(2, len(row))], "ID") && reading.RoleOf(names[0]) != "" { // Motive's serial numbers
			continue
		}
		above := ""
		for i := range names {
			if i < len(row) {
				above = cmp.Or(row[i], above) // a name spans the empty cells to its right
			}
			names[i] = joinName(above, names[i], i < len(row) && row[i] != "")
		}
	}
	return distinct(names)
}

func joinName(above, below string, direct bool) string {
	switch {
	case direct && reading.RoleOf(above) != "" && reading.RoleOf(below) == "", direct && below == "":
		return above
	case below == "" || above == "" || reading.RoleOf(below) != "":
		return below
	}
	if axis := strings.TrimRight(below, "0123456789"); axis == "X" || axis == "Y" || axis == "Z" {
		below = axis // TRC numbers its markers' axes
	}
	return above + " " + below
}

func isUnits(row []string) bool {
	units := 0
	for _, text := range row {
		if text != "" && (strings.ContainsAny(text[:1], "([") || strings.ContainsAny(text, "/°%") || slices.Contains(strings.Fields(
			"- s ms sec seconds min hz m cm mm km px deg degrees rad g kg n nm nmm n.m n.mm v mv μv uv w pa kpa μt ut bpm a.u. unit units",
		), cell.Fold(text))) {
			units++
		}
	}
	return units*2 > filled(row)
}

// distinct numbers the names that repeat, in any letter case.
func distinct(names []string) []string {
	names = slices.Clone(names)
	seen := make(map[string]int, len(names))
	for i, name := range names {
		for name != "" && seen[cell.Fold(names[i])] > 0 {
			seen[cell.Fold(name)]++
			names[i] = name + " (" + strconv.Itoa(seen[cell.Fold(name)]) + ")"
		}
		seen[cell.Fold(names[i])]++
	}
	return names
}
