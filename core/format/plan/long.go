package plan

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"seqlens/core/dataset"
	"seqlens/core/fault"
	"seqlens/core/format/cell"
	"seqlens/core/format/reading"
	"seqlens/core/phrase"
	"seqlens/core/units"
)

// findChannelColumns finds the columns that say which channel or point a row holds, in a
// table where one frame is many rows.
func (t *tablePlan) findChannelColumns() error {
	const mostChannels = 2000
	for _, c := range t.where(func(c *column) bool {
		return c.isText() && (c.role == dataset.RoleChannelName || c.role == "" && namesChannels(c.Name))
	}) {
		t.takeSubjectsOff(c)
	}
	if t.withRole(dataset.RoleChannelName) != nil || t.given(reading.RowsPerFrame.Spec) || t.stacksFrames() ||
		reading.Layout.In(t.job.Options) == reading.Vectors {
		return nil
	}
	timesRecur := t.order != nil && t.order.ticks.ties+t.order.ticks.falls > 0
	candidates := t.where(func(c *column) bool {
		if c.role != "" || c.separates || !timesRecur && !namesChannels(c.Name) || !c.isText() && !t.holdsFewIntegersUpTo(c, mostChannels) {
			return false
		}
		distinct := len(t.wordsOf(c).counts(t.Rows))
		return distinct > 1 && distinct <= mostChannels && distinct*2 <= t.Rows && !slices.Contains(c.words.Values, noWord)
	})
	named := slices.DeleteFunc(slices.Clone(candidates), func(c *column) bool {
		return !namesChannels(c.Name) || plain(c.Name) == "name" && c.words.inRuns(t.Rows) // A name on a block of rows may be a person's.
	})
	if len(candidates) == 0 || t.order == nil && len(named) == 0 {
		return nil
	}
	within := t.gather(t.keys())
	if !t.job.Disabled(reading.ChannelColumn.Spec) {
		for _, by := range append(slices.Collect(slices.Chunk(named, 1)), named) {
			if len(by) > 0 && t.sharesFrames(by, within) {
				t.takeChannelColumns(by)
				return nil
			}
		}
	}
	for _, c := range candidates {
		if t.order == nil || !t.repeatsTimes(c, within) || !t.sharesFrames([]*column{c}, within) {
			continue
		}
		if !t.job.Disabled(reading.ChannelColumn.Spec) {
			return fault.Errorf(fault.Ambiguous, "each time stands on several rows, which %q tells apart; set `channelColumn` to it if they are "+
				"channels or points of one frame, or to none if they are different sequences", c.Name).About(reading.ChannelColumn.Name, c.Name, reading.None)
		}
		c.role = dataset.RoleSequence
		return nil
	}
	return nil
}

// repeatsTimes reports whether each time stands on as many rows, one after the other, or once
// in each of a column's blocks if the table has a single column of values.
func (t *tablePlan) repeatsTimes(c *column, within sequences) bool {
	counts, k := c.words.counts(t.Rows), t.order.ticks
	if k.ties >= k.rises {
		return slices.Max(counts) <= 2*slices.Min(counts) && k.repeatsEvenly(within)
	}
	values := t.where(func(other *column) bool { return other != c && other.role == "" && !other.isText() && other.Name != "" })
	return slices.Max(counts) == slices.Min(counts) && len(values) == 1 && vocabulary("value values val reading measurement data").has(plain(values[0].Name))
}

func namesChannels(name string) bool {
	return channelWords.matches(name) || channelWords.matches(strings.TrimSuffix(plain(name), "type")) || plain(name) == "name"
}

func (t *tablePlan) takeChannelColumns(by []*column) {
	for _, c := range by {
		c.role = dataset.RoleChannelName
	}
	for _, c := range t.where(func(c *column) bool { return c.role == "" && c.words != nil && namesChannels(c.Name) }) {
		c.leaveOut("names the channels again")
	}
	t.because("%s says which channel or point a row holds, so one frame is many rows", phrase.Quote(namesOf(by)...))
}

// sharesFrames reports whether the columns in by say which channel a row holds. For that, the rows of their
// different values must cover the same stretch of time in a sequence, and no value may have a time twice.
// Without times, each value must have equally many rows.
func (t *tablePlan) sharesFrames(by []*column, within sequences) bool {
	const sampled = 20
	shared := false
	for i := range min(within.len(), sampled) {
		rowsOf, order := map[string][]int32{}, []string{}
		for _, row := range within.of(i) {
			key := t.key(int(row), by)
			if rowsOf[key] == nil {
				order = append(order, key)
			}
			rowsOf[key] = append(rowsOf[key], row)
		}
		first := rowsOf[order[0]]
		for _, key := range order {
			rows := rowsOf[key]
			if t.order == nil && len(rows) != len(first) || t.order != nil && t.mostlyRepeats(rows) {
				return false
			}
			// Sensors that report in turn have no time in common. Nor have the values of a column of event marks, but that
			// changes far less often.
			inTurn := by[0].isText() && len(by[0].words.Values)*4 > t.Rows
			shared = shared || key != order[0] && t.overlap(first, rows) && (t.order == nil || inTurn || t.shareTimes(first, rows))
		}
	}
	return shared
}

// shareTimes reports whether two lists of rows are about as long, and mostly have the same times.
func (t *tablePlan) shareTimes(a, b []int32) bool {
	times, inFirst, both := t.order.ticks.times, map[float64]bool{}, 0
	for _, row := range a {
		inFirst[times[row]] = true
	}
	for _, row := range b {
		if inFirst[times[row]] {
			both++
		}
	}
	return both*2 > len(b) && 3*min(len(a), len(b)) >= max(len(a), len(b))
}

func (t *tablePlan) mostlyRepeats(rows []int32) bool {
	times, repeats := t.order.ticks.times, 0
	for k := 1; k < len(rows); k++ {
		if times[rows[k]] == times[rows[k-1]] {
			repeats++
		}
	}
	return repeats*3 > len(rows)
}

// overlap reports whether two lists of rows cover some of the same time. Without times, they
// must be interleaved, or have an id in common.
func (t *tablePlan) overlap(a, b []int32) bool {
	if t.order == nil {
		return b[0] < a[len(a)-1] || len(t.ids()) > 0
	}
	byTime := t.order.ticks.compare
	return byTime(slices.MinFunc(a, byTime), slices.MaxFunc(b, byTime)) <= 0 && byTime(slices.MinFunc(b, byTime), slices.MaxFunc(a, byTime)) <= 0
}

// blocks returns for each row which channel or point it holds, and their names.
func (t *tablePlan) blocks() (ofRow []int32, blockNames []string) {
	by := t.withRole(dataset.RoleChannelName)
	ofRow = make([]int32, t.Rows)
	places, parts := map[string]int32{}, make([]string, len(by))
	for row := 0; row < t.Rows && by != nil; row++ {
		for i, c := range by {
			parts[i] = t.wordsOf(c).word(row)
		}
		name := strings.Join(parts, " ")
		place, seen := places[name]
		if !seen {
			place = int32(len(blockNames))
			places[name] = place
			blockNames = append(blockNames, name)
		}
		ofRow[row] = place
	}
	return ofRow, blockNames
}

// blockChannels names the channels of each block. With only one, the block's name is enough.
func (t *tablePlan) blockChannels(blockNames, within []string) (all []string) {
	for _, block := range blockNames {
		for _, name := range within {
			switch {
			case len(within) > 1:
				all = append(all, block+" "+name)
			case cell.KindOf(block) == cell.Number:
				all = append(all, t.withRole(dataset.RoleChannelName)[0].Name+" "+block)
			default:
				all = append(all, block)
			}
		}
	}
	return all
}

// pivot says where the cells of a table with a row a channel go. Rows of the same time make
// a frame; without times, the nth rows of all channels do.
func (t *tablePlan) pivot(part *Part, channels []*column) error {
	blocks, blockNames := t.blocks()
	cells := &Cells{Values: t.Values, Width: t.Width, Frame: make([]int32, t.Rows), Channel: blocks, SlotFrame: make([]int, len(channels))}
	cells.Slots, cells.SlotChannel = slotsOf(channels), dataset.Indexes(len(channels))
	part.Cells, part.Offsets, part.Times, part.Stages = cells, []int{0}, nil, nil
	part.Channels, part.Named = t.blockChannels(blockNames, part.Channels), true
	if part.Units != nil {
		part.Units = slices.Repeat(part.Units, len(blockNames))
	}
	next := make([]int, len(blockNames)) // the earliest frame that each block can fill
	for i := range t.cuts.len() {
		rows, start := t.cuts.of(i), part.Offsets[i]
		if t.order != nil {
			slices.SortStableFunc(rows, t.order.ticks.compare)
		}
		end, previous := start, math.NaN()
		for _, row := range rows {
			frame := max(start, next[blocks[row]])
			if t.order != nil && t.order.ticks.times[row] == previous {
				if frame == end {
					return t.At(int(row), fault.Errorf(fault.BadData, "%q has a second row for the same time; name the column that tells "+
						"them apart with `sequence` or `channelColumn`", blockNames[blocks[row]]))
				}
				frame = end - 1
			} else if t.order != nil {
				frame, previous = end, t.order.ticks.times[row]
			}
			if frame == end && t.clock != nil {
				part.Times = append(part.Times, t.clock.ticks.times[row])
			}
			cells.Frame[row], next[blocks[row]] = int32(frame), frame+1
			end = max(end, frame+1)
		}
		part.Offsets = append(part.Offsets, end)
	}
	if len(channels) == 1 {
		if err := t.takeRowUnits(part, blocks); err != nil {
			return err
		}
	}
	for row := range blocks {
		blocks[row] *= int32(len(channels))
	}
	_, err := t.job.ClaimValues(part.Offsets[part.Len()], part.Width())
	return cmp.Or(reading.CheckWidth(part.Width()), err)
}

// takeRowUnits gives each channel the unit that a column declares on its first row, and
// each row the factor that brings it there.
func (t *tablePlan) takeRowUnits(part *Part, blocks []int32) error {
	at := slices.IndexFunc(t.columns, func(c *column) bool { return c.isText() && vocabulary("unit units").has(plain(c.Name)) })
	if at < 0 {
		return nil
	}
	declared := t.wordsOf(t.columns[at])
	part.Units = make([]string, part.Width())
	first := make([]code, part.Width())
	for row, block := range blocks {
		unit := declared.At(row)
		if first[block] == noWord {
			first[block], part.Units[block] = unit, units.Canonical(declared.names[unit])
		}
		if unit == first[block] || unit == noWord {
			continue
		}
		factor, ok := units.Factor(units.Canonical(declared.names[unit]), part.Units[block])
		if !ok {
			return t.At(row, fault.Errorf(fault.BadData, "%q is in %s here, but in %s above; give a channel one unit",
				part.Channels[block], declared.names[unit], part.Units[block]))
		}
		if part.Cells.Factors == nil {
			part.Cells.Factors = slices.Repeat([]float64{1}, t.Rows)
		}
		part.Cells.Factors[row] = factor
		t.job.Converted(declared.names[unit], part.Units[block])
	}
	return nil
}
