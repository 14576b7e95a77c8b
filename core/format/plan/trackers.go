package plan

import (
	"slices"
	"strings"

	"seqlens/core/dataset/points"
	"seqlens/core/fault"
	"seqlens/core/format/reading"
	"seqlens/core/names"
	"seqlens/core/phrase"
)

// trackerColumns finds, among the columns of a table or an array, those in which a tracker says
// how sure it is of its points: a score, a state or an error.
type trackerColumns struct {
	names []string
	// isOpen reports whether a column's role is yet to be decided, and all whether its values pass a test.
	isOpen func(column int) bool
	all    func(column int, test func(float64) bool) bool
	// rowIsPoint is set for a table that has a row for each point of a frame.
	rowIsPoint bool
}

// find returns the columns that are surely a tracker's, and those that may as well be measurements.
func (t trackerColumns) find() (sure, doubtful []int) {
	if !slices.ContainsFunc(t.names, vocabulary("x").occursIn) || !slices.ContainsFunc(t.names, vocabulary("y").occursIn) {
		return nil, nil
	}
	sure, doubtful = t.states()
	return append(sure, t.scores()...), doubtful
}

func (t trackerColumns) named(words vocabulary) (columns []int) {
	for c, name := range t.names {
		if words.occursIn(name) && t.isOpen(c) {
			columns = append(columns, c)
		}
	}
	return columns
}

func (t trackerColumns) scores() []int {
	const mostScore = 1.5 // The scores of some trackers pass 1 a little.
	isNoShare := func(c int) bool {
		return !t.all(c, func(value float64) bool { return value >= 0 && value <= mostScore })
	}
	scores := t.named(qualityWords)
	if len(scores) == 1 { // A lone score may be a game's points, unless it lies between 0 and 1.
		scores = slices.DeleteFunc(scores, isNoShare)
	}
	// One p is a pen's pressure. A tracker gives one to each of its points.
	initials := slices.DeleteFunc(t.named("c p v"), func(c int) bool { return !t.belongsToPoint(c) })
	if len(initials) > 1 && !slices.ContainsFunc(initials, isNoShare) {
		scores = append(scores, initials...)
	}
	return scores
}

// states returns the columns named like a state or an error. They are a tracker's if their names
// say so, or if several points each have one. A lone one may be how far a hand missed its target.
func (t trackerColumns) states() (sure, doubtful []int) {
	candidates := t.named(statusWords)
	if candidates == nil || points.Bare(t.names, nil) == nil && points.Find(t.names, nil) == nil {
		return nil, nil
	}
	var ofPoints []int
	for _, c := range candidates {
		words := names.Words(t.names[c])
		isState := vocabulary("state status").occursIn(t.names[c])
		switch {
		case !t.all(c, func(value float64) bool { return isState && isWhole(value) || !isState && (value >= 0 || value == -1) }):
		case t.rowIsPoint || trackingWords.occursIn(t.names[c]) && !t.mayBeTaskError(c):
			sure = append(sure, c)
		case len(words) == 1 || t.belongsToPoint(c) || trackingWords.occursIn(t.names[c]):
			ofPoints = append(ofPoints, c)
		}
	}
	// Two columns of one kind are those of two points, as nose_error and tail_error are.
	perKind := map[string]int{}
	for _, c := range ofPoints {
		perKind[finalWord(t.names[c])]++
	}
	for _, c := range ofPoints {
		if perKind[finalWord(t.names[c])] > 1 {
			sure = append(sure, c)
		} else {
			doubtful = append(doubtful, c)
		}
	}
	return sure, doubtful
}

// mayBeTaskError reports whether a column is a "tracking error", which is also what a person makes in following a target.
func (t trackerColumns) mayBeTaskError(c int) bool {
	return vocabulary("tracking track").occursIn(t.names[c]) && vocabulary("error err").occursIn(t.names[c])
}

// belongsToPoint reports whether a column such as nose_c or c1 has a nose_x or x1 near it.
func (t trackerColumns) belongsToPoint(c int) bool {
	const near = 6 // columns: three axes, and what else is said of the point
	words := names.Words(t.names[c])
	x := strings.Join(append(words[:len(words)-1], "x"), " ")
	return slices.ContainsFunc(t.names[max(0, c-near):min(len(t.names), c+near)], func(other string) bool {
		return strings.Join(names.Words(other), " ") == x
	})
}

func finalWord(name string) string {
	words := names.Words(name)
	return words[len(words)-1]
}

func askIfMeasured(columns []string) error {
	as := func(role string) string { return strings.Join(columns, "="+role+",") + "=" + role }
	return fault.Errorf(fault.Ambiguous, "%s may say how well a position was tracked, or may be measured like it; "+
		"set `roles` to %s if it is about the tracking, or else to %s", phrase.Quote(columns...), as("ignored"), as("channel")).
		About(reading.Roles.Name, as("ignored"), as("channel"))
}
