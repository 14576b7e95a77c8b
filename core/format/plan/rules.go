package plan

import (
	"slices"
)

// rule is one guess. The manual lists each under its name.
type rule[T any] struct {
	name  string
	apply func(T) error
}

// fileRules say what each file is for, before any row of a table is read.
var fileRules = []rule[*planner]{
	{"records", readRecords},
	{"event-table", takeEventTable},
	{"label-list", takeLabelLists},
	{"array-table", tabulateArrays},
	{"no-numbers", skipWithoutNumbers},
	{"annotation-file", attachAnnotations},
	{"trials-side-by-side", splitTrials},
	{"subject-prefix", subjectPrefix},
	{"side-table", skipSideTables},
	{"title-rate", titleRate},
	{"title-unit", titleUnit},
	{"pattern", matchPattern},
	{"file-a-frame", findFrameFiles},
	{"file-a-sensor", findSensorFiles},
}

// tableRules find the sequences and the channels in the tables of one sensor.
var tableRules = []rule[*tablePlan]{
	{"options", (*tablePlan).applyOptions},
	{"model", (*tablePlan).applyModel},
	{"key-columns", (*tablePlan).findKeys},
	{"merged-cells", (*tablePlan).fillMergedCells},
	{"person-column", (*tablePlan).findPerson},
	{"one-label", (*tablePlan).chooseOneOfEach},
	{"clock", (*tablePlan).findClock},
	{"stray-label", (*tablePlan).mendStrayLabels},
	{"row-a-channel", (*tablePlan).findChannelColumns},
	{"layout", (*tablePlan).findLayout},
	{"separate-recordings", (*tablePlan).cut},
	{"roles", (*tablePlan).changeRoles},
	{"bookkeeping", (*tablePlan).chooseChannels},
	{"own-clock", (*tablePlan).findOwnClocks},
}

// arrayRules find the sequences in the arrays of one sensor.
var arrayRules = []rule[*arrayPlan]{
	{"data-array", (*arrayPlan).chooseData},
	{"sequence-axis", (*arrayPlan).splitSequences},
	{"time-axis", (*arrayPlan).findTimeAxis},
	{"array-annotations", (*arrayPlan).annotate},
}

// sequenceRules join the parts, and say what else is known of each sequence.
var sequenceRules = []rule[*planner]{
	{"same-channels", matchChannels},
	{"file-a-frame", stackFrames},
	{"file-a-sensor", pairSensors},
	{"rows-a-frame", findRowsPerFrame},
	{"pattern", labelFromPattern},
	{"folders", labelFromFolders},
	{"label-list", labelFromLists},
	{"given-split", findSplit},
	{"person-in-path", findPersonInPaths},
	{"continuous", findWholes},
	{"own-names", rename},
	{"event-table", readEvents},
	{"missing", findMissing},
}

// Rules returns the names of all rules, in the order in which they first apply.
func Rules() (all []string) {
	for _, name := range slices.Concat(namesOfRules(fileRules), namesOfRules(tableRules), namesOfRules(arrayRules), namesOfRules(sequenceRules)) {
		if !slices.Contains(all, name) {
			all = append(all, name)
		}
	}
	return all
}

func namesOfRules[T any](rules []rule[T]) (all []string) {
	for _, r := range rules {
		all = append(all, r.name)
	}
	return all
}

func apply[T any](p *planner, rules []rule[T], target T) error {
	for _, r := range rules {
		p.rule = r.name
		p.job.Beat()
		if err := r.apply(target); err != nil {
			return err
		}
	}
	return nil
}
