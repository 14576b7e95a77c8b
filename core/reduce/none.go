package reduce

import "seqlens/core/option"

var none = Method{
	Name:           "none",
	Help:           "No projection: the channels themselves, scaled unless `scale` is off.",
	Options:        []option.Spec{option.Scale.Spec},
	UsesUnlabelled: true,
	Fit: func(in Input) (*Result, error) {
		scaler, err := fitScaler(in.Sample, in.Options)
		return &Result{Scaler: scaler, Projection: Projection{KeepsUnits: !option.Scale.In(in.Options)}}, err
	},
}
