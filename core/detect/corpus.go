package detect

import (
	"sort"

	"seqlens/core/dataset"
	"seqlens/core/detect/steps"
	"seqlens/core/fault"
	"seqlens/core/linalg"
	"seqlens/core/monitor"
)

// corpus is the steps of the spans that are learned from.
type corpus struct {
	features linalg.Matrix
	// starts and ends hold each step's first frame, and the one after its last.
	starts, ends []int
	excerpts     []excerpt
}

// excerpt is the steps of one span.
type excerpt struct {
	span
	// first is its first row in the corpus, and steps its number of rows.
	first, steps int
	// shifted is set in a repeat of the span, whose steps start a few frames later.
	shifted bool
}

// newCorpus describes the spans. With few examples it does so several times, with the steps
// shifted: in use, an event may start anywhere within a step.
func newCorpus(t Training, spec *steps.Spec, spans []span, progress monitor.Progress) (*corpus, error) {
	const (
		fewExamples = 8
		mostShifts  = 3
		// At 8 bytes a value, and with the copies that a fit makes.
		mostCorpusValues = 100e6
	)
	shifts := 1
	if len(t.Marks) < fewExamples*t.Classes {
		shifts = min(mostShifts, spec.Length)
	}
	rows := 0.0
	for _, s := range spans {
		rows += float64(shifts) * (float64(s.To-s.From)/t.framesInTick(s.Sequence, spec.Rate)/float64(spec.Length) + 0.5)
	}
	if rows*float64(spec.Features()) > mostCorpusValues {
		return nil, fault.Errorf(fault.TooLarge, "the longest events last too many times as long as the short ones to learn both; mark shorter parts of them")
	}
	c := &corpus{features: linalg.Matrix{Cols: spec.Features(), Data: make([]float64, 0, int(rows)*spec.Features())}}
	r := reader{corpus: c, training: t, spec: spec}
	r.stream = steps.NewStream(spec, r.keep)
	for shift := range shifts {
		for from := 0; from < len(spans); {
			to := from + 1
			for to < len(spans) && spans[to].follows(spans[to-1]) {
				to++
			}
			r.read(spans[from:to], float64(shift)/float64(shifts))
			progress.Nth(shift, shifts).Step(to, len(spans))
			from = to
		}
	}
	return c, nil
}

// stillest returns a [steps.Spec.Liveliest] that nearly all steps of the events lie above.
func (c *corpus) stillest(spec *steps.Spec, lasting bool) float64 {
	const margin = 0.05
	share := 0.03
	// A gesture differs from rest by the order of its stages too. A lasting activity has only this, so it is stricter.
	if lasting {
		share = 0.08
	}
	var activities []float64
	for _, e := range c.excerpts {
		for i := 0; e.Class >= 0 && i < e.steps; i++ {
			activities = append(activities, spec.Liveliest(c.features.Row(e.first+i)))
		}
	}
	return quantile(activities, share) - margin
}

func (s span) follows(before span) bool { return s.Sequence == before.Sequence && s.From == before.To }

// reader fills a corpus.
type reader struct {
	corpus   *corpus
	training Training
	spec     *steps.Spec
	stream   *steps.Stream
	// wanted is the frames whose steps are kept. A frame's number in the stream plus offset is that in its recording.
	wanted dataset.Piece
	offset int
}

// read adds consecutive spans, with the steps shifted by a share of their length.
func (r *reader) read(spans []span, shift float64) {
	c, data, sequence := r.corpus, r.training.Data, spans[0].Sequence
	r.wanted = dataset.Piece{Sequence: sequence, From: spans[0].From, To: spans[len(spans)-1].To}
	framesInStep := float64(r.spec.Length) * r.training.framesInTick(sequence, r.spec.Rate)
	before, after := r.spec.Reach()
	from := max(r.wanted.From-int(float64(before)*framesInStep), 0) + int(shift*framesInStep)
	to := min(r.wanted.To+int(float64(after+1)*framesInStep), data.Length(sequence))
	from = min(from, r.wanted.To-1)
	r.offset = from - (r.stream.Last().Frame + 1)
	first := c.features.Rows
	Feed(data, dataset.Piece{Sequence: sequence, From: from, To: to}, r.spec.Rate, r.stream.Push)
	r.stream.End()
	if first == c.features.Rows {
		return
	}
	// A step belongs to the span that holds its middle. An event too short to hold one borrows the nearest.
	for _, s := range spans {
		steps := sort.Search(c.features.Rows-first, func(i int) bool { return c.starts[first+i]+c.ends[first+i] >= 2*s.To })
		e := excerpt{span: s, first: first, steps: steps, shifted: shift > 0}
		if steps == 0 && s.Class >= 0 {
			e.first, e.steps = min(first, c.features.Rows-1), 1
		}
		if e.steps > 0 {
			c.excerpts = append(c.excerpts, e)
		}
		first += steps
	}
}

func (r *reader) keep(block steps.Block) {
	c := r.corpus
	for t := range block.Features.Rows {
		start, end := block.Bounds[t].Frame+r.offset, block.Bounds[t+1].Frame+r.offset
		if end > r.wanted.From && start < r.wanted.To {
			c.features.Data = append(c.features.Data, block.Features.Row(t)...)
			c.features.Rows++
			c.starts = append(c.starts, start)
			c.ends = append(c.ends, end)
		}
	}
}

// Feed gives a piece of a recording to push, some frames at a time, with their times in
// seconds. It gives no times if the recording has no clock, or ticks at the given rate.
func Feed(data *dataset.Dataset, piece dataset.Piece, rate float64, push func(frames, times []float64)) {
	const chunkFrames = 8192
	width, frames, own := data.Width(), data.Sequence(piece.Sequence), data.RateOf(piece.Sequence)
	var times []float64
	for from := piece.From; from < piece.To; from += chunkFrames {
		to := min(from+chunkFrames, piece.To)
		switch {
		case rate == 0:
		case data.Times != nil && data.TimeUnit > 0:
			times = append(times[:0], data.Times[data.Offsets[piece.Sequence]:][from:to]...)
			linalg.Scale(data.TimeUnit, times)
		case own > 0 && own != rate:
			times = linalg.Resize(times, to-from)
			for i := range times {
				times[i] = float64(from+i) / own
			}
		}
		push(frames[from*width:to*width], times)
	}
}
