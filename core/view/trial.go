package view

import (
	"cmp"
	"slices"

	"seqlens/core/dataset"
	"seqlens/core/fault"
	"seqlens/core/linalg"
	"seqlens/core/monitor"
	"seqlens/core/phrase"
)

// Trial is one sequence in a view.
type Trial struct {
	Index    int     `json:"index"`
	ID       string  `json:"id"`
	Label    string  `json:"label"`
	Group    string  `json:"group"`
	HeldOut  bool    `json:"heldOut"`
	Duration float64 `json:"duration"`
	// Stages holds the share of the trial at which each stage of its own class
	// ends. It is empty without a label.
	Stages []float64 `json:"stages"`
	// Path holds the view's number of evenly timed points, each as x, y and z.
	Path linalg.Matrix `json:"-" ts:"number[]"`

	// covers holds the stretch of each axis that Path covers.
	covers [coordinates]interval
	// frames is the sequence on all the model's axes.
	frames linalg.Matrix
	// isTemplate marks a class's template, which is never drawn or counted as a trial.
	isTemplate bool
	// isWild marks a trial that is left out of its class's mean.
	isWild bool
}

// farthest keeps the squared distances of wild values within float32.
const farthest = 1e15

// limit keeps values within [farthest].
func limit(values []float64) {
	if linalg.Dot(values, values) <= farthest*farthest {
		return
	}
	for i, value := range values {
		values[i] = max(-farthest, min(value, farthest))
	}
}

// setPath also measures the path.
func (t *Trial) setPath(path linalg.Matrix) {
	t.Path, t.covers = path, extents(path.Data)
}

// project puts every sequence on the model's axes.
func (v *View) project(r Request, progress monitor.Progress) (trials []*Trial, err error) {
	sets := []*dataset.Dataset{r.Data}
	if r.Test != nil {
		sets = append(sets, r.Test)
	}
	for set, data := range sets {
		projected, err := r.Model.Transform(data, progress.Nth(set, len(sets)))
		if err != nil {
			return nil, err
		}
		v.Notes = append(v.Notes, projected.Notes...)
		for i, frames := range projected.All() {
			limit(frames)
			t := &Trial{
				Index: len(trials), ID: projected.IDs[i], Label: projected.Label(i), HeldOut: set > 0 || r.Unseen,
				Duration: float64(projected.Length(i)), frames: linalg.Wrap(frames, projected.Width()),
			}
			if projected.Groups != nil {
				t.Group = projected.Groups[i]
			}
			if v.Timed {
				t.Duration = projected.Times[projected.Offsets[i+1]-1] - projected.Times[projected.Offsets[i]]
			}
			trials = append(trials, t)
		}
	}
	_, givenTest := r.Data.GivenSplit()
	for _, i := range slices.Concat(r.HeldOut, givenTest) {
		if i < 0 || i >= r.Data.Len() {
			return nil, fault.Errorf(fault.BadOption, "`heldOut` names sequence %d; they run from 0 to %d", i, r.Data.Len()-1)
		}
		trials[i].HeldOut = true
	}
	if r.Unseen {
		trials = appendTemplates(trials, r.Model)
	}
	return trials, nil
}

// choose returns the trials of the wanted classes, or all, in order of class.
func (v *View) choose(trials []*Trial, wanted []string) ([]*Trial, error) {
	labels := make([]string, len(trials))
	for i, t := range trials {
		labels[i] = t.Label
	}
	var places []int
	v.Classes, places = dataset.Index(labels)
	for _, label := range wanted {
		if !slices.Contains(v.Classes, label) {
			return nil, fault.Errorf(fault.BadOption, "`classes` names %q, but the data has %s",
				label, cmp.Or(phrase.Quote(v.Classes...), "no labels")).About(classesOption.Name, v.Classes...)
		}
	}
	trials = slices.DeleteFunc(trials, func(t *Trial) bool { return len(wanted) > 0 && !slices.Contains(wanted, t.Label) })
	slices.SortStableFunc(trials, func(a, b *Trial) int { return places[a.Index] - places[b.Index] })
	v.Total, v.HeldOut = len(class(trials).recorded()), len(class(trials).heldOut())
	return trials, nil
}

// thin keeps evenly spaced trials, so that each class keeps its share. Held-out
// trials are the honest ones, and get at least half of the room if they can fill it.
func thin(trials []*Trial, room int, include []int) []*Trial {
	held, training := class(trials).heldOut(), class(trials).training()
	heldRoom := min(len(held), max(room/2, room-len(training)))
	keep := map[int]bool{}
	space := func(part []*Trial, count int) {
		for i := range count {
			keep[part[(2*i+1)*len(part)/(2*count)].Index] = true
		}
	}
	space(held, heldRoom)
	space(training, min(len(training), room-heldRoom))
	for _, index := range include {
		keep[index] = true
	}
	return slices.DeleteFunc(slices.Clone(trials), func(t *Trial) bool { return !keep[t.Index] })
}
