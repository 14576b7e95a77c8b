package arff

import "strings"

// word returns the first word of a line, which may be quoted, and the rest.
func word(line string) (first, rest string) {
	first, rest = token(line, " \t{")
	return first, strings.TrimSpace(rest)
}

// token reads quoted text, or text up to one of the ends.
func token(line, ends string) (text, rest string) {
	if line == "" || line[0] != '\'' && line[0] != '"' {
		end := strings.IndexAny(line, ends)
		if end < 0 {
			end = len(line)
		}
		return strings.TrimSpace(line[:end]), line[end:]
	}
	var unquoted strings.Builder
	for at := 1; at < len(line); at++ {
		c := line[at]
		if c == line[0] {
			return unquoted.String(), line[at+1:]
		}
		if c == '\\' && at+1 < len(line) {
			at++
			if c = line[at]; strings.IndexByte("ntr", c) >= 0 {
				c = "\n\t\r"[strings.IndexByte("ntr", c)]
			}
		}
		unquoted.WriteByte(c)
	}
	return line, "" // never closed, so no number or class either
}

// values splits a row at its commas or tabs.
func values(row string) (all []string) {
	for {
		var value string
		value, row = token(strings.TrimLeft(row, " "), ",\t%")
		all = append(all, value)
		if row = strings.TrimLeft(row, " \t"); row == "" || row[0] == '%' {
			return all
		}
		row = strings.TrimLeft(strings.TrimPrefix(row, ","), "\t")
	}
}
