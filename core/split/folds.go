package split

import (
	"fmt"
	"slices"

	"seqlens/core/dataset"
	"seqlens/core/fault"
	"seqlens/core/job"
	"seqlens/core/note"
	"seqlens/core/option"
	"seqlens/core/phrase"
	"seqlens/core/score"
)

// crossValidation makes one split a fold. Classes holds each sequence's place in labels, or -1.
func crossValidation(j job.Job, labels []string, classes []int) (*Design, error) {
	data := j.Data
	d := &Design{Tested: data, Classes: labels}
	groups := groupKeys(data, !IgnoreGroups.In(j.Options))
	d.Protocol.Grouped = groups != nil
	k := kinshipWithin(data, d.Protocol.Grouped)
	if groupKeys(data, true) != nil {
		d.Observations = Observe(data, true)
	} else {
		d.Observations = k.observations(data)
	}

	assign := d.stratifiedFolds
	if LeaveOneGroupOut.In(j.Options) {
		assign = d.foldsByGroup
	}
	folds, err := assign(j, groups, k)
	if err != nil {
		return nil, err
	}
	d.Splits = make([]Split, d.Protocol.Folds)
	for i, fold := range folds {
		if fold < 0 {
			continue
		}
		d.Splits[fold].Held = append(d.Splits[fold].Held, i)
		if classes[i] >= 0 {
			d.Splits[fold].Tested = append(d.Splits[fold].Tested, i)
		}
	}
	d.excludeLeaks(k)
	return d, d.checkLearnable(folds, classes)
}

// foldsByGroup returns each sequence's fold, or -1 if its group has no label to test.
func (d *Design) foldsByGroup(j job.Job, groups []int, k *dependence) ([]int, error) {
	if groups == nil {
		names, _ := dataset.Index(j.Data.Groups)
		return nil, fault.Errorf(fault.BadData, "`leaveOneGroupOut` needs at least two groups, and the data has %d; name their column with `group`, or use `folds`", len(names))
	}
	units := score.Units(j.Data.Len(), groups, j.Data.Recordings)
	testable, err := testableUnits(units, k.classes)
	if err != nil {
		return nil, err
	}
	d.Protocol.Kind = "leaveOneGroupOut"
	d.Protocol.Folds = len(testable)
	d.Protocol.Description = fmt.Sprintf("leaving out one group at a time, in %d folds", len(testable))
	folds := make([]int, len(units))
	for i, unit := range units {
		fold, found := slices.BinarySearch(testable, unit)
		if !found {
			fold = -1
		}
		folds[i] = fold
	}
	return folds, nil
}

// rareCopies is the share of exact copies below which they do not shape the folds. Published
// sets have a few, and keep their folds; [Design.excludeLeaks] then takes them out of training.
const rareCopies = 0.05

// stratifiedFolds returns each sequence's fold.
func (d *Design) stratifiedFolds(j job.Job, groups []int, k *dependence) ([]int, error) {
	data := j.Data
	copies := k.separableCopies()
	if k.copies.rounded == 0 && float64(k.copies.exact) < rareCopies*float64(data.Len()) {
		copies = nil
	}
	units := score.Units(data.Len(), groups, data.Recordings, k.pieces, copies)
	if groups != nil && slices.Max(units) == 0 { // Copies link all the groups.
		units = score.Units(data.Len(), groups, data.Recordings)
	}
	testable, err := testableUnits(units, k.classes)
	if err != nil {
		return nil, err
	}
	asked := Folds.In(j.Options)
	count := min(asked, len(testable))
	if Folds.Given(j.Options) && count < asked {
		d.Notes = append(d.Notes, note.Infof("fewer-folds", "`folds` is %d, but the data has only %d parts that can be held out", asked, count))
	}
	if names, _ := dataset.Index(data.Groups); groups == nil && len(names) > 0 {
		d.Notes = append(d.Notes, note.Warnf("groups-mixed", "training and test sequences come from the same people, so expect less for a new one"))
	}
	d.Protocol.Kind = "folds"
	d.Protocol.Folds = count
	d.Protocol.Description = fmt.Sprintf("%d stratified folds", count)
	switch {
	case groups != nil:
		d.Protocol.Description += " that keep groups whole"
	case k.blocked:
		d.Protocol.Description += " of contiguous blocks"
	case data.Recordings != nil || k.pieces != nil:
		d.Protocol.Description += " that keep recordings whole"
	}
	return score.Folds(k.classes, units, count, uint64(option.Seed.In(j.Options))), nil
}

// testableUnits lists, in rising order, the units that have a label.
func testableUnits(units, classes []int) ([]int, error) {
	var testable []int
	for i, unit := range units {
		if classes[i] >= 0 {
			testable = append(testable, unit)
		}
	}
	slices.Sort(testable)
	testable = slices.Compact(testable)
	if len(testable) < 2 {
		return nil, fault.Errorf(fault.BadData, "all the labelled sequences belong to one group or recording, so none can be held out; give a `test` set")
	}
	return testable, nil
}

// checkLearnable deals with the classes that lie wholly within one fold.
func (d *Design) checkLearnable(folds, classes []int) error {
	var lone []string
	for class, spread := range variesWithinClass(classes, folds) {
		if !spread {
			lone = append(lone, d.Classes[class])
		}
	}
	switch {
	case len(lone) == len(d.Classes) && d.Protocol.Grouped:
		return fault.Errorf(fault.BadData, "each class belongs to one group, so no held-out class is ever trained on; set `ignoreGroups` if the groups are what you classify").About(IgnoreGroups.Name)
	case len(lone) == len(d.Classes):
		return fault.Errorf(fault.BadData, "each class has a single recording, so none can be both trained on and tested; give a `test` set")
	case lone != nil:
		d.Notes = append(d.Notes, note.Warnf("untrained-class", "all of %s falls in one fold, where it is missing from training and counts as wrong", phrase.Quote(lone...)))
	}
	return nil
}

// excludeLeaks keeps out of each fold's training whatever still repeats frames that it tests,
// and tells users what was found.
func (d *Design) excludeLeaks(k *dependence) {
	copied := k.copies.exact + k.copies.rounded
	var unavoidable []int
	if copied > 0 || k.spans != nil {
		for fold := range d.Splits {
			own := &d.Splits[fold]
			avoidable, needed := k.leaks(own.Training(d.Tested.Len()), own.Tested)
			own.Held = append(own.Held, avoidable...)
			slices.Sort(own.Held)
			unavoidable = append(unavoidable, needed...)
		}
	}
	switch {
	case unavoidable != nil:
		d.Notes = append(d.Notes, warnOfCopiedClasses(d.Tested, unavoidable))
	case copied > 0:
		d.Notes = append(d.Notes, note.Infof("copies", "found copies of %s, exact or rounded; no fold trains on a copy of what it tests", phrase.Count(copied, "sequence")))
	}
	if k.spans != nil && d.Tested.Recordings == nil {
		d.Notes = append(d.Notes, note.Infof("overlaps", "some sequences share frames, as overlapping windows do; no fold trains on frames that it tests"))
	}
	if k.blocked && k.spans == nil {
		d.Notes = append(d.Notes, note.Infof("stream", "each row resembles the last, as in one recording, so the folds are made of contiguous blocks"))
	}
	if k.singleRuns != nil {
		var labels []string
		for _, class := range k.singleRuns {
			labels = append(labels, d.Classes[class])
		}
		d.Notes = append(d.Notes, note.Warnf("single-run", "%s occurs in one unbroken stretch only, which counts as one observation, since slow drift would set it apart too; record it on several occasions", phrase.Quote(labels...)))
	}
}

// warnOfCopiedClasses takes the training sequences that had to stay although they repeat tested frames.
func warnOfCopiedClasses(data *dataset.Dataset, needed []int) note.Note {
	labels := make([]string, len(needed))
	for k, i := range needed {
		labels[k] = data.Labels[i]
	}
	labels, _ = dataset.Index(labels)
	return note.Warnf("copies", "all the training data of %s repeats frames that are tested, so its accuracy says nothing about new recordings", phrase.Quote(labels...))
}
