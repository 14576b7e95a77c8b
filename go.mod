module seqlens

go 1.26.0

require (
	github.com/hack-pad/safejs v0.1.0
	github.com/tidwall/gjson v1.22.1
	golang.org/x/text v0.45.0
	gonum.org/v1/gonum v0.17.0
	pgregory.net/rapid v1.3.0
)

require (
	github.com/tidwall/match v1.2.2 // indirect
	github.com/tidwall/pretty v1.3.2 // indirect
)
