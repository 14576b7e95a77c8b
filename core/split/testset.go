package split

import (
	"slices"

	"seqlens/core/dataset"
	"seqlens/core/note"
	"seqlens/core/phrase"
	"seqlens/core/pipeline"
)

// againstTestSet makes the one split that the user gave, and keeps what it tests out of training.
func againstTestSet(data, test *dataset.Dataset) (*Design, error) {
	d := &Design{Tested: test, Splits: make([]Split, 1), Protocol: Protocol{Kind: "test", Folds: 1, Description: "a separate test set"}}
	d.Classes, _ = dataset.Index(slices.Concat(data.Labels, test.Labels))
	for i := range test.Len() {
		if test.Label(i) != "" {
			d.Splits[0].Tested = append(d.Splits[0].Tested, i)
		}
	}
	if d.Splits[0].Tested == nil {
		return nil, pipeline.ErrNoLabels(test, "the test set")
	}
	if skipped := test.Len() - len(d.Splits[0].Tested); skipped > 0 {
		d.Notes = append(d.Notes, note.Infof("unlabelled-test", "the figures leave out %s without a label", phrase.Count(skipped, "test sequence")))
	}
	if _, unseen := SharedNames(data.Labels, test.Labels); unseen != nil {
		d.Notes = append(d.Notes, note.Warnf("untrained-class", "the training data has no %s, so those test sequences count as wrong", phrase.Quote(unseen...)))
	}
	shared, unseen := SharedNames(data.Groups, test.Groups)
	d.Protocol.Grouped = data.Groups != nil && unseen != nil && shared == nil
	if d.Protocol.Grouped {
		d.Protocol.Description += " of other groups"
	} else if shared != nil {
		d.Notes = append(d.Notes, note.Warnf("groups-mixed", "both sets have sequences of %s, so expect less for a new person", phrase.Quote(shared...)))
	}
	d.Observations = Observe(test, true)
	return d, d.excludeTestCopies(data)
}

// alongGivenSplit is [againstTestSet] for one dataset whose files came divided into
// the training and the test sequences.
func alongGivenSplit(data *dataset.Dataset, training, test []int) (*Design, error) {
	d, err := againstTestSet(data.Subset(training), data.Subset(test))
	if err != nil {
		return nil, err
	}
	only := &d.Splits[0]
	for k, i := range only.Held {
		only.Held[k] = training[i]
	}
	only.Held = append(only.Held, test...)
	slices.Sort(only.Held)
	for k, i := range only.Tested {
		only.Tested[k] = test[i]
	}
	units := make([]int, data.Len())
	for i, unit := range d.Observations.Units {
		units[test[i]] = unit
	}
	d.Tested = data
	d.Observations.Units = units
	d.Protocol.Description += ", as the files divide it"
	d.Notes = append(d.Notes, note.Infof("given-split", "the files come divided into %d training and %d test sequences, and that split was kept; set `folds` to cross-validate instead", len(training), len(test)))
	return d, nil
}

// excludeTestCopies keeps out of training whatever repeats frames of the test set.
func (d *Design) excludeTestCopies(data *dataset.Dataset) error {
	test, err := Matched(d.Tested, data)
	if err != nil {
		return err
	}
	// The test set's sequences are numbered after the training set's.
	_, classes := dataset.Index(data.Labels)
	classes = append(classes, slices.Repeat([]int{-1}, test.Len())...)
	all := dataset.Indexes(len(classes))
	avoidable, needed := findDependence(classes, data, test).leaks(all[:data.Len()], all[data.Len():])
	d.Splits[0].Held = avoidable
	if avoidable != nil {
		d.Notes = append(d.Notes, note.Infof("copies", "training leaves out %s whose frames are also in the test set", phrase.Count(len(avoidable), "sequence")))
	}
	if needed != nil {
		d.Notes = append(d.Notes, warnOfCopiedClasses(data, needed))
	}
	return nil
}

// Matched returns a test set with the training data's channels, in their order.
func Matched(test, training *dataset.Dataset) (*dataset.Dataset, error) {
	columns, err := test.Match(training.Channels, training.Named)
	if err != nil || columns == nil {
		return test, err
	}
	return test.WithChannels(columns), nil
}

// SharedNames divides the distinct names of test by whether training has them.
func SharedNames(training, test []string) (shared, unseen []string) {
	known, _ := dataset.Index(training)
	names, _ := dataset.Index(test)
	for _, name := range names {
		if _, found := slices.BinarySearchFunc(known, name, dataset.Compare); found {
			shared = append(shared, name)
		} else {
			unseen = append(unseen, name)
		}
	}
	return shared, unseen
}
