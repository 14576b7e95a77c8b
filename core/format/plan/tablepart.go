package plan

import (
	"cmp"
	"math"
	"slices"
	"strconv"
	"strings"

	"seqlens/core/dataset"
	"seqlens/core/format/export"
	"seqlens/core/format/reading"
	"seqlens/core/format/table"
)

// part writes down what the table rules have found.
func (t *tablePlan) part() (part *Part, err error) {
	channels := t.withRole(dataset.RoleChannel)
	part = &Part{sources: make([]string, t.cuts.len())}
	part.Offsets, part.IDs = t.cuts.offsets, t.sequenceNames(t.keys())
	part.Labels, part.Groups = t.wordsWithRole(dataset.RoleLabel), t.wordsWithRole(dataset.RoleGroup)
	if origins := t.wordsWithRole(dataset.RoleOrigin); origins != nil {
		_, part.Recordings = dataset.Index(origins)
	}
	t.describeSources(part)
	t.describeChannels(part, channels)
	t.describeSequences(part)
	t.markContinuations(part)
	var candidates []string
	if part.Labels == nil {
		candidates = t.labelCandidates()
	}
	switch {
	case len(channels) == 0:
	case t.layout == reading.Series:
		err = t.spread(part)
	case t.withRole(dataset.RoleChannelName) != nil:
		err = t.pivot(part, channels)
	default:
		t.takeRows(part, channels)
	}
	part.Reading = &dataset.Reading{Layout: t.describeLayout(), Rows: t.layout, LabelCandidates: candidates, LongestTrial: t.longestTrial()}
	for _, c := range t.columns {
		separates := c.separates && !isKey(c.role) || c.separates && c.final != ""
		part.Reading.Columns = append(part.Reading.Columns, dataset.Column{Name: fullName(t.sensor, c.Name), Role: c.role, Reason: c.reason, Separates: separates})
		if c.Name == export.DescriptionName && c.Texts > 0 && len(t.sheets) == 1 {
			part.Description = []byte(c.FirstText)
		}
	}
	return part, err
}

func (t *tablePlan) wordsWithRole(role dataset.Role) []string {
	columns := t.withRole(role)
	if len(columns) == 0 {
		return nil
	}
	return t.wordsOf(columns[0]).ofEach(t.cuts)
}

func (t *tablePlan) describeSources(part *Part) {
	sheets := map[*table.Sheet]*sheet{}
	declared := false
	for _, s := range t.sheets {
		sheets[s.Sheet] = s
		declared = declared || s.rate > 0
	}
	var rates []float64
	for i := range part.sources {
		source := t.Source.At(t.cuts.first(i))
		part.sources[i] = source.Name
		if declared {
			rates = append(rates, sheets[source].rate)
		}
	}
	if t.clock != nil {
		part.TimeUnit = t.clock.ticks.unit
	}
	if t.clock == nil || !t.clock.hasKnownUnit() { // A clock knows better than a title.
		part.SetRates(rates)
	}
}

func (c *column) hasKnownUnit() bool { return c.ticks.unit != 0 }

func (t *tablePlan) describeChannels(part *Part, channels []*column) {
	part.Named = !t.headless()
	for i, c := range t.columns {
		if c.role == dataset.RoleChannel {
			part.Channels = append(part.Channels, cmp.Or(c.Name, "column "+strconv.Itoa(i+1)))
			part.Units = append(part.Units, c.Unit)
		}
	}
	if !part.Named {
		part.Channels = dataset.Numbered("ch", len(channels))
	}
	if !slices.ContainsFunc(part.Units, func(unit string) bool { return unit != "" }) {
		part.Units = nil
	}
}

func slotsOf(channels []*column) []int {
	slots := make([]int, len(channels))
	for i, c := range channels {
		slots[i] = c.Slot
	}
	return slots
}

func (t *tablePlan) takeRows(part *Part, channels []*column) {
	part.Rows = &Rows{Values: t.Values, Width: t.Width, Slots: slotsOf(channels), Order: t.cuts.rows}
	if t.clock != nil && (t.layout != reading.Vectors || isClock(t.clock.Name)) {
		part.Times = t.inOrder(t.clock.ticks.times)
	}
	part.Stages = t.stages()
	var last []float64
	for i, c := range channels {
		own := t.slower[c]
		if own != nil && (last == nil || &own[0] != &last[0]) {
			part.Slower = append(part.Slower, OwnClock{Times: t.inOrder(own)})
			last = own
		}
		if own != nil {
			clock := &part.Slower[len(part.Slower)-1]
			clock.Channels = append(clock.Channels, i)
		}
	}
}

// inOrder returns one value a row as one value a frame.
func (t *tablePlan) inOrder(byRow []float64) []float64 {
	if slices.IsSorted(t.cuts.rows) {
		return byRow
	}
	ordered := make([]float64, t.Rows)
	for frame, row := range t.cuts.rows {
		ordered[frame] = byRow[row]
	}
	return ordered
}

// stages returns the stage column of exported data, or nil.
func (t *tablePlan) stages() []int32 {
	columns := t.withRole(dataset.RoleStage)
	if len(columns) == 0 || columns[0].isText() {
		return nil
	}
	stages := make([]int32, t.Rows)
	for i, row := range t.cuts.rows {
		value := t.value(int(row), columns[0])
		if value < 1 || value > math.MaxInt32 || !isWhole(value) {
			return nil
		}
		stages[i] = int32(value)
	}
	return stages
}

// markContinuations marks the sequences that only a change of label parts from the one before.
func (t *tablePlan) markContinuations(part *Part) {
	if t.layout != reading.Runs && (t.layout != reading.Frames || t.order == nil) || len(t.keys()) == len(t.recordingKeys()) {
		return
	}
	recording := t.recordingKeys()
	changes := t.changes(t.keys())
	continues := make([]bool, t.cuts.len())
	for i := 1; i < len(continues); i++ {
		before, row := t.cuts.last(i-1), t.cuts.first(i)
		continues[i] = row == before+1 && changes[row] && t.Block.At(row) == t.Block.At(before) &&
			t.key(row, recording) == t.key(before, recording) && t.runsOn(row)
	}
	if slices.Contains(continues, true) {
		part.continues = continues
		for i := range continues {
			part.wholeIDs = append(part.wholeIDs, t.describe(t.cuts.first(i), recording))
		}
	}
}

func (t *tablePlan) describeLayout() string {
	row := "one row a frame"
	switch by := t.withRole(dataset.RoleChannelName); {
	case t.layout == reading.Vectors:
		return "one row a vector"
	case t.layout == reading.Series && by == nil:
		return "one row a whole series"
	case t.layout == reading.Series:
		row = "one row a whole channel"
	case by != nil:
		row = "one row for each " + strings.Join(namesOf(by), " and ") + " of a frame"
	}
	parts := namesOf(t.keys())
	if t.hasBlocks() {
		parts = slices.Insert(parts, 0, "block between blank lines")
	}
	if len(t.sheets) > 1 || len(parts) == 0 {
		parts = slices.Insert(parts, 0, "file")
	}
	if t.layout != reading.Runs {
		return row + "; one sequence for each " + strings.Join(parts, ", ")
	}
	text := row + "; a new sequence with each new " + strings.Join(parts, ", ")
	if t.order != nil {
		text += ", and where " + t.order.Name + " goes back"
	}
	return text
}
