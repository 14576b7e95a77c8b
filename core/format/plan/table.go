package plan

import (
	"math"
	"slices"

	"seqlens/core/dataset"
	"seqlens/core/format/reading"
	"seqlens/core/format/table"
)

// tablePlan holds what the rules have found in the tables of one sensor.
type tablePlan struct {
	*planner
	*table.Table
	sensor  string
	sheets  []*sheet
	columns []*column

	// order sorts the frames, and clock times them. They differ where frame numbers come before times.
	order, clock *column
	// clockParts is nil unless a time is spread over several columns. The first then stands for all.
	clockParts []clockPart
	// lackingKeys names the key columns that a model's files had, and these lack.
	lackingKeys []string
	layout      string
	cuts        sequences
	slower      map[*column][]float64 // the times of each channel that has a clock of its own, by row
}

// column is a column with its use.
type column struct {
	*table.Column
	role   dataset.Role
	reason string // for leaving it out
	// settled is set if an option gave the role, and trusted if a model did. The values are then not checked
	// against it.
	settled, trusted bool
	// separates says that it tells sequences apart, whatever its role.
	separates bool
	// final, unless "", replaces the role once the sequences are cut.
	final dataset.Role

	words  *words // of a key
	unique bool   // it is an id that differs on every row
	wraps  bool   // it counts the rows in so many bits, and then starts again
	ticks  *ticks // of a clock
}

// planTables returns the sequences in the sheets, whose columns match by name.
func (p *planner) planTables(sensor string, sheets []*sheet) (*Part, error) {
	t := &tablePlan{planner: p, sensor: sensor, sheets: sheets}
	err := t.load()
	if err == nil {
		err = apply(p, tableRules, t)
	}
	var part *Part
	if err == nil {
		part, err = t.part()
	}
	if len(sheets) == 1 {
		err = reading.In(sheets[0].Name, 0, err)
	}
	return part, err
}

func (t *tablePlan) load() (err error) {
	sheets := make([]*table.Sheet, len(t.sheets))
	series := t.isSeries()
	for i, s := range t.sheets {
		sheets[i], s.top = s.Sheet, nil // The cursor would keep the file's text in memory.
		if s.Grid != nil {
			s.dropFooter(t.job)
		}
	}
	t.Table, err = table.Load(sheets, table.Request{Uses: t.likelyUses, Ragged: series}, t.job)
	if err != nil {
		return err
	}
	for _, c := range t.Columns {
		t.columns = append(t.columns, &column{Column: c})
	}
	return nil
}

// likelyUses goes by names and options alone, since no value has been read yet.
func (t *tablePlan) likelyUses(all []string) []table.Use {
	uses := make([]table.Use, len(all))
	for i, name := range all {
		if isKey(roleOf(name)) || i == 0 && t.headless() && t.isSeries() {
			uses[i] = table.AsKey
		}
	}
	for i, like := range t.modelColumns(all) {
		if isKey(like.Role) || like.Separates {
			uses[i] = table.AsKey
		} else if like.Role == dataset.RoleIgnored && uses[i] == table.AsNumbers {
			uses[i] = table.Unused
		}
	}
	for _, o := range roleOptions {
		for _, at := range t.findColumns(o.spec, all) {
			if isKey(o.role) {
				uses[at] = table.AsKey
			} else if o.role == dataset.RoleIgnored && uses[at] == table.AsNumbers {
				uses[at] = table.Unused
			}
		}
	}
	return uses
}

func isKey(role dataset.Role) bool {
	return role == dataset.RoleSequence || role == dataset.RoleLabel || role == dataset.RoleGroup || role == dataset.RoleOrigin
}

func (t *tablePlan) headless() bool { return t.sheets[0].Headless }

func (t *tablePlan) where(test func(*column) bool) (columns []*column) {
	for _, c := range t.columns {
		if test(c) {
			columns = append(columns, c)
		}
	}
	return columns
}

func (t *tablePlan) withRole(role dataset.Role) []*column {
	return t.where(func(c *column) bool { return c.role == role })
}

func namesOf(columns []*column) []string {
	all := make([]string, len(columns))
	for i, c := range columns {
		all[i] = c.Name
	}
	return all
}

// fullName tells a sensor's column from that of another.
func fullName(sensor, name string) string {
	if sensor == "" {
		return name
	}
	return sensor + " " + name
}

func (c *column) leaveOut(reason string) { c.role, c.reason = dataset.RoleIgnored, reason }

func (c *column) isText() bool { return c.Slot == table.NoSlot }

func (t *tablePlan) value(row int, c *column) float64 { return t.Value(row, c.Column) }

// all reports whether a column holds only numbers that pass a test, or gaps.
func (t *tablePlan) all(c *column, test func(float64) bool) bool {
	if c.isText() || c.Texts > 0 {
		return false
	}
	for row := range t.Rows {
		if value := t.value(row, c); !test(value) && !math.IsNaN(value) {
			return false
		}
	}
	return true
}

func isWhole(value float64) bool { return value == math.Trunc(value) }

// median returns that of some numbers, which it sorts, or 0 if there are none.
func median(values []float64) float64 {
	if len(values) == 0 {
		return 0
	}
	slices.Sort(values)
	return values[len(values)/2]
}
