package detect

import (
	"math"

	"seqlens/core/dataset"
	"seqlens/core/detect/steps"
	"seqlens/core/fault"
	"seqlens/core/linalg"
	"seqlens/core/linalg/kernel"
	"seqlens/core/reduce"
)

const (
	// noFold holds nothing out.
	noFold = -1
	// blockRows is how many steps are worked on at once, while they are in the cache.
	blockRows = 64
	// mostAxes limits the discriminant's axes.
	mostAxes = 40
	// ridge is the least regularisation of the standardised features. It grows as they catch up with the rows.
	ridge = 0.1
	// A density's own covariance is mixed with the one that all share. That one counts as
	// rowsForAxis rows for each axis, and sharedWeight for each of the density's own.
	rowsForAxis  = 2
	sharedWeight = 0.6
)

// stateSums holds, for each fold, each state's number of rows and their sum.
type stateSums [folds + 1]struct {
	counts []float64
	sums   linalg.Matrix
}

func (t *table) sums() *stateSums {
	all, states := new(stateSums), t.classes*stages+t.clusters
	for fold, p := range t.parts {
		own := &all[fold]
		own.counts, own.sums = make([]float64, states), linalg.New(states, t.rows.Cols)
		for row := p.from; row < p.known; row++ {
			own.counts[t.states[row]]++
			linalg.Axpy(1, t.rows.Row(row), own.sums.Row(t.states[row]))
		}
	}
	return all
}

// meansWithout returns each state's mean of the first features outside one fold, and its number of rows there.
func (all *stateSums) meansWithout(heldOut, features int) (means linalg.Matrix, counts []float64) {
	counts = make([]float64, len(all[0].counts))
	means = linalg.New(len(counts), features)
	for state := range counts {
		for fold, own := range all {
			if fold != heldOut {
				counts[state] += own.counts[state]
				linalg.Axpy(1, own.sums.Row(state)[:features], means.Row(state))
			}
		}
		linalg.Scale(1/max(counts[state], 1), means.Row(state))
	}
	return means, counts
}

// totalScatter is the scatter of the first features of the known rows outside one fold.
type totalScatter struct {
	heldOut  int
	rows     float64
	mean     []float64
	whitener linalg.Whitener
}

// scatterWithout takes the sums of the states, or nil while those are yet to be found.
func (t *table) scatterWithout(sums *stateSums, heldOut, features int) (*totalScatter, error) {
	s := &totalScatter{heldOut: heldOut, mean: make([]float64, features)}
	scatter := linalg.New(features, features)
	for fold, p := range t.parts {
		if fold == heldOut || p.known == p.from {
			continue
		}
		s.rows += float64(p.known - p.from)
		linalg.Axpy(1, p.sum[:features], s.mean)
		for i := range features {
			linalg.Axpy(1, p.scatter.Row(i)[:features], scatter.Row(i))
		}
	}
	linalg.Scale(1/s.rows, s.mean)
	linalg.Scale(1/s.rows, scatter.Data)
	for i, mean := range s.mean {
		linalg.Axpy(-mean, s.mean, scatter.Row(i))
	}
	scatter.AddDiagonal(ridge + float64(features)*t.repeats/s.rows)
	t.addExpectedChanges(scatter)
	if sums != nil {
		t.addEventErrors(scatter, sums, heldOut)
	}
	var err error
	s.whitener, err = linalg.NewWhitener(scatter)
	return s, err
}

// discriminant returns the axes (features x axes) that best separate the states, and the states' means on them.
func (s *totalScatter) discriminant(all *stateSums) (axes, means linalg.Matrix, err error) {
	means, counts := all.meansWithout(s.heldOut, len(s.mean))
	weighted := linalg.New(means.Rows, means.Cols)
	for state, count := range counts {
		linalg.Axpy(math.Sqrt(count/s.rows), means.Row(state), weighted.Row(state))
		linalg.Axpy(-math.Sqrt(count/s.rows), s.mean, weighted.Row(state))
	}
	axes, _, err = reduce.DiscriminantAxes(s.whitener, weighted, mostAxes)
	if err != nil {
		return axes, means, fault.Errorf(fault.BadData, "nothing changes within the events or tells them apart; check that the events and channels are the intended ones")
	}
	return axes, linalg.Product(means.View(), axes.View()), nil
}

// project returns all rows on some axes, which may read only the first features. The next call overwrites them.
func (t *table) project(axes linalg.Matrix) linalg.Matrix {
	var affine linalg.Affine[float32]
	affine.Set(axes.View(), nil)
	t.projected = t.projected.Reshape(t.rows.Rows, axes.Cols)
	block := make([]float32, blockRows*axes.Cols+kernel.PathLanes)
	for from := 0; from < t.rows.Rows; from += blockRows {
		dst := t.projected.Slice(from, min(from+blockRows, t.rows.Rows))
		affine.Apply(block, axes.Cols, t.singles[from*t.rows.Cols:], t.rows.Cols, dst.Rows)
		widen(dst.Data, block)
	}
	return t.projected
}

func widen(dst []float64, src []float32) {
	for i, value := range src[:len(dst)] {
		dst[i] = float64(value)
	}
}

// emission fits all densities on a spec's features, which are the first of the rows outside one fold.
func (t *table) emission(sums *stateSums, heldOut int, spec *steps.Spec) (Emission, error) {
	features := spec.Features()
	total, err := t.scatterWithout(sums, heldOut, features)
	if err != nil {
		return Emission{}, err
	}
	axes, means, err := total.discriminant(sums)
	if err != nil {
		return Emission{}, err
	}
	e := Emission{Scaler: t.scaler.WithChannels(dataset.Indexes(features)), Axes: axes}
	projected := t.project(axes)
	groups := make([]rowGroup, t.classes+t.clusters)
	var all rowGroup
	for fold, p := range t.parts {
		for row := p.from; fold != heldOut && row < p.to; row++ {
			all.add(row, 0)
			switch state := t.states[row]; {
			case state >= t.classes*stages:
				groups[t.classes+state-t.classes*stages].add(row, 0)
			case state >= 0:
				groups[state/stages].add(row, state%stages)
			}
		}
	}
	// The standardised rows are centred on zero.
	origin := linalg.New(1, axes.Cols)
	e.Background = fitDensity(all.residuals(projected, origin), origin, float64(len(all.rows)), 1)
	var centres []float64
	for i, group := range groups {
		if len(group.rows) == 0 { // only a cluster can lie wholly in one fold
			continue
		}
		own := means.Slice(t.classes*stages+max(i-t.classes, 0)-1, means.Rows)
		if i < t.classes {
			own = means.Slice(i*stages, (i+1)*stages)
		} else {
			own = own.Slice(1, 2)
		}
		centres = append(centres, own.Data...)
		residuals, rows := group.residuals(projected, own), float64(len(group.rows))
		shared := rowsForAxis*float64(axes.Cols)*t.repeats + sharedWeight*rows
		density := fitDensity(residuals, own, rows+shared, shared/(rows+shared))
		if i >= t.classes {
			e.Idle = append(e.Idle, density)
			continue
		}
		e.Classes = append(e.Classes, density)
		lead := density.meanLog(residuals) - e.Background.meanLog(group.residuals(projected, linalg.New(stages, axes.Cols)))
		e.Usual = append(e.Usual, max(lead, 1))
	}
	e.Adaptation = Adaptation{Centres: linalg.Wrap(centres, axes.Cols), Filter: gainFilter(&e, spec)}
	return e, nil
}

// rowGroup is the rows of one density, and which of its means each belongs to.
type rowGroup struct{ rows, means []int }

func (g *rowGroup) add(row, mean int) {
	g.rows = append(g.rows, row)
	g.means = append(g.means, mean)
}

func (g *rowGroup) residuals(projected, means linalg.Matrix) linalg.Matrix {
	residuals := linalg.New(len(g.rows), projected.Cols)
	for i, row := range g.rows {
		copy(residuals.Row(i), projected.Row(row))
		linalg.Axpy(-1, means.Row(g.means[i]), residuals.Row(i))
	}
	return residuals
}

// fitDensity takes as its covariance the residuals' scatter over a divisor, plus a multiple of the identity.
func fitDensity(residuals, means linalg.Matrix, divisor, identity float64) Density {
	covariance := linalg.New(means.Cols, means.Cols)
	covariance.AddGram(1/divisor, residuals.View(), linalg.Single)
	covariance.AddDiagonal(identity)
	whitener, _ := linalg.NewWhitener(covariance) // The identity makes it positive definite.
	whitening := linalg.Identity(means.Cols)
	whitener.Restore(whitening)
	return Density{Whitening: whitening, Means: linalg.Product(means.View(), whitening.View())}
}

// meanLog returns the mean log density of rows that lie so far from their means.
func (d Density) meanLog(residuals linalg.Matrix) float64 {
	whitened, fall := linalg.Product(residuals.View(), d.Whitening.View()), 0.0
	for i := range whitened.Rows {
		fall += linalg.Log(1 + linalg.Dot(whitened.Row(i), whitened.Row(i))/freedom)
	}
	return d.logPeak() - tailPower(whitened.Cols)*fall/float64(whitened.Rows)
}
