package plan

import (
	"cmp"
	"encoding/binary"
	"math"
	"slices"

	"seqlens/core/dataset"
	"seqlens/core/fault"
	"seqlens/core/phrase"
)

// ownName is the plain name of a column that gives each sequence its id as it stands.
const ownName = "sequencename"

// findKeys gives a column the role of id, label or group if its name suggests it and its
// values bear that out.
func (t *tablePlan) findKeys() error {
	const mostRoles = 100
	named := t.where(func(c *column) bool { return c.role == "" && roleOf(c.Name) != "" })
	if len(named) > mostRoles {
		return fault.Errorf(fault.TooLarge, "more than the limit of %d columns are named like ids, labels or times; "+
			"name those that are measurements with `channels`", mostRoles)
	}
	var replaced []*column
	for _, c := range named {
		switch role := roleOf(c.Name); {
		case role == dataset.RoleTime:
		case role == dataset.RoleStage:
			if c.isText() || t.all(c, isWhole) {
				c.role = role
			}
		case role == dataset.RoleSequence && t.isPacketCounter(c):
			c.wraps = true
		case !t.holdsNames(c, role):
			t.because("%q is named like a %s, but its values are those of a measurement", c.Name, role)
		case !t.isChosen(role):
			c.role = role
		default:
			c.leaveOut(notChosen)
			replaced = append(replaced, c)
		}
	}
	t.findClass()
	t.keepOnlyID()
	t.keepSeparating(replaced)
	for _, c := range t.columns {
		switch {
		case c.final == dataset.RoleSequence && !isKey(c.role):
			c.role, c.settled = c.final, true
		case isKey(c.final) && !isKey(c.role):
			c.separates = true
		}
		if c.role == dataset.RoleSequence {
			c.unique = t.differsOnEveryRow(c)
		}
		if c.isKey() && !c.unique && plain(c.Name) != ownName {
			t.unifyColumn(c)
		}
	}
	if keys := t.keys(); keys != nil {
		t.because("%s hold names or whole numbers that tell sequences apart", phrase.Quote(namesOf(keys)...))
	}
	return nil
}

func (c *column) isKey() bool { return isKey(c.role) || c.separates }

// findClass takes the label from where the format has it, if no name suggests one.
func (t *tablePlan) findClass() {
	if t.isChosen(dataset.RoleLabel) || t.withRole(dataset.RoleLabel) != nil {
		return
	}
	for i, c := range t.columns {
		if c.role == "" && (c.Name != "" && c.Name == t.sheets[0].class || i == 0 && t.headless() && t.isSeries() && t.startsWithClasses()) {
			c.role = dataset.RoleLabel
		}
	}
}

// keepOnlyID handles an option that makes the table's only trial column the label or group. The column first
// cuts the sequences, and takes its new role afterwards. A column named just "id" is exempt: in a table of
// vectors it is as likely the person.
func (t *tablePlan) keepOnlyID() {
	if t.withRole(dataset.RoleSequence) != nil || t.isChosen(dataset.RoleSequence) || t.namesAClock() {
		return
	}
	for _, c := range t.columns {
		if c.settled && isSingle(c.role) && plain(c.Name) != "id" && t.namesSteadyID(c) {
			c.role, c.final, c.settled = dataset.RoleSequence, c.role, false
		}
	}
}

// keepSeparating lets a label or group column that has lost its role still tell sequences
// apart, since trial numbers may restart with it.
func (t *tablePlan) keepSeparating(replaced []*column) {
	if t.isChosen(dataset.RoleSequence) {
		return
	}
	hasIDs := t.withRole(dataset.RoleSequence) != nil
	for _, c := range t.withRole(dataset.RoleIgnored) {
		role := roleOf(c.Name)
		switch {
		case role != dataset.RoleLabel && role != dataset.RoleGroup || !t.holdsNames(c, role):
		case hasIDs && slices.Contains(replaced, c):
			c.role, c.reason = dataset.RoleSequence, ""
		case hasIDs || role == dataset.RoleGroup && t.namesAClock():
			c.separates = true
		}
	}
}

func (t *tablePlan) namesAClock() bool {
	return slices.ContainsFunc(t.columns, func(c *column) bool {
		return c.role == dataset.RoleTime || c.role == "" && roleOf(c.Name) == dataset.RoleTime
	})
}

// holdsNames reports whether a column holds text, numbers in runs, or whole numbers that
// are used as ids are, and not as readings.
func (t *tablePlan) holdsNames(c *column, role dataset.Role) bool {
	if c.isText() || c.Texts > 0 || c.Flags || t.isExport() {
		return true
	}
	const fewRows = 6
	cells := t.Words(c.Column, true)
	runs, whole, signed := len(cells.Values), true, false
	for _, start := range cells.Starts {
		value := t.value(int(start), c)
		whole = whole && (isWhole(value) || math.IsNaN(value))
		signed = signed || value < -1 // -1 is a class as often as 1 is
	}
	ordered := t.namesAClock() || slices.ContainsFunc(t.columns, func(other *column) bool { return other != c && t.namesSteadyID(other) })
	framed := ordered || len(t.sheets) > 1
	switch {
	case runs*3 <= t.Rows:
		return whole || !signed
	case role == dataset.RoleLabel:
		return !framed || t.Rows < fewRows || !signed && (whole && !ordered || t.areFew(countDistinct(cells.Values)))
	case !whole || signed:
		return false
	case runs*2 <= t.Rows || !framed || slices.Contains(cells.Values, "") || t.ascends(c):
		return true
	}
	// In interleaved or shuffled rows, every id occurs more than once.
	counts := t.wordsOf(c).counts(t.Rows)
	c.words = nil
	return slices.Min(counts) > 1
}

// ascends reports whether a column never falls within a file.
func (t *tablePlan) ascends(c *column) bool {
	for row := 1; row < t.Rows; row++ {
		if t.value(row, c) < t.value(row-1, c) && t.Source.Run(row) == t.Source.Run(row-1) {
			return false
		}
	}
	return true
}

func (t *tablePlan) namesSteadyID(c *column) bool {
	return (c.role == dataset.RoleSequence || roleOf(c.Name) == dataset.RoleSequence) && len(t.Words(c.Column, false).Values)*2 <= t.Rows
}

// differsOnEveryRow reports whether no id comes twice in one file.
func (t *tablePlan) differsOnEveryRow(c *column) bool {
	w := t.wordsOf(c)
	if len(w.Values) != t.Rows || t.Rows == 1 {
		return false
	}
	lastFile := make([]int32, len(w.names)) // for each id, the last file that had it, counted from 1
	for row, id := range w.Values {
		file := int32(t.Source.Run(row) + 1)
		if lastFile[id] == file {
			return false
		}
		lastFile[id] = file
	}
	return true
}

func (c *column) isRowID() bool { return c.unique && !c.settled }

// ids returns the sequence columns that tell sequences, not rows, apart.
func (t *tablePlan) ids() []*column {
	return slices.DeleteFunc(t.withRole(dataset.RoleSequence), (*column).isRowID)
}

// recordingKeys returns the columns that stay constant over a continuous recording: the group and the ids, but
// not the label.
func (t *tablePlan) recordingKeys() []*column {
	return slices.Concat(t.withRole(dataset.RoleGroup), t.ids())
}

// keys returns the columns that stay constant within a sequence, and so together identify it.
func (t *tablePlan) keys() []*column {
	others := t.where(func(c *column) bool { return c.separates && !isKey(c.role) && c.ticks == nil })
	return slices.Concat(t.withRole(dataset.RoleGroup), t.withRole(dataset.RoleLabel), others, t.ids())
}

// key returns a map key for a row. Two rows share it if they come from one file and have the same words in the
// columns.
func (t *tablePlan) key(row int, columns []*column) string {
	key := binary.AppendUvarint(make([]byte, 0, 32), uint64(t.Source.Run(row))) // as names of files may repeat
	for _, c := range columns {
		key = binary.AppendUvarint(key, uint64(t.wordsOf(c).At(row)))
	}
	return string(key)
}

func (t *tablePlan) idsDiffer() bool {
	return slices.ContainsFunc(t.columns, func(c *column) bool { return c.unique })
}

// fillMergedCells repeats names that stand only on the first row of their block, and leaves
// out a key column that is empty.
func (t *tablePlan) fillMergedCells() error {
	framed := t.namesAClock() || t.withRole(dataset.RoleSequence) != nil && !t.idsDiffer()
	for _, c := range t.where((*column).isKey) {
		w := t.wordsOf(c)
		if len(w.counts(t.Rows)) == 0 {
			if c.trusted {
				t.lackingKeys = append(t.lackingKeys, c.Name)
			}
			c.leaveOut("empty")
			c.separates = false
		} else if framed && isMerged(w, t.Rows) {
			above := noWord
			w.Rewrite(func(_ int, word code) code {
				above = cmp.Or(word, above)
				return above
			})
			t.because("%q is filled in only on the first row of each block, so it holds for the rows below", c.Name)
		}
	}
	return nil
}

func isMerged(w *words, rows int) bool {
	for run, word := range w.Values {
		if word != noWord && w.Length(run, rows) > 1 {
			return false
		}
	}
	return w.Values[0] != noWord && w.rowsByCode(rows)[noWord]*2 > rows
}

// isExport reports whether the table starts as seqlens writes one, so that its names mean what they say.
func (t *tablePlan) isExport() bool {
	return vocabulary("sequence sequence_number").has(t.columns[0].Name) && slices.Contains(namesOf(t.columns), "frame")
}
