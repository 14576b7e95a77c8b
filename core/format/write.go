package format

import (
	"slices"
	"strings"

	"seqlens/core/dataset"
	"seqlens/core/format/jsondata"
	"seqlens/core/format/numpy"
	"seqlens/core/format/reading"
	"seqlens/core/format/table"
	"seqlens/core/format/uea"
	"seqlens/core/option"
)

// Exports lists the formats of [Write], by their usual extensions.
var Exports = []string{"csv", "npz", "ts", "json"}

// writers holds, in the order of Exports, the bytes that a value takes at most.
var writers = []struct {
	write     func(*dataset.Dataset) ([]byte, error)
	valueSize int
}{{table.Write, 25}, {numpy.Write, 8}, {uea.Write, 25}, {jsondata.Write, 25}}

// Write returns data as a file that [Read] reads back, with its ids, labels,
// groups, times and stages.
func Write(data *dataset.Dataset, format string) ([]byte, error) {
	at := slices.Index(Exports, strings.ToLower(format))
	if at < 0 {
		return nil, option.Errorf(option.BadOption, "data is saved as %s, not as %q", strings.Join(Exports, ", "), format).About("format", Exports...)
	}
	if size := (len(data.Frames) + len(data.Times)) * writers[at].valueSize; size > reading.MaxBytes {
		return nil, option.Errorf(option.TooLarge, "as %s the data would take up to %d MB, past the limit of %d MB; "+
			"save it as npz, which is smallest, or in parts", format, size>>20, reading.MaxBytes>>20)
	}
	return writers[at].write(data)
}
