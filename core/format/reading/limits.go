package reading

import (
	"seqlens/core/dataset"
	"seqlens/core/fault"
)

// The limits keep a reading within WebAssembly's 4 GB: the files, their values
// as float64, and one rearranged copy of those.
const (
	MaxBytes     = 1 << 30             // in all files and all that they unpack to
	MaxValues    = dataset.MaxValues   // numbers in all files
	MaxChannels  = dataset.MaxChannels // channels, or columns of a table
	MaxSequences = dataset.MaxSequences
	MaxFiles     = 200_000
	MaxNesting   = 32 // lists, cells or structs within each other
	MaxArchives  = 3  // archives within each other
)

// ClaimBytes counts bytes that are about to be read or unpacked against [MaxBytes].
func (j *Job) ClaimBytes(n int64) error {
	if n < 0 || n > MaxBytes-j.bytes {
		return fault.Errorf(fault.TooLarge, "the data takes more than the limit of %d MB, counting what it unpacks to; "+
			"load fewer files, or save fewer frames or channels", MaxBytes>>20)
	}
	j.bytes += n
	return nil
}

// ClaimValues counts an array that is about to be made against [MaxValues],
// and returns its size.
func (j *Job) ClaimValues(shape ...int) (int, error) {
	size, bound := 1.0, 1.0 // in float64, which a false header cannot overflow
	for _, length := range shape {
		if length < 0 {
			return 0, fault.Errorf(fault.BadFile, "an array has a negative size, so the file is damaged")
		}
		size, bound = size*float64(length), bound*float64(max(length, 1))
	}
	if bound > float64(MaxValues-j.values) {
		return 0, fault.Errorf(fault.TooLarge, "the data holds more than the limit of %d million values; "+
			"load fewer files, or save fewer frames or channels", MaxValues/1_000_000)
	}
	j.values += int64(size)
	return int(size), nil
}

// ClaimSequences counts sequences that are about to be made against [MaxSequences].
func (j *Job) ClaimSequences(n int) error {
	j.sequences += n
	if j.sequences > MaxSequences {
		return fault.Errorf(fault.TooLarge, "the data holds more than the limit of %d million sequences or vectors; "+
			"load a sample, or set `layout` if the rows are frames", MaxSequences/1_000_000)
	}
	return nil
}

// CheckWidth refuses more than [MaxChannels].
func CheckWidth(channels int) error {
	if channels > MaxChannels {
		return fault.Errorf(fault.TooLarge, "there are more than the limit of %d columns or channels; save one frame a row", MaxChannels)
	}
	return nil
}

// CheckNesting refuses a depth past [MaxNesting].
func CheckNesting(depth int) error {
	if depth > MaxNesting {
		return fault.Errorf(fault.TooLarge, "the data is nested deeper than the limit of %d levels; save the sequences as one list", MaxNesting)
	}
	return nil
}
