package score

import (
	"math"

	"gonum.org/v1/gonum/mathext"
)

// Tally counts the predictions of one group.
type Tally struct{ Tested, Correct int }

// Wilson returns the 95% interval of an accuracy over independent sequences.
func Wilson(t Tally) (low, high float64) {
	const z = 1.959963984540054
	n, p := float64(t.Tested), ratio(t.Correct, t.Tested)
	centre, half := p+z*z/(2*n), z*math.Sqrt(p*(1-p)/n+z*z/(4*n*n))
	return min(max((centre-half)/(1+z*z/n), 0), p), max(min((centre+half)/(1+z*z/n), 1), p)
}

// OverGroups returns the 95% interval of a pooled accuracy when whole groups,
// at least two, are what was sampled: Student's t with the cluster-robust
// standard error. It is never narrower than [Wilson], even if all groups agree.
func OverGroups(groups []Tally) (low, high float64) {
	var all Tally
	for _, g := range groups {
		all.Tested += g.Tested
		all.Correct += g.Correct
	}
	p, count, squares := ratio(all.Correct, all.Tested), float64(len(groups)), 0.0
	for _, g := range groups {
		residual := float64(g.Correct) - p*float64(g.Tested)
		squares += residual * residual
	}
	half := student(count-1) * math.Sqrt(squares*count/(count-1)) / float64(all.Tested)
	low, high = Wilson(all)
	return max(min(low, p-half), 0), min(max(high, p+half), 1)
}

// student returns the 97.5th percentile of Student's t.
func student(freedom float64) float64 {
	x := mathext.InvRegIncBeta(freedom/2, 0.5, 0.05)
	return math.Sqrt(freedom * (1 - x) / x)
}
