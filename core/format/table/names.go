package table

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"seqlens/core/format/cell"
	"seqlens/core/format/reading"
)

// joinHeader names the columns from the fewest header rows, counted from the
// bottom, that tell them apart. It returns nil if the rows are only titles.
func joinHeader(rows [][]string, width int) []string {
	rows = slices.DeleteFunc(slices.Clone(rows), func(row []string) bool { return len(trimEnd(row)) <= min(2, width-1) })
	if len(rows) == 0 {
		return nil
	}
	if len(rows) > 1 && isUnits(rows[len(rows)-1]) {
		rows = rows[:len(rows)-1]
	}
	last := trimEnd(rows[len(rows)-1])
	names := append(slices.Clone(last), make([]string, max(0, width-len(last)))...)
	for _, row := range slices.Backward(rows[:len(rows)-1]) {
		if !slices.Contains(names[1:], "") && slices.Equal(names, distinct(names)) && (names[0] != "" || row[0] == "") {
			break
		}
		if slices.Contains(row[:min(2, len(row))], "ID") && reading.RoleOf(names[0]) != "" { // Motive's serial numbers
			continue
		}
		above := ""
		for i := range names {
			if i < len(row) {
				above = cmp.Or(row[i], above) // a name spans the empty cells to its right
			}
			names[i] = joinName(above, names[i], i < len(row) && row[i] != "")
		}
	}
	return distinct(names)
}

func joinName(above, below string, direct bool) string {
	switch {
	case direct && reading.RoleOf(above) != "" && reading.RoleOf(below) == "", direct && below == "":
		return above
	case below == "" || above == "" || reading.RoleOf(below) != "":
		return below
	}
	if axis := strings.TrimRight(below, "0123456789"); axis == "X" || axis == "Y" || axis == "Z" {
		below = axis // TRC numbers its markers' axes
	}
	return above + " " + below
}

func isUnits(row []string) bool {
	units := 0
	for _, text := range row {
		if text != "" && (strings.ContainsAny(text[:1], "([-:") || strings.ContainsAny(text, "/°%") || slices.Contains(strings.Fields(
			"s ms sec seconds min hz m cm mm km px deg degrees rad g kg n nm nmm n.m n.mm v mv μv uv w pa kpa μt ut bpm a.u. unit units",
		), cell.Fold(text))) {
			units++
		}
	}
	return units*2 > filled(row)
}

// distinct numbers the names that repeat, in any letter case.
func distinct(names []string) []string {
	names = slices.Clone(names)
	seen := make(map[string]int, len(names))
	for i, name := range names {
		for name != "" && seen[cell.Fold(names[i])] > 0 {
			seen[cell.Fold(name)]++
			names[i] = name + " (" + strconv.Itoa(seen[cell.Fold(name)]) + ")"
		}
		seen[cell.Fold(names[i])]++
	}
	return names
}
