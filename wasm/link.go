//go:build js

package main

import (
	"encoding/json"
	"errors"
	"fmt"

	"seqlens/core/fault"
	"seqlens/core/monitor"
)

// request opens a call. The bytes of its inputs' parts follow, end to end.
type request struct {
	Op     string          `json:"op"`
	Args   json.RawMessage `json:"args"`
	Inputs []input         `json:"inputs"`
	// Keep lists the cached values to hold on to; Output is the id for a new one.
	Keep   []int `json:"keep"`
	Output int   `json:"output"`
}

func (r *request) size() (bytes int) {
	for _, in := range r.Inputs {
		bytes += in.size()
	}
	return bytes
}

// response closes a call. The bytes of its parts follow, end to end.
type response struct {
	Result any          `json:"result"`
	Error  *fault.Error `json:"error,omitempty"`
	Sizes  []int        `json:"sizes"`
}

// link carries one call at a time through the worker's single buffer.
type link struct {
	cache    *cache
	pacer    pacer
	progress monitor.Progress

	pending  *request
	incoming stream
	outgoing stream
}

func newLink(progress monitor.Progress) *link {
	return &link{cache: newCache(), progress: progress}
}

func (l *link) begin(text string) {
	r := new(request)
	if err := json.Unmarshal([]byte(text), r); err != nil {
		panic(err)
	}
	kept, dropped := l.cache.keepOnly(r.Keep)
	l.pacer.beginCall(kept, dropped, r.size())
	for i := range r.Inputs {
		in := &r.Inputs[i]
		for _, size := range in.Sizes {
			in.parts = append(in.parts, make([]byte, size))
		}
		l.incoming = append(l.incoming, in.parts...)
	}
	l.pending = r
}

// receive takes size bytes of input. With the last of them it runs the call,
// and returns the response.
func (l *link) receive(size int, read func(dst []byte, offset int)) string {
	l.incoming.advance(size, read)
	if l.pending == nil || len(l.incoming) > 0 {
		return ""
	}
	c := &call{request: l.pending, cache: l.cache, progress: l.progress}
	l.pending = nil
	text, err := l.run(c)
	if err != nil {
		c.parts = nil
		text = must(encode(response{Error: describe(err)}))
	}
	l.outgoing = c.parts
	return string(text)
}

// send hands over up to room bytes of output, and returns how many.
func (l *link) send(room int, write func(src []byte, offset int)) int {
	return l.outgoing.advance(room, write)
}

func (l *link) run(c *call) (text []byte, err error) {
	// A panic would end the instance, and show users a stack trace.
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("%v", cause)
		}
	}()
	if c.values, err = l.cache.resolve(c.Inputs); err != nil {
		return nil, err
	}
	result, err := operations[c.Op](c)
	if err != nil {
		return nil, err
	}
	r := response{Result: result}
	for _, part := range c.parts {
		r.Sizes = append(r.Sizes, len(part))
	}
	return encode(r)
}

func describe(err error) *fault.Error {
	known, ok := errors.AsType[*fault.Error](err)
	if !ok {
		return fault.Errorf(fault.Internal, "seqlens failed, through no fault of yours: %v", err)
	}
	whole := *known
	whole.Message = known.Error()
	return &whole
}

// stream is the parts that are still to cross.
type stream [][]byte

// advance visits up to size bytes, piece by piece, and returns how many.
func (s *stream) advance(size int, visit func(piece []byte, offset int)) (offset int) {
	for len(*s) > 0 {
		part := (*s)[0]
		n := min(len(part), size-offset)
		if n > 0 {
			visit(part[:n], offset)
		}
		offset += n
		if n < len(part) {
			(*s)[0] = part[n:]
			break
		}
		(*s)[0], *s = nil, (*s)[1:]
	}
	return offset
}
