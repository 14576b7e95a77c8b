//go:build js

package main

import (
	"encoding/json"

	"seqlens/core/catalog"
	"seqlens/core/dataset"
	"seqlens/core/differences"
	"seqlens/core/monitor"
	"seqlens/core/pipeline"
	"seqlens/core/scan"
	"seqlens/core/study"
	"seqlens/core/train"
)

type operation func(*call) (any, error)

// operations lists everything that JavaScript can ask for.
var operations = map[string]operation{
	"describe": func(*call) (any, error) { return catalog.Describe(), nil },

	"needed":  taking(needed),
	"sort":    taking(sortFiles),
	"load":    taking(load),
	"arrays":  taking(fromArrays),
	"inspect": taking(summarize),
	"export":  taking(exportData),
	"example": taking(simulate),

	"fit":       serving(train.Fitting(), (*call).giveModel),
	"open":      taking(open),
	"transform": taking(transform),
	"predict":   taking(predict),

	"evaluate": serving(study.Evaluate, withBulkApart),
	"compare":  serving(study.Compare, asJSON),
	"explain":  serving(study.Explain, asJSON),

	"differences": serving(differences.Finding, withCurvesAttached),

	"fitScan":      marking(serving(scan.Fitting, (*call).giveModel)),
	"evaluateScan": marking(serving(scan.Evaluate, asJSON)),
	"scan":         taking(scanRecordings),
	"listen":       taking(listen),
	"events":       marking(taking(listEvents)),
	"cut":          marking(taking(cut)),

	"view":     taking(makeView),
	"holdOut":  taking(holdOut),
	"bodies":   taking(makeBodies),
	"envelope": taking(makeEnvelope),
}

// taking makes an operation of a function that takes decoded arguments.
func taking[Args any](function func(*call, Args) (any, error)) operation {
	return func(c *call) (any, error) {
		var args Args
		if err := json.Unmarshal(c.Args, &args); err != nil {
			return nil, err
		}
		return function(c, args)
	}
}

type noArgs struct{}

// call is an operation's access to its inputs and outputs.
type call struct {
	*request
	cache    *cache
	progress monitor.Progress
	values   []any
	parts    [][]byte
}

// dataset returns input i, or nil if the call has no such input.
func (c *call) dataset(i int) *dataset.Dataset { return inputAt[*dataset.Dataset](c, i) }

// model returns the first input, which is where a model always stands.
func (c *call) model() *pipeline.Model { return inputAt[*pipeline.Model](c, 0) }

func (c *call) files(i int) [][]byte { return inputAt[[][]byte](c, i) }

func inputAt[T any](c *call, i int) (value T) {
	if i < len(c.values) {
		value, _ = c.values[i].(T)
	}
	return value
}

// attach adds parts to the response.
func (c *call) attach(parts ...[]byte) { c.parts = append(c.parts, parts...) }

// keep caches the call's output, which the attached parts also make up.
func (c *call) keep(value any) {
	bytes := 0
	for _, part := range c.parts {
		bytes += len(part)
	}
	c.cache.put(c.Output, value, bytes)
}
