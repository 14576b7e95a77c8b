package archive

import (
	"archive/zip"
	"bytes"
	"encoding/binary"
	"hash/crc32"
	"io"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"

	"seqlens/core/fault"
	"seqlens/core/format/reading"
)

// Unzip lists the files in a zip archive, such as a workbook or a .npz file. Their
// names start with that of the archive, which may be "".
func Unzip(zipped File, job *reading.Job) (members []Member, err error) {
	content := zipped.Bytes
	archive, err := zip.NewReader(bytes.NewReader(content), int64(len(content)))
	if err != nil {
		return nil, err
	}
	unused := uint64(len(content))
	for _, file := range archive.File {
		name := strings.ReplaceAll(nameOf(file), `\`, "/")
		if strings.HasSuffix(name, "/") || slices.ContainsFunc(strings.Split(name, "/"), isSystemFile) {
			continue
		}
		const encrypted = 1
		if file.Flags&encrypted != 0 || file.Method != zip.Store && file.Method != zip.Deflate {
			return nil, fault.Errorf(fault.Unsupported, "the archive has a password or an unusual compression; unpack it first")
		}
		member := Member{zipped.Name + name, func() ([]byte, error) { return inflate(file, job) }, true}
		if offset, err := file.DataOffset(); err == nil && file.Method == zip.Store && file.UncompressedSize64 <= unused {
			unused -= file.UncompressedSize64 // Stored members take no new memory, but together they may not be larger than the archive.
			member.Open = func() ([]byte, error) { return stored(file, content[min(offset, int64(len(content))):], job) }
			member.Disposable = zipped.Disposable
		} else if err := job.ClaimBytes(int64(file.UncompressedSize64)); err != nil {
			return nil, err
		}
		members = append(members, member)
	}
	return members, nil
}

// nameOf decodes a member's name. The zip format has it in code page 437 unless a flag
// or an extra field gives UTF-8, though many programs write UTF-8 without saying so.
func nameOf(file *zip.File) string {
	const unicodePath, nameAt = 0x7075, 9 // the field's tag; a size, a version and a checksum follow it
	for extra := file.Extra; len(extra) >= 4; {
		end := min(len(extra), 4+int(binary.LittleEndian.Uint16(extra[2:])))
		if binary.LittleEndian.Uint16(extra) == unicodePath && end > nameAt &&
			binary.LittleEndian.Uint32(extra[5:]) == crc32.ChecksumIEEE([]byte(file.Name)) {
			return string(extra[nameAt:end])
		}
		extra = extra[end:]
	}
	if utf8.ValidString(file.Name) {
		return file.Name
	}
	name, _ := charmap.CodePage437.NewDecoder().String(file.Name) // every byte is a character in it
	return name
}

func inflate(file *zip.File, job *reading.Job) ([]byte, error) {
	stream, err := file.Open()
	if err != nil {
		return nil, err
	}
	return job.Inflate(stream, int64(file.UncompressedSize64), int64(file.CompressedSize64))
}

// stored returns an uncompressed member without copying it.
func stored(file *zip.File, rest []byte, job *reading.Job) ([]byte, error) {
	if file.UncompressedSize64 > uint64(len(rest)) {
		return nil, io.ErrUnexpectedEOF
	}
	content, checksum := rest[:file.UncompressedSize64], uint32(0)
	for block := range slices.Chunk(content, 1<<20) {
		checksum = crc32.Update(checksum, crc32.IEEETable, block)
		job.Worked(len(block))
	}
	if checksum != file.CRC32 {
		return nil, zip.ErrChecksum
	}
	return content, nil
}
