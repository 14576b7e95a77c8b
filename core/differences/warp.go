package differences

// segments is the number of straight pieces in a warp.
const segments = 10

// warp maps the template's time to a trial's, both as shares of the movement. It holds how much
// later the trial is at each end of its even segments. The zero value changes nothing.
type warp [segments + 1]float64

// locate returns the segment that holds a share of the movement, and how far into it that lies.
func locate(share float64) (segment int, within float64) {
	segment = min(int(share*segments), segments-1)
	return segment, share*segments - float64(segment)
}

// at may lie outside 0..1, where the trial starts after the template does or ends before it.
func (w *warp) at(share float64) float64 {
	segment, within := locate(share)
	return share + w[segment] + within*(w[segment+1]-w[segment])
}

// add moves the warp, but never lets time stand still or run backwards.
func (w *warp) add(step warp) {
	const (
		largestStep = 0.08
		slowest     = 0.2
	)
	for k := range w {
		w[k] += min(max(step[k], -largestStep), largestStep)
		if k > 0 {
			w[k] = max(w[k], w[k-1]-(1-slowest)/segments)
		}
	}
}

// The prior of a warp is a random walk that starts and ends near zero. It alone decides the warp where the
// curves are flat.
const (
	segmentDeviation = 0.04
	endDeviation     = 0.02
)

// normalEquations is the least-squares problem for a step of a warp. It is tridiagonal, since a
// point depends on the two ends of its segment alone.
type normalEquations struct {
	diagonal, right warp
	// next holds the entries that link each knot to the following one.
	next warp
}

// observe adds what one point says: that the step there should be pull/information.
func (n *normalEquations) observe(share, information, pull float64) {
	k, after := locate(share)
	before := 1 - after
	n.diagonal[k] += information * before * before
	n.diagonal[k+1] += information * after * after
	n.next[k] += information * before * after
	n.right[k] += pull * before
	n.right[k+1] += pull * after
}

// solve returns the best step from the given warp, under the prior.
func (n normalEquations) solve(from warp) (step warp) {
	const stiffness, anchoring = 1 / (segmentDeviation * segmentDeviation), 1 / (endDeviation * endDeviation)
	for k := range segments {
		n.diagonal[k] += stiffness
		n.diagonal[k+1] += stiffness
		n.next[k] -= stiffness
		n.right[k] += stiffness * (from[k+1] - from[k])
		n.right[k+1] -= stiffness * (from[k+1] - from[k])
	}
	for _, end := range [2]int{0, segments} {
		n.diagonal[end] += anchoring
		n.right[end] -= anchoring * from[end]
	}
	for k := range segments { // Thomas's algorithm.
		factor := n.next[k] / n.diagonal[k]
		n.diagonal[k+1] -= factor * n.next[k]
		n.right[k+1] -= factor * n.right[k]
	}
	step[segments] = n.right[segments] / n.diagonal[segments]
	for k := segments - 1; k >= 0; k-- {
		step[k] = (n.right[k] - n.next[k]*step[k+1]) / n.diagonal[k]
	}
	return step
}
