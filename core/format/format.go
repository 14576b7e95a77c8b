// Package format turns the bytes of files into a Dataset, in three steps:
//
//	decode    one package a format, listed in the registry; it guesses nothing
//	plan      every guess, as named rules; it copies no frames
//	assemble  follows the plan
package format

import (
	"cmp"
	"runtime"
	"slices"

	"seqlens/core/dataset"
	"seqlens/core/fault"
	"seqlens/core/format/archive"
	"seqlens/core/format/assemble"
	"seqlens/core/format/plan"
	"seqlens/core/format/reading"
	"seqlens/core/monitor"
	"seqlens/core/option"
	"seqlens/core/phrase"
)

// File is the content of a file, under its slash-separated path.
type File = archive.File

// Options describes every option of [Read].
var Options = withFormats(reading.Options)

func withFormats(specs []option.Spec) []option.Spec {
	specs = slices.Clone(specs)
	specs[slices.IndexFunc(specs, func(spec option.Spec) bool { return spec.Name == reading.Format.Name })].Choices = formatNames()
	return specs
}

// Read returns the sequences in files, with gaps filled and every guess noted.
//
// like is nil, or how a model's training files were read. Its options and roles then
// apply wherever the new files fit them.
func Read(files []File, options option.Values, like *dataset.Reading, progress monitor.Progress) (*dataset.Dataset, error) {
	job, err := newJob(options, like)
	if err != nil {
		return nil, err
	}
	job.ReportTo(progress)
	data, err := read(files, job)
	return data, job.Explain(err)
}

func read(files []File, job *reading.Job) (*dataset.Dataset, error) {
	job.Stage(0, 0.2)
	decodedFiles, err := decodeAll(files, job)
	if err != nil {
		return nil, err
	}
	job.Stage(0.2, 0.9) // in which the rows of tables are read
	p, err := plan.Make(decodedFiles, append(extensions(), ".zip", ".gz"), job)
	if err != nil {
		return nil, err
	}
	job.Stage(0.9, 1)
	data, err := assemble.Dataset(p, job)
	if err != nil {
		return nil, err
	}
	if err := data.Check(); err != nil {
		return nil, err
	}
	job.Report(1, 2)
	p.Review(data, job)
	data.Notes = job.Notes
	return data, nil
}

func newJob(options option.Values, like *dataset.Reading) (*reading.Job, error) {
	if _, err := option.Check(options, Options); err != nil {
		return nil, err
	}
	return reading.NewJob(options, like)
}

func isData(name string) bool { return byExtension(name) != nil }

// Needed tells from names and sizes alone which files [Read] may open; the others, such as
// videos in a folder of recordings, can be passed without their bytes. It refuses files past
// the limit before they take any memory.
func Needed(names []string, sizes []int64, options option.Values) (needed []bool, err error) {
	job, err := newJob(options, nil)
	if err != nil {
		return nil, err
	}
	needed = make([]bool, len(names))
	for i, name := range names {
		needed[i] = len(names) == 1 || archive.Is(name) || plan.MayBeData(name, isData, job)
		if !needed[i] {
			continue
		}
		if err := job.ClaimBytes(sizes[i]); err != nil {
			return nil, reading.In(name, 0, cmp.Or(errForeign(reading.Extension(name), nil), err))
		}
	}
	return needed, nil
}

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
