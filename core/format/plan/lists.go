package plan

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"seqlens/core/dataset"
	"seqlens/core/fault"
	"seqlens/core/format/cell"
	"seqlens/core/format/decoded"
	"seqlens/core/format/reading"
	"seqlens/core/option"
	"seqlens/core/phrase"
)

// labelList is a table that labels other files: by their names in one of its columns, or
// else with one row for each sequence.
type labelList struct {
	name  string
	rows  [][]string
	files int // the column of file names, or -1
	// role is "" unless only its name, such as y_train or subjects, makes the file a list.
	role dataset.Role
}

// takeLabelLists takes the table that `labelFile` names or that lists the other files, and
// single columns that are named like labels or groups.
func takeLabelLists(p *planner) (err error) {
	stems := map[string]bool{}
	for _, in := range p.inputs {
		stems[p.stemOf(in.Name)] = true
	}
	var table *labelList
	p.remove(func(in *input) bool {
		list := p.asList(in, stems)
		switch {
		case list == nil:
			return false
		case list.role != "":
			p.lists = append(p.lists, list)
		case table != nil && !p.given(reading.LabelFile.Spec): // The same list may have been given again inside a folder.
			err = fault.Errorf(fault.Ambiguous, "both %q and %q list files; choose one with `labelFile`", table.name, list.name).
				About(reading.LabelFile.Name, table.name, list.name)
		default:
			table = list
		}
		return true
	})
	if table != nil {
		p.lists = append(p.lists, table)
	} else if p.given(reading.LabelFile.Spec) {
		return errNotAmongFiles(reading.LabelFile, p.job)
	}
	return err
}

func errNotAmongFiles(named option.Option[string], job *reading.Job) error {
	return fault.Errorf(fault.BadOption, "`%s` names %q, which is empty or not among the files", named.Name, named.In(job.Options)).About(named.Name)
}

func (p *planner) asList(in *input, stems map[string]bool) *labelList {
	const peeked = 4
	isNamed := isFile(in.Name, reading.LabelFile.In(p.job.Options))
	if in.sheet == nil {
		if isNamed && in.Arrays != nil {
			return &labelList{name: in.Name, rows: slices.Collect(slices.Chunk(classes(in.Arrays), 1)), files: -1}
		}
		return nil
	}
	if !isNamed && (len(p.inputs) < 2 || in.sheet.Grid == nil) {
		return nil
	}
	head := in.sheet.listRows(peeked)
	list := &labelList{name: in.Name, files: -1}
	if !isNamed && (len(stems) < 3 || p.fileColumn(in.Name, head, stems, true) < 0 || in.listsEvents()) {
		list.role = arrayRole(decoded.Field{Name: reading.Stem(in.Name), Value: decoded.Texts{}})
		isColumn := len(head) > 0 && len(in.sheet.Names) <= 1 && len(head[len(head)-1]) == 1 && !slices.ContainsFunc(head, holdsFraction)
		if list.role != dataset.RoleLabel && list.role != dataset.RoleGroup || !isColumn {
			return nil
		}
	} else if !isNamed && p.given(reading.LabelFile.Spec) {
		list.role = dataset.RoleIgnored
	}
	list.rows, _ = in.sheet.listCells(reading.MaxValues)
	if list.role == "" {
		list.files = p.fileColumn(in.Name, list.rows, stems, false)
	}
	return list
}

func holdsFraction(row []string) bool {
	value, kind := cell.Parse([]byte(row[0]), '.')
	return kind == cell.Number && !isWhole(value)
}

// listCells returns the rows of a list, in which a space is no separator: labels hold them.
func (s *sheet) listCells(most int) (rows [][]string, lines []int) {
	rows, lines = s.cells(most)
	for i := 0; i < len(rows) && s.Grid != nil && s.Grid.Separator == ' '; i++ {
		rows[i] = []string{strings.Join(rows[i], " ")}
	}
	return rows, lines
}

func (s *sheet) listRows(most int) [][]string {
	rows, _ := s.listCells(most)
	return rows
}

// fileColumn returns the column in which most rows name other files, or -1. Numbers count
// as names only if the list is known to be one.
func (p *planner) fileColumn(list string, rows [][]string, stems map[string]bool, strict bool) int {
	for column := 0; len(rows) > 0 && column < len(rows[len(rows)-1]); column++ {
		found := map[string]bool{}
		for _, name := range cellsIn(rows, column) {
			if cell.KindOf(name) != cell.Word && (strict || roleOf(rows[0][min(column, len(rows[0])-1)]) != dataset.RoleSequence) {
				continue
			}
			if stem := p.stemOf(strings.ReplaceAll(name, `\`, "/")); stems[stem] && stem != p.stemOf(list) {
				found[name] = true
			}
		}
		if len(found)*2 >= min(len(rows), len(stems)) && (len(found) > 1 || !strict) {
			return column
		}
	}
	return -1
}

// covers reports whether the list applies to a file. One that was recognised by its name, such as y_train.txt,
// applies only to files in its folder or below, and in the same part of a split.
func (l *labelList) covers(source string) bool {
	part, folder := partOf(reading.Stem(l.name)), path.Dir(l.name)
	return l.role == "" || (folder == "." || strings.HasPrefix(source, folder+"/")) && (part == "" || part == partOf(strings.TrimPrefix(source, folder)))
}

func labelFromLists(p *planner) error {
	byName := map[dataset.Role][]string{}
	for _, list := range p.lists {
		if list.role == "" {
			continue
		}
		var covered []int
		for _, file := range spansOf(p.Sources) {
			for i := file.From; i < file.To && list.covers(p.Sources[file.From]); i++ {
				covered = append(covered, i)
			}
		}
		rows := list.withoutHeader(len(covered))
		if rows == nil || list.role == dataset.RoleIgnored || p.job.Disabled(optionFor(list.role)) {
			p.job.Warnf("skipped", "skipped %q, a list of %s for %s", list.name, phrase.Count(len(list.rows), "row"), phrase.Count(len(covered), "sequence"))
			continue
		}
		if byName[list.role] == nil {
			byName[list.role] = make([]string, len(p.Sources))
		}
		for k, i := range covered {
			byName[list.role][i] = rows[k][0]
		}
	}
	p.annotate(byName[dataset.RoleLabel], byName[dataset.RoleGroup], "a list")
	if n := len(p.lists); n > 0 && p.lists[n-1].role == "" {
		return reading.In(p.lists[n-1].name, 0, p.labelFromTable(p.lists[n-1]))
	}
	return nil
}

func (p *planner) labelFromTable(list *labelList) error {
	rows, err := p.rowsFor(list)
	if err != nil {
		return err
	}
	labelAt, groupAt, err := p.listColumns(list)
	if err != nil {
		return err
	}
	if files := slices.Compact(slices.Clone(p.Sources)); list.files < 0 && slices.IsSorted(files) && !slices.IsSortedFunc(files, dataset.Compare) {
		p.job.Warnf("list-order", "%q names no files, so its rows went to them in alphabetical order, in which 10 comes before 2: %s; "+
			"if that is not its order, add a column of file names", list.name, phrase.Quote(files...))
	}
	p.annotate(cellsIn(rows, labelAt), cellsIn(rows, groupAt), "a list")
	for at, name := range list.rows[0] {
		each := cellsIn(rows, at)
		switch {
		case at == labelAt || at == groupAt || at == list.files || list.files < 0 && len(rows) == len(list.rows):
		case !slices.ContainsFunc(each, func(word string) bool { return partOf(word) == "" }):
			p.parts = each
		case !conditionWords.occursIn(name) && !repeatWords.occursIn(name) && mayNamePeople(each, p.Outline.Labels):
			p.offerPerson(name, each)
		}
	}
	return nil
}

// withoutHeader returns the rows if there is one for each of so many sequences, or else nil.
func (l *labelList) withoutHeader(sequences int) [][]string {
	namesRole := func(name string) bool { return roleOf(name) != "" || name == "y" }
	if header := len(l.rows) - sequences; header == 0 || header == 1 && slices.ContainsFunc(l.rows[0], namesRole) {
		return l.rows[header:]
	}
	return nil
}

// rowsFor returns the row that describes each sequence.
func (p *planner) rowsFor(l *labelList) ([][]string, error) {
	if l.files < 0 {
		if rows := l.withoutHeader(len(p.Sources)); rows != nil {
			return rows, nil
		}
		return nil, fault.Errorf(fault.BadData, "it names none of the files, and has %s for %s",
			phrase.Count(len(l.rows), "row"), phrase.Count(len(p.Sources), "sequence"))
	}
	byName := map[string][]string{}
	for i, name := range cellsIn(l.rows, l.files) {
		if before, seen := byName[p.fileKey(name)]; seen && !slices.Equal(before, l.rows[i]) {
			return nil, fault.Errorf(fault.BadData, "it lists %q twice; give each file one row, with its folder if names repeat", name)
		}
		byName[p.fileKey(name)] = l.rows[i]
	}
	rows := make([][]string, len(p.Sources))
	for i, source := range p.Sources {
		for _, name := range slices.Concat(p.endings(source), p.endings(p.paths[i])) {
			if rows[i] == nil {
				rows[i] = byName[name]
			}
		}
		if rows[i] == nil {
			return nil, fault.Errorf(fault.BadData, "it does not list %q; add a row, with an empty label if there is none", source)
		}
	}
	return rows, nil
}

// fileKey is equal for two ways of writing a file's path.
func (p *planner) fileKey(name string) string {
	return cell.Fold(p.withoutExtension(path.Clean(strings.ReplaceAll(name, `\`, "/"))))
}

// endings returns the keys by which a list may name a file. For a/b/c.csv, they are those of a/b/c, b/c and c.
func (p *planner) endings(source string) (keys []string) {
	for name, more := p.fileKey(source), true; more; _, name, more = strings.Cut(name, "/") {
		keys = append(keys, name)
	}
	return keys
}

// listColumns returns where the labels and groups are, or -1.
func (p *planner) listColumns(l *labelList) (label, group int, err error) {
	header := l.rows[0]
	find := func(spec option.Spec, role dataset.Role) int {
		if places := p.find(spec, header); places != nil {
			return places[0]
		}
		surest := slices.IndexFunc(header, func(name string) bool { return role == dataset.RoleGroup && personWords.matches(name) })
		if p.job.Disabled(spec) {
			return -1
		}
		return cmp.Or(surest+1, slices.IndexFunc(header, func(name string) bool { return roleOf(name) == role })+1) - 1
	}
	label, group = find(reading.Label.Spec, dataset.RoleLabel), find(reading.Group.Spec, dataset.RoleGroup)
	if group == label { // which is not the person too
		group = -1
	}
	var others []string
	for i, name := range header {
		if i != l.files && i != group && name != "" {
			others = append(others, name)
		}
	}
	switch {
	case label >= 0 || others == nil || p.job.Disabled(reading.Label.Spec):
	case len(others) == 1:
		label = slices.Index(header, others[0])
	default:
		err = fault.Errorf(fault.Ambiguous, "any of its columns %s could be the label; choose one with `label`",
			phrase.Quote(others...)).About(reading.Label.Name, others...)
	}
	return label, group, err
}

// cellsIn returns a column of the rows, or nil for column -1.
func cellsIn(rows [][]string, at int) []string {
	if at < 0 {
		return nil
	}
	cells := make([]string, len(rows))
	for i, row := range rows {
		if at < len(row) {
			cells[i] = row[at]
		}
	}
	return cells
}
