//go:build js

package main

import (
	"seqlens/core/dataset"
	"seqlens/core/linalg/kernel"
	"seqlens/core/option"
	"seqlens/core/pipeline"
)

// modelFacts is what JavaScript shows of a model without asking again.
type modelFacts struct {
	Options         option.Values    `json:"options"`
	Reading         *dataset.Reading `json:"reading,omitempty"`
	Channels        []string         `json:"channels"`
	Classes         []string         `json:"classes"`
	Dims            int              `json:"dims"`
	Eigenvalues     []float64        `json:"eigenvalues"`
	Objective       []float64        `json:"objective"`
	KeepsRecordings bool             `json:"keepsRecordings"`
	Notes           []option.Note    `json:"notes"`
}

func factsOf(m *pipeline.Model) modelFacts {
	return modelFacts{m.Options, m.Reading, m.Channels, m.Classes, m.Dims(), m.Eigenvalues, m.Objective, m.KeepsRecordings(), m.Notes}
}

func fit(c *call, options option.Values) (any, error) {
	model, err := pipeline.Fit(c.dataset(0), options, c.progress)
	if err != nil {
		return nil, err
	}
	return c.giveModel(model)
}

// giveModel makes a model the call's output.
func (c *call) giveModel(model *pipeline.Model) (any, error) {
	file, err := model.Save()
	c.attach(file)
	c.keep(model)
	return factsOf(model), err
}

func open(c *call, _ noArgs) (any, error) { return factsOf(c.model()), nil }

type transformArgs struct {
	Stages bool `json:"stages"`
}

func transform(c *call, args transformArgs) (any, error) {
	model, data := c.model(), c.dataset(1)
	projected, err := model.Transform(data, c.progress.Part(0, 0.5))
	if err == nil && args.Stages {
		projected.Stages, err = model.Stages(data, c.progress.Part(0.5, 1))
	}
	if err != nil {
		return nil, err
	}
	return c.giveDataset(projected)
}

func predict(c *call, _ noArgs) (any, error) {
	prediction, err := c.model().Predict(c.dataset(1), nil, c.progress)
	if err != nil {
		return nil, err
	}
	c.attach(kernel.Bytes(prediction.Scores.Data))
	return map[string]any{"classes": prediction.Classes, "notes": prediction.Notes}, nil
}
