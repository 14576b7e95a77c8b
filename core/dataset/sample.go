package dataset

import (
	"cmp"
	"slices"
)

// Sample is the sequences that one fit learns from. It shares their frames with
// the Dataset, so a fold costs no copy.
type Sample struct {
	Width int
	// Members is sorted by class, with unlabelled sequences last.
	Members []Member
	Classes []string
}

// Member is one sequence of a Sample.
type Member struct {
	Frames []float64
	// Class indexes Sample.Classes, and is -1 without a label.
	Class int
	// Index is the sequence's place in the Dataset.
	Index int
}

// Sample returns the given sequences. Their order
// depends only on their content, so shuffled input gives the very same fit.
func (d *Dataset) Sample(indexes []int) Sample {
	labels := make([]string, len(indexes))
	for i, index := range indexes {
		labels[i] = d.Label(index)
	}
	classes, places := Index(labels)
	members := make([]Member, len(indexes))
	for i, index := range indexes {
		members[i] = Member{d.Sequence(index), places[i], index}
	}
	slices.SortFunc(members, byContent)
	return Sample{d.Width(), members, classes}
}

func byContent(a, b Member) int {
	if a.Class != b.Class {
		return cmp.Compare(uint(a.Class), uint(b.Class))
	}
	if len(a.Frames) != len(b.Frames) {
		return len(a.Frames) - len(b.Frames)
	}
	return CompareFrames(a.Frames, b.Frames)
}

// CompareFrames is [slices.Compare], but several times faster on copies, which are read to their ends.
func CompareFrames(x, y []float64) int {
	for len(x) > 4 && len(y) > 4 && x[0] == y[0] && x[1] == y[1] && x[2] == y[2] && x[3] == y[3] {
		x, y = x[4:], y[4:]
	}
	return slices.Compare(x, y)
}

// Indexes returns 0 to n-1.
func Indexes(n int) []int {
	indexes := make([]int, n)
	for i := range indexes {
		indexes[i] = i
	}
	return indexes
}

// start returns the place of the first member of the class, or of any after it.
func (s Sample) start(class int) int {
	at, _ := slices.BinarySearchFunc(s.Members, class, func(m Member, class int) int {
		return cmp.Compare(uint(m.Class), uint(class))
	})
	return at
}

// Class returns the members of one class.
func (s Sample) Class(class int) Sample {
	s.Members = s.Members[s.start(class):s.start(class+1)]
	return s
}

// Labelled returns the members that have a label.
func (s Sample) Labelled() Sample {
	s.Members = s.Members[:s.start(len(s.Classes))]
	return s
}

// Unlabelled returns the members that have none.
func (s Sample) Unlabelled() Sample {
	s.Members = s.Members[s.start(len(s.Classes)):]
	return s
}

// Length returns the number of frames in member i.
func (s Sample) Length(i int) int { return len(s.Members[i].Frames) / s.Width }

// Frames returns the number of frames in all members. Inlined, its loop would have V8 optimise
// each large function that calls it once, which slows a first fit.
//
//go:noinline
func (s Sample) Frames() (frames int) {
	for i := range s.Members {
		frames += s.Length(i)
	}
	return frames
}

// Extent returns the lengths of the shortest and the longest member. It is kept out of line as [Sample.Frames] is.
//
//go:noinline
func (s Sample) Extent() (shortest, longest int) {
	shortest = s.Length(0)
	for i := range s.Members {
		shortest, longest = min(shortest, s.Length(i)), max(longest, s.Length(i))
	}
	return shortest, longest
}

// EvenFrames makes each frame a member of its own. It keeps about limit labelled frames,
// evenly spaced within each class, and as many unlabelled ones.
func (s Sample) EvenFrames(limit int) Sample {
	points := Sample{Width: s.Width, Classes: s.Classes}
	take := func(part Sample, among int) {
		frames := part.Frames()
		quota := min(frames, max(frames*limit/max(among, 1), 1))
		seen, taken := 0, 0
		for _, member := range part.Members {
			for frame := range slices.Chunk(member.Frames, part.Width) {
				seen++
				if seen*quota > taken*frames {
					points.Members = append(points.Members, Member{Frames: frame, Class: member.Class, Index: member.Index})
					taken++
				}
			}
		}
	}
	labelled := s.Labelled().Frames()
	for c := range s.Classes {
		take(s.Class(c), labelled)
	}
	take(s.Unlabelled(), s.Frames()-labelled)
	return points
}

// Few returns at most so many members, evenly spaced.
func (s Sample) Few(most int) Sample {
	if all := s.Members; len(all) > most {
		s.Members = make([]Member, most)
		for i := range most {
			s.Members[i] = all[(2*i+1)*len(all)/(2*most)]
		}
	}
	return s
}
