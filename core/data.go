package core

import (
	"os"
	"path/filepath"

	"seqlens/core/arrays"
	"seqlens/core/dataset"
	"seqlens/core/fault"
	"seqlens/core/format"
)

// Load reads files as one dataset.
func Load(options Options, paths ...string) (*Dataset, error) {
	files := make([]format.File, len(paths))
	for i, path := range paths {
		content, err := os.ReadFile(path)
		if err != nil {
			return nil, err
		}
		files[i] = format.File{Name: filepath.ToSlash(path), Bytes: content, Disposable: true}
	}
	return format.Read(files, options, nil, nil)
}

type (
	// Arrays is the input of [FromArrays]. Only Sequences is required.
	Arrays = arrays.Arrays
	// Event is a labelled stretch of a sequence.
	Event = dataset.Event
	// Point names the channels that together are a position in space.
	Point = dataset.Point
)

// FromArrays copies numbers that a program already holds into a dataset.
func FromArrays(given Arrays) (*Dataset, error) { return arrays.Build(given) }

// checked returns data if it is fit for use, with numbers for ids if it has none.
// The packages below take that for granted, and callers can make any Dataset.
func checked(data *Dataset) (*Dataset, error) {
	if data == nil {
		return nil, fault.Errorf(fault.BadData, "there is no data")
	}
	if data.IDs == nil && data.Len() > 0 {
		numbered := *data
		numbered.IDs = dataset.Numbered("", data.Len())
		data = &numbered
	}
	return data, data.Check()
}
