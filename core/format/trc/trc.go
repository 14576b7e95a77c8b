// Package trc reads marker trajectories in the TRC format of Motion Analysis and OpenSim.
//
// Three lines give the file's name, some keys and their values. Then come the markers'
// names, a line of axes, and one row a frame: its number, its time and each marker's x, y and z.
package trc

import (
	"slices"
	"strings"

	"seqlens/core/dataset"
	"seqlens/core/format/decoded"
	"seqlens/core/format/reading"
	"seqlens/core/format/recording"
)

// Format is the registry's row.
var Format = decoded.Format{Name: "trc", Extensions: []string{".trc"}, Matches: matches, Text: true, AlsoTable: true, Decode: decode}

func isFirstLine(line []byte) bool { return recording.StartsWith(line, "PathFileType") }

func matches(head []byte) bool { return recording.NewText(head).SkipTo(isFirstLine) }

func decode(name string, file []byte, job *reading.Job) (decoded.Content, error) {
	text := recording.NewText(file)
	text.SkipTo(isFirstLine)
	text.Next()
	text.Separator = recording.SeparatorOf(text.Peek())
	declared := map[string]string{}
	keys, values := text.Cells(text.Next()), text.Cells(text.Next())
	for i, key := range keys[:min(len(keys), len(values))] {
		declared[strings.ToLower(key)] = values[i]
	}
	header := text.Cells(text.Peek())
	if len(header) < 3 || !recording.StartsWith([]byte(header[0]), "Frame") {
		return decoded.Content{}, text.Unexpected("Frame#, Time and the markers' names")
	}
	text.Next()
	clocks := header[:2]
	markers := slices.DeleteFunc(slices.Clone(header[2:]), func(name string) bool { return name == "" })
	if text.HasWords() {
		// The number of markers comes from the line of axes, since some markers have no name.
		axes := slices.DeleteFunc(text.Cells(text.Next()), func(name string) bool { return name == "" })
		if len(axes) > 3*len(markers) {
			markers = everyThird(header[2:], len(axes)/3)
		}
	}
	if text.HasWords() {
		return decoded.Content{}, text.Unexpected(recording.RowOfNumbers)
	}
	labelled, subject := recording.WithoutSubjects(slices.DeleteFunc(slices.Clone(markers), recording.IsFragment))
	if len(labelled) == 0 {
		return decoded.Content{}, recording.Edited("none of its markers has a label")
	}
	channels, points := recording.Markers(recording.Distinct(labelled, "marker"), declared["units"])
	rows, err := text.Rows(job, columnsOf(clocks, markers, channels, job))
	if err != nil {
		return decoded.Content{}, err
	}
	if text.Peek() != nil {
		return decoded.Content{}, text.Unexpected(recording.RowOfNumbers)
	}
	if err := rows.CheckCount(job, name, declared["numframes"]); err != nil {
		return decoded.Content{}, err
	}
	d := recording.Of(channels, rows.Values, recording.Number(declared["datarate"]))
	d.Points = points
	return decoded.Content{Recordings: []*dataset.Dataset{d}, Clocks: clocks, Subject: subject}, recording.SetTimes(d, rows.Clock())
}

// columnsOf returns the columns of the clocks and of all markers, given the channels of the labelled ones.
func columnsOf(clocks, markers []string, channels []recording.Channel, job *reading.Job) []recording.Column {
	columns := recording.Columns(clocks, nil)
	for _, marker := range markers {
		if recording.IsFragment(marker) {
			recording.NoteFragments(job)
			columns = append(columns, slices.Repeat([]recording.Column{{Use: recording.Skip}}, 3)...)
			continue
		}
		columns = append(columns, recording.Columns(nil, channels[:3])...)
		channels = channels[3:]
	}
	return columns
}

// everyThird returns the names above the x columns of so many markers.
func everyThird(cells []string, markers int) []string {
	names := make([]string, markers)
	for i := 0; i < markers && 3*i < len(cells); i++ {
		names[i] = cells[3*i]
	}
	return names
}
