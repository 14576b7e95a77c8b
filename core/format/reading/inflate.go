package reading

import (
	"bytes"
	"io"
)

// Inflate reads a compressed stream that claims to hold size bytes, to its end
// and so through its checksum.
func (j *Job) Inflate(stream io.Reader, size, packed int64) ([]byte, error) {
	const maxExpansion = 1032 // the highest ratio that deflate can reach
	if packed < 0 || size/maxExpansion > packed {
		return nil, io.ErrUnexpectedEOF
	}
	content := bytes.NewBuffer(make([]byte, 0, size+bytes.MinRead))
	if _, err := content.ReadFrom(io.LimitReader(j.Reporting(stream), size+1)); err != nil {
		return nil, err
	}
	if int64(content.Len()) != size {
		return nil, io.ErrUnexpectedEOF
	}
	return content.Bytes(), nil
}
