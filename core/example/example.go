// Package example simulates a motion study, for trying seqlens without data of
// one's own. Nobody was recorded.
//
// A jointed body does each exercise as a few basic movements in some order, so
// exercises differ in their phases more than in their postures. Where a person
// stands before the camera moves every joint further than most exercises do: it is
// what PCA finds, and what LT-LDA ignores.
package example

import (
	"fmt"
	"math"
	"math/rand/v2"

	"seqlens/core/dataset"
	"seqlens/core/note"
	"seqlens/core/space"
)

const (
	participants    = 12
	repetitions     = 10
	framesPerSecond = 25
	usualFrames     = 46
	// sensorNoise is the deviation of each coordinate, in metres.
	sensorNoise = 0.004
)

// Study returns 12 participants x 6 exercises x 10 repetitions of 15 joints, which
// make 45 channels. The same seed gives the same data.
func Study(seed uint64) *dataset.Dataset {
	data := emptyRecording()
	data.Notes = []note.Note{note.Infof("simulated", "this study is simulated: nobody was recorded")}
	data.Frames = make([]float64, 0, participants*len(exercises)*repetitions*usualFrames*data.Width())
	random := rand.New(rand.NewPCG(seed, 0))
	for p := range participants {
		person := newParticipant(random)
		for _, exercise := range exercises {
			style := vary(random, exercise.phases, 0.09)
			for repetition := range repetitions {
				data.Groups = append(data.Groups, fmt.Sprintf("P%02d", p+1))
				data.Labels = append(data.Labels, exercise.name)
				data.IDs = append(data.IDs, fmt.Sprintf("P%02d %s %d", p+1, exercise.name, repetition+1))
				person.perform(data, random, vary(random, style, 0.06))
			}
		}
	}
	return data
}

// participant is what stays the same through one person's recordings.
type participant struct {
	// seconds is how long an exercise usually takes.
	seconds float64
	// size is the person's height, as a multiple of 1.75 m.
	size float64
	// place is where the person stands, as seen by a camera that is set up anew for each.
	// All stand nearly straight before it.
	place  vector
	facing space.Turn
	atEase posture
}

// looseness holds how far each degree of freedom strays when a person means to keep it still.
var looseness = posture{
	pelvisForward: 0.012, pelvisSideways: 0.012, pelvisDrop: 0.004, footForward: 0.09,
	trunkLean: 0.04, trunkTilt: 0.025, trunkTwist: 0.04, headNod: 0.08,
	armRaise: 0.06, armSwing: 0.06, armsInward: 0.03, elbowBend: 0.08, kneeInward: 0.03,
}

func newParticipant(random *rand.Rand) participant {
	person := participant{
		seconds: 1.55 + 0.5*random.Float64(),
		size:    0.98 + 0.035*random.NormFloat64(),
		place:   vector{X: 0.4 * random.NormFloat64(), Y: 0.03 * random.NormFloat64(), Z: 0.15 * random.NormFloat64()},
		facing:  space.TurnBy(0.04 * random.NormFloat64()),
	}
	for freedom, loose := range looseness {
		person.atEase[freedom] = 0.7 * loose * random.NormFloat64()
	}
	return person
}

// perform appends one repetition to data.
func (p participant) perform(data *dataset.Dataset, random *rand.Rand, phases []phase) {
	frames := int(p.seconds * (0.85 + 0.3*random.Float64()) * framesPerSecond)
	hurry := 0.14*random.Float64() - 0.07
	hesitation := 0.06*random.Float64() - 0.03
	sway := newSway(random)
	for t := range frames {
		clock := float64(t) / float64(frames-1)
		seconds := float64(t) / framesPerSecond
		progress := clock + hurry*math.Sin(math.Pi*clock) + hesitation*math.Sin(2*math.Pi*clock)
		pose := sway.at(seconds)
		for _, phase := range phases {
			pose.add(phase.strength(progress), &effects[phase.movement])
		}
		p.record(data, random, pose)
		data.Times = append(data.Times, seconds)
	}
	data.Offsets = append(data.Offsets, len(data.Times))
}

// record appends the frame that is measured, to the millimetre, when the person takes a posture.
func (p participant) record(data *dataset.Dataset, random *rand.Rand, pose posture) {
	pose.add(1, &p.atEase)
	measured := func(value float64) float64 {
		return math.RoundToEven(1000*(value+sensorNoise*random.NormFloat64())) / 1000
	}
	for _, joint := range pose.skeleton() {
		at := p.place.Plus(p.size, p.facing.Of(joint))
		data.Frames = append(data.Frames, measured(at.X), measured(at.Y), measured(at.Z))
	}
}

func (p *posture) add(strength float64, change *posture) {
	for freedom, value := range change {
		p[freedom] += strength * value
	}
}

// sway is a slow wave in each degree of freedom.
type sway [freedoms]struct{ size, radiansPerSecond, start float64 }

func newSway(random *rand.Rand) (s sway) {
	for freedom, loose := range looseness {
		s[freedom].size = loose * random.NormFloat64()
		s[freedom].radiansPerSecond = 1.5 + 2.5*random.Float64()
		s[freedom].start = 2 * math.Pi * random.Float64()
	}
	s[footForward].radiansPerSecond = 0 // A foot stays where it was put.
	return s
}

func (s *sway) at(seconds float64) (p posture) {
	for freedom, wave := range s {
		p[freedom] = wave.size * math.Sin(wave.start+wave.radiansPerSecond*seconds)
	}
	return p
}

// vary returns the phases a little stronger or weaker, and earlier or later.
func vary(random *rand.Rand, phases []phase, amount float64) (varied []phase) {
	for _, phase := range phases {
		phase.size *= 1 + phase.movement.unsteadiness()*amount*random.NormFloat64()
		phase.peak += 0.1 * amount * random.NormFloat64()
		varied = append(varied, phase)
	}
	return varied
}
