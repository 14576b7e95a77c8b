// Package arff reads Weka's ARFF files: flat, sparse and relational.
package arff

import (
	"strings"

	"seqlens/core/fault"
	"seqlens/core/format/cell"
	"seqlens/core/format/decoded"
	"seqlens/core/format/reading"
)

// Format is ARFF's row of the registry.
var Format = decoded.Format{
	Name: "arff", Extensions: []string{".arff"}, Text: true, Decode: decode,
	Matches: func(head []byte) bool { return cell.StartsWithTag(head, "@relation", "@attribute") },
}

type reader struct {
	job        *reading.Job
	root, open *attribute // open takes the next declaration
	inData     bool
	relational bool
}

// decode returns a file with a relational attribute as arrays, and any other as a table.
func decode(name string, text []byte, job *reading.Job) (content decoded.Content, err error) {
	root := &attribute{}
	r := &reader{job: job, root: root, open: root}
	for number, line := range cell.Lines(text) {
		job.Worked(len(line))
		if err := r.readLine(line); err != nil {
			return content, reading.In(name, number, err)
		}
	}
	if !r.inData || root.inner == nil {
		return content, fault.Errorf(fault.BadFile, "it lacks the lines @attribute and @data that an ARFF file has")
	}
	if r.relational {
		return decoded.Content{Arrays: root.record(job)}, nil
	}
	for _, a := range root.inner {
		content.Table = append(content.Table, a.values)
	}
	return content, nil
}

func (r *reader) readLine(line []byte) error {
	switch {
	case line[0] == '%':
		return nil
	case r.inData:
		return r.root.addRow(line, r.job)
	}
	switch tag, rest := word(line); strings.ToLower(tag) {
	case "@data":
		r.inData = true
	case "@end":
		r.open = r.root
	case "@attribute":
		a := declare(rest)
		r.open.inner = append(r.open.inner, a)
		if a.kind == relational && r.open == r.root {
			r.open, r.relational = a, true
		}
	}
	return reading.CheckWidth(len(r.open.inner))
}
