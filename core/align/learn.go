package align

import (
	"cmp"
	"slices"

	"seqlens/core/linalg"
	"seqlens/core/linalg/kernel"
	"seqlens/core/monitor"
	"seqlens/core/prepare"
)

// MaxRounds caps each of LT-LDA's two loops.
const MaxRounds = 30

// batchFrames is about how many frames' costs are computed at once, and used while they are in the cache.
const batchFrames = 256

// Learner runs Algorithm 1 of Su and Wu on one class after another, reusing its buffers.
type Learner struct {
	Segmenter
	// Keep makes each class cache its scaled frames for the next Learn, at 4 bytes a value.
	Keep bool
	// Passes caps the passes over a class, in place of [MaxRounds], unless it is 0.
	Passes int

	cuts              cuts
	scaled, projected []float32
	// plans caches the results of [planTiles], by the number of frames and of stages.
	plans map[[2]int][]kernel.CutTile
}

// classFrames is a class's data in the form that segmentation reads.
type classFrames struct {
	// frames holds all sequences end to end, and then [padding].
	frames []float32
	// longest holds the most frames that a stage of each sequence may last.
	longest []int
	// tiles lists the costs that each sequence needs. It is nil if computing all is faster.
	tiles [][]kernel.CutTile
}

// Learn takes each class's stage means and segments its sequences against them,
// until nothing moves. It measures distances between scaled frames, after projecting
// them by weights (channels x axes) unless that is empty. It reports whether anything moved.
func (l *Learner) Learn(classes []*Class, weights linalg.Matrix, progress monitor.Progress) (moved bool) {
	space := newSpace(weights)
	for i, class := range classes {
		moved = l.learn(class, space) || moved
		progress.Step(i+1, len(classes))
	}
	return moved
}

func (l *Learner) learn(c *Class, space *space) (moved bool) {
	stages := len(c.Counts)
	if stages == 1 {
		return false
	}
	r := l.scaledFrames(c)
	projected := false
	l.ends = linalg.Resize(l.ends, stages)
	for range cmp.Or(l.Passes, MaxRounds) {
		l.cuts.set(c, space, projected)
		count := l.recut(c, &r)
		if count == 0 {
			break
		}
		moved = true
		if space != nil && !projected && space.worthProjecting(stages, count) {
			l.projected = space.project(l.projected, r.frames[:len(r.frames)-padding])
			r.frames = l.projected
			projected = true
		}
	}
	return moved
}

// scaledFrames scales a class's frames to float32, unless the class has them cached.
func (l *Learner) scaledFrames(c *Class) classFrames {
	if c.kept != nil {
		return *c.kept
	}
	width, stages := c.sample.Width, len(c.Counts)
	r := classFrames{frames: linalg.Resize(l.scaled, c.sample.Frames()*width+padding)}
	tiled := tilingIsFaster(width, stages, l.Warp)
	for i, member := range c.sample.Members {
		prepare.Apply(c.scaler, r.frames[c.offsets[i]*width:], width, member.Frames)
		r.longest = append(r.longest, l.longest(c.sample.Length(i), stages))
		if tiled {
			r.tiles = append(r.tiles, l.plan(c.sample.Length(i), stages))
		}
	}
	if l.Keep {
		c.kept = &r
	} else {
		l.scaled = r.frames
	}
	return r
}

func (l *Learner) plan(frames, stages int) []kernel.CutTile {
	if l.plans == nil {
		l.plans = map[[2]int][]kernel.CutTile{}
	}
	tiles, known := l.plans[[2]int{frames, stages}]
	if !known {
		tiles = planTiles(frames, stages, l.longest(frames, stages))
		l.plans[[2]int{frames, stages}] = tiles
	}
	return tiles
}

// recut segments every sequence against the cuts, and returns how many moved.
func (l *Learner) recut(c *Class, r *classFrames) (moved int) {
	stages, width := len(l.ends), l.cuts.width
	if r.tiles != nil {
		for i, tiles := range r.tiles {
			start, count := c.offsets[i], c.offsets[i+1]-c.offsets[i]
			l.table.Reset(count, stages)
			l.table.SetCosts(tiles, r.frames[start*width:], count, width, l.cuts.rows)
			moved += l.follow(c, r.longest, i, i+1)
		}
		return moved
	}
	l.cuts.makePanels()
	for i, n := 0, len(c.sample.Members); i < n; {
		start := c.offsets[i]
		next, _ := slices.BinarySearch(c.offsets[:n], start+batchFrames)
		l.table.Reset(c.offsets[next]-start, stages)
		l.cuts.setAll(&l.table, r.frames[start*width:], c.offsets[next]-start)
		moved += l.follow(c, r.longest, i, next)
		i = next
	}
	return moved
}

// follow gives the sequences first..next-1, whose costs are in the table, their best paths. It returns how many moved.
func (l *Learner) follow(c *Class, longest []int, first, next int) (moved int) {
	start, from := c.offsets[first], 0
	for i := first; i < next; i++ {
		to := c.offsets[i+1] - start
		l.table.Solve(from, to, longest[i])
		if l.table.Trace(l.ends, c.ends(i)) {
			c.recut(i, l.ends)
			moved++
		}
		from = to
	}
	return moved
}

// Template learns the stage means (stages x width) of sequences that need no scaling.
func (l *Learner) Template(sequences []linalg.Matrix, stages int) linalg.Matrix {
	class, means := unscaledClass(sequences, stages), linalg.New(stages, sequences[0].Cols)
	l.learn(class, nil)
	Means(means.Data, class)
	return means
}
