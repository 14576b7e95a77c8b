package plan

import (
	"slices"
	"strings"
	"sync"
	"unicode"

	"seqlens/core/dataset"
	"seqlens/core/format/cell"
	"seqlens/core/names"
)

// vocabulary is a list of words in lower case, between spaces. A name only ever suggests
// a meaning by these; the rules then check it against the values.
type vocabulary string

const (
	sequenceWords vocabulary = "sequence seq id trial recording rep repetition session take series file instance run clip video episode sampleid caseid"
	labelWords    vocabulary = "label class activity action gesture exercise target labels classes classlabel activitylabel"
	personWords   vocabulary = "subject subj participant user person patient"
	// otherPersonWords name the person only if no column is named by personWords.
	otherPersonWords vocabulary = "speaker animal mouse rat monkey volunteer performer signer writer actor athlete player child infant individual pid"
	frameWords       vocabulary = "frame subframe step timestep timepoint readingid index date coords" // DeepLabCut heads its frame numbers "coords"

	stampWords   vocabulary = "timestamp timestamps datetime epoch unix utc"
	timeWords    vocabulary = "time times clock elapsed millis micros nanos uptime ts stamp tstamp timecode zeit zeitstempel temps tiempo tempo tid tijd czas"
	counterWords vocabulary = "counter packet packets tick ticks frame frames"
	// numberingWords may name a count of the rows. They may also name a measured count, so the values decide.
	numberingWords vocabulary = "sample samples seq sequence pkt package cnt count no nr num number n idx row line item scan"
	progressWords  vocabulary = "percent percentage pct cycle"
	qualityWords   vocabulary = "score scores visibility vis presence conf confidence likelihood prob probability quality tracked valid residual"
	// statusWords name what a tracker says of a point, or else a measurement. With trackingWords it is the former.
	statusWords   vocabulary = "state status error err ncams"
	trackingWords vocabulary = "tracking track tracker marker reprojection"
	// channelWords name a column that says which channel or point a row holds.
	channelWords vocabulary = "channel ch dim dimension feature variable signal sensor axis joint keypoint landmark marker node point " +
		"bodypart part electrode muscle coordinate measure metric component"
	sensorWords vocabulary = "acc accel accelerometer acceleration gyr gyro gyroscope mag magn magnetometer gravity orientation barometer emg ecg ppg eda"

	pointWords vocabulary = "landmarks keypoints joints markers pose skeleton"
	// placeWords say where a sensor was worn, or number several of one kind.
	placeWords vocabulary = "wrist ankle thigh shank shin foot chest waist hip pelvis trunk sternum lumbar forearm arm head pocket watch phone imu sensor node"

	trainWords vocabulary = "train training trainset trainingset traindata"
	testWords  vocabulary = "test testing testset testdata"
	valWords   vocabulary = "val valid validation"
	// repeatWords number the repetitions in a path, and conditionWords name what else a study varies or notes.
	repeatWords    vocabulary = "session sess ses day visit trial run rep take clip set recording rec"
	conditionWords vocabulary = "t e r exp ex try attempt block part batch fold split week sample seq sequence file data raw left right l side hand " +
		"condition cond speed pace level load phase stage task mode type kind date time age sex gender height weight mass bmi device sensor " +
		"walk gait stride step cycle static dynamic track note notes comment comments unit units valid flag pre post"
	// occasionWords name what differs from one recording of a person to the next.
	occasionWords vocabulary = "side leg limb hand visit day date block condition cond attempt"
	// phaseWords name what changes in the course of one recording.
	phaseWords     vocabulary = "phase stage state status event events marker trigger flag contact button note notes comment comments"
	diagnosisWords vocabulary = "control controls ctrl healthy patient patients case cases treatment treated placebo sham"
	// sideWords name files that describe the recordings beside them.
	sideWords vocabulary = "metadata meta info calibration annotation annotations events markers notes demographics participants subjects " +
		"settings config manifest summary labels calib device devices tags log session setup params parameters"
)

func (v vocabulary) has(word string) bool {
	if !strings.Contains(string(v), word) { // This is far quicker, and nearly always settles it.
		return false
	}
	for known := range strings.FieldsSeq(string(v)) {
		if known == word {
			return true
		}
	}
	return false
}

// occursIn reports whether one of the words of a name is in the list.
func (v vocabulary) occursIn(name string) bool { return slices.ContainsFunc(names.Words(name), v.has) }

// matches reports whether a name is one of the words, perhaps followed by one such as "id" or "number".
func (v vocabulary) matches(name string) bool {
	word := plain(name)
	for _, suffix := range idSuffixes {
		if stem, found := strings.CutSuffix(word, suffix); found && v.has(stem) {
			return true
		}
	}
	return false
}

// matchesNumbered reports whether a name is one of the words, perhaps followed by digits.
func (v vocabulary) matchesNumbered(name string) bool {
	return v.has(strings.TrimRight(plain(name), digits))
}

const digits = "0123456789"

var idSuffixes = []string{"", "id", "no", "nr", "num", "number", "name", "idx", "index"}

// plain reduces a name to its lower-case letters and digits, without a unit in brackets:
// "Time (s)" is "time", and "Subject_ID" is "subjectid".
func plain(name string) string {
	if at := strings.IndexAny(name, "(["); at > 0 {
		name = name[:at]
	}
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return r
		}
		return -1
	}, cell.Fold(name))
}

// suggestedRoles returns the role that each plain name suggests.
var suggestedRoles = sync.OnceValue(func() map[string]dataset.Role {
	roles := map[string]dataset.Role{"t": dataset.RoleTime, "seconds": dataset.RoleTime, "millis": dataset.RoleTime}
	add := func(words vocabulary, suffixes []string, role dataset.Role) {
		for word := range strings.FieldsSeq(string(words)) {
			for _, suffix := range suffixes {
				roles[word+suffix] = role
			}
		}
	}
	add(sequenceWords, idSuffixes, dataset.RoleSequence)
	add(labelWords, idSuffixes, dataset.RoleLabel)
	add(personWords+" group "+otherPersonWords, idSuffixes, dataset.RoleGroup)
	add(frameWords, idSuffixes, dataset.RoleTime)
	add("stage", idSuffixes, dataset.RoleStage)
	add("cutfrom", idSuffixes, dataset.RoleOrigin)
	add("time timestamp datetime elapsed elapsedtime secondselapsed",
		[]string{"", "s", "sec", "secs", "seconds", "ms", "millis", "us", "ns", "utc"}, dataset.RoleTime)
	return roles
})

// roleOf returns the role that a name suggests, or "".
func roleOf(name string) dataset.Role { return suggestedRoles()[plain(name)] }

// isClock reports whether a name suggests times, as opposed to frame numbers.
func isClock(name string) bool { return roleOf(name) == dataset.RoleTime && !frameWords.matches(name) }
