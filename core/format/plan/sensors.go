package plan

import (
	"maps"
	"math"
	"path"
	"slices"
	"strings"

	"seqlens/core/fault"
	"seqlens/core/format/reading"
	"seqlens/core/names"
	"seqlens/core/phrase"
)

// findSensorFiles finds the files that hold different channels of one trial.
func findSensorFiles(p *planner) error {
	const mostSensors = 32
	if !p.sortsFiles() || p.findChannelFiles() {
		return nil
	}
	var doubt error
	for _, m := range p.patternsWith(sensorField) {
		seen := map[string]bool{}
		trials := p.trialsBy(m, sensorField, func(value string) bool {
			seen[value] = true
			return len(seen) <= mostSensors && mayNameSensor(value)
		})
		if len(seen) < 2 || len(trials)*len(seen)*4 > len(p.inputs)*5 || trials == nil {
			continue
		}
		sensors := slices.Sorted(maps.Keys(seen))
		named := p.areSensorNames(sensors)
		if named && !slices.ContainsFunc(sensors, saysMoreThanASensor) {
			p.assignFiles(m)
			return nil
		}
		isFolder := !strings.Contains(path.Base(m.text), "{"+sensorField+"}")
		if doubt == nil && (named && !isFolder || differInColumns(trials, sensors) || p.arePlaceNames(sensors, trials, isFolder) || !isFolder && p.shareTrials(m, trials)) {
			doubt = askTrials(m, sensorField, "the files "+phrase.Quote(sensors...)+" may hold different channels of one trial", len(sensors))
		}
	}
	return doubt
}

func mayNameSensor(value string) bool {
	return strings.Trim(value, digits+separators) != "" && partOf(value) == "" && !repeatWords.matchesNumbered(value) && findPerson(value) == nil &&
		!vocabulary("t e r exp ex try attempt block part batch sample seq file data").matchesNumbered(value)
}

// areSensorNames reports whether each name is that of a sensor, such as acc or gyro, and no two are of the
// same kind.
func (p *planner) areSensorNames(sensors []string) bool {
	kinds := map[string]bool{}
	for _, sensor := range sensors {
		isAxis := reading.Layout.In(p.job.Options) == reading.Series && vocabulary("x y z").has(plain(sensor))
		if !sensorWords.occursIn(sensor) && !isAxis {
			return false
		}
		kinds[strings.Join(names.Words(sensor), " ")] = true
	}
	return len(kinds) == len(sensors)
}

// saysMoreThanASensor tells a class such as "slow acceleration" from "left wrist acceleration".
func saysMoreThanASensor(name string) bool {
	const qualifiers vocabulary = "left right l r x y z linear lin total body user raw calibrated uncalibrated data signal signals hz"
	return slices.ContainsFunc(names.Words(name), func(word string) bool {
		return !sensorWords.has(word) && !placeWords.has(word) && !qualifiers.has(word)
	})
}

// arePlaceNames reports whether the names say where a sensor was worn, such as wrist and ankle, and are not
// classes. For that, each trial's files must last equally long, and a pattern or another level of folders must
// be left to give the labels.
func (p *planner) arePlaceNames(sensors []string, trials []map[string]*input, isFolder bool) bool {
	if slices.ContainsFunc(sensors, func(name string) bool {
		return !placeWords.occursIn(name) || saysMoreThanASensor(name)
	}) {
		return false
	}
	levels := len(folderLevels(p.inputNames(), p.withoutExtension))
	_, together := durationsOf(trials, p.job)
	return together && (levels > 1 || !isFolder && (p.pattern != nil || levels > 0))
}

// differInColumns reports whether each sensor has its own columns, the same in every trial.
func differInColumns(trials []map[string]*input, sensors []string) bool {
	columns := func(in *input) []string {
		if in == nil || in.sheet == nil || in.sheet.Headless {
			return nil
		}
		return in.sheet.measured()
	}
	for _, sensor := range sensors {
		if columns(trials[0][sensor]) == nil || !slices.Equal(columns(trials[0][sensor]), columns(trials[len(trials)-1][sensor])) {
			return false
		}
	}
	return !slices.ContainsFunc(names.Match(columns(trials[0][sensors[0]]), columns(trials[0][sensors[1]])), func(at int) bool { return at >= 0 })
}

// shareTrials reports whether the files that a pattern groups are really one trial each. The user's own
// {trial} says so. Otherwise the files of a trial must last equally long, while the trials differ in length.
func (p *planner) shareTrials(m *pattern, trials []map[string]*input) bool {
	if p.pattern.has(trialField) && len(m.pieces) <= len(p.pattern.pieces) {
		return true
	}
	if p.pattern == nil && folderLevels(p.inputNames(), p.withoutExtension) == nil {
		return false // The name may be the label.
	}
	durations, together := durationsOf(trials, p.job)
	return together && len(durations) > 2
}

// durationsOf returns the distinct lengths of the trials, and whether the files of each trial last equally
// long. Files do if they have as many rows, or start and end at about the same times.
func durationsOf(trials []map[string]*input, job *reading.Job) (durations map[int]bool, together bool) {
	const tolerance = 0.1
	durations = map[int]bool{}
	for _, files := range trials {
		sensors := slices.Sorted(maps.Keys(files))
		first := files[sensors[0]]
		start, end := first.timeSpan(job)
		for _, sensor := range sensors[1:] {
			from, to := files[sensor].timeSpan(job)
			if files[sensor].rows() != first.rows() && !(math.Abs(from-start)+math.Abs(to-end) <= tolerance*(end-start)) {
				return nil, false
			}
		}
		durations[first.rows()] = true
	}
	return durations, true
}

// timeSpan returns the first and last time in a text or sheet, or NaN.
func (in *input) timeSpan(job *reading.Job) (start, end float64) {
	if in.sheet == nil || in.sheet.Grid == nil || in.sheet.clockColumn() < 0 || in.sheet.Grid.Rows.Done() {
		return math.NaN(), math.NaN()
	}
	clock := job.Clock()
	timeIn := func(row []string) float64 {
		if seconds, ok := clock.Seconds(cellsIn([][]string{row}, in.sheet.clockColumn())[0]); ok {
			return seconds
		}
		return math.NaN()
	}
	start, end = timeIn(in.sheet.Grid.Rows.Copy().Cells()), math.NaN()
	in.sheet.Grid.Rows.DropLast(func(row []string) bool { // only to see it
		end = timeIn(row)
		return false
	})
	return start, end
}

// findChannelFiles finds tables without a header that each have one row for every label
// of a list, and so hold one channel of all sequences.
func (p *planner) findChannelFiles() bool {
	files := map[string]int{}
	for _, in := range p.inputs {
		fits := func(list *labelList) bool {
			return list.files < 0 && list.covers(in.Name) && in.rows() >= len(list.rows) && in.rows() <= len(list.rows)+1
		}
		if in.sheet == nil || !in.sheet.Headless || !slices.ContainsFunc(p.lists, fits) || len(p.lists[0].rows) == len(p.inputs) {
			return false
		}
		files[partOf(reading.Stem(in.Name))]++
	}
	if len(files) == len(p.inputs) {
		return false
	}
	for _, in := range p.inputs {
		stem := reading.Stem(in.Name)
		words := slices.DeleteFunc(strings.FieldsFunc(stem, func(r rune) bool { return strings.ContainsRune(separators, r) }),
			func(word string) bool { return partOf(word) != "" })
		in.sensor, in.trial = strings.Join(words, "_"), path.Join(path.Dir(in.Name), partOf(stem))
	}
	return true
}

// pairSensors finds, for each sequence of the sensor that has the most, that of every other.
func pairSensors(p *planner) error {
	lead := slices.MaxFunc(p.Sensors, func(a, b *Sensor) int { return len(a.outline.sources) - len(b.outline.sources) })
	all := lead.outline
	for _, sensor := range p.Sensors {
		if sensor == lead {
			continue
		}
		if err := p.pair(sensor, lead); err != nil {
			return err
		}
		other := sensor.outline.pick(sensor.Order)
		if all.Labels == nil {
			all.Labels = other.Labels
		}
		if all.Groups == nil {
			all.Groups = other.Groups
		}
		p.because("the files of one trial are different sensors, whose channels stand side by side on the fastest clock")
	}
	p.takeOutline(all)
	return nil
}

func (p *planner) pair(sensor, lead *Sensor) error {
	files := map[string]Span{}
	for _, file := range spansOf(sensor.outline.sources) {
		files[p.inputOf(sensor.outline.sources[file.From]).trial] = file
	}
	errLacks := func(source, name string) error {
		return fault.Errorf(fault.BadData, "its trial has no file for the sensor %q; add that, or remove the trial's other files", name).At(source, 0)
	}
	for _, file := range spansOf(lead.outline.sources) {
		source := lead.outline.sources[file.From]
		own, found := files[p.inputOf(source).trial]
		delete(files, p.inputOf(source).trial)
		wanted, has := file.To-file.From, own.To-own.From
		switch {
		case !found:
			return errLacks(source, sensor.Name)
		case has == wanted:
			for i := own.From; i < own.To; i++ {
				sensor.Order = append(sensor.Order, i)
			}
		case has == 1 && sensor.Parts[0].Times != nil && lead.Parts[0].Times != nil: // The labels stand in one sensor's files only.
			sensor.Order, p.Clock = append(sensor.Order, slices.Repeat([]int{own.From}, wanted)...), slices.Index(p.Sensors, lead)
		default:
			return fault.Errorf(fault.BadData, "it holds %s, but the file of the sensor %q holds %d",
				phrase.Count(wanted, "sequence"), sensor.Name, has).At(source, 0)
		}
	}
	for _, file := range spansOf(sensor.outline.sources) {
		if source := sensor.outline.sources[file.From]; files[p.inputOf(source).trial] == file {
			return errLacks(source, lead.Name)
		}
	}
	return nil
}
