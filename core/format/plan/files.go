package plan

import (
	"path"
	"slices"
	"strings"

	"seqlens/core/dataset"
	"seqlens/core/fault"
	"seqlens/core/format/cell"
	"seqlens/core/format/reading"
	"seqlens/core/phrase"
)

// Choose returns which of several files to read, given a test of whether a name is that
// of a format. It leaves out notes, and a second copy of a file in another format, since a
// copy in the test set makes any model look good.
func Choose(all []string, isData func(name string) bool, job *reading.Job) (chosen []bool) {
	stem := func(name string) string { return strings.TrimSuffix(path.Clean(name), path.Ext(name)) }
	// Text and JSON beside a recording of the same name describe it.
	isPrimary := func(name string) bool { return reading.Extension(name) != ".txt" && reading.Extension(name) != ".json" }
	chosen = make([]bool, len(all))
	best := map[string]string{}
	for i, name := range all {
		chosen[i] = len(all) == 1 || MayBeData(name, isData, job)
		if rival := best[stem(name)]; chosen[i] && !isNamedByOption(name, job) && (rival == "" || isPrimary(name) && !isPrimary(rival)) {
			best[stem(name)] = name
		}
	}
	var others, copies []string
	for i, name := range all {
		if !chosen[i] {
			others = append(others, name)
		} else if reading.Extension(name) != reading.Extension(best[stem(name)]) && !isNamedByOption(name, job) {
			chosen[i], copies = false, append(copies, name)
		}
	}
	if others != nil {
		job.Notef("skipped", "skipped %s that seqlens does not take for data: %s", phrase.Count(len(others), "file"), phrase.Quote(others...))
	}
	if copies != nil {
		job.Warnf("skipped", "skipped %s with the name of another in a different format: %s", phrase.Count(len(copies), "file"), phrase.Quote(copies...))
	}
	return chosen
}

// MayBeData judges one of several files by its name.
func MayBeData(name string, isData func(name string) bool, job *reading.Job) bool {
	isNotes := vocabulary("readme license licence source citation changelog").has(cell.Fold(reading.Stem(name)))
	return isNamedByOption(name, job) || !isNotes && (isData(name) || reading.Format.Given(job.Options))
}

func isNamedByOption(name string, job *reading.Job) bool {
	return isFile(name, reading.LabelFile.In(job.Options)) || isFile(name, reading.Events.In(job.Options))
}

// isFile reports whether an option's value, which may be "", is the end of a path.
func isFile(name, wanted string) bool {
	return wanted != "" && strings.HasSuffix("/"+path.Clean(name), path.Join("/", wanted))
}

// withoutExtension drops the known extensions in a path, as of the workbook in
// squat.xlsx/S1.2, and leaves other dots alone.
func (p *planner) withoutExtension(name string) string {
	parts := strings.Split(name, "/")
	for i, part := range parts {
		if reading.Extension(part) == ".gz" {
			part = reading.Stem(part)
		}
		if p.extensions[reading.Extension(part)] {
			part = reading.Stem(part)
		}
		parts[i] = part
	}
	return strings.Join(parts, "/")
}

// pathOf returns a path as patterns see it.
func (p *planner) pathOf(name string) string { return cell.Name(p.withoutExtension(name)) }

func (p *planner) stemOf(name string) string { return cell.Fold(path.Base(p.withoutExtension(name))) }

// skipWithoutNumbers skips the texts and sheets that hold no table.
func skipWithoutNumbers(p *planner) error {
	if slices.ContainsFunc(p.inputs, (*input).holdsRecording) { // An event's times may be no numbers.
		p.skipEventTables(func(in *input) bool { return in.sheet != nil && !in.sheet.holdsNumbers() })
	}
	skipped := p.remove(func(in *input) bool {
		return in.sheet != nil && !in.sheet.holdsNumbers() || in.sheet == nil && in.Arrays == nil && in.Recordings == nil
	})
	switch {
	case len(p.inputs) == 0 && skipped == nil:
		return fault.Errorf(fault.BadData, "there are no sequences in the files")
	case len(p.inputs) == 0:
		return fault.Errorf(fault.BadFile, "there are no rows of numbers in it; if it is a table, set `separator`").At(skipped[0], 0)
	case skipped != nil:
		p.job.Warnf("skipped", "skipped what has no rows of numbers: %s", phrase.Quote(skipped...))
		p.because("a file without rows of numbers holds no sequence")
	}
	return nil
}

// attachAnnotations gives the events of a file that holds nothing else to the recording whose
// name starts most like its own.
func attachAnnotations(p *planner) error {
	onlyEvents := func(in *input) bool {
		return len(in.Recordings) == 1 && in.Recordings[0].Width() == 0 && in.Format != "openpose"
	}
	var annotations []*input
	p.remove(func(in *input) bool {
		if onlyEvents(in) {
			annotations = append(annotations, in)
		}
		return onlyEvents(in)
	})
	for _, notes := range annotations {
		var best *input
		longest := len(path.Dir(notes.Name)) - 1
		for _, in := range p.inputs {
			if n := len(sharedStart(in.Name, notes.Name)); n == longest {
				best = nil
			} else if n > longest && in.Recordings != nil && in.Recordings[0].Rate > 0 {
				best, longest = in, n
			}
		}
		if best == nil && len(p.inputs) == 0 {
			return fault.Errorf(fault.BadData, "it holds annotations and no signals; load it together with its recording").At(notes.Name, 0)
		} else if best == nil {
			p.job.Warnf("skipped", "skipped %q, which holds only annotations, since no one recording is named like it", notes.Name)
			continue
		}
		from, to := notes.Recordings[0], best.Recordings[0]
		frame := func(at int) int { return min(int(float64(at)/from.Rate*to.Rate+0.5), to.Length(0)) }
		for _, event := range from.Events {
			if frame(event.From) < to.Length(0) {
				to.Events = append(to.Events, dataset.Event{Label: event.Label, From: frame(event.From), To: frame(event.To)})
			}
		}
		dataset.SortEvents(to.Events)
		p.because("%q holds the annotations of %q", notes.Name, best.Name)
	}
	return nil
}

func sharedStart(a, b string) string {
	n := 0
	for n < min(len(a), len(b)) && a[n] == b[n] {
		n++
	}
	return a[:n]
}
