//go:build js

package main

import "seqlens/core/study"

func outline(c *call, _ noArgs) (any, error) { return study.OutlineOf(c.dataset(0)), nil }

type nextArgs struct {
	Job      study.Job       `json:"job"`
	Outcomes []study.Outcome `json:"outcomes"`
}

func next(_ *call, args nextArgs) (any, error) { return study.Next(args.Job, args.Outcomes) }

func run(c *call, task study.Task) (any, error) {
	return study.Run(c.dataset(0), c.dataset(1), task, c.progress)
}
