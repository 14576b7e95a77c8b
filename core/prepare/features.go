package prepare

import (
	"slices"

	"seqlens/core/dataset"
	"seqlens/core/linalg"
	"seqlens/core/option"
)

// The options that change frames before any method sees them.
var (
	Velocity = option.New[bool]("velocity", "Add each channel's rate of change.").Or(false)
	Energy   = option.New[bool]("energy", "Add how much each channel is moving around each frame, for motion that repeats or shakes.").Or(false)
	Center   = option.New[bool]("center", "Subtract each sequence's own mean, for new people and positions.").Or(false)
	Anchor   = option.New[bool]("anchor", "Remove where a tracked body or hand is and how large it looks, and keep its shape and movement.").Or(false)
	Trim     = option.New[bool]("trim", "Ignore idle time at the start and end of each sequence.").Or(false)
	TrimLong = option.New[bool]("trimLong", "Ignore idle time at the ends of a new sequence that is longer than any in training.").Or(false)
	Robust   = option.New[bool]("robust", "Repair sensor glitches and tracking failures, and list what was distrusted.").Or(false)
	Compress = option.New[bool]("compress", "Put the channels on a log scale if the sequences' amplitudes span orders of magnitude.").Or(false)
	Bins     = option.New[int]("bins", "Average a longer sequence into at most this many steps, which quiets noise. 0 keeps every frame. The default is halved from 24 channels up.").
			Or(0).Between(0, 1_000_000)

	// Cleaning lists those that remove a fault of the recordings, whatever the model.
	Cleaning = []option.Spec{Center.Spec, Anchor.Spec, Trim.Spec, Robust.Spec}

	Options = []option.Spec{Velocity.Spec, Energy.Spec, Center.Spec, Anchor.Spec, Trim.Spec, TrimLong.Spec, Robust.Spec, Compress.Spec, Bins.Spec}
)

// Features derives a method's inputs from one sequence alone. Every window is a
// share of the sequence's length, so none depends on the sampling rate.
type Features struct {
	Velocity bool `json:"velocity,omitempty"`
	Energy   bool `json:"energy,omitempty"`
	Center   bool `json:"center,omitempty"`
	Trim     bool `json:"trim,omitempty"`
	Robust   bool `json:"robust,omitempty"`
	Bins     int  `json:"bins,omitempty"`
	// TrimBeyond, unless it is 0, is the length beyond which a sequence is trimmed even without Trim.
	// It then keeps at least UsualLength frames, since the training sequences kept their rests.
	TrimBeyond  int `json:"trimBeyond,omitempty"`
	UsualLength int `json:"usualLength,omitempty"`
	// Range is nil unless trimming or repairing needs it.
	Range *Range `json:"range,omitempty"`
	// Rests holds how much idle time trimming leaves before and after the movement, as shares of the movement's
	// length. It is the usual amount in training, since the resting pose also tells the classes apart.
	Rests [2]float64 `json:"rests,omitzero"`
	// Anchor lists the channels of each point that is anchored.
	Anchor [][]int `json:"anchor,omitempty"`
	// Compression is nil unless amplitudes called for it.
	Compression *Compression `json:"compression,omitempty"`
	// Flags counts the last channels, which are constant within a sequence, such as one that says a hand is
	// absent. Centring would erase them, so it skips them.
	Flags int `json:"flags,omitempty"`
}

// FitFeatures reads the options, and learns what they need. Points lists the channels of
// each point to anchor, if that was asked for.
func FitFeatures(sample dataset.Sample, points [][]int, options option.Values) Features {
	f := Features{
		Velocity: Velocity.In(options), Energy: Energy.In(options), Center: Center.In(options),
		Trim: Trim.In(options), Robust: Robust.In(options), Bins: Bins.In(options), Anchor: points,
	}
	if f.Trim || f.Robust {
		f.Range = fitRange(sample)
	}
	if f.Trim {
		f.Rests = f.Range.usualRests(sample)
	} else if TrimLong.In(options) {
		f.fitTrimBeyond(sample)
	}
	// Compression is skipped with anchoring, which evens out amplitudes itself, and with repairing, which takes
	// large ones for glitches.
	if Compress.In(options) && points == nil && !f.Robust {
		f.Compression = fitCompression(sample)
	}
	return f
}

// fitTrimBeyond reads only a few sequences, since most models never meet a long one.
func (f *Features) fitTrimBeyond(sample dataset.Sample) {
	const enough = 15
	few := sample.Few(enough)
	if f.Range == nil {
		scaler := FitScaler(few, true)
		f.Range = &Range{Middle: scaler.Mean, Spread: scaler.Deviation}
	}
	f.Rests = f.Range.usualRests(few)
	_, f.TrimBeyond = sample.Extent()
	f.UsualLength = sample.Frames() / len(sample.Members)
}

// Valid reports whether stored features are whole, and take so many channels.
func (f Features) Valid(channels int) bool {
	outside := func(channel int) bool { return channel < 0 || channel >= channels }
	for _, point := range f.Anchor {
		if len(point) > spaceAxes || slices.ContainsFunc(point, outside) {
			return false
		}
	}
	if c := f.Compression; c != nil && (len(c.Middle) != channels || len(c.Unit) != channels) {
		return false
	}
	if f.Range == nil {
		return !f.Trim && !f.Robust && f.TrimBeyond == 0
	}
	return len(f.Range.Middle) == channels && len(f.Range.Spread) == channels && min(f.Rests[0], f.Rests[1]) >= 0
}

// Width returns the number of inputs: the channels, then their velocities, then their energies.
func (f Features) Width(channels int) int {
	width := channels
	for _, added := range []bool{f.Velocity, f.Energy} {
		if added {
			width += channels
		}
	}
	return width
}

// Derived is one sequence's inputs.
type Derived struct {
	// Inputs has a row for every step. It is the original if nothing changed.
	Inputs linalg.Matrix
	Steps
	// Recorded holds the frames that are not idle at their full rate: repaired,
	// anchored and compressed, but with nothing derived.
	Recorded []float64
	// Distrusted lists the frames that held a glitch, or were lost.
	Distrusted []int
	// Lost is set if most frames were, so that they could not be repaired.
	Lost bool
}

// Active returns the rows of the steps that are not idle.
func (d Derived) Active() []float64 { return d.Inputs.Slice(d.From, d.To).Data }

// Deriver derives the inputs of one sequence after another, reusing its buffers.
type Deriver struct {
	Features
	Channels int
	// Reuse lets each result overwrite the inputs of the one before.
	Reuse bool

	inputs, slopeSums linalg.Matrix
	scratch           []float64
}

// Derive takes one sequence's frames.
func (d *Deriver) Derive(frames []float64) Derived {
	var result Derived
	x := linalg.Wrap(frames, d.Channels)
	if d.Robust {
		x, result.Distrusted, result.Lost = d.Range.repair(x)
	}
	from, to := 0, x.Rows
	if d.Trim || 0 < d.TrimBeyond && d.TrimBeyond < x.Rows {
		from, to = d.Range.trim(x, d.Rests)
		from, to = widen(from, to, d.UsualLength, x.Rows)
	}
	if d.Anchor != nil {
		x = anchor(x, d.Anchor, from, to)
	}
	if d.Compression != nil {
		x = d.Compression.apply(x)
	}
	result.Recorded = x.Slice(from, to).Data
	result.Steps = newSteps(x.Rows, from, to, d.Bins)
	result.Inputs = x
	if d.Center || d.Velocity || d.Energy || result.Binned() {
		result.Inputs = d.deriveInputs(x, result.Steps)
	}
	return result
}

func (d *Deriver) deriveInputs(x linalg.Matrix, steps Steps) linalg.Matrix {
	if !d.Reuse {
		d.inputs = linalg.New(steps.Len(), d.Width(d.Channels))
	}
	d.inputs = d.inputs.Reshape(steps.Len(), d.Width(d.Channels))
	d.scratch = linalg.Resize(d.scratch, 2*d.Channels)
	d.writeMeans(x, steps)
	if d.Velocity {
		d.writeVelocity(steps)
	}
	if d.Energy {
		d.writeEnergy(x, steps)
	}
	if d.Center {
		d.center(steps)
	}
	return d.inputs
}
