//go:build js

package main

import (
	"slices"

	"seqlens/core/pipeline"
)

// input is one argument of a call. Without a Kind, it is the cached value of that ID.
type input struct {
	ID    int         `json:"id"`
	Kind  string      `json:"kind"`
	Head  datasetHead `json:"head"`
	Sizes []int       `json:"sizes"`

	parts [][]byte
}

func (in *input) size() (bytes int) {
	for _, size := range in.Sizes {
		bytes += size
	}
	return bytes
}

func (in *input) decode() (any, error) {
	switch in.Kind {
	case "dataset":
		return decodeDataset(in.Head, in.parts)
	case "model":
		return pipeline.Open(in.parts[0])
	default:
		return in.parts, nil
	}
}

// cache holds decoded datasets and models by id. JavaScript owns the originals
// and says what to keep, so losing any of this costs only time.
type cache struct {
	entries map[int]entry
	// dropped counts the bytes of values that were used once, and never cached.
	dropped int
}

type entry struct {
	value any
	bytes int
}

func newCache() *cache { return &cache{entries: map[int]entry{}} }

func (c *cache) put(id int, value any, bytes int) {
	if id == 0 {
		c.dropped += bytes
		return
	}
	c.entries[id] = entry{value, bytes}
}

// keepOnly drops all other values. It returns the bytes that are kept, and those let go of since it was last called.
func (c *cache) keepOnly(ids []int) (kept, dropped int) {
	dropped, c.dropped = c.dropped, 0
	for id, e := range c.entries {
		if slices.Contains(ids, id) {
			kept += e.bytes
		} else {
			dropped += e.bytes
			delete(c.entries, id)
		}
	}
	return kept, dropped
}

func (c *cache) resolve(inputs []input) ([]any, error) {
	values := make([]any, len(inputs))
	for i, in := range inputs {
		if in.Kind == "" {
			values[i] = c.entries[in.ID].value
			continue
		}
		value, err := in.decode()
		if err != nil {
			return nil, err
		}
		values[i] = value
		c.put(in.ID, value, in.size())
	}
	return values, nil
}
