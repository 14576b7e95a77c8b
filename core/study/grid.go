package study

import (
	"fmt"
	"slices"

	"seqlens/core/classify"
	"seqlens/core/dataset"
	"seqlens/core/fault"
	"seqlens/core/job"
	"seqlens/core/option"
	"seqlens/core/pipeline"
	"seqlens/core/reduce"
	"seqlens/core/split"
	"seqlens/core/train"
)

// allSuited, in a list of methods or classifiers, stands for all that suit the data.
const allSuited = "all"

var (
	methods = option.New[[]string]("methods",
		"The methods to compare with your own model. By default your `method` if you name one, and else `all` that suit the data.").
		OneOf(slices.Concat(pipeline.Method.Choices, []string{allSuited})...)
	classifiers = option.New[[]string]("classifiers",
		"The classifiers to try after each. By default your `classifier` if you name one, and else `all`: stages, dtw and hmm, or for vectors stages and knn.").
		OneOf(slices.Concat(pipeline.Classifier.Choices[:len(classify.Kinds)], []string{allSuited})...)
	dimensions = option.New[[]int](option.Dims.Name, "The numbers of axes to try.").Between(*option.Dims.Min, *option.Dims.Max)
	sweep      = option.New[string]("sweep", "One option of the fit to vary, such as stages or ridge.")
	values     = option.New[[]string]("values", "The values to give it.")

	// CompareOptions describes what Compare takes besides the options of a fit.
	CompareOptions = slices.Concat([]option.Spec{methods.Spec, classifiers.Spec, dimensions.Spec, sweep.Spec, values.Spec}, split.Options)
)

// modelsToCompare returns the options of each distinct model to test. The user's own is among
// them, and is the last unless the grid holds it already.
func modelsToCompare(j job.Job) (models []option.Values, err error) {
	if sweep.Given(j.Options) != values.Given(j.Options) {
		return nil, fault.Errorf(fault.BadOption, "`sweep` names an option and `values` lists its values; give both")
	}
	points := gridOf(j)
	gridSize := len(points)
	if own := ownModel(j); pipeline.Classifier.In(own) != pipeline.NoClassifier {
		points = append(points, own)
	}
	seen, swept := map[string]bool{}, false
	for k, point := range points {
		checked, err := option.Check(point, train.Options)
		if err != nil {
			return nil, err
		}
		effective := effectiveOptions(j.Data, checked)
		swept = swept || k < gridSize && effective[sweep.In(j.Options)] != nil
		if key := fmt.Sprint(effective); !seen[key] {
			seen[key] = true
			models = append(models, option.Pick(checked, slices.Concat(pipeline.Reads(effective), train.OwnOptions)))
		}
	}
	if sweep.Given(j.Options) && !swept {
		return nil, fault.Errorf(fault.BadOption, "`sweep` names %q, which none of these methods and classifiers reads", sweep.In(j.Options))
	}
	return models, nil
}

// ownModel returns the options with which the user would fit. A list of several `dims` belongs to the
// comparison, and is left out.
func ownModel(j job.Job) option.Values {
	own := option.Pick(j.Options, train.Options)
	delete(own, option.Dims.Name)
	if dims := dimensions.In(j.Options); len(dims) == 1 {
		own[option.Dims.Name] = dims[0]
	}
	return own
}

// effectiveOptions returns the value of every option that has an effect, so that they are
// equal for equal models.
func effectiveOptions(data *dataset.Dataset, given option.Values) option.Values {
	expanded := pipeline.Expand(data, dataset.Indexes(data.Len()), given)
	effective := option.Values{}
	for _, spec := range slices.Concat(pipeline.Reads(expanded), train.OwnOptions) {
		effective[spec.Name] = spec.Default
		if spec.Given(expanded) {
			effective[spec.Name] = expanded[spec.Name]
		}
	}
	delete(effective, pipeline.Plain.Name) // It has had its effect on the others.
	return effective
}

// gridOf returns every combination of the values to try.
func gridOf(j job.Job) []option.Values {
	suitedMethods, suitedClassifiers := suitedModels(j.Data)
	axes := []struct {
		name   string
		values []any
	}{
		{pipeline.Method.Name, choose(j.Options, methods, pipeline.Method.Spec, suitedMethods)},
		{option.Dims.Name, boxed(dimensions.In(j.Options))},
		{sweep.In(j.Options), boxed(values.In(j.Options))},
		{pipeline.Classifier.Name, choose(j.Options, classifiers, pipeline.Classifier.Spec, suitedClassifiers)},
	}
	grid := []option.Values{ownModel(j)}
	for _, axis := range axes {
		if len(axis.values) == 0 {
			continue
		}
		var wider []option.Values
		for _, point := range grid {
			for _, value := range axis.values {
				wider = append(wider, point.With(option.Values{axis.name: value}))
			}
		}
		grid = wider
	}
	return grid
}

// suitedModels returns the methods and classifiers that suit the data.
func suitedModels(data *dataset.Dataset) (methods, classifiers []string) {
	unsuited, classifiers := reduce.Vectors, []string{"stages", "dtw", "hmm"}
	if data.Vectors() {
		unsuited, classifiers = reduce.Sequences, []string{"stages", "knn"}
	}
	for _, method := range reduce.Methods {
		if method.MadeFor != unsuited {
			methods = append(methods, method.Name)
		}
	}
	return methods, classifiers
}

// choose returns the names to try. Without a list, a sweep or a named single option leaves nothing to vary.
func choose(options option.Values, list option.Option[[]string], single option.Spec, suited []string) (names []any) {
	if !list.Given(options) && !single.Given(options) && !sweep.Given(options) {
		return boxed(suited)
	}
	for _, name := range list.In(options) {
		if name == allSuited {
			names = append(names, boxed(suited)...)
		} else {
			names = append(names, name)
		}
	}
	return names
}

func boxed[T any](list []T) (values []any) {
	for _, value := range list {
		values = append(values, value)
	}
	return values
}

// byProjection gathers the models that differ only in their classifiers.
func byProjection(models []option.Values) (projections [][]option.Values) {
	place := map[string]int{}
	for _, options := range models {
		key := fmt.Sprint(pipeline.ProjectionOptions(options), option.Pick(options, train.OwnOptions))
		if train.Tune.In(options) {
			key = fmt.Sprint(options)
		}
		if _, seen := place[key]; !seen {
			place[key] = len(projections)
			projections = append(projections, nil)
		}
		projections[place[key]] = append(projections[place[key]], options)
	}
	return projections
}
