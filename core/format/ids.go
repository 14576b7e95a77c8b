package format

import (
	"cmp"
	"path"
	"strconv"
	"strings"

	"seqlens/core/format/reading"
)

// nameSequences gives each sequence without an id that of its file and place,
// and takes the folder that all files share off the ids.
func nameSequences(d *reading.Draft, _ *reading.Job) error {
	counts, places := map[string]int{}, map[string]int{}
	for _, source := range d.Sources {
		counts[source]++
	}
	folder := sharedFolder(d.Sources)
	for i, source := range d.Sources {
		places[source]++
		switch {
		case d.IDs[i] != "":
		case counts[source] == 1:
			d.IDs[i] = source
		case len(counts) == 1:
			d.IDs[i] = strconv.Itoa(i + 1)
		default:
			d.IDs[i] = source + " #" + strconv.Itoa(places[source])
		}
		if strings.HasPrefix(d.IDs[i], source) {
			d.IDs[i] = cmp.Or(d.IDs[i][len(folder):], "1")
		}
	}
	return nil
}

// sharedFolder returns the longest path, with its last slash, that holds all files.
func sharedFolder(files []string) string {
	folder, _ := path.Split(files[0])
	for _, file := range files {
		for !strings.HasPrefix(file, folder) {
			folder, _ = path.Split(folder[:len(folder)-1])
		}
	}
	return folder
}
