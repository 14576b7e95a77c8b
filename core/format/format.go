// Package format turns the bytes of files into a Dataset, in three steps:
//
//	decode    one package a format, listed in the registry; it guesses nothing
//	plan      every guess, as named rules; it copies no frames
//	assemble  follows the plan
package format

import (
	"cmp"
	"slices"

	"seqlens/core/dataset"
	"seqlens/core/format/archive"
	"seqlens/core/format/assemble"
	"seqlens/core/format/plan"
	"seqlens/core/format/reading"
	"seqlens/core/monitor"
	"seqlens/core/option"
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
