package arff

import (
	"slices"
	"strings"

	"seqlens/core/dataset"
	"seqlens/core/format/arrays"
	"seqlens/core/format/reading"
)

func (a *attribute) record() (record arrays.Record) {
	class := -1
	for _, inner := range a.inner {
		switch {
		case inner.isChannelByChannel():
			record = append(record, inner.series()...)
		case inner.kind == "relational":
			for _, column := range inner.inner {
				record = append(record, arrays.Field{Name: column.name, Value: column.cut(inner.bags)})
			}
		default:
			if inner.kind == "nominal" && reading.RoleOf(inner.name) == "" {
				class = len(record)
			}
			record = append(record, arrays.Field{Name: inner.name, Value: inner.slice(0, len(inner.numbers)+len(inner.texts))})
		}
	}
	if class >= 0 && !slices.ContainsFunc(record, func(f arrays.Field) bool { return reading.RoleOf(f.Name) == dataset.RoleLabel }) {
		record[class].Role = dataset.RoleLabel
	}
	return record
}

func (a *attribute) slice(from, to int) arrays.Value {
	if a.kind == "numeric" {
		return arrays.Vector(a.numbers[from:to])
	}
	return arrays.Texts(a.texts[min(from, len(a.texts)):min(to, len(a.texts))])
}

// cut returns an inner attribute's values, bag by bag.
func (a *attribute) cut(bags []int) (list arrays.List) {
	at := 0
	for _, rows := range bags {
		list, at = append(list, a.slice(at, at+rows)), at+rows
	}
	return list
}

// isChannelByChannel recognises the UEA archive's use of a relational attribute:
// its rows are channels, and its numbered attributes are frames.
func (a *attribute) isChannelByChannel() bool {
	stem := func(inner *attribute) string { return strings.TrimRight(inner.name, "0123456789") }
	return len(a.inner) > 1 && len(a.bags) > 0 && slices.Min(a.bags) == slices.Max(a.bags) &&
		!slices.ContainsFunc(a.inner, func(inner *attribute) bool { return inner.kind != "numeric" || stem(inner) != stem(a.inner[0]) })
}

// series returns one matrix of frames x channels a bag, and names the channels,
// which settles their axis.
func (a *attribute) series() arrays.Record {
	channels := a.bags[0]
	var list arrays.List
	for bag := range a.bags {
		frames := make([]float64, 0, len(a.inner)*channels)
		for _, frame := range a.inner {
			frames = append(frames, frame.numbers[bag*channels:][:channels]...)
		}
		list = append(list, arrays.Numbers{Shape: []int{len(a.inner), channels}, Values: frames})
	}
	return arrays.Record{{Name: a.name, Value: list}, {Name: "channels", Value: arrays.Texts(dataset.Numbered("ch", channels))}}
}
