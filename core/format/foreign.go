package format

import (
	"bytes"
	"slices"
	"strings"

	"seqlens/core/fault"
)

// foreign lists formats that people have and seqlens does not read.
var foreign = []struct{ extensions, magic, name, advice string }{
	{".h5 .hdf5 .hdf .nwb", "\x89HDF", "an HDF5 file", "save its arrays with numpy.savez, or its tables as CSV"},
	{".pkl .pickle .pt .pth .joblib", "", "a Python pickle, which can run code when it is read", "save its arrays with numpy.savez"},
	{".xls", "\xD0\xCF\x11\xE0", "an Excel 97-2003 workbook, or one with a password", "save it as .xlsx without a password, or as CSV"},
	{".ods .numbers .xlsb", "", "a spreadsheet in another format than .xlsx", "save it as .xlsx or CSV"},
	{".parquet .feather .arrow", "", "a Parquet or Arrow table", "save it as CSV, for example with pandas' to_csv"},
	{".rds .rdata .rda .sav .dta", "", "an R, SPSS or Stata file", "save it as CSV"},
	{".tar .tgz .7z .rar .bz2 .xz .zst", "", "an archive other than .zip or .gz", "unpack it first"},
}

// noData lists what people load by mistake.
var noData = []struct{ extensions, magics, name string }{
	{".png .jpg .jpeg .gif .bmp .tif .tiff .webp .svg .heic", "\x89PNG|\xFF\xD8\xFF|GIF8|<svg", "a picture"},
	{".mp4 .mov .avi .mkv .webm .wav .mp3 .flac .ogg", "RIFF|OggS|fLaC|\x1A\x45\xDF\xA3", "a video or a sound"},
	{".pdf .docx .doc .pptx .odt .rtf", "%PDF-|{\\rtf", "a document"},
	{".html .htm", "<!DOCTYPE html|<!doctype html|<html", "a web page"},
}

// errForeign says what a file is that seqlens knows and does not read, or returns nil. Its
// head is nil if only its name is known.
func errForeign(extension string, head []byte) error {
	for _, f := range foreign {
		byName := slices.Contains(strings.Fields(f.extensions), extension) && (f.magic == "" || head == nil)
		if byName || f.magic != "" && bytes.HasPrefix(head, []byte(f.magic)) {
			return fault.Errorf(fault.Unsupported, "it is %s, which seqlens does not read; %s", f.name, f.advice)
		}
	}
	for _, f := range noData {
		hasMagic := slices.ContainsFunc(strings.Split(f.magics, "|"), func(magic string) bool { return bytes.HasPrefix(head, []byte(magic)) })
		if hasMagic || slices.Contains(strings.Fields(f.extensions), extension) {
			return fault.Errorf(fault.Unsupported, "it is %s, and no data file; seqlens reads tables, arrays and recordings of numbers", f.name)
		}
	}
	return nil
}
