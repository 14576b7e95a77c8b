//go:build js

package main

import (
	"seqlens/core/dataset"
	"seqlens/core/format"
	"seqlens/core/format/export"
	"seqlens/core/inspect"
	"seqlens/core/option"
)

type loadArgs struct {
	Names   []string         `json:"names"`
	Options option.Values    `json:"options"`
	Like    *dataset.Reading `json:"like"`
	// Classes holds those of the model or dataset that Like belongs to.
	Classes []string `json:"classes"`
}

type neededArgs struct {
	loadArgs
	Sizes []int64 `json:"sizes"`
}

func needed(_ *call, args neededArgs) (any, error) {
	return format.Needed(args.Names, args.Sizes, args.Options)
}

func load(c *call, args loadArgs) (any, error) {
	contents := c.files(0)
	files := make([]format.File, len(args.Names))
	for i, name := range args.Names {
		// The reader gets the only reference, so that it can free each file when done.
		files[i], contents[i] = format.File{Name: name, Bytes: contents[i], Disposable: true}, nil
	}
	if args.Like != nil {
		args.Like.ModelClasses = args.Classes
	}
	data, err := format.Read(files, args.Options, args.Like, c.progress)
	if err != nil {
		return nil, err
	}
	return c.giveDataset(data)
}

// sortFiles says of each file whether it is a "model", a "recipe", or neither.
func sortFiles(c *call, _ noArgs) (any, error) {
	kinds := []string{}
	for _, content := range c.files(0) {
		kinds = append(kinds, format.OwnKind(content))
	}
	return kinds, nil
}

func summarize(c *call, _ noArgs) (any, error) {
	return inspect.Summarize(c.dataset(0)), nil
}

type exportArgs struct {
	Format string `json:"format"`
}

func exportData(c *call, args exportArgs) (any, error) {
	file, err := export.Write(c.dataset(0), args.Format, c.progress)
	c.attach(file)
	return nil, err
}
