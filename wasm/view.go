//go:build js

package main

import (
	"seqlens/core/example"
	"seqlens/core/linalg/kernel"
	"seqlens/core/option"
	"seqlens/core/study"
	"seqlens/core/view"
)

func simulate(c *call, options option.Values) (any, error) {
	options, err := option.Check(options, []option.Spec{option.Seed.Spec})
	if err != nil {
		return nil, err
	}
	return c.giveDataset(example.Study(uint64(option.Seed.In(options))))
}

func makeView(c *call, request view.Request) (any, error) {
	request.Model, request.Data, request.Test = c.model(), c.dataset(1), c.dataset(2)
	v, err := view.Make(request)
	if err != nil {
		return nil, err
	}
	var paths []float64
	for _, trial := range v.Trials {
		paths = append(paths, trial.Path.Data...)
	}
	c.attach(kernel.Bytes(paths))
	return v, nil
}

func holdOut(c *call, options option.Values) (any, error) {
	model, held, err := study.HoldOut(c.dataset(0), options, c.progress)
	if err != nil {
		return nil, err
	}
	facts, err := c.giveModel(model)
	return map[string]any{"facts": facts, "heldOut": held}, err
}
