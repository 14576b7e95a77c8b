package body

import (
	"slices"
	"strings"

	"seqlens/core/dataset"
	"seqlens/core/names"
	"seqlens/core/space"
)

// parts lists words for the parts of a body, from the lowest to the highest. Arms may be anywhere,
// and are left out. The clipped words are those of marker sets, such as LKNE and RASI.
var parts = [...]string{
	"toe foot hee ank", "kne tib shank shin", "thi", "hip pelvis asi psi sacr",
	"spine chest thorax ster strn", "sho neck clav", "head fhd bhd hdf hdb nose eye ear",
}

const headLevel = len(parts) - 1

// levelOf returns the place in parts of the part that a name stands for, or -1.
func levelOf(name string) int {
	words := names.Words(name)
	return slices.IndexFunc(parts[:], func(level string) bool {
		for part := range strings.FieldsSeq(level) {
			for _, word := range words {
				sided := word[0] == 'l' || word[0] == 'r'
				if strings.HasPrefix(word, part) || sided && strings.HasPrefix(word[1:], part) {
					return true
				}
			}
		}
		return false
	})
}

// A limbPart is what a name says of a point that the body has on both sides.
type limbPart struct {
	// side is 'l' or 'r', or 0 if the name tells none.
	side byte
	// part is the rest of the name, in lower case and without digits.
	part string
}

// limbPartOf reads names such as left_knee, L_FLE and LKNE.
func limbPartOf(name string) limbPart {
	words := names.Words(name)
	for i, word := range words {
		if slices.Contains([]string{"left", "right", "l", "r"}, word) {
			return limbPart{word[0], strings.Join(slices.Delete(words, i, i+1), "")}
		}
	}
	if len(words) == 1 && (name[0] == 'L' || name[0] == 'R') {
		return limbPart{words[0][0], words[0][1:]}
	}
	return limbPart{}
}

// girdleParts are the parts that are joined across the body.
var girdleParts = []string{"shoulder", "sho", "cla", "hip", "asi"}

// mirrors reports whether two points are on the same part of opposite limbs.
func (l limbPart) mirrors(other limbPart) bool {
	return l.part == other.part && l.side != other.side && !slices.Contains(girdleParts, l.part)
}

// markerClusters returns the sets of three or four points whose names differ only in a final number, as RTH1 to RTH4 do.
func markerClusters(joints []string) (clusters [][]int) {
	stems := make([]string, len(joints))
	for i, name := range joints {
		stems[i] = strings.ToLower(strings.TrimRight(name, "0123456789"))
	}
	distinct, places := dataset.Index(stems)
	clusters = make([][]int, len(distinct))
	for point, place := range places {
		if place >= 0 {
			clusters[place] = append(clusters[place], point)
		}
	}
	return slices.DeleteFunc(clusters, func(cluster []int) bool { return len(cluster) < 3 || len(cluster) > 4 })
}

// riseByNames returns the sum of the steps from each named part to each higher one, which
// points up the body. It is zero unless the names tell of two levels that lie well apart.
func riseByNames(shape pose, levels []int) (rise space.Vector) {
	for low, lowLevel := range levels {
		for high, highLevel := range levels {
			if lowLevel >= 0 && highLevel > lowLevel+1 {
				rise = rise.Plus(1, shape[high]).Plus(-1, shape[low])
			}
		}
	}
	return rise
}

// findHead returns the points that make up the head: those named so or, in a simple
// skeleton without names, the one that crowns it.
func findHead(shape pose, levels []int, bones [][2]int) (head []int) {
	lowest, highest := shape.ends()
	height := shape[highest].Z - shape[lowest].Z
	for point, level := range levels {
		if level == headLevel {
			head = append(head, point)
		}
	}
	if head == nil {
		const mostSimple = 25
		crowns := len(neighbours(len(shape), bones)[highest]) == 1 && orderByLegs(shape, bones) > 0
		if crowns && len(shape) <= mostSimple && slices.Max(levels) < 0 {
			return []int{highest}
		}
		return nil
	}
	// If all points belong to a face, there is no body to put a head on. The head of the fibula is a marker on the
	// leg.
	const headShare = 0.3
	if slices.ContainsFunc(head, func(point int) bool { return shape[point].Z < shape[highest].Z-headShare*height }) {
		return nil
	}
	return head
}

// isSegmentAxis reports whether a point is one of the four by which Plug-in Gait writes a segment's origin and
// axes, such as PELO, PELA, PELL and PELP. They stick out of the body.
func isSegmentAxis(point dataset.Point, all []dataset.Point) bool {
	const suffixes = "OALP"
	if len(point.Name) != 4 || !strings.Contains(suffixes, point.Name[3:]) {
		return false
	}
	for _, suffix := range suffixes {
		name := point.Name[:3] + string(suffix)
		if !slices.ContainsFunc(all, func(other dataset.Point) bool { return other.Name == name }) {
			return false
		}
	}
	return true
}
