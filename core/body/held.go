package body

import (
	"slices"

	"seqlens/core/space"
)

// carryHeld mends markers that came into view late, or left it early. Gap filling holds such a marker where it
// was first or last seen, so a walking body would leave it behind. It returns the poses in which nothing was
// mended, which may be none.
func (m motion) carryHeld() (untouched motion) {
	to := m.carryToEnd()
	slices.Reverse(m)
	from := len(m) - m.carryToEnd()
	slices.Reverse(m)
	return m[from:max(from, to)]
}

// heldFrom returns, for each point, the pose from which it stands exactly still until the end.
func (m motion) heldFrom() []int {
	last := len(m) - 1
	from := make([]int, len(m[0]))
	for point := range from {
		from[point] = last
		for from[point] > 0 && m[from[point]-1][point] == m[last][point] {
			from[point]--
		}
	}
	return from
}

// carryToEnd mends the points that are held until the end. It returns the number of poses before the first that it changed.
func (m motion) carryToEnd() (untouched int) {
	untouched = len(m)
	heldFrom := m.heldFrom()
	for point, from := range heldFrom {
		if from == 0 || from == len(m)-1 {
			continue
		}
		if path, leftBehind := m.carried(point, heldFrom); leftBehind {
			for i, at := range path {
				m[from+i][point] = at
			}
			untouched = min(untouched, from)
		}
	}
	return untouched
}

// carried returns where a held point would be if it moved with its nearest neighbour that still moves. It also
// reports whether that neighbour leaves the point behind. That is false for a planted foot, which stays near
// its knee.
func (m motion) carried(point int, heldFrom []int) (path []space.Vector, leftBehind bool) {
	from := heldFrom[point]
	seen := m[from-1] // The point was lost somewhere between this pose and the next.
	distances := make([]float64, len(seen))
	for other, at := range seen {
		distances[other] = at.Distance(seen[point])
	}
	slack := 0.1 * slices.Max(distances)
	neighbour, at := point, seen[point]
	for now := from; now < len(m); now++ {
		if neighbour >= 0 && heldFrom[neighbour] <= now {
			neighbour = nearestMoving(distances, heldFrom, min(now, len(m)-2))
		}
		if neighbour >= 0 {
			at = at.Plus(1, m[now][neighbour]).Plus(-1, m[now-1][neighbour])
			leftBehind = leftBehind || m[now][neighbour].Distance(m[now][point]) > distances[neighbour]+slack
		}
		path = append(path, at)
	}
	return path, leftBehind
}

// nearestMoving returns the nearest point that is not yet held in a pose, or -1.
func nearestMoving(distances []float64, heldFrom []int, now int) int {
	nearest := -1
	for point, distance := range distances {
		if heldFrom[point] > now && (nearest < 0 || distance < distances[nearest]) {
			nearest = point
		}
	}
	return nearest
}
