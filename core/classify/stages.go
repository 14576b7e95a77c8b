package classify

import (
	"slices"

	"seqlens/core/align"
	"seqlens/core/linalg"
	"seqlens/core/option"
	"seqlens/core/prepare"
)

var stages = Kind{
	Name:    "stages",
	Help:    "The class whose template of stages fits the sequence best. Stores no recording.",
	Options: []option.Spec{option.Stages.Spec, option.Warp.Spec},
	Fit:     fitStages,
	Empty:   func() Classifier { return new(Stages) },
}

// Stages scores a class by the mean squared distance from a sequence's frames to
// the class's template, along the best segmentation.
type Stages struct {
	// Templates holds each class's stage means (stages x dims).
	Templates []linalg.Matrix `json:"templates"`
	Warp      float64         `json:"warp"`
}

func fitStages(in Input) (Classifier, error) {
	s := &Stages{in.Templates, option.Warp.In(in.Options)}
	if s.Templates != nil {
		return s, nil
	}
	count := min(option.Stages.In(in.Options), in.Longest)
	segmenter := align.Segmenter{Warp: s.Warp}
	for c := range in.Classes {
		class := in.Class(c)
		for i := range class {
			class[i] = stretch(class[i], count)
		}
		uniform := align.Uniform(count, len(class), func(i int) int { return class[i].Len() })
		s.Templates = append(s.Templates, segmenter.Learn(class, uniform))
		in.Progress.Step(c+1, in.Classes)
	}
	return s, nil
}

func stretch(x align.Sequence, length int) align.Sequence {
	return align.Sequence{Data: prepare.Stretch(x.Data, x.Stride(), length), Width: x.Width}
}

// Fits implements [Classifier].
func (s *Stages) Fits(classes, dims int) bool {
	return s.Warp >= 1 && len(s.Templates) == classes &&
		!slices.ContainsFunc(s.Templates, func(t linalg.Matrix) bool { return !t.Is(s.Templates[0].Rows, dims) })
}

func (s *Stages) pack() []align.Template {
	templates := make([]align.Template, len(s.Templates))
	for c := range templates {
		templates[c].Set(s.Templates[c])
	}
	return templates
}

// Scorer implements [Classifier].
func (s *Stages) Scorer() Scorer {
	templates, segmenter := s.pack(), align.Segmenter{Warp: s.Warp}
	return func(scores []float64, x align.Sequence) {
		x = stretch(x, s.Templates[0].Rows)
		for c := range templates {
			scores[c] = -float64(segmenter.Segment(x, &templates[c], nil)) / float64(x.Len())
		}
	}
}

// Stager returns a function that writes each frame's stage, from 1, in the
// template of the given class.
func (s *Stages) Stager() func(dst []int32, x align.Sequence, class int) {
	templates, segmenter := s.pack(), align.Segmenter{Warp: s.Warp}
	ends := make([]int32, s.Templates[0].Rows)
	return func(dst []int32, x align.Sequence, class int) {
		stretched := stretch(x, len(ends))
		segmenter.Segment(stretched, &templates[class], ends)
		stage := 0
		for t := range dst {
			// The first stretched frame that is a copy of frame t.
			for copyOfT := (t*stretched.Len() + len(dst) - 1) / len(dst); copyOfT >= int(ends[stage]); {
				stage++
			}
			dst[t] = int32(stage + 1)
		}
	}
}
