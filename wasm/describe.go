//go:build js

package main

import (
	"seqlens/core/classify"
	"seqlens/core/format"
	"seqlens/core/option"
	"seqlens/core/reduce"
	"seqlens/core/study"
	"seqlens/core/view"
)

func describeOptions(*call, noArgs) (any, error) {
	options := map[string][]option.Spec{"load": format.Options, "fit": study.FitOptions, "view": view.Options}
	for name, kind := range study.Kinds {
		options[name] = kind.Options
	}
	return map[string]any{"options": options, "methods": reduce.Methods, "classifiers": classify.Kinds}, nil
}
