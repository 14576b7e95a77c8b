package dataset

// The limits on a dataset, however it is made. Its values as float64, and one rearranged
// copy of those, then fit in WebAssembly's 4 GB.
const (
	MaxValues    = 150_000_000
	MaxChannels  = 100_000
	MaxSequences = 5_000_000
)
