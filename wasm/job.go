//go:build js

package main

import (
	"encoding/json"

	"seqlens/core/job"
	"seqlens/core/linalg"
	"seqlens/core/linalg/kernel"
	"seqlens/core/option"
	"seqlens/core/study"
)

// jobArgs asks for one task to be run or, without one, for the job's next step.
type jobArgs[Task, Outcome any] struct {
	Options  option.Values `json:"options"`
	Outcomes []Outcome     `json:"outcomes"`
	Task     *Task         `json:"task"`
}

// jobStep holds either a round of tasks or the result.
type jobStep struct {
	Tasks  any     `json:"tasks,omitempty"`
	Share  float64 `json:"share,omitempty"`
	Result any     `json:"result"`
}

// serving makes an operation of a kind of job. Its inputs are the data and any test
// set, and then any arrays of the outcomes so far. Give turns the job's result into the response.
func serving[Task, Outcome, Result any](kind job.Kind[Task, Outcome, Result], give func(*call, Result) (any, error)) operation {
	return func(c *call) (any, error) {
		var args jobArgs[Task, Outcome]
		if err := json.Unmarshal(c.Args, &args); err != nil {
			return nil, err
		}
		j, err := kind.New(c.dataset(0), c.dataset(1), args.Options)
		if err != nil {
			return nil, err
		}
		if args.Task != nil {
			outcome, err := kind.Run(j, *args.Task, c.progress)
			for _, array := range arraysOf(outcome) {
				c.attach(kernel.Bytes(*array))
				*array = nil
			}
			return outcome, err
		}
		for i, array := range arraysOf(args.Outcomes...) {
			*array = kernel.Numbers[float64](c.files(len(c.values) - 1)[i])
		}
		step, err := kind.Next(j, args.Outcomes, c.progress)
		if err != nil || len(step.Tasks) > 0 {
			return jobStep{Tasks: step.Tasks, Share: step.Share}, err
		}
		result, err := give(c, step.Result)
		return jobStep{Result: result}, err
	}
}

func arraysOf[Outcome any](outcomes ...Outcome) (arrays []*linalg.Floats) {
	for _, outcome := range outcomes {
		if bulky, ok := any(outcome).(job.Bulky); ok {
			arrays = append(arrays, bulky.Arrays()...)
		}
	}
	return arrays
}

// withBulkApart leaves the scores out of an evaluation, since JavaScript has them from the tasks,
// and attaches the confusion matrix, so that JavaScript need not parse it until it is read.
func withBulkApart(c *call, e *study.Evaluation) (any, error) {
	for i := range e.Predictions {
		e.Predictions[i].Scores = nil
	}
	confusion, err := json.Marshal(e.Confusion)
	c.attach(confusion)
	e.Confusion = nil
	return e, err
}

// asJSON gives a result that needs no attached parts.
func asJSON[Result any](_ *call, result Result) (any, error) { return result, nil }
