package body

import (
	"math"
	"slices"
)

// A link is a pair of points, measured over a sample.
type link struct {
	ends [2]int
	// length is their mean distance, and width its horizontal part.
	length, width float64
	// wobble is how far the distance strays within a sequence. Between sequences
	// even a bone's length differs, as people do.
	wobble float64
}

// measure returns the link between two points. Distances is room for one value a pose.
func (s sample) measure(a, b int, distances []float64) link {
	l := link{ends: [2]int{a, b}}
	share := 1 / float64(len(s))
	for _, m := range s {
		for i, p := range m {
			between := p[b].Plus(-1, p[a])
			distances[i] = between.Length()
			l.width += share / float64(len(m)) * math.Sqrt(between.X*between.X+between.Y*between.Y)
		}
		length, wobble := deviation(distances[:len(m)])
		l.length += share * length
		l.wobble += share * wobble
	}
	return l
}

// boneCost returns how unlikely a link is to be a bone. That is mostly its wobble.
func boneCost(l link, height float64) float64 {
	cost := l.wobble
	// Among equally steady links, as on the trunk, the shorter ones are the bones.
	cost += 0.02 * l.length
	// The knees of someone who stands still keep their distance too.
	cost += 0.05 * l.width
	// A link much longer than a thigh looks steady without being a bone, since a limb's swing hardly changes its
	// length.
	return cost + 0.5*max(0, l.length-0.35*height)
}

// rigid reports whether a link keeps its length well enough to be drawn as a bone.
func (l link) rigid() bool {
	const mostWobble = 0.3
	return l.wobble <= mostWobble*l.length
}

// spanningTree returns the cheapest links that join all points, by Prim's algorithm.
func (s sample) spanningTree(cost func(link) float64) (tree []link) {
	points := len(s[0][0])
	distances := make([]float64, len(s.poses()))
	joined := make([]bool, points)
	cheapest := make([]link, points)
	for point := range cheapest {
		cheapest[point].wobble = math.Inf(1)
	}
	latest := 0
	for range points - 1 {
		joined[latest] = true
		next := -1
		for point := range points {
			if joined[point] {
				continue
			}
			if l := s.measure(latest, point, distances); cost(l) < cost(cheapest[point]) {
				cheapest[point] = l
			}
			if next < 0 || cost(cheapest[point]) < cost(cheapest[next]) {
				next = point
			}
		}
		tree = append(tree, cheapest[next])
		latest = next
	}
	return tree
}

// findBones returns the pairs of points whose distance varies least, or nil if most
// points keep their distance to no other, and so are no body.
func findBones(upright sample, joints []string, levels []int) (bones [][2]int) {
	limbs := make([]limbPart, len(joints))
	for i, name := range joints {
		limbs[i] = limbPartOf(name)
	}
	height := upright.height()
	cost := func(l link) float64 {
		a, b := l.ends[0], l.ends[1]
		// A leg does not hang from the other leg, nor an arm from the head.
		if limbs[a].mirrors(limbs[b]) || (levels[a] == headLevel) != (levels[b] == headLevel) {
			return boneCost(l, height) + 0.03*height
		}
		return boneCost(l, height)
	}
	tree := upright.spanningTree(cost)
	rigid := slices.DeleteFunc(slices.Clone(tree), func(l link) bool { return !l.rigid() })
	if 2*len(rigid) <= len(tree) {
		return nil
	}
	for _, l := range slices.Concat(rigid, upright.nearTies(rigid, height, cost)) {
		bones = append(bones, l.ends)
	}
	bones = append(bones, girdles(limbs, bones)...)
	return append(bones, upright.plates(joints, bones)...)
}

// plates returns the links that are still missing within each cluster of markers. A cluster sits on one
// segment, such as the pelvis, and a tree may well hang its markers from the neighbouring segments instead.
func (s sample) plates(joints []string, bones [][2]int) (links [][2]int) {
	const mostWobble = 0.1
	joined := neighbours(len(joints), bones)
	distances := make([]float64, len(s.poses()))
	for _, cluster := range markerClusters(joints) {
		for i, a := range cluster {
			for _, b := range cluster[:i] {
				l := s.measure(a, b, distances)
				if l.wobble <= mostWobble*l.length && !slices.Contains(joined[a], b) {
					links = append(links, l.ends)
				}
			}
		}
	}
	return links
}

// nearTies returns the links that close a triangle with two bones, and nearly became a bone in place
// of one. Without them, chance would hang one shoulder from the neck and the other from the spine.
func (s sample) nearTies(bones []link, height float64, cost func(link) float64) (ties []link) {
	const nearly = 1.2
	distances := make([]float64, len(s.poses()))
	lowest, highest := s.poses().shape().ends()
	for i, one := range bones {
		for _, other := range bones[:i] {
			for end := range 4 {
				if one.ends[end/2] != other.ends[end%2] {
					continue
				}
				closing := s.measure(one.ends[1-end/2], other.ends[1-end%2], distances)
				// The body's lowest or highest point may be the head, which must hang from the neck alone.
				atAnEnd := slices.Contains(closing.ends[:], lowest) || slices.Contains(closing.ends[:], highest)
				if !atAnEnd && closing.length < 0.25*height && cost(closing) < nearly*max(boneCost(one, height), boneCost(other, height)) {
					ties = append(ties, closing)
				}
			}
		}
	}
	return ties
}

// girdles returns the links across the shoulders and the hips. Pose estimators have no joint between left and
// right there, and a spanning tree cannot close the loop of the trunk.
func girdles(limbs []limbPart, bones [][2]int) (links [][2]int) {
	joined := neighbours(len(limbs), bones)
	for _, part := range girdleParts {
		left, right := slices.Index(limbs, limbPart{'l', part}), slices.Index(limbs, limbPart{'r', part})
		reachesRight := func(point int) bool { return point == right || slices.Contains(joined[point], right) }
		if left >= 0 && right >= 0 && !slices.ContainsFunc(joined[left], reachesRight) {
			links = append(links, [2]int{left, right})
		}
	}
	return links
}

// neighbours returns, for each point, the points that a bone joins it to.
func neighbours(points int, bones [][2]int) [][]int {
	joined := make([][]int, points)
	for _, bone := range bones {
		joined[bone[0]] = append(joined[bone[0]], bone[1])
		joined[bone[1]] = append(joined[bone[1]], bone[0])
	}
	return joined
}
