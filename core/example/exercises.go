package example

import (
	"math"

	"seqlens/core/linalg"
)

type movement int

const (
	bend movement = iota
	reach
	step
	twist
	kneesIn
	movements
)

// phase is one movement within an exercise. Peak and width are shares of the whole.
type phase struct {
	movement          movement
	size, peak, width float64
}

func (p phase) strength(progress float64) float64 {
	away := (progress - p.peak) / p.width
	return p.size * math.Exp(-away*away/2)
}

// A lift and a set-down pass through the same postures in opposite order. The
// two squats differ only at the knee, on the way up.
var exercises = []struct {
	name   string
	phases []phase
}{
	{"chop", []phase{{reach, 0.7, 0.36, 0.13}, {twist, 1.5, 0.6, 0.14}}},
	{"lift", []phase{{bend, 0.9, 0.38, 0.13}, {reach, 1.3, 0.62, 0.13}}},
	{"lunge", []phase{{step, 1, 0.4, 0.14}, {bend, 0.55, 0.62, 0.13}}},
	{"set-down", []phase{{reach, 1, 0.38, 0.13}, {bend, 0.7, 0.62, 0.13}}},
	{"squat", []phase{{bend, 1.4, 0.45, 0.15}, {step, 0.3, 0.64, 0.12}}},
	{"valgus squat", []phase{{bend, 1.4, 0.45, 0.15}, {step, 0.3, 0.64, 0.12}, {kneesIn, 0.2, 0.66, 0.08}}},
}

// sensors holds how far each movement takes each sensor along x, y and z. The
// head and the other wrist pick up only sway and noise.
var sensors = []struct {
	name    string
	effects [movements][3]float64
}{
	{name: "head"},
	{"chest", [movements][3]float64{bend: {0.3, 0, -0.5}, twist: {0, 0.6, 0}}},
	{"pelvis", [movements][3]float64{bend: {-0.4, 0, -0.8}, step: {0.4, 0, 0}}},
	{"shoulder", [movements][3]float64{reach: {0, 0, 0.3}, twist: {0.5, 0.6, 0}}},
	{"elbow", [movements][3]float64{reach: {0.5, 0, 0.6}, twist: {0, 0.5, 0}}},
	{"wrist", [movements][3]float64{reach: {0.7, 0, 1}, twist: {0, 0.9, 0}, bend: {0, 0, -0.3}}},
	{name: "other_wrist"},
	{"hip", [movements][3]float64{bend: {-0.4, 0, -0.7}, twist: {0, 0.2, 0}}},
	{"thigh", [movements][3]float64{bend: {0, 0, -0.5}, step: {0.6, 0, 0}}},
	{"knee", [movements][3]float64{bend: {0.6, 0, 0}, step: {0.4, 0, 0.5}, kneesIn: {0, -1, 0}}},
	{"ankle", [movements][3]float64{step: {0.9, 0, 0.2}}},
	{"foot", [movements][3]float64{step: {1, 0, 0}}},
}

func channels() (names []string) {
	for _, sensor := range sensors {
		names = append(names, sensor.name+"_x", sensor.name+"_y", sensor.name+"_z")
	}
	return names
}

// effects returns the table of sensors as a matrix (movements x channels).
func effects() linalg.Matrix {
	m := linalg.New(int(movements), 3*len(sensors))
	for s, sensor := range sensors {
		for movement, effect := range sensor.effects {
			copy(m.Row(movement)[3*s:], effect[:])
		}
	}
	return m
}
