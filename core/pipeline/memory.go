package pipeline

import (
	"math"
	"runtime"

	"seqlens/core/dataset"
	"seqlens/core/option"
)

// wasmBytes is what a job may use of WebAssembly's 4 GiB. Running out there is
// fatal, so a job that might is refused before it starts.
const wasmBytes = 3500 << 20

func checkBytes(bytes float64, job, wayOut string) error {
	if runtime.GOARCH != "wasm" || bytes <= wasmBytes {
		return nil
	}
	return option.Errorf(option.TooLarge, "%s needs about %.1f GB, and WebAssembly has room for %.1f GB; %s",
		job, bytes/1e9, wasmBytes/1e9, wayOut)
}

// checkMemory bounds a fit's memory from above by its largest parts.
func checkMemory(data *dataset.Dataset, sample dataset.Sample, options option.Values) error {
	_, longest := sample.Extent()
	width, stages := float64(sample.Width), float64(min(option.Stages.In(options), longest))
	var stretched, largestClass float64
	for c := range sample.Classes {
		class, frames := sample.Class(c), 0.0
		for i := range class.Members {
			length := float64(class.Length(i))
			frames += max(length, stages)
			if length < stages {
				stretched += stages
			}
		}
		largestClass = max(largestClass, frames)
	}
	groups := stages * float64(len(sample.Classes))
	bytes := 8*float64(len(data.Frames)+len(data.Times)) + 8*stretched*width +
		4*largestClass*(width+8) + // one class, ready to align
		8*float64(longest)*(stages+8) + // one segmentation
		8*2*width*width + 8*8*groups*width + 8*math.Pow(min(groups, width), 2) // scatters and stage means
	return checkBytes(bytes, "this fit", "use fewer channels, sequences or `stages`")
}
