//go:build js

package main

import (
	"slices"

	"seqlens/core/differences"
	"seqlens/core/linalg/kernel"
)

// withCurvesAttached moves the values of a report's curves out of its JSON, where thousands of
// curves would take seconds. The attached part holds each list of values after its length.
func withCurvesAttached(c *call, report *differences.Differences) (any, error) {
	var values []float64
	detach := func(test *differences.CurveTest) {
		test.Curves = slices.Clone(test.Curves) // The two tests may share them.
		for i := range test.Curves {
			curve := &test.Curves[i]
			for _, list := range []*[]float64{&curve.Mean, &curve.Deviation, &curve.Difference, &curve.T} {
				values = append(append(values, float64(len(*list))), *list...)
				*list = nil
			}
		}
	}
	detach(&report.CurveTest)
	if report.Shape != nil {
		detach(report.Shape)
	}
	c.attach(kernel.Bytes(values))
	return report, nil
}
