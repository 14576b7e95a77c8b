package format

import (
	"bytes"
	"cmp"
	"errors"
	"runtime"
	"slices"
	"strings"

	"seqlens/core/fault"
	"seqlens/core/format/archive"
	"seqlens/core/format/cell"
	"seqlens/core/format/decoded"
	"seqlens/core/format/delimited"
	"seqlens/core/format/numpy"
	"seqlens/core/format/plan"
	"seqlens/core/format/reading"
	"seqlens/core/format/recording"
	"seqlens/core/format/xlsx"
	"seqlens/core/option"
	"seqlens/core/phrase"
)

func decodeAll(files []File, job *reading.Job) (all []plan.File, err error) {
	members, err := archive.Unpack(files, job)
	if err != nil {
		return nil, err
	}
	names := make([]string, len(members))
	for i, member := range members {
		names[i] = member.Name
	}
	for i, chosen := range plan.Choose(names, isData, job) {
		if !chosen {
			continue
		}
		file, err := decodeMember(members[i], len(members) == 1, job)
		if err != nil {
			return nil, reading.In(names[i], 0, err)
		}
		if file.Name != "" {
			all = append(all, file)
		}
		job.Report(i+1, len(members))
		runtime.Gosched() // lets the collector keep up in WebAssembly
	}
	if all == nil {
		return nil, errNoDataFile(names)
	}
	return all, nil
}

// decodeMember returns a file without a name for one that it skips.
func decodeMember(member archive.Member, alone bool, job *reading.Job) (plan.File, error) {
	file := plan.File{Name: member.Name}
	content, err := member.Open()
	if len(content) == 0 && err == nil && alone {
		err = fault.Errorf(fault.BadFile, "the file is empty")
	}
	if len(content) == 0 || err != nil {
		return file, err
	}
	if !job.Explicit(reading.Format.Spec) && reading.Extension(member.Name) == ".json" {
		switch kind := OwnKind(content); {
		case kind != "" && alone:
			return file, fault.Errorf(fault.Unsupported, "it is a %s that seqlens saved, and no data file", kind)
		case kind != "":
			job.Notef("skipped", "skipped %q, which is a %s that seqlens saved", member.Name, kind)
			return plan.File{}, nil
		}
	}
	format, found, err := decode(member.Name, content, job)
	if err != nil {
		return file, err
	}
	for _, grid := range found.Grids {
		if !member.Disposable {
			grid.Spare = nil
		}
	}
	file.Format, file.Content = format.Name, found
	return file, nil
}

func errNoDataFile(names []string) error {
	for _, name := range names {
		if err := errForeign(reading.Extension(name), nil); err != nil {
			return reading.In(name, 0, err)
		}
	}
	return fault.Errorf(fault.BadData, "there is no data file among %s; if they are data, set `format`",
		cmp.Or(phrase.Quote(names...), "the files")).About(reading.Format.Name, formatNames()...)
}

// detect returns a file's format. Content comes before the extension, since files get renamed.
func detect(name string, content []byte, job *reading.Job) (*decoded.Format, error) {
	if given := reading.Format.In(job.Options); given != "" {
		return formats[slices.IndexFunc(formats, func(f *decoded.Format) bool { return f.Name == given })], nil
	}
	head := content[:min(len(content), 4096)]
	if err := errForeign(reading.Extension(name), head); err != nil {
		return nil, err
	}
	if bytes.HasPrefix(head, []byte("\x1F\x8B")) {
		return nil, fault.Errorf(fault.BadFile, "it is packed with gzip; let its name end in .gz, as in data.csv.gz")
	}
	named := byExtension(name)
	text, _ := cell.Decode(head) // which may end within a character
	for _, f := range formats {
		switch {
		case f.Matches == nil || f == &xlsx.Format && named == &numpy.NPZ: // both are zip archives
		case !f.Text && f.Matches(head), f.Text && (named == nil || named.Text) && f.Matches(text):
			return f, nil
		}
	}
	if named == nil || named.AlsoTable {
		return &delimited.Format, nil
	}
	return named, nil
}

// decode reads one file. A format that is also delimited text, such as TRC, is read as a plain table if the
// file departs from its spec, or if an option such as `header` treats it as a table.
func decode(name string, content []byte, job *reading.Job) (format *decoded.Format, found decoded.Content, err error) {
	if format, err = detect(name, content, job); err != nil {
		return nil, found, err
	}
	if format.Text {
		if content, err = cell.Decode(content); err != nil {
			return nil, found, err
		}
	}
	if !format.AlsoTable || !hasTableOption(job) || reading.Format.Given(job.Options) {
		found, err = format.Decode(name, content, job)
		edited, isEdited := errors.AsType[recording.Edited](err)
		if !isEdited {
			return format, found, err
		}
		job.ReadAsTable(name, format.Name, edited.Error())
	}
	found, err = delimited.Format.Decode(name, content, job)
	return &delimited.Format, found, err
}

func hasTableOption(job *reading.Job) bool {
	specs := []option.Spec{
		reading.Header.Spec, reading.Separator.Spec, reading.Layout.Spec, reading.RowsPerFrame.Spec, reading.Sequence.Spec, reading.Time.Spec,
	}
	if !reading.LabelFile.Given(job.Options) {
		specs = append(specs, reading.Label.Spec)
	}
	if !reading.LabelFile.Given(job.Options) && !strings.Contains(reading.Group.In(job.Options), "{") {
		specs = append(specs, reading.Group.Spec)
	}
	return slices.ContainsFunc(specs, func(spec option.Spec) bool { return job.Explicit(spec) && !job.Disabled(spec) })
}
