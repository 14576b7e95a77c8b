package differences

import (
	"slices"

	"seqlens/core/linalg"
	"seqlens/core/monitor"
)

// registration aligns trials in time to their common mean, the template, by Gauss-Newton steps.
//
// It must not mistake a difference in shape for one in timing. So each channel of a trial may have
// its own offset and gain, and a point counts for less the more the aligned trials differ there.
//
// Every curve here is channels x curvePoints, in one row.
type registration struct {
	trials linalg.Matrix
	warps  []warp
	// trust is 1, or nearly 0 where the classes are known to differ in shape.
	trust []float64

	// smoothed holds the trials at the current width of smoothing. residuals holds what is left of each aligned
	// trial once the template is subtracted.
	smoothed, residuals linalg.Matrix
	width               float64
	// gains has a column a channel.
	gains                     linalg.Matrix
	template, slopes, weights []float64
}

// newRegistration takes trials whose channels vary by about 1.
func newRegistration(trials linalg.Matrix) *registration {
	ones := slices.Repeat([]float64{1}, trials.Cols)
	return &registration{
		trials: trials, warps: make([]warp, trials.Rows), trust: ones,
		smoothed: trials.Clone(), residuals: trials.Clone(), gains: linalg.New(trials.Rows, trials.Cols/curvePoints),
		template: slices.Clone(ones), slopes: slices.Clone(ones), weights: slices.Clone(ones),
	}
}

// The widths of the smoothing at each step, in points. A wide one sees large delays, and a narrow one fine ones.
var (
	coarseToFine = []float64{8, 8, 4, 4, 4, 2, 2, 1, 1, 1}
	fineOnly     = []float64{1, 1, 1, 1}
)

// mask takes the given points of one channel out of the alignment. Each stretch of them becomes
// a straight line, so that smoothing does not spread what was there.
func (r *registration) mask(channel int, masked []bool) {
	const trace = 1e-6
	for from := 0; from < curvePoints; from++ {
		if !masked[from] {
			continue
		}
		to := from
		for ; to < curvePoints && masked[to]; to++ {
			r.trust[channel*curvePoints+to] = trace
		}
		for i := range r.trials.Rows {
			bridge(r.trials.Row(i)[channel*curvePoints:][:curvePoints], from, to)
		}
		from = to
	}
}

// bridge replaces the points from..to-1 by a line between their neighbours. At an end of the curve it is level.
func bridge(curve []float64, from, to int) {
	before, after := from-1, to
	switch {
	case before < 0 && after == len(curve):
		return
	case before < 0:
		before = after
	case after == len(curve):
		after = before
	}
	for point := from; point < to; point++ {
		curve[point] = curve[before] + (curve[after]-curve[before])*float64(point-from+1)/float64(to-from+1)
	}
}

// align finds the warps anew. It reads no label.
func (r *registration) align(progress monitor.Progress) {
	clear(r.warps)
	copy(r.weights, r.trust)
	for k, width := range coarseToFine {
		r.compare(width)
		var mean warp
		for i := range r.warps {
			var equations normalEquations
			r.observe(&equations, i)
			r.warps[i].add(equations.solve(r.warps[i]))
			linalg.Axpy(1/float64(len(r.warps)), r.warps[i][:], mean[:])
			progress.Nth(k, len(coarseToFine)).Step(i+1, len(r.warps))
		}
		for i := range r.warps { // The template keeps the trials' average time.
			linalg.Axpy(-1, mean[:], r.warps[i][:])
		}
	}
}

// alignedByClass returns the warps after one more shift that all trials of a class share. The warp of a noisy
// trial undoes only part of its delay, and the remainders would add up to a false difference in shape.
func (r *registration) alignedByClass(classes [][]int, progress monitor.Progress) []warp {
	moved := *r
	moved.warps = slices.Clone(r.warps)
	for k, width := range fineOnly {
		moved.compare(width)
		for _, members := range classes {
			var equations normalEquations
			for _, i := range members {
				moved.observe(&equations, i)
			}
			step := equations.solve(warp{})
			for _, i := range members {
				moved.warps[i].add(step)
			}
		}
		progress.Step(k+1, len(fineOnly))
	}
	return moved.warps
}

// alignedMean returns the mean of some aligned trials: smoothed, with each channel centred, and scaled to unit
// length.
func (r *registration) alignedMean(rows []int) []float64 {
	sum, aligned := make([]float64, r.trials.Cols), make([]float64, r.trials.Cols)
	for _, i := range rows {
		applyWarp(aligned, r.trials.Row(i), &r.warps[i])
		linalg.Axpy(1, aligned, sum)
	}
	smoothEach(sum, 3)
	for curve := range slices.Chunk(sum, curvePoints) {
		mean := linalg.Sum(curve) / curvePoints
		for point := range curve {
			curve[point] -= mean
		}
	}
	linalg.Normalize(sum)
	return sum
}

// compare renews the template from the aligned trials, and then the residuals and the weights.
func (r *registration) compare(width float64) {
	if width != r.width {
		r.width = width
		copy(r.smoothed.Data, r.trials.Data)
		smoothEach(r.smoothed.Data, width)
	}
	n := float64(len(r.warps))
	clear(r.template)
	for i := range r.warps {
		applyWarp(r.residuals.Row(i), r.smoothed.Row(i), &r.warps[i])
		linalg.Axpy(1/n, r.residuals.Row(i), r.template)
	}
	variances := make([]float64, len(r.template))
	for c := range r.gains.Cols {
		own := func(curve []float64) []float64 { return curve[c*curvePoints:][:curvePoints] }
		differentiate(own(r.slopes), own(r.template))
		fit := newLineFit(own(r.template), own(r.weights))
		for i := range r.warps {
			r.gains.Row(i)[c] = fit.remove(own(r.residuals.Row(i)), own(variances))
		}
		smoothEach(own(variances), 1)
		floor := 1e-6 + 0.1*linalg.Sum(own(variances))/n/curvePoints
		// Neighbouring points are correlated, the more so the wider the smoothing, so each counts for less than one
		// observation.
		redundancy := 3 + 2*width
		for point, squares := range own(variances) {
			own(r.weights)[point] = own(r.trust)[point] / (redundancy * (squares/n + floor))
		}
	}
}

// observe adds what trial i's residuals say about its next step.
func (r *registration) observe(equations *normalEquations, i int) {
	var information, pull [curvePoints]float64
	for c, gain := range r.gains.Row(i) {
		from := c * curvePoints
		slopes, weights, residuals := r.slopes[from:][:curvePoints], r.weights[from:][:curvePoints], r.residuals.Row(i)[from:][:curvePoints]
		for point := range curvePoints {
			slope := gain * slopes[point]
			information[point] += weights[point] * slope * slope
			pull[point] -= weights[point] * slope * residuals[point]
		}
	}
	for point := range curvePoints {
		share := shareAt(point, curvePoints)
		if own := r.warps[i].at(share); own >= 0 && own <= 1 {
			equations.observe(share, information[point], pull[point])
		}
	}
}

// lineFit regresses curves on one channel of the template, by weighted least squares.
type lineFit struct {
	// weights add up to 1, and centred is the template less its weighted mean.
	weights, centred []float64
	// toGain gives a curve's slope on the template, as a dot product.
	toGain []float64
}

func newLineFit(template, weights []float64) lineFit {
	f := lineFit{slices.Clone(weights), slices.Clone(template), make([]float64, len(template))}
	linalg.Scale(1/linalg.Sum(weights), f.weights)
	mean := linalg.Dot(f.weights, template)
	for point := range template {
		f.centred[point] -= mean
		f.toGain[point] = f.weights[point] * f.centred[point]
	}
	linalg.Scale(1/(linalg.Dot(f.toGain, f.centred)+1e-12), f.toGain)
	return f
}

// remove turns a curve into its residuals, adds their squares to a sum, and returns its gain.
// That is kept positive, since a trial that is far out of step would otherwise stop pulling.
//
//go:noinline
func (f lineFit) remove(curve, squares []float64) (gain float64) {
	offset := linalg.Dot(f.weights, curve)
	gain = min(max(linalg.Dot(f.toGain, curve), 0.3), 3)
	for point, value := range f.centred {
		residual := curve[point] - offset - gain*value
		curve[point] = residual
		squares[point] += residual * residual
	}
	return gain
}

// applyWarp reads each channel of a trial at the times that a warp gives.
//
//go:noinline
func applyWarp(dst, trial []float64, w *warp) {
	for point := range curvePoints {
		position := w.at(shareAt(point, curvePoints)) * (curvePoints - 1)
		before := min(max(int(position), 0), curvePoints-2)
		share := min(max(position-float64(before), 0), 1)
		for from := 0; from < len(dst); from += curvePoints {
			value := trial[from+before]
			dst[from+point] = value + share*(trial[from+before+1]-value)
		}
	}
}

// smoothEach filters each channel forwards and then backwards, which delays nothing.
func smoothEach(channels []float64, width float64) {
	keep := width / (width + 1)
	for curve := range slices.Chunk(channels, curvePoints) {
		for point := 1; point < curvePoints; point++ {
			curve[point] += keep * (curve[point-1] - curve[point])
		}
		for point := curvePoints - 2; point >= 0; point-- {
			curve[point] += keep * (curve[point+1] - curve[point])
		}
	}
}

// differentiate writes a curve's change for each share of the movement.
func differentiate(slopes, curve []float64) {
	for point := range curve {
		before, after := max(point-1, 0), min(point+1, len(curve)-1)
		slopes[point] = (curve[after] - curve[before]) / shareAt(after-before, len(curve))
	}
}
