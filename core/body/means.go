package body

import (
	"slices"

	"seqlens/core/dataset"
	"seqlens/core/monitor"
)

const (
	// meanPoses puts a pose at every 2.5% of the movement.
	meanPoses = 41
	// mostCompared is how many classes can still be told apart when drawn over each other.
	mostCompared = 8
	// fewestPeople is the fewest people with whom a class is compared person by person. With fewer, each trial is
	// an observation.
	fewestPeople = 3
)

// MeanPoses is how the body moves on average in one class.
type MeanPoses struct {
	Label string `json:"label"`
	// Count is the number of trials that were averaged, each at equal shares of its own duration.
	Count int       `json:"count"`
	Poses []float64 `json:"poses"`
}

// A class holds the mean motion of each of its people or, without enough people, each trial's motion.
type class struct {
	observations []runningMean
	// people names the observations, or is nil if they are trials.
	people []string
	mean   runningMean
}

// runningMean averages motions as they come.
type runningMean struct {
	motion
	count int
}

func (r *runningMean) include(m motion) {
	r.count++
	for i, p := range m {
		if r.count == 1 {
			r.motion = append(r.motion, make(pose, len(p)))
		}
		r.motion[i].add(-1/float64(r.count), r.motion[i])
		r.motion[i].add(1/float64(r.count), p)
	}
}

// compareClasses returns the means of the wanted classes, or of all, and how far they lie apart.
func (s *Skeleton) compareClasses(data *dataset.Dataset, wanted []string, progress monitor.Progress) (means []MeanPoses, differences []float64) {
	labels, places := dataset.Index(data.Labels)
	members := make([][]int, len(labels))
	for sequence, place := range places {
		if place >= 0 {
			members[place] = append(members[place], sequence)
		}
	}
	var compared []class
	for place, label := range labels {
		if len(wanted) > 0 && !slices.Contains(wanted, label) {
			continue
		}
		c, trials := s.average(data, members[place])
		progress.Step(place+1, len(labels))
		if trials == 0 {
			continue
		}
		means = append(means, MeanPoses{label, trials, s.flatten(c.mean.motion)})
		if len(means) <= mostCompared {
			compared = append(compared, c)
		}
	}
	if len(means) < 2 || len(means) > mostCompared {
		return means, nil
	}
	return means, s.rounded(greatestDifferences(compared))
}

// average returns the class that some sequences make up, and how many of them it could use.
func (s *Skeleton) average(data *dataset.Dataset, sequences []int) (c class, trials int) {
	poses := meanPoses
	if data.Vectors() {
		poses = 1
	}
	// More trials than this would not change a drawn mean. With very many points, memory sets the limit.
	const mostTrials, mostPositions = 500, 1_000_000
	sequences = spread(mostComplete(data, sequences, s.points), min(mostTrials, mostPositions/(poses*len(s.points))))
	people, observationOf := observers(data, sequences)
	observations := make([]runningMean, len(sequences))
	for i, sequence := range sequences {
		if m := s.motionOf(data, sequence, s.points, poses); m != nil {
			observations[observationOf[i]].include(m)
			trials++
		}
	}
	for i, observation := range observations {
		if observation.count == 0 {
			continue
		}
		c.observations = append(c.observations, observation)
		c.mean.include(observation.motion)
		if people != nil {
			c.people = append(c.people, people[i])
		}
	}
	return c, trials
}

// observers returns the people who did the sequences, and each sequence's place among them. If
// there are too few, or some are unknown, it returns no people, and each sequence stands alone.
func observers(data *dataset.Dataset, sequences []int) (people []string, places []int) {
	groups := make([]string, len(sequences))
	for i := 0; data.Groups != nil && i < len(sequences); i++ {
		groups[i] = data.Groups[sequences[i]]
	}
	people, places = dataset.Index(groups)
	if len(people) < fewestPeople || slices.Contains(groups, "") {
		return nil, dataset.Indexes(len(sequences))
	}
	return people, places
}
