// Package table finishes the decoding of tables: it reads the rows of several sheets
// into one set of typed columns. It knows no meaning of any column.
package table

import (
	"slices"
	"strconv"

	"seqlens/core/fault"
	"seqlens/core/format/cell"
	"seqlens/core/format/decoded"
)

// Sheet is one table of one file, with its columns named.
type Sheet struct {
	Name string
	// Names is "" for a column without one. Units is as long.
	Names, Units []string
	// Numeric marks the columns that hold a number in a typical row, and Wordy those that hold text instead.
	Numeric, Wordy []bool
	// Headless says that the names are made up. Blank lines then part the rows into blocks.
	Headless bool

	// Typed holds the columns, if the format declares them. Otherwise Grid has the
	// cells, and stands at the first row of data.
	Typed []decoded.Column
	Grid  *decoded.Grid
	// Header holds a grid's header rows, which may come again where files were joined.
	Header [][]string
	// Judge says what a row of a grid is that might be no data.
	Judge func(cells []string, line int, afterBlank bool) (Verdict, error)
}

// Verdict is what becomes of a row.
type Verdict int

// The verdicts.
const (
	Keep Verdict = iota
	Skip
	Stop
)

// FromColumns returns the sheet of a format that declares its columns.
func FromColumns(name string, columns []decoded.Column) *Sheet {
	sheet := &Sheet{Name: name, Typed: columns}
	for _, column := range columns {
		var kinds [cell.Word + 1]int
		for row := range min(column.Len(), decoded.HeadRows) {
			kinds[KindOf(column.Cell(row).String())]++
		}
		sheet.Names = append(sheet.Names, column.Name)
		sheet.Numeric = append(sheet.Numeric, kinds[cell.Number] > 0)
		sheet.Wordy = append(sheet.Wordy, kinds[cell.Number] == 0 && kinds[cell.Word] > 0)
	}
	return sheet
}

// KindOf is [cell.KindOf], but for TRUE and FALSE, which are neither numbers nor words.
func KindOf(text string) cell.Kind {
	if _, isFlag := flagValue([]byte(text)); isFlag {
		return cell.Missing
	}
	return cell.KindOf(text)
}

// Table holds the rows of every sheet, one sheet after the other.
type Table struct {
	Sheets  []*Sheet
	Columns []*Column
	// Values holds the columns that have a slot, row by row.
	Values      []float64
	Rows, Width int

	Source Runs[*Sheet]
	// Block changes at each blank line of a sheet without a header.
	Block Runs[int]
	lead  Runs[int] // for each row, its line number minus its index
}

// NoSlot is the slot of a column of text.
const NoSlot = -1

// Column has its numbers in a slot of [Table.Values], or its cells as words, or both.
type Column struct {
	Name, Unit string
	Slot       int
	// Sheets counts those that have the column.
	Sheets int
	// Texts counts the cells that are neither numbers nor gaps.
	Texts        int
	FirstText    string
	FirstTextRow int
	// Flags is set if some cells are TRUE or FALSE, which stand in the slot as 1 and 0.
	Flags bool

	use     Use
	spelled bool // its cells are kept as words
	words   Runs[string]
}

// Value returns a row's number in a column that has a slot.
func (t *Table) Value(row int, c *Column) float64 { return t.Values[row*t.Width+c.Slot] }

// gapMark starts a word such as NA that stood without quotes.
const gapMark = "\x00"

// Words returns a column's cells as names. With gapsEmpty, one such as NA is "" unless
// it stood in quotes.
func (t *Table) Words(c *Column, gapsEmpty bool) Runs[string] {
	var words Runs[string]
	if !c.spelled {
		for row := range t.Rows {
			if row == 0 || t.Value(row, c) != t.Value(row-1, c) {
				words.Set(row, cell.NameOfNumber(t.Value(row, c)))
			}
		}
		return words
	}
	if !slices.ContainsFunc(c.words.Values, isMarked) {
		return c.words
	}
	for run, word := range c.words.Values {
		if isMarked(word) && gapsEmpty {
			word = ""
		} else if isMarked(word) {
			word = word[len(gapMark):]
		}
		words.Set(int(c.words.Starts[run]), word)
	}
	return words
}

func isMarked(word string) bool { return word != "" && word[0] == gapMark[0] }

// Line returns the line of a row in its file.
func (t *Table) Line(row int) int { return row + t.lead.At(row) }

// At names the file and line of a row in an error.
func (t *Table) At(row int, err *fault.Error) error { return t.Source.At(row).at(t.Line(row), err) }

func (s *Sheet) at(line int, err *fault.Error) error {
	if s.Grid == nil {
		err.Message = "in row " + strconv.Itoa(line) + ", " + err.Message
		return err.At(s.Name, 0)
	}
	return err.At(s.Name, line)
}

// Count counts the flags that are set.
func Count(flags []bool) (n int) {
	for _, flag := range flags {
		if flag {
			n++
		}
	}
	return n
}
