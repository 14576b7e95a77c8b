package table

import (
	"bytes"
	"math"
	"reflect"
	"runtime"
	"slices"

	"seqlens/core/fault"
	"seqlens/core/format/cell"
	"seqlens/core/format/decoded"
	"seqlens/core/format/reading"
	"seqlens/core/linalg/kernel"
	"seqlens/core/phrase"
)

// Request says how to read the cells.
type Request struct {
	// Uses returns the use that each of the named columns is likely to have.
	Uses func(names []string) []Use
	// Ragged lets rows end early.
	Ragged bool
}

// Use is how a column is likely to be used.
type Use int

// The uses.
const (
	AsNumbers Use = iota
	// AsKey keeps numbers as they are spelled too, since as ids 01 and 1 may differ.
	AsKey
	// Unused spares the question of what a number such as 1,234 is.
	Unused
)

// loader copies rows into a table.
type loader struct {
	*Table
	job     *reading.Job
	request Request
	// capacity is the most values that the table can hold. While overText is set, the values are written over the
	// part of the file's text that has already been read.
	capacity              int
	overText              bool
	mostRows, rowsAReport int
	known                 map[string]string // words that have come before, so that each is kept once

	sheet  *Sheet
	fields []field
	row    decoded.Row
	needed int // cells that a row must have; notes at its end may be left off
}

// field is one cell of each row of a sheet: where it goes, and how it is written.
type field struct {
	*Column
	notation
	// The last cell of a spelled column, which the next mostly repeats.
	previous decoded.Cell
	started  bool
	isText   bool
}

// Load reads the rows of the sheets, whose columns match by name. It uses the sheets' cells up.
func Load(sheets []*Sheet, request Request, job *reading.Job) (*Table, error) {
	l := &loader{Table: &Table{Sheets: sheets}, job: job, request: request, known: map[string]string{}}
	ofSheets, err := l.listColumns(request.Ragged)
	if err != nil {
		return nil, err
	}
	l.assignSlots(ofSheets, request.Uses)
	if err := l.reserve(); err != nil {
		return nil, err
	}
	for s, sheet := range sheets {
		before := l.Rows
		l.start(sheet, ofSheets[s])
		if err := l.readSheet(); err != nil {
			return nil, err
		}
		if err := l.convertUnits(sheet, ofSheets[s], before, job); err != nil {
			return nil, err
		}
		sheet.Typed = nil
		if sheet.Grid != nil {
			sheet.Grid.Rows, sheet.Grid.Spare = nil, nil
		}
	}
	if l.Rows == 0 {
		return nil, fault.Errorf(fault.BadData, "the table has no rows of data")
	}
	return l.Table, nil
}

const valueSize = 8

// reserve allocates all values at once, since growing the slice would double the memory. A number's text is
// mostly longer than its 8 bytes, so for a single file the text's own memory is reused.
func (l *loader) reserve() (err error) {
	rows := 0
	for _, sheet := range l.Sheets {
		if sheet.Grid != nil {
			rows += sheet.Grid.Rows.MostRows(Count(sheet.Numeric))
		} else {
			rows += sheet.Typed[0].Len()
		}
	}
	const cellsAReport = 1 << 16
	l.mostRows, l.rowsAReport = rows, max(1, cellsAReport/max(16, len(l.Columns)))
	if l.capacity, err = l.job.ClaimValues(rows, l.Width); err != nil {
		return err
	}
	grid := l.Sheets[0].Grid
	l.overText = len(l.Sheets) == 1 && grid != nil && len(grid.Spare) > valueSize*(l.capacity+2)
	if l.overText {
		aligned := grid.Spare[-reflect.ValueOf(grid.Spare).Pointer()%valueSize:]
		l.Values = kernel.Numbers[float64](aligned[:l.capacity*valueSize])[:0]
	} else {
		l.Values = make([]float64, 0, l.capacity)
	}
	return nil
}

func (l *loader) start(sheet *Sheet, columns []*Column) {
	l.sheet, l.fields, l.needed = sheet, nil, 0
	l.row = decoded.Row{Values: slices.Repeat([]float64{math.NaN()}, l.Width)}
	l.Source.Set(l.Rows, sheet)
	for _, c := range l.Columns {
		if c.spelled && c.Sheets < len(l.Sheets) {
			c.words.Set(l.Rows, "")
		}
	}
	notations := slices.Repeat([]notation{{point: '.'}}, len(columns))
	if sheet.Grid != nil {
		notations = notationsOf(sheet.Grid.Sample, len(columns), sheet.Grid.Separator, l.job)
	}
	for i, c := range columns {
		l.fields = append(l.fields, field{Column: c, notation: notations[i]})
		target := decoded.Target{Slot: c.Slot, Point: notations[i].point}
		if c.spelled {
			target.Slot = NoSlot
		}
		l.row.Fields = append(l.row.Fields, target)
		if i < len(sheet.Numeric) && sheet.Numeric[i] && !l.request.Ragged || c.use == AsKey {
			l.needed = i + 1
		}
	}
}

func (l *loader) readSheet() error {
	if l.sheet.Grid != nil {
		return l.readGrid(l.sheet.Grid.Rows)
	}
	for row := range l.sheet.Typed[0].Len() {
		l.row.Rest, l.row.Cells = l.row.Rest[:0], len(l.fields)
		for i := range l.fields {
			l.row.Put(i, l.sheet.Typed[i].Cell(row))
		}
		if err := l.addRow(row + 1); err != nil {
			return err
		}
	}
	return nil
}

func (l *loader) readGrid(rows decoded.Cursor) error {
	for afterBlank := false; !rows.Done(); {
		if rows.SkipBlank() {
			afterBlank = true
			if l.sheet.Headless {
				l.Block.Set(l.Rows, l.Rows)
			}
			continue
		}
		line := rows.Line()
		l.row.Rest = l.row.Rest[:0]
		rows.ReadRow(&l.row)
		if afterBlank || l.startsLikeNoData() {
			verdict, err := l.sheet.Judge(rows.Again(), line, afterBlank)
			if verdict == Stop || err != nil {
				return err
			} else if verdict == Skip {
				continue
			}
		}
		afterBlank = false
		if err := l.addRow(line); err != nil {
			return err
		}
	}
	return nil
}

// startsLikeNoData is a cheap test of whether the row may be a comment or a repeated header. Only such rows
// are examined further.
func (l *loader) startsLikeNoData() bool {
	if len(l.row.Rest) == 0 || l.row.Rest[0].Column > 0 {
		return false
	}
	first := l.row.Rest[0].Text
	if len(first) > 0 && (first[0] == '#' || first[0] == '%' || first[0] == '`' || first[0] == '/') {
		return true
	}
	for _, header := range l.sheet.Header {
		if string(first) == header[0] {
			return true
		}
	}
	return false
}

// addRow stores the row that has been read. It takes one row a call, so that the engine
// can swap in optimised code.
func (l *loader) addRow(line int) error {
	l.lead.Set(l.Rows, line-l.Rows)
	if l.row.Unclosed || l.row.Cells < l.needed || l.row.Cells > len(l.fields) {
		return l.sheet.at(line, l.errCells())
	}
	for column := l.row.Cells; column < len(l.fields); column++ {
		l.row.Rest = append(l.row.Rest, decoded.Cell{Column: column})
	}
	for i := range l.row.Rest {
		if err := l.store(&l.row.Rest[i]); err != nil {
			return l.sheet.at(line, err)
		}
	}
	if l.overText && valueSize*(len(l.Values)+l.Width+1) > l.row.End {
		l.Values = append(make([]float64, 0, l.capacity), l.Values...)
		l.overText = false
	}
	l.Values = append(l.Values, l.row.Values...)
	l.Rows++
	if l.Rows%l.rowsAReport == 0 {
		l.job.Report(l.Rows, l.mostRows)
		runtime.Gosched() // lets the collector keep up in WebAssembly
	}
	return nil
}

func (l *loader) store(c *decoded.Cell) *fault.Error {
	f := &l.fields[c.Column]
	if !f.spelled {
		return l.storeNumber(f, c)
	}
	if f.started && c.Quoted == f.previous.Quoted && c.IsNumber == f.previous.IsNumber && c.Number == f.previous.Number && bytes.Equal(c.Text, f.previous.Text) {
		if f.isText {
			f.Texts++
		}
		return nil
	}
	kept := f.previous.Text[:0]
	kept = append(kept, c.Text...)
	f.previous, f.started = *c, true
	f.previous.Text = kept
	f.words.Set(l.Rows, l.word(c))
	return l.storeNumber(f, c)
}

// word returns a cell as a name.
func (l *loader) word(c *decoded.Cell) string {
	const mostKnown = 10_000 // labels repeat, and time stamps do not
	if c.IsNumber {
		return c.String()
	}
	word, seen := l.known[string(c.Text)]
	if !seen {
		word = c.String()
		if len(l.known) < mostKnown {
			l.known[string(c.Text)] = word
		}
	}
	switch word {
	case "NA", "NaN", "nan", "#N/A", "?":
		if !c.Quoted {
			return gapMark + word
		}
	}
	return word
}

func (l *loader) storeNumber(f *field, c *decoded.Cell) *fault.Error {
	value, kind := c.Number, cell.Number
	if !c.IsNumber {
		value, kind = cell.Parse(c.Text, f.point)
	}
	if kind == cell.Grouped && !f.grouped && f.use == AsNumbers {
		return askDecimal(c.Text, f.Name)
	}
	f.isText = kind == cell.Word || math.IsInf(value, 0)
	if flag, isFlag := flagValue(c.Text); f.isText && isFlag && f.Slot != NoSlot {
		value, f.isText = flag, false
		f.Flags = true
	}
	if f.isText {
		value = math.NaN()
		f.Texts++
		if f.Texts == 1 {
			f.FirstText, f.FirstTextRow = c.String(), l.Rows
		}
	}
	if f.Slot != NoSlot {
		l.row.Values[f.Slot] = value
	}
	return nil
}

func flagValue(text []byte) (value float64, isFlag bool) {
	text = bytes.TrimSpace(text)
	if len(text) == len("true") && bytes.EqualFold(text, []byte("true")) {
		return 1, true
	}
	return 0, len(text) == len("false") && bytes.EqualFold(text, []byte("false"))
}

func (l *loader) errCells() *fault.Error {
	switch {
	case l.row.Unclosed:
		return fault.Errorf(fault.BadFile, "a quote that opens on this line is never closed")
	case l.row.Cells < len(l.fields):
		return fault.Errorf(fault.BadFile, "the row is cut short: it has %s where the table has %d; mend or delete it",
			phrase.Count(l.row.Cells, "cell"), len(l.fields))
	}
	return fault.Errorf(fault.BadFile, "the row has more cells than the table's %d; "+
		"put quotes around text and decimal commas, or set `separator` or `header`", len(l.fields))
}
