module seqlens

go 1.26.0

require (
	github.com/hack-pad/safejs v0.1.0
	gonum.org/v1/gonum v0.17.0
	pgregory.net/rapid v1.3.0
)
