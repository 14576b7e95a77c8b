//go:build js

package main

import (
	"runtime"
	"runtime/debug"
	"runtime/metrics"
)

// slack is how much garbage may pile up.
const slack = 16 << 20

// firstPercent puts off the first collection until the heap is 16 times Go's usual 4 MB. That one costs as much
// as many later ones, since V8 has to compile the collector, and a small job is over without it.
const firstPercent = 1600

// pacer tells the collector when to run. Linear memory never shrinks, so garbage must not pile up in proportion to
// the bytes in use, as it would by default. But a collection reads all that holds pointers, so it may in proportion to that.
type pacer struct {
	// held counts the bytes of the current call's inputs and of what it keeps.
	held int
	// working counts what else the call had in use, as last seen.
	working int
	// dropped counts the bytes let go of since the last forced collection.
	dropped int
	// withPointers counts the bytes that a collection has to read, as last seen.
	withPointers int
	percent      int
	// hasCollected is set once a collection has been seen.
	hasCollected bool
}

// beforeRequest frees what the last call worked in, if that was much. The next request then lands at the start of the
// free memory, where it cannot split the room for large inputs, or for the next fold.
func (p *pacer) beforeRequest() {
	if p.working > slack {
		p.collect()
	}
}

// beginCall takes the bytes of the cached values that stay, of those that went, and of the inputs to come.
func (p *pacer) beginCall(kept, dropped, incoming int) {
	p.dropped, p.working = p.dropped+dropped+p.working, 0
	if p.dropped > slack || incoming > slack {
		p.collect()
	}
	p.held = kept + incoming
	p.pace(p.held)
}

func (p *pacer) collect() {
	p.dropped, p.working, p.withPointers = 0, 0, 0
	runtime.GC()
}

// duringCall paces for what a long call has come to hold, which may be many times its inputs. Short calls
// do without, since the first reading of the metrics takes longer than they do.
func (p *pacer) duringCall() {
	if p.awaitsFirstCollection() {
		return
	}
	samples := []metrics.Sample{{Name: "/gc/heap/live:bytes"}, {Name: "/gc/scan/heap:bytes"}}
	metrics.Read(samples)
	p.working, p.withPointers = max(int(samples[0].Value.Uint64())-p.held, 0), int(samples[1].Value.Uint64())
	p.pace(p.held + p.working)
}

func (p *pacer) pace(live int) {
	percent := min(max(100*(slack+2*p.withPointers)/max(live, 1), 2), 400)
	if p.awaitsFirstCollection() {
		percent = firstPercent
	}
	if percent != p.percent { // Setting it stops the world.
		p.percent = percent
		debug.SetGCPercent(percent)
	}
}

func (p *pacer) awaitsFirstCollection() bool {
	if !p.hasCollected {
		var stats debug.GCStats
		debug.ReadGCStats(&stats)
		p.hasCollected = stats.NumGC > 0
	}
	return !p.hasCollected
}
