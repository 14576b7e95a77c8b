// Package formattest helps to test the packages of the reader through [format.Read].
package formattest

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"seqlens/core/dataset"
	"seqlens/core/fault"
	"seqlens/core/format"
	"seqlens/core/format/export"
	"seqlens/core/note"
	"seqlens/core/option"
)

// Path returns that of a file or folder in the module's testdata. A test runs in its
// package's folder, which lies under core.
func Path(name string) string {
	here, _ := os.Getwd()
	here = filepath.ToSlash(here)
	return path.Join(here[:strings.LastIndex(here+"/", "/core/")], "testdata", name)
}

// Open returns the files at or under a path.
func Open(t testing.TB, root string) (files []format.File) {
	t.Helper()
	err := filepath.WalkDir(root, func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		content, err := os.ReadFile(name)
		files = append(files, format.File{Name: filepath.ToSlash(name), Bytes: content})
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return files
}

// Input returns a file of testdata/inputs.
func Input(t testing.TB, name string) []format.File {
	t.Helper()
	return Open(t, Path("inputs/"+name))
}

// Texts makes files of pairs of name and content.
func Texts(pairs ...string) (files []format.File) {
	for pair := range slices.Chunk(pairs, 2) {
		files = append(files, format.File{Name: pair[0], Bytes: []byte(pair[1])})
	}
	return files
}

// Read returns the dataset in files.
func Read(t testing.TB, files []format.File, options option.Values) *dataset.Dataset {
	t.Helper()
	data, err := format.Read(files, options, nil, nil)
	if err != nil {
		t.Fatal(err)
	}
	return data
}

// Refused checks that reading fails with the code, in a message that holds the phrases.
func Refused(t testing.TB, files []format.File, options option.Values, code fault.Code, phrases ...string) fault.Error {
	t.Helper()
	_, err := format.Read(files, options, nil, nil)
	fault, ok := errors.AsType[*fault.Error](err)
	if !ok || fault.Code != code {
		t.Fatalf("got %#v, want a %s error", err, code)
	}
	for _, phrase := range phrases {
		if !strings.Contains(err.Error(), phrase) {
			t.Errorf("%q lacks %q", err, phrase)
		}
	}
	return *fault
}

// Faulty is a file's text, with the code and a phrase of the error that it must give.
type Faulty struct {
	Text   string
	Code   fault.Code
	Phrase string
}

// RefusedEach checks [Refused] for each file by itself, in a subtest of its name.
func RefusedEach(t *testing.T, files map[string]Faulty) {
	t.Helper()
	for name, file := range files {
		t.Run(name, func(t *testing.T) { Refused(t, Texts(name, file.Text), nil, file.Code, file.Phrase) })
	}
}

// Equal checks two lists.
func Equal[T comparable](t rapid.TB, what string, got, want []T) {
	t.Helper()
	if !slices.Equal(got, want) {
		t.Errorf("%s: got %.300s, want %.300s", what, fmt.Sprint(got), fmt.Sprint(want))
	}
}

// WantNote checks that some note holds a phrase.
func WantNote(t testing.TB, data *dataset.Dataset, phrase string) {
	t.Helper()
	if !slices.ContainsFunc(data.Notes, func(note note.Note) bool { return strings.Contains(note.Message, phrase) }) {
		t.Errorf("no note holds %q: %v", phrase, data.Notes)
	}
}

// Shape is what a small table should read as. Fields left empty are not checked.
type Shape struct {
	Channels, Labels, Groups, IDs, Lengths, Frames, Times string
}

// WantShape checks what a small file was read as.
func WantShape(t *testing.T, data *dataset.Dataset, want Shape) {
	t.Helper()
	lengths := make([]int, data.Len())
	for i := range lengths {
		lengths[i] = data.Length(i)
	}
	spell := func(list any) string { return strings.Trim(fmt.Sprint(list), "[]") }
	for _, part := range [][3]string{
		{"channels", strings.Join(data.Channels, "|"), want.Channels}, {"labels", cmp.Or(strings.Join(data.Labels, "|"), "none"), want.Labels},
		{"groups", cmp.Or(strings.Join(data.Groups, "|"), "none"), want.Groups}, {"ids", strings.Join(data.IDs, "|"), want.IDs},
		{"lengths", spell(lengths), want.Lengths}, {"frames", spell(data.Frames), want.Frames}, {"times", spell(data.Times), want.Times},
	} {
		if part[2] != "" && part[1] != part[2] {
			t.Errorf("%s: got %q, want %q", part[0], part[1], part[2])
		}
	}
}

// Case is a small file with what it must read as.
type Case struct {
	Text    string
	Options option.Values
	Want    Shape
}

// ReadEach checks each case, under its file's name.
func ReadEach(t *testing.T, cases map[string]Case) {
	for name, c := range cases {
		t.Run(name, func(t *testing.T) { WantShape(t, Read(t, Texts(name, c.Text), c.Options), c.Want) })
	}
}

var fuzzedOptions = []option.Values{
	nil, {"layout": "series"}, {"layout": "frames", "skipEmpty": true}, {"layout": "runs", "window": 2}, {"layout": "vectors"},
	{"rowsPerFrame": 2, "channels": "1-2"}, {"header": "1,2", "time": 1}, {"label": 1, "sequence": 2}, {"variable": "*", "pattern": "{label}"},
}

// Fuzz checks that any content gives a coded error or data that can be exported.
// It starts from the seeds, and from the test files with the extension.
func Fuzz(f *testing.F, extension string, wrap func([]byte) []byte, seeds ...string) {
	for _, file := range append(Open(f, Path("inputs")), Open(f, Path("formats"))...) {
		if path.Ext(file.Name) == extension && wrap == nil {
			seeds = append(seeds, string(file.Bytes))
		}
	}
	for i, seed := range seeds {
		f.Add([]byte(seed), uint8(0))
		f.Add([]byte(seed), uint8(i))
	}
	f.Fuzz(func(t *testing.T, content []byte, choice uint8) {
		content = bytes.Clone(content)
		if wrap != nil {
			content = wrap(content)
		}
		data, err := format.Read([]format.File{{Name: "fuzzed" + extension, Bytes: content}}, fuzzedOptions[int(choice)%len(fuzzedOptions)], nil, nil)
		if err != nil {
			if _, coded := errors.AsType[*fault.Error](err); !coded {
				t.Fatalf("uncoded error: %v", err)
			}
			return
		}
		if _, err := export.Write(data, export.Formats[int(choice)%len(export.Formats)], nil); err != nil {
			t.Fatal(err)
		}
	})
}
