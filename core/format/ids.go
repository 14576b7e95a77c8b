package format

import (
	"path"
	"strconv"
	"strings"

	"seqlens/core/format/reading"
)

// nameSequences gives each sequence without an id that of its file and place,
// and takes the folder that all files share off the ids.
func nameSequences(d *reading.Draft, _ *reading.Job) error {
	folder := sharedFolder(d.Sources)
	for start, end := 0, 0; start < d.Len(); start = end {
		source := d.Sources[start]
		for end < d.Len() && d.Sources[end] == source {
			end++
		}
		for i := start; i < end; i++ {
			switch {
			case strings.HasPrefix(d.IDs[i], source):
				d.IDs[i] = d.IDs[i][len(folder):]
			case d.IDs[i] != "":
			case end-start == 1:
				d.IDs[i] = source[len(folder):]
			case end-start == d.Len():
				d.IDs[i] = strconv.Itoa(i + 1)
			default:
				d.IDs[i] = source[len(folder):] + " #" + strconv.Itoa(i-start+1)
			}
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
