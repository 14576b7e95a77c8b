package align

import (
	"math"

	"seqlens/core/linalg/kernel"
)

// tilingIsFaster reports whether computing only the costs that [planTiles] lists takes less time than
// computing every frame's cost at every cut. It compares the time for one frame. Both a tile and a panel take
// one unit for each channel, and a measured overhead. A frame needs a panel for each pass, or a little over
// half a tile for each group of cuts that it may cross, since a tile serves two frames but some stay half empty.
func tilingIsFaster(width, stages int, warp float64) bool {
	const tileOverhead, panelOverhead, tilesPerFrame = 20, 2, 0.56
	tiles := math.Ceil(float64(stages)*(1-1/warp)/kernel.CutsAtOnce) * tilesPerFrame
	return tiles*float64(width+tileOverhead) < float64(kernel.Passes(stages)*(width+panelOverhead))
}

// planTiles lists the costs that can change the alignment of a sequence. Stages are limited
// in length, so many cuts are sure to fall before a given frame, or sure to fall after
// it, and that frame's cost there adds the same to every path. The default warp leaves half.
func planTiles(frames, stages, longest int) []kernel.CutTile {
	tiles := make([]kernel.CutTile, 0, frames*kernel.Passes(stages)*5/8)
	// If a tile that starts at a cut still has room for a second frame, waiting[cut] is its index
	// plus 1. Otherwise it is 0.
	waiting := make([]int, stages)
	lastTile := max(stages-1-kernel.CutsAtOnce, 0)
	// Cuts from..to-1 can fall on either side of frame t.
	for t, from, to := 0, 0, 0; t < frames; t++ {
		for from < stages-1 && min((from+1)*longest, frames-(stages-1-from)) <= t {
			from++
		}
		for to < stages-1 && max(to+1, frames-(stages-1-to)*longest) <= t {
			to++
		}
		for cut := from; cut < to; cut += kernel.CutsAtOnce {
			first := min(cut, lastTile)
			if tile := waiting[first]; tile > 0 {
				tiles[tile-1].Frames[1] = int32(t)
				waiting[first] = 0
			} else {
				tiles = append(tiles, kernel.CutTile{Frames: [2]int32{int32(t), int32(t)}, Cut: int32(first)})
				waiting[first] = len(tiles)
			}
		}
	}
	return tiles
}
