package plan

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"seqlens/core/dataset"
	"seqlens/core/format/decoded"
	"seqlens/core/format/export"
)

// Roles that only arrays have.
const (
	roleLengths     dataset.Role = "lengths"
	roleNames       dataset.Role = "channel names"
	roleUnits       dataset.Role = "units"
	roleRate        dataset.Role = "rate"
	roleDescription dataset.Role = "description"
)

// variable is a value of a file under its full name, such as study.trials, with the role that this suggests.
type variable struct {
	decoded.Field
	role dataset.Role
	key  string // the name without those of the records around it; it may hold dots itself
	// channels is nil unless the variable was put together from points.
	channels []string
}

type variables []variable

// variablesOf returns the values in a file.
func (p *planner) variablesOf(in *input) (all variables, err error) {
	if in.variables == nil {
		in.variables, err = p.flatten("", in.Arrays, in)
		if at := lastIndex(in.variables, func(v variable) bool { return v.Nominal && v.role == "" }); at >= 0 && in.variables.withRole(dataset.RoleLabel) == nil {
			in.variables[at].role = dataset.RoleLabel // as in Weka
		}
	}
	return in.variables, err
}

func lastIndex[T any](list []T, test func(T) bool) int {
	for i, item := range slices.Backward(list) {
		if test(item) {
			return i
		}
	}
	return -1
}

func (p *planner) flatten(name string, value decoded.Value, in *input) (all variables, err error) {
	isJSON := in.Format == "json"
	record, ok := value.(decoded.Record)
	if !ok {
		return unnest(variable{Field: decoded.Field{Name: name, Value: value}}, isJSON, p.isClip(in)), nil
	}
	if isJSON {
		if record, err = p.listNamedSequences(record); err != nil {
			return nil, err
		}
		if points, found := p.joinPoints(name, record, p.isClip(in)); found {
			return variables{points}, nil
		}
	}
	for _, field := range record {
		key := field.Name
		field.Name = strings.TrimPrefix(name+"."+key, ".")
		if _, nested := field.Value.(decoded.Record); nested {
			inner, err := p.flatten(field.Name, field.Value, in)
			if err != nil {
				return nil, err
			}
			all = append(all, inner...)
			continue
		}
		flat := unnest(variable{Field: field, key: key}, isJSON, p.isClip(in))
		flat[0].role = arrayRole(flat[0].Field)
		all = append(all, flat...)
	}
	return all, nil
}

// listNamedSequences reads {"walk 1": {"label": ...}, "walk 2": ...} as a list of sequences with names.
func (p *planner) listNamedSequences(record decoded.Record) (decoded.Record, error) {
	isLabel := func(field decoded.Field) bool {
		return roleOf(field.Name) == dataset.RoleLabel && len(classes(field.Value)) == 1
	}
	var items []decoded.Value
	for _, field := range record {
		inner, _ := field.Value.(decoded.Record)
		if len(record) < 2 || !slices.ContainsFunc(inner, isLabel) {
			return record, nil
		}
		items = append(items, append(slices.Clip(inner), decoded.Field{Name: "name", Value: decoded.Texts{field.Name}}))
	}
	list, err := decoded.Gather(items, p.job)
	gathered, _ := list.(decoded.Record)
	return gathered, err
}

// unnest makes one list of a list of lists. An inner list of vectors is one sequence. An
// inner list of matrices is many, as in data{class}{trial}, and a second variable then
// says which list each came from.
func unnest(v variable, isJSON, isClip bool) variables {
	outer, _ := v.Value.(decoded.List)
	if isJSON {
		outer = withPointsStacked(v.Name, outer, isClip)
		if outer != nil {
			v.Value = outer
		}
	}
	var all decoded.List
	var places []float64
	for i, item := range outer {
		inner, ok := item.(decoded.List)
		if matrix, stacks := decoded.Stack(inner); stacks {
			all = append(all, matrix)
		} else if ok && holdsNumbers(inner) && len(inner[0].(decoded.Numbers).Shape) > 1 {
			all, places = append(all, inner...), append(places, slices.Repeat([]float64{float64(i + 1)}, len(inner))...)
		} else {
			return variables{v}
		}
	}
	if all != nil {
		v.Value = all
	}
	if places == nil || len(places) != len(all) {
		return variables{v}
	}
	return variables{v, {Field: decoded.Field{Name: strings.TrimPrefix(v.Name+".outer", "."), Value: decoded.Vector(places)}}}
}

func lastName(name string) string { return name[strings.LastIndex(name, ".")+1:] }

// splitName parts X_train into "x" and "train".
func splitName(name string) (word, part string) {
	word = plain(lastName(name))
	for _, part := range []string{"training", "train", "testing", "test", "validation", "valid", "val"} {
		if rest := strings.TrimSuffix(strings.TrimPrefix(word, part), part); rest != word && word != "values" {
			return rest, part
		}
	}
	return word, ""
}

// arrayRole returns the role that a variable's name suggests, if its shape allows it.
func arrayRole(field decoded.Field) dataset.Role {
	const channelLists vocabulary = "channels channelnames columns featurenames sensors signals"
	const rates vocabulary = "fs sfreq srate rate samplerate samplingrate framerate fps intervalms"
	word, _ := splitName(field.Name)
	parent, _, _ := cutLast(field.Name, ".")
	_, isText := field.Value.(decoded.Texts)
	role := cmp.Or(roleOf(word), roleOf(strings.TrimSuffix(word, "s")))
	switch {
	case field.Name == export.DescriptionName:
		return roleDescription
	case channelLists.has(word) && !holdsNumbers(field.Value) && (isText || word != "sensors" && word != "signals"),
		isText && vocabulary("name label").has(word) && parent != field.Name && channelLists.has(plain(lastName(parent))):
		return roleNames
	case isText && vocabulary("unit units").has(word):
		return roleUnits
	case rates.has(word) && !isText && isConstant(field.Value):
		return roleRate
	case vocabulary("y activities gnd condition conditions").has(word):
		role = dataset.RoleLabel
	case word == "name" || word == "names":
		role = dataset.RoleSequence
	case vocabulary("lengths length lens seqlen seqlens").has(word):
		role = roleLengths
	}
	perFrame := role == dataset.RoleStage || role == dataset.RoleTime && !strings.HasPrefix(word, "frame") && !strings.HasPrefix(word, "coord")
	if decoded.FlatLength(field.Value) >= 0 || decoded.IsOpaque(field.Value) || perFrame ||
		role == dataset.RoleLabel && (oneHot(field.Value) != nil || !holdsNumbers(field.Value)) {
		return role
	}
	return "" // "trials" and "frames" often hold the data itself
}

// isConstant reports whether a value is one positive number, or the same one for each sequence.
func isConstant(value decoded.Value) bool {
	n, _ := value.(decoded.Numbers)
	return len(n.Values) > 0 && isRate(n.Values[0]) && slices.Min(n.Values) == slices.Max(n.Values)
}

// rate returns the frames a second that a file declares, or 0.
func (all variables) rate() float64 {
	found := all.withRole(roleRate)
	if found == nil {
		return 0
	}
	value := found[0].Value.(decoded.Numbers).Values[0]
	if plain(lastName(found[0].Name)) == "intervalms" {
		return 1000 / value
	}
	return value
}

// oneHot returns the place of the 1 in each row of a matrix of indicators, or nil.
func oneHot(value decoded.Value) (places []float64) {
	n, ok := value.(decoded.Numbers)
	if !ok || len(n.Shape) != 2 || n.IsVector() {
		return nil
	}
	for row := range slices.Chunk(n.Values, n.Shape[1]) {
		at := slices.Index(row, 1)
		isSet := func(x float64) bool { return x != 0 }
		if at < 0 || slices.IndexFunc(row, isSet) != at || slices.ContainsFunc(row[at+1:], isSet) {
			return nil
		}
		places = append(places, float64(at))
	}
	return places
}

// classes returns the labels that a value holds, as names or as indicators.
func classes(value decoded.Value) []string {
	if places := oneHot(value); places != nil {
		value = decoded.Vector(places)
	}
	return decoded.Words(value)
}

func countClasses(value decoded.Value) int {
	if length := decoded.FlatLength(value); length >= 0 {
		return length
	}
	return len(classes(value))
}

// holdsNumbers reports whether a value is an array, or a list of nothing else.
func holdsNumbers(value decoded.Value) bool {
	list, ok := value.(decoded.List)
	if !ok {
		list = decoded.List{value}
	}
	found := false
	for _, item := range list {
		n, ok := item.(decoded.Numbers)
		if !ok {
			return false
		}
		found = found || len(n.Values) > 1 || len(n.Values) == 1 && len(n.Shape) > 1
	}
	return found
}

// holdsMatrices reports whether a value is or lists an array with several channels.
func holdsMatrices(value decoded.Value) bool {
	if list, ok := value.(decoded.List); ok {
		return slices.ContainsFunc(list, holdsMatrices)
	}
	n, ok := value.(decoded.Numbers)
	return ok && !n.IsVector()
}

func (v variable) flatLength() int { return decoded.FlatLength(v.Value) }
func (v variable) isOpaque() bool  { return decoded.IsOpaque(v.Value) }
func (v variable) isData() bool    { return v.role == "" && holdsNumbers(v.Value) }

func (all variables) names() []string {
	list := make([]string, len(all))
	for i, v := range all {
		list[i] = v.Name
	}
	return list
}

// where returns the variables that pass, or nil.
func (all variables) where(keep func(variable) bool) (kept variables) {
	for _, v := range all {
		if keep(v) {
			kept = append(kept, v)
		}
	}
	return kept
}

func (all variables) withRole(role dataset.Role) variables {
	return all.where(func(v variable) bool { return v.role == role })
}

// narrow returns the variables that pass, or all of them if none does.
func (all variables) narrow(keep func(variable) bool) variables {
	if kept := all.where(keep); kept != nil {
		return kept
	}
	return all
}

func (all variables) describe() string {
	const most = 8
	var parts []string
	for _, v := range all[:min(len(all), most)] {
		if v.Name == "" {
			return v.Value.String()
		}
		parts = append(parts, fmt.Sprintf("%.80q (%s)", v.Name, v.Value))
	}
	if len(all) > most {
		parts = append(parts, fmt.Sprintf("and %d more", len(all)-most))
	}
	return cmp.Or(strings.Join(parts, ", "), "nothing")
}
