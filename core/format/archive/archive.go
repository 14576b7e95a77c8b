// Package archive unpacks zip and gzip files, within the limits of a reading.
package archive

import (
	"path"
	"slices"
	"strings"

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
