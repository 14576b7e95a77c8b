//go:build js

package main

import (
	"runtime"
	"time"
)

const (
	progressInterval = 40 * time.Millisecond
	// The collector runs only when a long call yields. Doing so at every report would slow small steps.
	yieldInterval = time.Millisecond
)

// reporter passes a call's progress on, no more often than a bar can show it.
type reporter struct {
	send  func(done float64)
	done  float64
	begun time.Time
	// sent and yielded count from begun, since that takes one look at the clock, and time.Now two.
	sent, yielded time.Duration
}

// restart begins a call. A short one is over before a message could help.
func (r *reporter) restart() { *r = reporter{send: r.send, begun: time.Now()} }

func (r *reporter) report(done float64) {
	r.done = done
	r.repeat()
}

// repeat says that the work goes on, where it cannot say how far it has come.
func (r *reporter) repeat() {
	now := time.Since(r.begun)
	if now-r.sent >= progressInterval {
		r.sent = now
		r.send(r.done)
	}
	if now-r.yielded >= yieldInterval {
		r.yielded = now
		runtime.Gosched()
	}
}
