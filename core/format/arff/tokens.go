package arff

import (
	"bytes"
	"strings"
)

// ends marks the bytes at which a token without quotes ends.
type ends [256]bool

func endingAt(marks string) *ends {
	var e ends
	for _, c := range []byte(marks) {
		e[c] = true
	}
	return &e
}

var (
	wordEnds = endingAt(" \t,%{}")
	// Weka parts values at spaces too, but other programs leave spaces in names unquoted.
	valueEnds = endingAt("\t,%{}")
)

// word returns the first word of a line, which may be quoted, and the rest.
func word(line []byte) (first string, rest []byte) {
	text, rest := token(line, wordEnds)
	return string(text), bytes.TrimSpace(rest)
}

// token reads quoted text, or text up to one of the ends.
func token(line []byte, ends *ends) (text, rest []byte) {
	if len(line) > 0 && (line[0] == '\'' || line[0] == '"') {
		return unquote(line)
	}
	end := 0
	for end < len(line) && !ends[line[end]] {
		end++
	}
	return bytes.TrimSpace(line[:end]), line[end:]
}

func unquote(line []byte) (text, rest []byte) {
	for at, from := 1, 1; at < len(line); at++ {
		switch c := line[at]; {
		case c == line[0]:
			return append(text, line[from:at]...), line[at+1:]
		case c == '\\' && at+1 < len(line):
			c = line[at+1]
			if strings.IndexByte("ntr", c) >= 0 {
				c = "\n\t\r"[strings.IndexByte("ntr", c)]
			}
			text = append(append(text, line[from:at]...), c)
			at, from = at+1, at+2
		}
	}
	return line, nil // The quote is never closed. The rest of the line then fails later, as neither a number nor a class.
}

// appendValues splits a row at the ends, up to its comment or its weight, as in {2}.
func appendValues(all [][]byte, row []byte, ends *ends) [][]byte {
	for row = skipSpaces(row); len(row) > 0 && row[0] != '%' && row[0] != '{' && row[0] != '}'; {
		var value []byte
		value, row = token(row, ends)
		all = append(all, value)
		row = skipSpaces(row)
		if len(row) > 0 && row[0] == ',' {
			row = skipSpaces(row[1:])
			if len(row) == 0 {
				return append(all, nil)
			}
		}
	}
	return all
}

func skipSpaces(text []byte) []byte {
	for len(text) > 0 && (text[0] == ' ' || text[0] == '\t') {
		text = text[1:]
	}
	return text
}
