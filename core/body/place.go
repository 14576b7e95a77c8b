package body

import (
	"math"

	"seqlens/core/space"
)

// A placement puts every sequence on one spot and facing one way, so that poses can be
// compared wherever in the room they were recorded.
type placement struct {
	// reference is the sample's mean shape, to whose heading every sequence is turned. It is nil for points in a
	// plane.
	reference pose
	// front turns the reference to face along x.
	front space.Turn
	// follows is set if the body travels so far that each pose is centred, as on a treadmill.
	follows bool
}

// newPlacement takes an upright sample, and the height of its body.
func newPlacement(s sample, height float64, flat bool) placement {
	p := placement{front: space.TurnBy(0)}
	travels := make([]float64, len(s))
	for i, m := range s {
		for _, later := range m {
			travels[i] = max(travels[i], level(later.centre()).Distance(level(m[0].centre())))
		}
	}
	p.follows = median(travels) > 0.4*height
	if flat {
		return p
	}
	p.reference = s[len(s)/2].shape()
	var alike motion
	for _, m := range s {
		alike = append(alike, p.placed(m)...)
	}
	p.reference = alike.shape()
	p.front = turnToFront(alike, p.reference)
	return p
}

// level returns a position brought down to a height of 0.
func level(at space.Vector) space.Vector { return space.Vector{X: at.X, Y: at.Y} }

// placed returns a copy of an upright motion that starts above the origin, on a floor at 0.
func (p placement) placed(m motion) motion {
	lows := make([]float64, len(m))
	for i, pose := range m {
		lows[i], _ = pose.extent(vertical)
	}
	floor := quantile(lows, 0.25) // Below most of a jump, and above a tracker's slips.
	heading := p.turnToReference(m)
	start := level(m[0].centre())
	placed := make(motion, len(m))
	for i, original := range m {
		origin := start
		if p.follows {
			origin = level(original.centre())
		}
		origin.Z = floor
		placed[i] = make(pose, len(original))
		for point, at := range original {
			placed[i][point] = p.front.Of(heading.Of(at.Plus(-1, origin)))
		}
	}
	return placed
}

// turnToReference returns the turn that best lays a motion's shape on the reference, as for
// a walk back across the room. A slight turn may be part of the movement, and is not undone.
func (p placement) turnToReference(m motion) space.Turn {
	var along, across float64
	shape := m.shape()
	for point, to := range p.reference {
		from := shape[point]
		along += from.X*to.X + from.Y*to.Y
		across += from.X*to.Y - from.Y*to.X
	}
	angle := math.Atan2(across, along)
	if math.Abs(angle) < math.Pi/4 {
		angle = 0
	}
	return space.TurnBy(angle)
}

// turnToFront returns the turn after which a shape is widest from side to side, and
// its limbs, which reach further forward than back, do so along x.
func turnToFront(poses motion, shape pose) space.Turn {
	var xx, xy, yy float64
	for _, at := range shape {
		xx += at.X * at.X
		xy += at.X * at.Y
		yy += at.Y * at.Y
	}
	angle := math.Pi/2 - math.Atan2(2*xy, xx-yy)/2
	turn := space.TurnBy(angle)
	skew := 0.0
	for _, p := range poses {
		centre := p.centre()
		for _, at := range p {
			ahead := turn.Of(at.Plus(-1, centre)).X
			skew += ahead * ahead * ahead
		}
	}
	if skew < 0 {
		angle += math.Pi
	}
	return space.TurnBy(angle)
}
