package pipeline

import (
	"math"
	"slices"

	"seqlens/core/dataset"
	"seqlens/core/describe"
	"seqlens/core/monitor"
	"seqlens/core/note"
	"seqlens/core/phrase"
	"seqlens/core/prepare"
)

// Findings is what a fit has to say about single training sequences. It names
// them, so it stays out of the model file.
type Findings struct {
	// Distrusted lists the sequences that `robust` repaired or left out.
	Distrusted []Repair `json:"distrusted"`
	// Mislabelled lists the sequences that cross-validation puts firmly in another class.
	Mislabelled []LabelSuggestion `json:"mislabelled"`
	// LabelNext lists the unlabelled sequences that the model is least sure of.
	LabelNext []LabelSuggestion `json:"labelNext"`
}

// Repair is a sequence in which frames were repaired, or which was left out.
type Repair struct {
	Index int    `json:"index"`
	ID    string `json:"id"`
	// Frames counts from 0.
	Frames  []int `json:"frames"`
	LeftOut bool  `json:"leftOut"`
}

// LabelSuggestion is a sequence, and the class that it seems to be.
type LabelSuggestion struct {
	Index       int     `json:"index"`
	ID          string  `json:"id"`
	Label       string  `json:"label,omitempty"`
	Predicted   string  `json:"predicted"`
	Probability float64 `json:"probability"`
}

// derive replaces the sample by its inputs as methods see them, and notes the training lengths
// and repairs. A sequence that is mostly lost is left out, unless it is the last of its class.
func (s *Subspace) derive(progress monitor.Progress) {
	m, all := &s.model, s.sample.Members
	deriver := prepare.Deriver{Features: m.Features, Channels: s.sample.Width}
	kept := make([]dataset.Member, 0, len(all))
	s.recorded, m.Shortest = make([]describe.Recording, s.data.Len()), math.MaxInt
	for i, member := range all {
		d := deriver.Derive(member.Frames)
		classHasOthers := len(kept) > 0 && kept[len(kept)-1].Class == member.Class || i+1 < len(all) && all[i+1].Class == member.Class
		leftOut := d.Lost && classHasOthers
		if d.Lost || d.Distrusted != nil {
			m.Findings.Distrusted = append(m.Findings.Distrusted, Repair{member.Index, s.data.IDs[member.Index], d.Distrusted, leftOut})
		}
		if !leftOut {
			member.Frames = d.Active()
			kept = append(kept, member)
			s.recorded[member.Index] = describe.Recording{Frames: d.Recorded}
			m.Shortest = min(m.Shortest, d.ActiveFrames())
			m.Longest = max(m.Longest, d.ActiveFrames())
		}
		progress.Step(i+1, len(all))
	}
	slices.SortFunc(m.Findings.Distrusted, func(a, b Repair) int { return a.Index - b.Index })
	s.sample.Members = kept
	s.sample.Width = m.Features.Width(s.sample.Width)
}

func repairNotes(distrusted []Repair) (notes []note.Note) {
	frames, repaired, leftOut := 0, 0, 0
	for _, d := range distrusted {
		frames += len(d.Frames)
		repaired += min(len(d.Frames), 1)
		if d.LeftOut {
			leftOut++
		}
	}
	if frames > 0 {
		notes = append(notes, note.Infof("repaired", "repaired %s in %s", phrase.Count(frames, "frame"), phrase.Count(repaired, "sequence")))
	}
	if leftOut > 0 {
		notes = append(notes, note.Infof("left-out", "left out %s in which most frames were lost", phrase.Count(leftOut, "sequence")))
	}
	return notes
}
