package align

import (
	"flag"
	"math"
	"os"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"seqlens/core/linalg"
)

func TestMain(m *testing.M) {
	_ = flag.Set("rapid.seed", "1")
	_ = flag.Set("rapid.checks", "500")
	os.Exit(m.Run())
}

// drawFrames draws small whole numbers, so that costs are exact and often tie.
func drawFrames(t *rapid.T, rows, width int) linalg.Matrix {
	m := linalg.New(rows, width)
	for i := range m.Data {
		m.Data[i] = float64(rapid.IntRange(-4, 4).Draw(t, "value"))
	}
	return m
}

func distance(a, b []float64) (sum float64) {
	for i := range a {
		sum += (a[i] - b[i]) * (a[i] - b[i])
	}
	return sum
}

// bruteForce tries every way to give the stages from this one on their frames.
func bruteForce(x, means linalg.Matrix, longest, stage, from int) float64 {
	if stage == means.Rows && from == x.Rows {
		return 0
	}
	best, cost := math.Inf(1), 0.0
	for t := from; stage < means.Rows && t < min(from+longest, x.Rows-(means.Rows-stage-1)); t++ {
		cost += distance(x.Row(t), means.Row(stage))
		best = min(best, cost+bruteForce(x, means, longest, stage+1, t+1))
	}
	return best
}

func costOf(x, means linalg.Matrix, ends []int32) (cost float64) {
	for t := range x.Rows {
		stage, _ := slices.BinarySearch(ends, int32(t+1))
		cost += distance(x.Row(t), means.Row(stage))
	}
	return cost
}

func TestSegmentEqualsBruteForce(t *testing.T) {
	var segmenter Segmenter
	rapid.Check(t, func(t *rapid.T) {
		stages, width := rapid.IntRange(1, 18).Draw(t, "stages"), rapid.IntRange(1, 9).Draw(t, "width")
		frames := stages + rapid.IntRange(0, max(4, 60/stages)).Draw(t, "spare frames")
		segmenter.Warp = rapid.SampledFrom([]float64{1, 1.3, 2, 3, 100}).Draw(t, "warp")
		x, means := drawFrames(t, frames, width), drawFrames(t, stages, width)
		longest := int(math.Ceil(segmenter.Warp * float64(frames) / float64(stages)))

		var template Template
		template.Set(means)
		ends := make([]int32, stages)
		got := float64(segmenter.Segment(NewSequence(x), &template, ends))
		if want := bruteForce(x, means, longest, 0, 0); got != want || costOf(x, means, ends) != want {
			t.Fatalf("cost %v along %v, want %v", got, ends, want)
		}
		from := int32(0)
		for _, end := range ends {
			if end <= from || int(end-from) > longest {
				t.Fatalf("%v has a stage outside 1..%d frames", ends, longest)
			}
			from = end
		}
	})
}

func TestLearnEndsAtAFixedPoint(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		stages := rapid.IntRange(1, 4).Draw(t, "stages")
		var frames []linalg.Matrix
		var sequences []Sequence
		for range rapid.IntRange(1, 3).Draw(t, "sequences") {
			x := drawFrames(t, rapid.IntRange(stages, 12).Draw(t, "frames"), 2)
			frames, sequences = append(frames, x), append(sequences, NewSequence(x))
		}
		alignment := Uniform(stages, len(frames), func(i int) int { return frames[i].Rows })
		means := (&Segmenter{Warp: 2}).Learn(sequences, alignment)

		residuals := linalg.New(stages, 2)
		for i, x := range frames {
			best := bruteForce(x, means, (2*x.Rows+stages-1)/stages, 0, 0)
			if cost := costOf(x, means, alignment.Ends(i)); cost > best+1e-3 {
				t.Fatalf("sequence %d costs %v, and could cost %v", i, cost, best)
			}
			for frame := range x.Rows {
				stage, _ := slices.BinarySearch(alignment.Ends(i), int32(frame+1))
				linalg.Axpy(1, x.Row(frame), residuals.Row(stage))
				linalg.Axpy(-1, means.Row(stage), residuals.Row(stage))
			}
		}
		if linalg.Dot(residuals.Data, residuals.Data) > 1e-18 {
			t.Fatalf("the template is not the stages' means: %v", residuals.Data)
		}
	})
}

func TestUniformPutsFrameTInStageFloorTLOverT(t *testing.T) {
	for frames := 5; frames < 40; frames++ {
		ends := Uniform(5, 1, func(int) int { return frames }).Ends(0)
		for frame := range frames {
			if stage, _ := slices.BinarySearch(ends, int32(frame+1)); stage != frame*5/frames {
				t.Fatalf("frame %d of %d is in stage %d", frame, frames, stage)
			}
		}
	}
}
