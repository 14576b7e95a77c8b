//go:build js

package main

import (
	"strconv"
	"strings"

	"seqlens/core/dataset"
	"seqlens/core/linalg/kernel"
)

// datasetHead is a dataset's JSON. In a table of a million vectors, the lists that
// merely count would outweigh the numbers, so they are left out.
type datasetHead struct {
	// Dataset has no Offsets if it holds vectors, and no IDs if they are IDPrefix and a count from 1.
	dataset.Dataset
	Length   int    `json:"length"`
	IDPrefix string `json:"idPrefix"`
}

// giveDataset makes a dataset the call's output.
func (c *call) giveDataset(data *dataset.Dataset) (any, error) {
	c.attach(kernel.Bytes(data.Frames), kernel.Bytes(data.Times), kernel.Bytes(data.Stages))
	c.keep(data)
	head := datasetHead{*data, data.Len(), strings.TrimSuffix(data.IDs[0], "1")}
	if data.Vectors() {
		head.Offsets = nil
	}
	if counted(data.IDs, head.IDPrefix) {
		head.IDs = nil
	}
	return head, nil
}

func counted(ids []string, prefix string) bool {
	expected := []byte(prefix)
	for i, id := range ids {
		if expected = strconv.AppendInt(expected[:len(prefix)], int64(i+1), 10); id != string(expected) {
			return false
		}
	}
	return true
}

func decodeDataset(head datasetHead, parts [][]byte) (*dataset.Dataset, error) {
	data := &head.Dataset
	data.Frames, data.Times, data.Stages = kernel.Numbers[float64](parts[0]), kernel.Numbers[float64](parts[1]), kernel.Numbers[int32](parts[2])
	if data.Offsets == nil {
		data.Offsets = dataset.Indexes(head.Length + 1)
	}
	if data.IDs == nil {
		data.IDs = dataset.Numbered(head.IDPrefix, head.Length)
	}
	return data, data.Check()
}
