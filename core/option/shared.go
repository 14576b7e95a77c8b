package option

// The options that several methods or classifiers read. One that a single
// method reads stands in that method's file.
var (
	Dims = New[int]("dims",
		"The most axes to keep. Vector methods default to one less than the number of classes.").Or(20).Between(1, 100_000)
	Stages = New[int]("stages",
		"Stages in each class's template (the paper's L).").Or(8).Between(1, 1000)
	Warp = New[float64]("warp",
		"How many times its even share of a sequence one stage may last (the paper's a).").Or(2).Between(1, 1000)
	Ridge = New[float64]("ridge",
		"Regularisation, relative to the mean variance. More suits noisy or scarce data, so vectors get up to 0.5.").Or(0.003).Between(0, 1e6)
	Scale = New[bool]("scale",
		"Standardise each channel. Turn it off when all channels share one meaningful unit.").Or(true)
	States = New[int]("states",
		"States in each class's left-to-right hidden Markov model.").Or(4).Between(1, 100)
	Seed = New[int]("seed",
		"Seeds every random choice; the same seed gives the same result.").Or(1).Between(0, 1<<32)
)
