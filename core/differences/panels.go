package differences

import (
	"fmt"
	"slices"

	"seqlens/core/dataset"
	"seqlens/core/note"
	"seqlens/core/permute"
	"seqlens/core/phrase"
)

// panel is the channels of one class that are tested on the same observations. A class has a
// single panel, unless some channels are absent from some sequences.
type panel struct {
	class    int
	channels []int
	contrast *permute.Contrast
}

func (p panel) testable() bool { return !p.contrast.TooFew() }

func (d *design) panelsOf(data *dataset.Dataset) (panels []panel) {
	absentFrom := make([][]int, data.Width())
	for _, absence := range data.Absent {
		for _, channel := range absence.Channels {
			absentFrom[channel] = append(absentFrom[channel], absence.Sequence)
		}
	}
	var sets [][]int
	places := map[string]int{}
	for channel, sequences := range absentFrom {
		key := fmt.Sprint(sequences)
		if _, seen := places[key]; !seen {
			places[key] = len(sets)
			sets = append(sets, nil)
		}
		sets[places[key]] = append(sets[places[key]], channel)
	}
	for class := 1; class < len(d.labels); class++ {
		for _, channels := range sets {
			present := func(members []int) []int {
				return slices.DeleteFunc(slices.Clone(members), func(i int) bool { return slices.Contains(data.AbsentIn(i), channels[0]) })
			}
			panels = append(panels, panel{class, channels, permute.NewContrast(present(d.members[0]), present(d.members[class]), d.units)})
		}
	}
	return panels
}

// absenceNotes names the channels that absences left untested.
func (a *analysis) absenceNotes() []note.Note {
	var untested []string
	for _, p := range a.panels {
		if !p.testable() && !a.contrasts[p.class-1].TooFew() {
			for _, channel := range p.channels {
				untested = appendNew(untested, a.data.Channels[channel])
			}
		}
	}
	if untested == nil {
		return nil
	}
	return []note.Note{note.Infof("too-few", "%s could not be tested, being absent from too many sequences", phrase.Quote(untested...))}
}
