package plan

import (
	"slices"
	"strings"

	"seqlens/core/dataset"
	"seqlens/core/format/decoded"
	"seqlens/core/format/reading"
)

// tabulateArrays takes a file's arrays as a table if that is what they are: one vector for
// each column, whether once or for each sequence, or a matrix of frames with a label or an
// id on every row.
func tabulateArrays(p *planner) error {
	for _, in := range p.inputs {
		if in.Arrays == nil {
			continue
		}
		all, err := p.variablesOf(in)
		if err == nil {
			in.sheet, err = p.asTable(in.Name, all)
		}
		if err != nil {
			return reading.In(in.Name, 0, err)
		}
		if in.sheet != nil {
			in.sheet.rate = all.rate()
			in.Arrays, in.variables = nil, nil
			p.because("the arrays are the columns of a table")
		}
	}
	return nil
}

func (p *planner) asTable(file string, all variables) (*sheet, error) {
	isMatrix := func(v variable) bool { n, _ := v.Value.(decoded.Numbers); return len(n.Shape) > 1 }
	if all.withRole(roleLengths) != nil && slices.ContainsFunc(all, isMatrix) || all.lacksData() {
		return nil, nil
	}
	if slices.ContainsFunc(all, func(v variable) bool { return holdsMatrices(v.Value) }) {
		all = p.splitFrames(all)
	} else if p.named(all, reading.Variable.Spec) != nil {
		return nil, nil
	}
	lists := all.where(func(v variable) bool { _, ok := v.Value.(decoded.List); return ok && v.role != roleNames })
	switch data := lists.where(variable.isData); {
	case len(data) > 1 && !data.areSplit():
		return p.tabulate(all, file, lists[0].Value.(decoded.List))
	case len(lists) > 0:
		return nil, nil
	}
	return p.tabulate(all, file, nil)
}

// splitFrames turns a matrix of frames into one vector a channel, if other vectors say where
// its sequences end. Otherwise it returns nil.
func (p *planner) splitFrames(all variables) (columns variables) {
	data, err := p.dataIn(all)
	if err != nil || len(data) > 1 {
		return nil
	}
	array, _ := data[0].Value.(decoded.Numbers)
	if len(array.Shape) != 2 {
		return nil
	}
	columns = all.where(func(v variable) bool {
		return v.role != "" && (v.flatLength() == array.Shape[0] && v.role != roleNames && v.role != roleUnits || v.isOpaque())
	})
	layout := reading.Layout.In(p.job.Options)
	asFrames := layout != "" || p.given(reading.Window.Spec) || p.job.Like.Rows == reading.Runs
	endsSequences := func(v variable) bool {
		return v.role == dataset.RoleLabel && asFrames || v.role == dataset.RoleSequence && len(slices.Compact(decoded.Words(v.Value)))*2 <= array.Shape[0]
	}
	if layout == reading.Vectors || layout == reading.Series || !slices.ContainsFunc(columns, endsSequences) {
		return nil
	}
	for i, v := range columns {
		if !v.isOpaque() {
			columns[i].Name, columns[i].key = string(v.role), ""
		}
	}
	channels := (&collection{data: data[0], others: all}).channelNames()
	if len(channels) != array.Shape[1] {
		channels = dataset.Numbered("ch", array.Shape[1])
	}
	byChannel := asMatrix(array).Transposed(p.job)
	for i, name := range channels {
		columns = append(columns, variable{Field: decoded.Field{Name: name, Value: decoded.Vector(byChannel.Values[i*byChannel.Columns:][:byChannel.Columns])}})
	}
	return columns
}

// tabulate makes a column of each variable that fits. If sequences is not nil, the
// variables hold one item for each of them.
func (p *planner) tabulate(all variables, file string, sequences decoded.List) (*sheet, error) {
	item := func(v variable, i int) decoded.Value {
		if list, ok := v.Value.(decoded.List); ok && len(list) == len(sequences) {
			return list[i]
		}
		if sequences == nil || v.flatLength() != len(sequences) {
			return v.Value
		}
		if n, ok := v.Value.(decoded.Numbers); ok {
			return decoded.Texts{n.Word(i)}
		}
		return v.Value.(decoded.Texts)[i : i+1]
	}
	rows, total := make([]int, max(1, len(sequences))), 0
	for i := range rows {
		for _, v := range all {
			if v.role != roleNames {
				rows[i] = max(rows[i], decoded.FlatLength(item(v, i)))
			}
		}
		total += rows[i]
	}
	fits := func(v variable, orLengths ...int) bool {
		for i := range rows {
			if length := decoded.FlatLength(item(v, i)); length != rows[i] && !slices.Contains(orLengths, length) {
				return false
			}
		}
		return true
	}
	if sequences == nil && (len(all.where(func(v variable) bool { return fits(v) })) < 2 || rows[0] < 2) {
		return nil, nil
	}
	if err := p.reportUnused(all.where(func(v variable) bool { return !fits(v, 1) })); err != nil {
		return nil, err
	}
	fitting := all.where(func(v variable) bool { return fits(v, 1) })
	if _, err := p.job.ClaimValues(total, len(fitting)); err != nil {
		return nil, err
	}
	columns, class := fitting.nameColumns()
	for k, v := range fitting {
		for i, n := range rows {
			appendItem(&columns[k], item(v, i), n)
		}
	}
	if sequences != nil {
		columns = append(columns, decoded.Column{Name: "sequence number"})
		for i, n := range rows {
			appendItem(&columns[len(fitting)], decoded.Scalar(float64(i+1)), n)
		}
	}
	s := openColumns(file, columns)
	s.class = class
	return s, nil
}

// appendItem adds so many rows to a column. A single value holds for every row.
func appendItem(column *decoded.Column, item decoded.Value, rows int) {
	numbers, isNumbers := item.(decoded.Numbers)
	if isNumbers && numbers.Digits == nil && len(numbers.Values) == rows {
		column.Numbers = append(column.Numbers, numbers.Values...)
		return
	}
	for row := range rows {
		at := min(row, decoded.FlatLength(item)-1)
		switch {
		case !isNumbers:
			column.AddText(item.(decoded.Texts)[at])
		case decoded.IsLong(numbers.Values[at]):
			decoded.AddNumber(column, numbers.Values[at], numbers.Word(at))
		default:
			column.Numbers = append(column.Numbers, numbers.Values[at])
		}
	}
}

// reportUnused reports the variables that make no column. Without a key, sequences would
// merge, so one that cannot be read is an error.
func (p *planner) reportUnused(unused variables) error {
	for _, v := range unused.where(variable.isOpaque) {
		if isKey(v.role) && v.role != dataset.RoleOrigin && !p.given(optionFor(v.role)) {
			return v.errOpaque(v.role)
		}
	}
	if left := unused.where(func(v variable) bool { return holdsNumbers(v.Value) || v.isOpaque() }); left != nil {
		p.job.Warnf("unused", "%s does not hold one number or text for each frame, and was left out", left.describe())
	}
	return nil
}

// nameColumns names each variable by its last part, or as much of its name as tells it from the
// others. The name of a record around them all, which may be a person's, is never kept.
func (all variables) nameColumns() (columns []decoded.Column, class string) {
	sharing := map[string]int{}
	outermost, _, _ := strings.Cut(all[0].Name, ".")
	for _, v := range all {
		sharing[v.key]++
		if !strings.HasPrefix(v.Name, outermost+".") || v.Name == v.key {
			outermost = ""
		}
	}
	for _, v := range all {
		name := strings.TrimPrefix(v.Name, outermost+".")
		if sharing[v.key] == 1 && strings.Trim(v.key, digits) != "" {
			name = v.key
		}
		_, isText := v.Value.(decoded.Texts)
		switch {
		case roleOf(name) != "" || v.role == "":
		case v.role == dataset.RoleLabel && (isText || !strings.EqualFold(lastName(v.Name), "y")): // beside x, y is a channel
			class = name
		case isKey(v.role) && v.role != dataset.RoleLabel || v.role == dataset.RoleStage || v.role == dataset.RoleTime && plain(lastName(v.Name)) != "steps":
			name = string(v.role) // "subjects" is a group as well as "subject" is
		}
		columns = append(columns, decoded.Column{Name: name})
	}
	return columns, class
}
