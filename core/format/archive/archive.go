// Package archive unpacks zip and gzip files, within the limits of a reading.
package archive

import (
	"archive/zip"
	"bytes"
	"cmp"
	"compress/gzip"
	"encoding/binary"
	"errors"
	"hash/crc32"
	"io"
	"path"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"

	"seqlens/core/fault"
	"seqlens/core/format/reading"
)

// File is the content of a file, under its slash-separated path.
type File struct {
	Name  string
	Bytes []byte
	// Disposable lets a reading write over Bytes and let go of them, which halves
	// the memory that a large table needs. Otherwise they are only read.
	Disposable bool
}

// Member is a file that was given or found in an archive. It is not unpacked
// until the sizes of all are known to be within the limit.
type Member struct {
	Name string
	// Open returns the content, once.
	Open       func() ([]byte, error)
	Disposable bool
}

// Is reports whether a file's name announces an archive.
func Is(name string) bool {
	return reading.Extension(name) == ".zip" || reading.Extension(name) == ".gz"
}

// Unpack lists the files, with archives replaced by what they hold.
func Unpack(files []File, job *reading.Job) ([]Member, error) {
	if len(files) == 0 {
		return nil, fault.Errorf(fault.BadData, "there are no files to read")
	}
	var members []Member
	for i, file := range files {
		if err := job.ClaimBytes(int64(len(file.Bytes))); err != nil {
			return nil, reading.In(file.Name, 0, err)
		}
		if len(files) == 1 || !isSystemFile(path.Base(file.Name)) {
			members = append(members, holding(file))
		}
		if file.Disposable {
			files[i].Bytes = nil
		}
	}
	return expand(members, 0, job)
}

// holding returns a member that lets go of its content once it is opened.
func holding(file File) Member {
	content := file.Bytes
	open := func() ([]byte, error) {
		taken := content
		content = nil
		return taken, nil
	}
	return Member{file.Name, open, file.Disposable}
}

func isSystemFile(name string) bool {
	return strings.HasPrefix(name, ".") && name != "." && name != ".." || strings.HasPrefix(name, "~$") ||
		slices.Contains([]string{"__macosx", "thumbs.db", "desktop.ini"}, strings.ToLower(name))
}

func expand(members []Member, depth int, job *reading.Job) (all []Member, err error) {
	for _, m := range members {
		inner := []Member{m}
		if Is(m.Name) {
			if inner, err = openArchive(m, depth, job); err != nil {
				return nil, reading.In(m.Name, 0, err)
			}
		}
		all = append(all, inner...)
		if len(all) > reading.MaxFiles {
			return nil, fault.Errorf(fault.TooLarge, "there are more than the limit of %d files; load fewer", reading.MaxFiles)
		}
	}
	return all, nil
}

func openArchive(archive Member, depth int, job *reading.Job) ([]Member, error) {
	if depth >= reading.MaxArchives {
		return nil, fault.Errorf(fault.TooLarge, "archives are nested deeper than the limit of %d; unpack them first", reading.MaxArchives)
	}
	content, err := archive.Open()
	if err != nil {
		return nil, err
	}
	if reading.Extension(archive.Name) == ".gz" {
		content, err := gunzip(content, job)
		if err != nil {
			return nil, err
		}
		return expand([]Member{holding(File{archive.Name[:len(archive.Name)-len(".gz")], content, true})}, depth+1, job)
	}
	members, err := Unzip(File{archive.Name + "/", content, archive.Disposable}, job)
	if err != nil {
		return nil, err
	}
	slices.SortStableFunc(members, func(a, b Member) int { return slices.Compare(strings.Split(a.Name, "/"), strings.Split(b.Name, "/")) })
	return expand(members, depth+1, job)
}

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
			unused -= file.UncompressedSize64 // members that overlap must not count for nothing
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

// gunzip unpacks a gzip file. Its stated size is wrong from 4 GB on and for
// joined files, so the start of it also has to promise a size within the limit.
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
