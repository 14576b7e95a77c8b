package study

import (
	"fmt"
	"slices"

	"seqlens/core/dataset"
	"seqlens/core/option"
	"seqlens/core/pipeline"
)

// maxDerivedChannels is the width up to which velocity and energy are worth
// tripling it: a fit's cost grows with its square.
const maxDerivedChannels = 400

// firstCandidate is the settings that did best across many data sets, in
// cross-validation on their training splits. Tuning leaves them only for a clear gain.
func firstCandidate(data *dataset.Dataset) option.Values {
	if data.Vectors() {
		return option.Values{}
	}
	narrow := data.Width() <= maxDerivedChannels
	return option.Values{"classifier": "profile", "velocity": narrow, "energy": narrow, "stages": 12, "warp": 3.0, "dims": 30, "ridge": 0.03}
}

// variations lists the changes to try. Each tests one idea, so that those which gain can be joined.
func variations(data *dataset.Dataset) []option.Values {
	if data.Vectors() {
		return []option.Values{{"ridge": 0.003}, {"ridge": 0.05}, {"ridge": 0.5}, {"dims": 100}}
	}
	return []option.Values{
		{"center": true},
		{"trim": true},
		{"stages": 16, "warp": 4.0, "dims": 40},
		{"ridge": 0.3},
		{"velocity": false, "energy": false, "ridge": 0.003},
		{"classifier": "stages", "velocity": false, "energy": false, "stages": 8, "warp": 2.0, "dims": 20, "ridge": 0.003},
	}
}

// candidate is a change to the first candidate, and the options that result.
type candidate struct{ change, options option.Values }

func newCandidate(job Job, change option.Values) candidate {
	options := firstCandidate(&job.Data.Dataset).With(change).With(option.Pick(job.Options, pipeline.Options))
	return candidate{change, option.Pick(options, pipeline.Reads(options))}
}

func (c candidate) key() string { return fmt.Sprint(c.options) }

// candidates returns the distinct settings to rehearse.
func candidates(job Job) []candidate {
	if !tune.In(job.Options) {
		return []candidate{{options: option.Pick(job.Options, pipeline.Options)}}
	}
	all := []candidate{newCandidate(job, nil)}
	for _, change := range variations(&job.Data.Dataset) {
		next := newCandidate(job, change)
		if !slices.ContainsFunc(all, func(c candidate) bool { return c.key() == next.key() }) {
			all = append(all, next)
		}
	}
	return all
}
