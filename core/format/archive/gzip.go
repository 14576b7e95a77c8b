package archive

import (
	"bytes"
	"cmp"
	"compress/gzip"
	"encoding/binary"
	"errors"
	"io"

	"seqlens/core/fault"
	"seqlens/core/format/reading"
)

// gunzip unpacks a gzip file. The size in its trailer is wrong from 4 GB on and for concatenated files. So the
// size is also projected from what has been unpacked so far, and a file that will pass the limit is refused
// early.
func gunzip(content []byte, job *reading.Job) ([]byte, error) {
	const block, leeway = 8 << 20, 1.5
	packed := bytes.NewReader(content)
	stream, err := gzip.NewReader(packed)
	if err != nil {
		return nil, err
	}
	stated := float64(binary.LittleEndian.Uint32(content[len(content)-4:]))
	var unpacked bytes.Buffer
	for {
		n, err := io.CopyN(&unpacked, job.Reporting(stream), block)
		if errors.Is(err, io.EOF) {
			return unpacked.Bytes(), job.ClaimBytes(n)
		}
		if err := cmp.Or(err, job.ClaimBytes(n)); err != nil {
			return nil, err
		}
		promised := float64(unpacked.Len()) * float64(len(content)) / float64(len(content)-packed.Len())
		credible := stated < leeway*promised && promised < leeway*stated
		if promised > leeway*reading.MaxBytes || credible && stated > reading.MaxBytes {
			return nil, fault.Errorf(fault.TooLarge, "it unpacks to more than the limit of %d MB; save fewer frames or channels", reading.MaxBytes>>20)
		}
		if credible {
			unpacked.Grow(max(0, int(stated)-unpacked.Len()) + bytes.MinRead)
		}
	}
}
