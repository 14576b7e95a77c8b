package pipeline

import (
	"slices"
	"strings"

	"seqlens/core/dataset"
	"seqlens/core/option"
)

// matchChannels returns the column of data that holds each of the model's
// channels, or nil if they already stand in order. Names match in any letter
// case; where either side has none, positions do.
func (m *Model) matchChannels(data *dataset.Dataset) ([]int, error) {
	if !m.Named || !data.Named {
		if data.Width() != len(m.Channels) {
			return nil, option.Errorf(option.Mismatch, "the data has %s and the model has %d; without names on both sides, they match by position",
				option.Count(data.Width(), "channel"), len(m.Channels))
		}
		return nil, nil
	}
	if slices.Equal(data.Channels, m.Channels) {
		return nil, nil
	}
	exact, folded := map[string][]int{}, map[string][]int{}
	for column, name := range data.Channels {
		exact[name] = append(exact[name], column)
		folded[fold(name)] = append(folded[fold(name)], column)
	}
	var columns []int
	var missing []string
	taken := map[int]bool{}
	for _, name := range m.Channels {
		found := exact[name]
		if found == nil {
			found = folded[fold(name)]
		}
		if len(found) > 1 || len(found) == 1 && taken[found[0]] {
			return nil, option.Errorf(option.Mismatch, "several channels are called %q, so they cannot be matched by name; give each its own", name)
		}
		if found == nil {
			missing = append(missing, name)
			continue
		}
		columns, taken[found[0]] = append(columns, found[0]), true
	}
	if missing != nil {
		return nil, option.Errorf(option.Mismatch, "the data lacks %s that the model needs: %s; it has %s",
			option.Count(len(missing), "channel"), option.Quote(missing...), option.Quote(data.Channels...))
	}
	return columns, nil
}

func fold(name string) string { return strings.ToLower(strings.TrimSpace(name)) }
