//go:build js

// Command wasm is the bridge between JavaScript and the core, and nothing else.
// This is the only file that touches JavaScript values.
package main

import (
	"github.com/hack-pad/safejs"

	"seqlens/core/linalg"
)

func main() {
	linalg.UseKernels()
	host := must(safejs.Global().Get("seqlensHost"))
	progress := new(reporter)
	linalg.BetweenBlocks = progress.repeat
	link := newLink(progress.report)
	progress.send = func(done float64) {
		must(host.Call("progress", done))
		link.pacer.duringCall()
	}
	// exchange(request, bytes, used) takes one message and returns [response, used].
	exchange := must(safejs.FuncOf(func(_ safejs.Value, args []safejs.Value) any {
		request, bytes, used := args[0], args[1], must(args[2].Int())
		from := func(offset int) safejs.Value { return must(bytes.Call("subarray", offset)) }
		if must(request.Truthy()) {
			progress.restart()
			link.pacer.beforeRequest()
			link.begin(must(request.String()))
		}
		response := link.receive(used, func(dst []byte, offset int) { must(safejs.CopyBytesToGo(dst, from(offset))) })
		used = link.send(must(bytes.Length()), func(src []byte, offset int) { must(safejs.CopyBytesToJS(from(offset), src)) })
		return []any{response, used}
	}))
	must(host.Call("ready", exchange.Value()))
	select {}
}

// must is for calls that fail only if the worker breaks the protocol.
func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}
