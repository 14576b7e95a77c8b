package format

import (
	"cmp"
	"runtime"
	"slices"
	"strings"

	"seqlens/core/format/arff"
	"seqlens/core/format/arrays"
	"seqlens/core/format/cell"
	"seqlens/core/format/jsondata"
	"seqlens/core/format/matlab"
	"seqlens/core/format/numpy"
	"seqlens/core/format/reading"
	"seqlens/core/format/table"
	"seqlens/core/format/uea"
	"seqlens/core/format/xlsx"
	"seqlens/core/option"
)

// study holds the parsed files. Tables are read together, and so are arrays.
type study struct {
	job *reading.Job
	// stems holds the names of the files, by which a list of labels is known.
	stems map[string]bool

	sheets      []*table.Sheet
	tableFormat string
	arrays      []arrays.File
	drafts      []*reading.Draft
	list        *labelList
	// tableless holds the text files and sheets that had no table in them.
	tableless []string
}

func parse(members []member, job *reading.Job) (*study, error) {
	members, err := chooseMembers(members, job)
	if err != nil {
		return nil, err
	}
	s := &study{job: job, stems: map[string]bool{}}
	for _, m := range members {
		s.stems[stemOf(m.name)] = true
	}
	for _, m := range members {
		if err := s.add(m); err != nil {
			return nil, reading.In(m.name, 0, err)
		}
		runtime.Gosched() // lets the collector keep up in WebAssembly
	}
	return s, nil
}

func (s *study) add(m member) error {
	content, err := m.open()
	if err != nil {
		return err
	}
	if len(content) == 0 && len(s.stems) > 1 {
		s.tableless = append(s.tableless, m.name)
		return nil
	} else if len(content) == 0 {
		return option.Errorf(option.BadFile, "the file is empty")
	}
	format, err := detect(extensionOf(m.name), content, s.job)
	if err != nil {
		return err
	}
	var root arrays.Value
	switch format {
	case "npy":
		root, err = numpy.Read(content, s.job)
	case "npz":
		root, err = s.readNPZ(content)
	case "mat":
		root, err = matlab.Read(content, s.job)
	case "xlsx":
		return s.addWorkbook(m.name, content)
	default:
		return s.addText(m.name, format, content)
	}
	if err != nil {
		return err
	}
	if isLabelFile(m.name, s.job) {
		s.list = &labelList{m.name, slices.Collect(slices.Chunk(arrays.Classes(root), 1)), -1}
		return nil
	}
	return s.addArrays(arrays.File{Name: m.name, Format: format, Root: root})
}

func (s *study) addText(name, format string, content []byte) error {
	text, err := cell.Decode(content)
	if err != nil {
		return err
	}
	var root arrays.Value
	switch format {
	case "csv":
		return s.addTable(name, format, text, 0)
	case "ts":
		draft, err := uea.Read(name, text, s.job)
		s.drafts = append(s.drafts, draft)
		return err
	case "arff":
		root, err = arff.Read(text, s.job)
	case "json":
		var sheet *table.Sheet
		if root, sheet, err = jsondata.Read(name, text, s.job); sheet != nil {
			s.addSheet(sheet, format)
			return nil
		}
	}
	if err != nil {
		return err
	}
	return s.addArrays(arrays.File{Name: name, Format: format, Root: root})
}

func (s *study) addTable(name, format string, text []byte, separator byte) error {
	if isList, err := s.takeList(name, text); isList || err != nil {
		return err
	}
	sheet, err := table.Open(name, text, separator, s.job)
	if sheet == nil {
		s.tableless = append(s.tableless, name)
	} else {
		s.addSheet(sheet, format)
	}
	return err
}

func (s *study) addSheet(sheet *table.Sheet, format string) {
	s.sheets, s.tableFormat = append(s.sheets, sheet), cmp.Or(s.tableFormat, format)
}

func (s *study) addArrays(file arrays.File) error {
	sheet, err := arrays.Tabulate(file, s.job)
	if sheet != nil {
		s.addSheet(sheet, file.Format)
	} else {
		s.arrays = append(s.arrays, file)
	}
	return err
}

func (s *study) readNPZ(content []byte) (arrays.Value, error) {
	members, err := unzip("", content, s.job)
	if err != nil {
		return nil, err
	}
	var record arrays.Record
	for _, m := range members {
		content, err := m.open()
		if err != nil {
			return nil, err
		}
		value, err := numpy.Read(content, s.job)
		if err != nil {
			return nil, err
		}
		record = append(record, arrays.Field{Name: strings.TrimSuffix(m.name, ".npy"), Value: value})
	}
	return record, nil
}

func (s *study) addWorkbook(name string, content []byte) error {
	members, err := unzip("", content, s.job)
	if err != nil {
		return err
	}
	parts := xlsx.Parts{}
	for _, m := range members {
		parts[strings.ToLower(m.name)] = m.open
	}
	sheets, err := xlsx.Read(parts, s.job)
	if err != nil {
		return err
	}
	tables := 0
	for _, sheet := range sheets {
		s.stems[stemOf(sheet.Name)] = true
		if table.Holds(sheet.CSV) {
			tables++
		}
	}
	for _, sheet := range sheets {
		source := name + "/" + sheet.Name
		if len(sheets) == 1 || tables == 1 && table.Holds(sheet.CSV) {
			source = name
		}
		if err := s.addTable(source, "xlsx", sheet.CSV, ','); err != nil {
			return err
		}
	}
	return nil
}

// draft returns the sequences of all files.
func (s *study) draft() (*reading.Draft, error) {
	if s.sheets != nil {
		draft, err := table.Read(s.tableFormat, s.sheets, s.job)
		if err != nil {
			return nil, err
		}
		s.drafts = append(s.drafts, draft)
	}
	if s.arrays != nil {
		drafts, err := arrays.Read(arrays.Pair(s.arrays), s.job)
		if err != nil {
			return nil, err
		}
		s.drafts, s.arrays = append(s.drafts, drafts...), nil
	}
	switch {
	case s.drafts == nil && s.tableless == nil:
		return nil, option.Errorf(option.BadData, "there are no sequences in the files")
	case s.drafts == nil:
		return nil, option.Errorf(option.BadFile, "there are no rows of numbers in it; if it is a table, set `separator`").At(s.tableless[0], 0)
	case s.tableless != nil:
		s.job.Warnf("skipped", "skipped what has no rows of numbers: %s", option.Quote(s.tableless...))
	}
	return join(s.drafts)
}
