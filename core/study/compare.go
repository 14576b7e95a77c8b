package study

import (
	"cmp"
	"fmt"
	"slices"

	"seqlens/core/job"
	"seqlens/core/monitor"
	"seqlens/core/note"
	"seqlens/core/option"
	"seqlens/core/pipeline"
	"seqlens/core/score"
	"seqlens/core/split"
)

// Comparison is the report on several models, all tested on the same splits.
type Comparison struct {
	Protocol split.Protocol  `json:"protocol"`
	Chance   float64         `json:"chance"`
	Tested   int             `json:"tested"`
	Sweep    string          `json:"sweep,omitempty"`
	Rows     []ComparisonRow `json:"rows"`
	Notes    []note.Note     `json:"notes"`
}

// ComparisonRow is one method and classifier at one setting. It has either figures or a failure.
type ComparisonRow struct {
	// Method is "auto" for the default model, whose settings differ from any published method's.
	Method     string `json:"method"`
	Classifier string `json:"classifier"`
	// Own is set on the model that `fit` and `evaluate` would give with the same options.
	Own bool `json:"own"`
	// Dims is what was asked for, and Axes the most that any split supported.
	Dims int `json:"dims,omitempty"`
	Axes int `json:"axes"`
	// Value is that of the swept option.
	Value   any      `json:"value,omitempty"`
	Figures *Metrics `json:"figures,omitempty"`
	// Gap is the interval of the best row's accuracy less this one's, paired by person. It is
	// widened for all the pairs of rows that could have been compared. The best row has none.
	Gap *Interval `json:"gap,omitempty"`
	// Behind is set if that interval lies above zero.
	Behind  bool   `json:"behind"`
	Failure string `json:"failure,omitempty"`

	outcomes []bool
}

// Metrics is the headline of an [Evaluation].
type Metrics struct {
	score.Means
	Interval Interval `json:"interval"`
}

type comparisonStep = job.Step[Task, *Comparison]

func nextComparison(j job.Job, outcomes []Outcome, progress monitor.Progress) (comparisonStep, error) {
	d, err := split.ForScoring(j, "compare")
	if err != nil {
		return comparisonStep{}, err
	}
	models, err := modelsToCompare(j)
	if err != nil {
		return comparisonStep{}, err
	}
	projections := byProjection(models)
	if len(outcomes) == 0 {
		var tasks []Task
		for _, sharing := range projections {
			tasks = append(tasks, modelTasks(j, d, sharing...)...)
		}
		return comparisonStep{Tasks: tasks}, checkScoreMemory(d, len(models))
	}

	c := &Comparison{Protocol: d.Protocol, Sweep: sweep.In(j.Options), Notes: d.Notes}
	var failure error
	var trials score.Trials
	var read []option.Spec
	for p, sharing := range projections {
		for i, options := range sharing {
			row, effective := newRow(j, options)
			read = append(read, pipeline.Reads(effective)...)
			e, err := evaluate(d, outcomes[p*len(d.Splits):(p+1)*len(d.Splits)], i, progress.Nth(len(c.Rows), len(models)))
			if err != nil {
				failure = err
				row.Failure = err.Error()
			} else {
				trials = e.trials
				c.record(&row, e)
			}
			c.Rows = append(c.Rows, row)
		}
	}
	if c.Tested == 0 {
		return comparisonStep{}, failure
	}
	c.testAgainstBest(trials)
	c.Notes = append(c.Notes, pipeline.Unused(j.Options, read)...)
	return comparisonStep{Result: c}, nil
}

// newRow names a model, and also returns its effective options.
func newRow(j job.Job, options option.Values) (ComparisonRow, option.Values) {
	effective := effectiveOptions(j.Data, options)
	row := ComparisonRow{
		Method: pipeline.Method.In(options), Classifier: pipeline.Classifier.In(effective), Value: effective[sweep.In(j.Options)],
		Own: fmt.Sprint(effective) == fmt.Sprint(effectiveOptions(j.Data, ownModel(j))),
	}
	if pipeline.Plain.In(options) {
		row.Method = pipeline.Method.In(effective)
	}
	row.Dims, _ = options[option.Dims.Name].(int)
	return row, effective
}

func (c *Comparison) record(row *ComparisonRow, e *Evaluation) {
	row.Classifier = pipeline.Classifier.In(e.Options) // Tuning may have chosen another.
	row.Axes = e.Axes
	row.Figures = &Metrics{e.Means, e.Interval}
	row.outcomes = e.outcomes
	c.Chance = e.Chance
	c.Tested = e.Tested
	c.Notes = addNotes(c.Notes, slices.DeleteFunc(e.Notes, func(n note.Note) bool { return n.Code == "fewer-dims" }))
}

// testAgainstBest corrects for all pairs of rows, since any row might have come out best.
// Of rows that tie, the user's own counts as the best.
func (c *Comparison) testAgainstBest(trials score.Trials) {
	var rows []*ComparisonRow
	for i := range c.Rows {
		switch row := &c.Rows[i]; {
		case row.Figures != nil && row.Own:
			rows = slices.Insert(rows, 0, row)
		case row.Figures != nil:
			rows = append(rows, row)
		}
	}
	best := slices.MaxFunc(rows, func(a, b *ComparisonRow) int { return cmp.Compare(a.Figures.Accuracy, b.Figures.Accuracy) })
	for _, row := range rows {
		if row != best {
			low, high := trials.Lead(best.outcomes, row.outcomes, len(rows)*(len(rows)-1)/2)
			row.Gap = &Interval{low, high, row.Figures.Interval.Over}
			row.Behind = low > 0
		}
	}
}
