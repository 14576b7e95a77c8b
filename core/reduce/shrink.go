package reduce

import (
	"seqlens/core/linalg"
	"seqlens/core/option"
)

var shrinkEnergy = option.New[bool]("shrinkEnergy",
	"Give little weight to a channel's `energy` unless it tells the stages apart better than noise would.").Or(false)

// shrinkEnergies adds a ridge to each of the last so many channels, given the current alignment.
// An energy is smoothed over many frames, so its noise hardly averages out within a stage, and with
// few sequences enough such channels separate any classes. The ridge grows as the variance between
// the stages' means falls to what one observation a sequence would give by chance.
func (d *discriminant) shrinkEnergies(energies int, stageMeans linalg.Matrix, counts []int) (err error) {
	// mostRidge is in units of the channel's variance. It did well on the training splits of public sets, and on simulated noise.
	const mostRidge = 10
	e := d.independent
	byChannel := times(e.inBasis(d.weighted(stageMeans, counts)), e.basis).Transposed()
	freedom := max(float64(len(e.sample.Members))/float64(len(d.classes))-1, 1)
	ridges := linalg.New(byChannel.Rows, byChannel.Rows)
	for channel := byChannel.Rows - energies; channel < byChannel.Rows; channel++ {
		variance := d.scaler.Deviation[channel] * d.scaler.Scale[channel]
		variance *= variance
		between := linalg.Dot(byChannel.Row(channel), byChannel.Row(channel))
		byChance, noiseShare := (variance-between)/freedom, 1.0
		if between > byChance {
			noiseShare = byChance / between
		}
		ridges.Row(channel)[channel] = mostRidge * noiseShare * noiseShare * variance
	}
	shrunk := times(times(e.basis, ridges), e.basis.Transposed())
	linalg.Axpy(1, d.scatter.Data, shrunk.Data)
	d.total, err = whitener(shrunk, d.ridge)
	return err
}
