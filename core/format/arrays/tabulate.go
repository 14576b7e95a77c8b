package arrays

import (
	"slices"
	"strconv"
	"strings"

	"seqlens/core/dataset"
	"seqlens/core/format/cell"
	"seqlens/core/format/reading"
	"seqlens/core/format/table"
	"seqlens/core/option"
)

// Tabulate returns a file's arrays as a table if that is what they are: one
// vector for each column, whether once or for each sequence, or a matrix of
// frames with a label or an id on every row. Otherwise it returns nil.
func Tabulate(file File, job *reading.Job) (*table.Sheet, error) {
	all := variables("", file.Root)
	isMatrix := func(f Field) bool { n, _ := f.Value.(Numbers); return len(n.Shape) > 1 }
	if slices.ContainsFunc(all, func(f Field) bool { return f.Role == roleLengths }) && slices.ContainsFunc(all, isMatrix) || all.lacksData() {
		return nil, nil
	}
	if slices.ContainsFunc(all, func(f Field) bool { return holdsMatrices(f.Value) }) {
		all = all.splitFrames(job)
	} else if chosen, _ := all.named(reading.Variable.Spec, job); chosen != nil {
		return nil, nil
	}
	lists := all.where(func(f Field) bool { _, ok := f.Value.(List); return ok && f.Role != roleNames })
	switch {
	case len(lists.where(func(f Field) bool { return f.Role == "" && holdsNumbers(f.Value) })) > 1:
		return all.tabulate(file.Name, lists[0].Value.(List), job)
	case len(lists) > 0:
		return nil, nil
	}
	return all.tabulate(file.Name, nil, job)
}

// splitFrames turns a matrix of frames into one vector a channel, if other
// vectors say where its sequences end. Otherwise it returns nil.
func (r Record) splitFrames(job *reading.Job) (columns Record) {
	data, err := r.data(job)
	if err != nil || len(data) > 1 {
		return nil
	}
	array, _ := data[0].Value.(Numbers)
	if len(array.Shape) != 2 {
		return nil
	}
	columns = r.where(func(f Field) bool {
		return flatLength(f.Value) == array.Shape[0] && f.Role != "" && f.Role != roleNames || isOpaque(f.Value) && f.Role != ""
	})
	layout := reading.Layout.In(job.Options)
	asFrames := layout != "" || reading.Window.Given(job.Options)
	endsSequences := func(f Field) bool {
		return f.Role == dataset.RoleLabel && asFrames || f.Role == dataset.RoleSequence && len(slices.Compact(words(f.Value)))*2 <= array.Shape[0]
	}
	if layout == reading.Vectors || layout == reading.Series || !slices.ContainsFunc(columns, endsSequences) {
		return nil
	}
	for i, f := range columns {
		if !isOpaque(f.Value) {
			columns[i] = Field{Name: string(f.Role), Value: f.Value, Role: f.Role}
		}
	}
	names := (&collection{data: data[0], others: r}).channelNames()
	if len(names) != array.Shape[1] {
		names = dataset.Numbered("ch", array.Shape[1])
	}
	byChannel := asMatrix(array).transposed()
	for i, name := range names {
		columns = append(columns, Field{Name: name, Value: Vector(byChannel.values[i*byChannel.columns:][:byChannel.columns])})
	}
	return columns
}

// tabulate writes the table out. If sequences is not nil, the variables hold
// one item for each of them.
func (r Record) tabulate(file string, sequences List, job *reading.Job) (*table.Sheet, error) {
	item := func(f Field, i int) Value {
		if list, ok := f.Value.(List); ok && len(list) == len(sequences) {
			return list[i]
		}
		if sequences != nil && flatLength(f.Value) == len(sequences) {
			return Texts{wordAt(f.Value, i)}
		}
		return f.Value
	}
	rows := make([]int, max(1, len(sequences)))
	for i := range rows {
		for _, f := range r {
			if f.Role != roleNames {
				rows[i] = max(rows[i], flatLength(item(f, i)))
			}
		}
	}
	fits := func(f Field, lengths ...int) bool {
		for i := range rows {
			if length := flatLength(item(f, i)); length != rows[i] && !slices.Contains(lengths, length) {
				return false
			}
		}
		return true
	}
	long := r.where(func(f Field) bool { return fits(f) })
	if sequences == nil && (len(long) < 2 || rows[0] < 2) {
		return nil, nil
	}
	columns := r.where(func(f Field) bool { return fits(f, 1) })
	if err := r.where(func(f Field) bool { return !fits(f, 1) }).leaveOut(job); err != nil {
		return nil, reading.In(file, 0, err)
	}
	var text []byte
	values := make([]Value, len(columns))
	for i, n := range rows {
		if _, err := job.ClaimValues(n, len(columns)); err != nil {
			return nil, reading.In(file, 0, err)
		}
		for k, f := range columns {
			values[k] = item(f, i)
		}
		for row := range n {
			if text = appendRow(text, values, row); sequences != nil {
				text = strconv.AppendInt(append(text, ','), int64(i+1), 10)
			}
			text = append(text, '\n')
		}
	}
	return columns.sheet(file, text, sequences != nil), nil
}

// leaveOut reports the variables that make no column. Without a key, sequences
// would merge, so one that cannot be read is an error.
func (r Record) leaveOut(job *reading.Job) error {
	keys := map[dataset.Role]option.Spec{dataset.RoleLabel: reading.Label.Spec, dataset.RoleGroup: reading.Group.Spec, dataset.RoleSequence: reading.Sequence.Spec}
	for _, f := range r.where(func(f Field) bool { return isOpaque(f.Value) }) {
		if spec, isKey := keys[f.Role]; isKey && !spec.Given(job.Options) {
			return f.errOpaque(f.Role)
		}
	}
	if left := r.where(func(f Field) bool { return holdsNumbers(f.Value) || isOpaque(f.Value) }); len(left) > 0 {
		job.Warnf("unused", "%s does not hold one number or text for each frame, and was left out", left.describe())
	}
	return nil
}

func (r Record) sheet(file string, text []byte, numbered bool) *table.Sheet {
	names, label := r.names(), ""
	sharing := map[string]int{}
	for _, f := range r {
		sharing[f.key]++
	}
	for i, f := range r {
		if sharing[f.key] == 1 && strings.Trim(f.key, "0123456789") != "" {
			names[i] = f.key
		}
		_, isText := f.Value.(Texts)
		switch {
		case reading.RoleOf(names[i]) != "" || f.Role == "":
		case f.Role == dataset.RoleLabel && (isText || !strings.EqualFold(lastName(f.Name), "y")): // beside x, y is a channel
			label = names[i]
		case f.Role == dataset.RoleLabel || f.Role == roleLengths || reading.Plain(lastName(f.Name)) == "steps": // measurements in a table
		default:
			names[i] = string(f.Role) // "subjects" is a group as well as "subject" is
		}
	}
	if numbered {
		names = append(names, "sequence number")
	}
	return table.Headed(file, names, text, label)
}

func appendRow(text []byte, values []Value, row int) []byte {
	for i, value := range values {
		if i > 0 {
			text = append(text, ',')
		}
		at := min(row, flatLength(value)-1) // a single value holds for every row
		if n, ok := value.(Numbers); ok {
			text = n.spell(text, at)
		} else {
			text = cell.Quote(text, value.(Texts)[at])
		}
	}
	return text
}

func wordAt(value Value, i int) string {
	if n, ok := value.(Numbers); ok {
		return n.word(i)
	}
	return value.(Texts)[i]
}
