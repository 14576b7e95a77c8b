package format

import (
	"slices"

	"seqlens/core/format/arff"
	"seqlens/core/format/bvh"
	"seqlens/core/format/c3d"
	"seqlens/core/format/decoded"
	"seqlens/core/format/delimited"
	"seqlens/core/format/edf"
	"seqlens/core/format/jsondata"
	"seqlens/core/format/matlab"
	"seqlens/core/format/numpy"
	"seqlens/core/format/openpose"
	"seqlens/core/format/qualisys"
	"seqlens/core/format/reading"
	"seqlens/core/format/sto"
	"seqlens/core/format/trc"
	"seqlens/core/format/uea"
	"seqlens/core/format/vicon"
	"seqlens/core/format/xlsx"
)

// formats is the registry. Of two that match a file, the first reads it.
var formats = []*decoded.Format{
	&numpy.NPY, &numpy.NPZ, &matlab.Format, &xlsx.Format, &c3d.Format, &edf.Format,
	&uea.Format, &arff.Format, &openpose.Format, &jsondata.Format, &bvh.Format,
	&trc.Format, &sto.Format, &vicon.Format, &qualisys.Format, &delimited.Format,
}

func formatNames() (all []string) {
	for _, f := range formats {
		all = append(all, f.Name)
	}
	slices.Sort(all)
	return all
}

func extensions() (all []string) {
	for _, f := range formats {
		all = append(all, f.Extensions...)
	}
	return all
}

func byExtension(name string) *decoded.Format {
	extension := reading.Extension(name)
	for _, f := range formats {
		if slices.Contains(f.Extensions, extension) {
			return f
		}
	}
	return nil
}
