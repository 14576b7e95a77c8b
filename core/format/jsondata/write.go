package jsondata

import (
	"encoding/json"
	"slices"

	"seqlens/core/dataset"
)

type sequence struct {
	ID       string      `json:"id"`
	Label    *string     `json:"label,omitempty"`
	Group    *string     `json:"group,omitempty"`
	CutFrom  *int        `json:"cutFrom,omitempty"`
	Channels []string    `json:"channels"`
	Times    []float64   `json:"times,omitempty"`
	Stages   []int32     `json:"stages,omitempty"`
	Frames   [][]float64 `json:"frames"`
}

// Write returns data as a JSON list with one record, on one line, a sequence.
func Write(data *dataset.Dataset) ([]byte, error) {
	file := []byte("[\n")
	for i, frames := range data.All() {
		from, to := data.Offsets[i], data.Offsets[i+1]
		record, err := json.Marshal(sequence{
			ID: data.IDs[i], Label: item(data.Labels, i), Group: item(data.Groups, i), CutFrom: item(data.Recordings, i),
			Channels: data.Channels, Times: part(data.Times, from, to), Stages: part(data.Stages, from, to),
			Frames: slices.Collect(slices.Chunk(frames, data.Width())),
		})
		if err != nil {
			return nil, err
		}
		file = append(append(file, record...), ",\n"...)
	}
	return append(file[:len(file)-len(",\n")], "\n]\n"...), nil
}

func item[T any](list []T, i int) *T {
	if list == nil {
		return nil
	}
	return &list[i]
}

func part[T any](list []T, from, to int) []T {
	if list == nil {
		return nil
	}
	return list[from:to]
}
