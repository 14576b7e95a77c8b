package delimited

import (
	"bytes"
	"slices"
	"strings"

	"seqlens/core/format/cell"
	"seqlens/core/format/decoded"
	"seqlens/core/format/reading"
)

// sample returns the last lines of the text's head, which are past any title.
// Text that is known to start with data is sampled up to its first blank line.
func sample(text []byte, startsWithData bool) [][]byte {
	var lines [][]byte
	for s := (scanner{text: text}); !s.Done() && len(lines) < decoded.HeadRows; {
		if line := s.skipRow(); len(bytes.Trim(line, " \t,;\"")) > 0 {
			lines = append(lines, line)
		} else if startsWithData && lines != nil {
			break
		}
	}
	return lines[max(0, len(lines)-decoded.SampleRows):]
}

// split returns the cells of each line, or else only the first that has too many.
func split(lines [][]byte, separator byte) [][]string {
	rows := make([][]string, len(lines))
	for i, line := range lines {
		rows[i] = (&scanner{text: line, separator: separator}).Cells()
		if len(rows[i]) > reading.MaxChannels {
			return rows[i : i+1]
		}
	}
	return rows
}

// separatorOf returns the separator that turns most of the lines into numbers.
func separatorOf(lines [][]byte, job *reading.Job) byte {
	if at := slices.Index(reading.Separator.Choices, reading.Separator.In(job.Options)); at >= 0 {
		return ",;\t |"[at]
	}
	candidates := slices.DeleteFunc([]byte("\t;|, "), func(separator byte) bool {
		return !slices.ContainsFunc(lines, func(line []byte) bool { return bytes.IndexByte(line, separator) >= 0 })
	})
	// If another separator gives every line the same number of cells, and spaces do not, the spaces stand within
	// cells.
	isEven := func(separator byte) bool {
		rows := split(lines, separator)
		return !slices.ContainsFunc(rows, func(row []string) bool { return len(row) < 2 || len(row) != len(rows[0]) })
	}
	if last := len(candidates) - 1; last > 0 && candidates[last] == ' ' && !isEven(' ') && slices.ContainsFunc(candidates[:last], isEven) {
		candidates = candidates[:last]
	}
	if len(candidates) == 1 {
		return candidates[0]
	}
	best, bestScore := byte(','), 0
	if len(candidates) > 0 && candidates[0] != ' ' { // for a table of words alone
		text := bytes.Join(lines, nil)
		best = slices.MaxFunc([]byte(",;\t"), func(a, b byte) int { return countByte(text, a) - countByte(text, b) })
	}
	for _, separator := range candidates {
		score := 0
		for _, row := range split(lines, separator) {
			cells := len(row)
			numbers := slices.DeleteFunc(row, func(text string) bool { return cell.KindOf(text) != cell.Number })
			switch size := len(strings.Join(numbers, "")); {
			case separator == ' ' && len(numbers) > 1: // spaces also stand within cells, so they count for less
				score += 2 * size
			case separator != ' ' && cells > 1:
				score += 3 * size
			}
		}
		if score > bestScore {
			best, bestScore = separator, score
		}
	}
	return best
}
