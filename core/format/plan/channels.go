package plan

import (
	"math"
	"slices"
	"strings"

	"seqlens/core/dataset"
	"seqlens/core/fault"
	"seqlens/core/format/cell"
	"seqlens/core/format/export"
	"seqlens/core/format/reading"
	"seqlens/core/names"
	"seqlens/core/phrase"
)

// Reasons for leaving a column out that matter later.
const (
	constantWithin     = "constant within every sequence"
	textAmongNumbers   = "mostly text, though it holds numbers"
	trackersConfidence = "a tracker's confidence"
	describesExport    = "describes the export"
)

// chooseChannels gives a role to every column that has none yet. Bookkeeping among the
// channels would give the label away.
func (t *tablePlan) chooseChannels() error {
	chosen := t.given(reading.Channels.Spec) && (t.isChosen(dataset.RoleChannel) || t.sensor != "" && t.job.Explicit(reading.Channels.Spec))
	scores, doubtful := trackerColumns{
		names:      namesOf(t.columns),
		isOpen:     func(i int) bool { return t.columns[i].role == "" },
		all:        func(i int, test func(float64) bool) bool { return t.all(t.columns[i], test) },
		rowIsPoint: t.withRole(dataset.RoleChannelName) != nil,
	}.find()
	for i, c := range t.columns {
		if c.isRowID() && t.layout != reading.Vectors && t.layout != reading.Series {
			c.leaveOut("a different id on every row")
		}
		if c.role != "" {
			continue
		}
		c.role = dataset.RoleChannel
		if c.Name == export.DescriptionName && c.Texts > 0 {
			c.leaveOut(describesExport)
		} else if chosen {
			c.leaveOut(notChosen)
		} else if reason := t.whyNoChannel(c, slices.Contains(scores, i)); reason != "" {
			c.leaveOut(reason)
		}
	}
	doubtful = slices.DeleteFunc(doubtful, func(i int) bool { return t.columns[i].role != dataset.RoleChannel })
	if len(doubtful) > 0 && !t.hasModel() && !t.isExport() && t.layout != reading.Vectors {
		return askIfMeasured(fullNames(t.sensor, namesOf(dataset.Pick(t.columns, doubtful))))
	}
	t.restoreConstants()
	channels := t.withRole(dataset.RoleChannel)
	if len(channels) == 0 && t.sensor == "" {
		return fault.Errorf(fault.BadData, "none of the columns %s holds measurements; name those that do with `channels`",
			phrase.Quote(namesOf(t.columns)...)).About(reading.Channels.Name, namesOf(t.columns)...)
	}
	for _, c := range channels {
		if c.Texts > 0 {
			return t.At(c.FirstTextRow, fault.Errorf(fault.BadFile, "%.80q in column %q is not a finite number; "+
				"mend it, empty the cell to have it interpolated, or leave the column out with `ignore`", c.FirstText, c.Name))
		}
		if c.isText() { // Its words stood only in rows that were skipped.
			return fault.Errorf(fault.BadFile, "column %q holds text in rows that are no data; delete those rows, or leave the column out with `ignore`", c.Name)
		}
		if t.layout == reading.Series { // which may differ in length
			continue
		}
		if err := t.checkInEverySheet(c); err != nil {
			return err
		}
	}
	t.reportLeftOut()
	return nil
}

func (t *tablePlan) checkInEverySheet(c *column) error {
	for i := 0; i < len(t.sheets) && c.Sheets < len(t.sheets); i++ {
		if s := t.sheets[i]; !slices.Contains(s.Names, c.Name) && (names.Match([]string{c.Name}, s.Names)[0] < 0 || c.Unit != "") {
			return fault.Errorf(fault.BadData, "it lacks the column %q that other files have; load it separately, leave the column out with `ignore`, "+
				"choose a workbook's sheets with `sheet`, or mark the files of one trial with {sensor} in a `pattern`", c.Name).At(s.Name, 0)
		}
	}
	return nil
}

// restoreConstants makes channels again of the columns that were left out as constant, if the table then has
// as many channels as the model. A model without channel names cannot say which columns it needs.
func (t *tablePlan) restoreConstants() {
	constants := t.where(func(c *column) bool { return c.reason == constantWithin && !c.settled })
	if len(t.withRole(dataset.RoleChannel))+len(constants) == t.job.Like.Width {
		for _, c := range constants {
			c.role, c.reason = dataset.RoleChannel, ""
		}
	}
}

func (t *tablePlan) reportLeftOut() {
	reasons, left := []string{}, map[string][]string{}
	for _, c := range t.withRole(dataset.RoleIgnored) {
		if c.reason == notChosen || c.reason == describesExport || c.settled || c.Name == "" && c.reason == "empty" {
			continue
		}
		if left[c.reason] == nil {
			reasons = append(reasons, c.reason)
		}
		left[c.reason] = append(left[c.reason], c.Name)
	}
	for _, reason := range reasons {
		tell := t.job.Notef
		if reason == textAmongNumbers {
			tell = t.job.Warnf
		}
		listed := strings.TrimSuffix(": "+phrase.Quote(left[reason]...), `: ""`)
		tell("left-out", "left out %s (%s)%s", phrase.Count(len(left[reason]), "column"), reason, listed)
	}
	if len(reasons) > 0 {
		t.because("columns that hold no measurement are no channels")
	}
}

func (t *tablePlan) whyNoChannel(c *column, isScore bool) string {
	const mostlyText = 4 // words for each number; with fewer, the words are typing mistakes
	numbers := t.countNumbers(c, c.Texts/mostlyText+1)
	isSeries := t.layout == reading.Series
	switch word := lastWord(c.Name); {
	case numbers*mostlyText < c.Texts && (numbers > 0 || hasUnit(c.FirstText)):
		return textAmongNumbers
	case numbers*mostlyText < c.Texts || c.Flags:
		return "text"
	case isSeries && t.headless():
		return ""
	case numbers == 0 && !isSeries:
		return "empty"
	case c.Name == "" || vocabulary("unnamed0 unnamed01").has(plain(c.Name)):
		return "unnamed"
	case word == "likelihood" || word == "confidence" || isScore:
		return trackersConfidence
	case word == "id" && t.all(c, func(value float64) bool { return isWhole(value) && value >= -1 }) && roleOf(c.Name) == "":
		return "an id"
	case isSeries || c.Texts > 0 || t.stacksFrames():
		return ""
	case t.counts(c):
		return "counts the rows"
	case t.isSecondClock(c):
		return "a second clock"
	case t.cuts.len() < t.Rows && t.isConstantWithin(c):
		return constantWithin
	}
	return ""
}

// countNumbers counts a column's numbers, up to enough of them.
func (t *tablePlan) countNumbers(c *column, enough int) (numbers int) {
	if c.isText() {
		cells := t.Words(c.Column, true)
		for run := 0; run < len(cells.Values) && numbers < enough; run++ {
			if cell.KindOf(cells.Values[run]) == cell.Number {
				numbers += cells.Length(run, t.Rows)
			}
		}
		return numbers
	}
	for row := 0; row < t.Rows && numbers < enough; row++ {
		if !math.IsNaN(t.value(row, c)) {
			numbers++
		}
	}
	return numbers
}

func (t *tablePlan) isConstantWithin(c *column) bool {
	for i := range t.cuts.len() {
		known := math.NaN()
		for _, row := range t.cuts.of(i) {
			if value := t.value(int(row), c); math.IsNaN(known) {
				known = value
			} else if value != known && !math.IsNaN(value) {
				return false
			}
		}
	}
	return true
}

// hasUnit reports whether text is a number and a word, such as "12 kg".
func hasUnit(text string) bool {
	number, unit, _ := strings.Cut(text, " ")
	return cell.KindOf(number) == cell.Number && !strings.ContainsAny(unit, " "+digits)
}

func lastWord(name string) string {
	name = cell.Fold(name)
	return name[strings.LastIndexAny(name, " _.:-")+1:]
}
