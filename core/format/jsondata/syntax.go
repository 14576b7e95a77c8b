package jsondata

import (
	"encoding/json"
	"errors"
	"strings"

	"github.com/tidwall/gjson"

	"seqlens/core/fault"
	"seqlens/core/format/reading"
)

// survey is one pass over a file, before it is known to be valid.
type survey struct {
	text            []byte
	at, depth, size int
	mended          strings.Builder
	copied          int // bytes of text that are in mended
}

// prepare refuses JSON that is nested too deeply or would take too much memory. It also replaces the NaN and
// Infinity that Python writes, which are not valid JSON.
func prepare(text []byte, job *reading.Job) (string, error) {
	const block = 1 << 16 // a call, so that the engine can swap in optimised code
	s := survey{text: text}
	s.mended.Grow(len(text))
	for s.at < len(text) {
		if err := s.advance(min(s.at+block, len(text))); err != nil {
			return "", err
		}
	}
	s.mended.Write(text[s.copied:])
	_, err := job.ClaimValues(s.size)
	return s.mended.String(), err
}

var matters = [256]bool{'"': true, ',': true, '[': true, '{': true, ']': true, '}': true, 'N': true, 'I': true}

func (s *survey) advance(end int) error {
	const valuesAnItem, valuesAContainer = 2, 12 // the memory that they take once they are read
	text, at := s.text, s.at
	for ; at < end; at++ {
		switch c := text[at]; {
		case !matters[c]:
		case c == ',':
			s.size += valuesAnItem
		case c == '"':
			for at++; at < len(text) && text[at] != '"'; at++ {
				if text[at] == '\\' {
					at++
				}
			}
		case c == '[' || c == '{':
			s.size += valuesAContainer
			s.depth++
			if s.depth > reading.MaxNesting {
				return reading.CheckNesting(s.depth)
			}
		case c == ']' || c == '}':
			s.depth--
		case c == 'N':
			at = s.replace(at, "NaN", "null")
		default:
			at = s.replace(at, "Infinity", "1e999")
		}
	}
	s.at = at
	return nil
}

// replace mends the word if it stands at the given place, and returns its last byte.
func (s *survey) replace(at int, word, with string) int {
	if string(s.text[at:min(at+len(word), len(s.text))]) != word {
		return at
	}
	s.mended.Write(s.text[s.copied:at])
	s.mended.WriteString(with)
	s.copied = at + len(word)
	return s.copied - 1
}

// split checks the syntax, and returns the values that follow each other in text.
func split(text string) (documents []raw, err error) {
	const space = " \t\r\n"
	if gjson.Valid(text) {
		return []raw{raw(strings.Trim(text, space))}, nil
	}
	rest := strings.TrimLeft(text, space)
	gjson.ForEachLine(text, func(document gjson.Result) bool {
		if !strings.HasPrefix(rest, document.Raw) || !gjson.Valid(document.Raw) {
			return false
		}
		documents, rest = append(documents, raw(document.Raw)), strings.TrimLeft(rest[len(document.Raw):], space)
		return true
	})
	if rest != "" {
		return nil, errSyntax(text, len(text)-len(rest))
	}
	return documents, nil
}

// errSyntax explains the fault in the value at start, which gjson does not.
func errSyntax(text string, start int) error {
	err := json.Unmarshal([]byte(text[start:]), new(json.RawMessage))
	at := len(strings.TrimRight(text, " \t\r\n"))
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		at = min(at, start+int(syntax.Offset))
	}
	return fault.Errorf(fault.BadFile, "it is not valid JSON (%v)", err).At("", 1+strings.Count(text[:at], "\n"))
}
