package plan

import (
	"path"
	"strings"
	"unicode"
)

// patternsFor returns the patterns that have a field in each place of a path: the whole name, each
// of its words and their starts, and with folders, each of those.
func (p *planner) patternsFor(field, name string, folders bool) (patterns []*pattern) {
	field = "{" + field + "}"
	name = p.pathOf(name)
	stem := path.Base(name)
	var between []string
	for i := range len(stem) {
		if strings.IndexByte(separators, stem[i]) >= 0 {
			between = append(between, stem[i:i+1])
		}
	}
	const mostWords = 12
	var inner []*pattern
	words := strings.Split(strings.Map(func(r rune) rune {
		if strings.ContainsRune(separators, r) {
			return '/'
		}
		return r
	}, stem), "/")
	for word := 0; word <= len(between) && len(between) < mostWords; word++ {
		before, after := "", ""
		if word > 0 {
			before = "*" + strings.Join(between[:word], "*")
		}
		if word < len(between) {
			after = between[word] + "*"
		}
		if len(between) > 0 {
			patterns = append(patterns, p.parsePattern(before+field+after))
		}
		isLastNumber := !strings.ContainsAny(strings.Join(words[word+1:], ""), digits) // and so may count the trials
		if start := startOfWord(field, words[word]); start != "" && isLastNumber {
			inner = append(inner, p.parsePattern(before+start+after))
		}
	}
	patterns = append(append(patterns, p.parsePattern(field)), inner...)
	for up := 1; up <= strings.Count(name, "/") && folders; up++ {
		patterns = append(patterns, p.parsePattern(field+strings.Repeat("/*", up)))
	}
	return patterns
}

// startOfWord returns a pattern in which a field takes the start of a word such as ann2 or
// AB01Trial2, or "" if it has no such parts.
func startOfWord(field, word string) string {
	letters := strings.TrimRight(word, digits)
	code := strings.TrimRightFunc(letters, unicode.IsLetter)
	switch {
	case letters == word || letters == "":
		return ""
	case code == "":
		return field + "{" + trialField + "}"
	}
	return field + letters[len(code):] + "*"
}

// patternsAroundLabel returns the patterns that take the person from the letters that run into
// the label in a name, as in annreach1 or reachann1.
func (p *planner) patternsAroundLabel(name, label string) (patterns []*pattern) {
	before, after, found := strings.Cut(strings.ToLower(path.Base(p.pathOf(name))), strings.ToLower(label))
	if !found || label == "" {
		return nil
	}
	var texts []string
	if strings.TrimRight(before, separators) == before && before != "" {
		var earlierWords []rune
		for _, r := range before {
			if strings.ContainsRune(separators, r) {
				earlierWords = append(earlierWords, '*', r)
			}
		}
		texts = append(texts, string(earlierWords)+"{group}{label}*")
	}
	laterWords := ""
	if end := strings.IndexAny(after, separators); end >= 0 {
		after, laterWords = after[:end], after[end:end+1]+"*"
	}
	if strings.Trim(after, digits) != "" {
		texts = append(texts, "*{label}{group}{trial}"+laterWords, "*{label}{group}"+laterWords)
	}
	for _, text := range texts {
		patterns = append(patterns, p.parsePattern(text))
	}
	return patterns
}
