// Package points finds, from their names, the channels that together are a position in space.
package points

import (
	"slices"
	"strings"
	"unicode"

	"seqlens/core/dataset"
	"seqlens/core/names"
	"seqlens/core/units"
)

// Find returns the points among channels, in the order in which they first appear.
// Declared is nil, or holds each channel's unit. A point has an x, a y and perhaps a z:
// "knee X", "nose.x", "wristX", "x_hip", "joint_x_1" and "x0" all name an x. What its name or unit
// shows to be no position, such as "acc_x" or "knee X (deg)", is no point.
func Find(channels, declared []string) (found []dataset.Point) {
	for _, c := range findCandidates(channels, declared) {
		if c.mayBePosition() && c.saysPosition() {
			found = append(found, c.point())
		}
	}
	return found
}

// Bare returns the channels that are named just x, y and perhaps z, unless their unit says
// whether they are a position. They may be one, or an accelerometer's axes.
func Bare(channels, declared []string) []int {
	for _, c := range findCandidates(channels, declared) {
		if c.name == "" && c.mayBePosition() && !c.saysPosition() {
			return c.point().Channels
		}
	}
	return nil
}

func findCandidates(channels, declared []string) (candidates []candidate) {
	byName := map[string]int{}
	for c, channel := range channels {
		bare, unit := units.Split(channel)
		if declared != nil && declared[c] != "" {
			unit = declared[c]
		}
		name, axis := splitAxis(bare)
		if axis < 0 {
			continue
		}
		at, seen := byName[names.Key(name)]
		if !seen {
			at = len(candidates)
			byName[names.Key(name)] = at
			candidates = append(candidates, candidate{name: name, channels: [4]int{-1, -1, -1, -1}})
		}
		candidates[at].add(c, axis, unit)
	}
	return candidates
}

// axes ends with w, which only a quaternion has.
const axes = "xyzw"

type candidate struct {
	name     string
	channels [len(axes)]int
	// inLength is set if a unit of length is declared, and refuted if another unit is, or an axis comes twice.
	inLength, refuted bool
}

func (c *candidate) add(channel, axis int, unit string) {
	isLength := units.KindOf(unit) == units.Length
	if c.channels[axis] >= 0 || units.Known(unit) && !isLength && units.Canonical(unit) != "px" {
		c.refuted = true
	}
	c.inLength = c.inLength || isLength
	c.channels[axis] = channel
}

func (c *candidate) mayBePosition() bool {
	return !c.refuted && c.channels[0] >= 0 && c.channels[1] >= 0 && c.channels[3] < 0 && !namesOtherQuantity(c.name)
}

// saysPosition is false for a bare x, y and z, which is as often an accelerometer, and so for a_x and F_x.
func (c *candidate) saysPosition() bool {
	return c.inLength || len(c.name) > 1 || c.name != "" && unicode.IsDigit(rune(c.name[0]))
}

func (c *candidate) point() dataset.Point {
	channels := c.channels[:3]
	if channels[2] < 0 {
		channels = channels[:2]
	}
	return dataset.Point{Name: c.name, Channels: slices.Clone(channels)}
}

const separators = " _.:-/"

// splitAxis parts a channel's name into its point's name and its index in axes, or -1.
func splitAxis(channel string) (name string, axis int) {
	if channel == "" {
		return "", -1
	}
	axisOf := func(letter byte) int { return strings.IndexByte(axes, letter|0x20) }
	last := len(channel) - 1
	if axis := axisOf(channel[last]); axis >= 0 {
		stem := channel[:last]
		name := strings.TrimRight(stem, separators)
		const shortestUnseparated = 3 // "LKNEX" is a point's x, and "ax" is not
		endsInDigit := strings.TrimRight(stem, "0123456789") != stem
		if stem == "" || name != stem || endsInDigit || len(stem) >= shortestUnseparated {
			return name, axis
		}
	}
	if axis := axisOf(channel[0]); axis >= 0 {
		stem := channel[1:]
		name := strings.TrimLeft(stem, separators)
		if name != stem || strings.Trim(stem, "0123456789") == "" {
			return name, axis
		}
	}
	isSeparator := func(at int) bool { return strings.IndexByte(separators, channel[at]) >= 0 }
	for at := 2; at < last-1; at++ {
		if axis := axisOf(channel[at]); axis >= 0 && isSeparator(at-1) && isSeparator(at+1) {
			return channel[:at] + channel[at+2:], axis
		}
	}
	return "", -1
}

// namesOtherQuantity reports whether a word of the name stands for a vector that is no position.
func namesOtherQuantity(name string) bool {
	const (
		starts = "acc gyr magn angle angular rotation orient euler quat force moment torque power veloc speed gravity linacc axis"
		whole  = "mag ang rot ori vel grf grav imu omega emg cop"
	)
	for _, word := range names.Words(name) {
		for start := range strings.FieldsSeq(starts) {
			if strings.HasPrefix(word, start) {
				return true
			}
		}
		if slices.Contains(strings.Fields(whole), word) {
			return true
		}
	}
	return false
}
