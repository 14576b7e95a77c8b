package plan_test

import (
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"seqlens/core/dataset"
	"seqlens/core/fault"
	"seqlens/core/format"
	"seqlens/core/option"
)

// randomStudy is a simulated study, and the dice that decide how it is saved.
type randomStudy struct {
	*rand.Rand
	channels []string
	trials   []randomTrial
	// clock spells the time of a frame of the nth trial.
	clock func(trial, frame int) string
}

type randomTrial struct {
	person, label string
	number        int
	frames        [][]float64
}

func newStudy(seed uint64) *randomStudy {
	s := &randomStudy{Rand: rand.New(rand.NewPCG(seed, 0))}
	s.channels = []string{"t", "index", "id", "step", "score", "T", "run", "target", "ax", "knee", "Fz"}
	s.Shuffle(len(s.channels), func(a, b int) { s.channels[a], s.channels[b] = s.channels[b], s.channels[a] })
	s.channels = s.channels[:2+s.IntN(3)]
	kinds := make([]int, len(s.channels))
	for c := range kinds {
		kinds[c] = s.IntN(4)
	}
	for _, person := range []string{"S1", "S2", "S3"}[:2+s.IntN(2)] {
		for _, label := range []string{"reach", "wave"} {
			for number := range 2 {
				s.trials = append(s.trials, randomTrial{person, label, number + 1, s.frames(kinds, 12+s.IntN(20))})
			}
		}
	}
	s.clock = oneOf(s,
		func(_, frame int) string { return fmt.Sprintf("%.2f", float64(frame)*0.02) },
		func(trial, frame int) string { return fmt.Sprint(1700000000000 + trial*60000 + frame*10) },
		func(trial, frame int) string { return fmt.Sprintf("2025-03-04 10:%02d:00.%03d", trial, frame*20) })
	return s
}

// frames draws channels of noise, smooth waves, whole readings of either sign, and slow drifts.
func (s *randomStudy) frames(kinds []int, length int) [][]float64 {
	frames := make([][]float64, length)
	for _, kind := range kinds {
		phase, drift := 6*s.Float64(), 36.0
		for t := range frames {
			drift += 0.1 * s.NormFloat64()
			value := []float64{s.NormFloat64(), math.Sin(phase + float64(t)/2), math.Round(40 * s.NormFloat64()), drift}[kind]
			frames[t] = append(frames[t], math.Round(value*1000)/1000+0) // adding 0 turns -0 into 0
		}
	}
	return frames
}

func oneOf[T any](s *randomStudy, choices ...T) T { return choices[s.IntN(len(choices))] }

// table spells rows with their columns in a random order, as CSV in some dialect or as JSON records.
func (s *randomStudy) table() (extension string, write func(header []string, rows [][]string) string) {
	separator, seed := oneOf(s, ",", ";", "\t", "json"), s.Uint64()
	write = func(header []string, rows [][]string) (text string) {
		order := rand.New(rand.NewPCG(seed, 0)).Perm(len(header))
		for i, row := range append([][]string{header}, rows...) {
			cells := make([]string, len(order))
			for k, column := range order {
				cells[k] = row[column]
				if separator == "json" && !json.Valid([]byte(cells[k])) {
					cells[k] = `"` + cells[k] + `"`
				}
				if separator == "json" {
					cells[k] = fmt.Sprintf("%q: %s", header[column], cells[k])
				}
			}
			if separator != "json" {
				text += strings.Join(cells, separator) + "\n"
			} else if i > 0 {
				text += "{" + strings.Join(cells, ", ") + "}\n"
			}
		}
		return text
	}
	if separator == "json" {
		return ".jsonl", write
	}
	return ".csv", write
}

// rows returns a row for each frame of the nth trial: the keys, perhaps the time, and some channels.
func (s *randomStudy) rows(n int, keys []string, timed bool, from, to int) (rows [][]string) {
	for t, frame := range s.trials[n].frames {
		row := slices.Clone(keys)
		if timed {
			row = append(row, s.clock(n, t))
		}
		for _, value := range frame[from:to] {
			row = append(row, fmt.Sprint(value))
		}
		rows = append(rows, row)
	}
	return rows
}

func (t randomTrial) keys() []string { return []string{t.person, t.label, fmt.Sprint(t.number)} }

func timeIf(timed bool) []string {
	if timed {
		return []string{"time"}
	}
	return nil
}

// layouts lists the ways of saving a study.
var layouts = map[string]func(*randomStudy) []format.File{
	"one table": func(s *randomStudy) []format.File {
		timed := s.IntN(3) > 0
		var rows [][]string
		for n, trial := range s.trials {
			rows = append(rows, s.rows(n, trial.keys(), timed, 0, len(s.channels))...)
		}
		if timed && s.IntN(3) == 0 {
			s.Shuffle(len(rows), func(a, b int) { rows[a], rows[b] = rows[b], rows[a] })
		}
		extension, write := s.table()
		header := []string{oneOf(s, "subject", "Participant ID", "speaker"), oneOf(s, "label", "activity"), oneOf(s, "trial", "Rep #")}
		return []format.File{{Name: "study" + extension, Bytes: []byte(write(slices.Concat(header, timeIf(timed), s.channels), rows))}}
	},
	"a device's log a trial": func(s *randomStudy) (files []format.File) {
		counter, stamp := oneOf(s, "PacketCounter", "Sample #", "seq"), oneOf(s, "host_timestamp", "t_ms", "Device Time")
		period, bits := oneOf(s, 1000, 60_000, 1<<16), oneOf(s, 8, 16)
		extension, write := s.table()
		for n, trial := range s.trials {
			rows := s.rows(n, nil, false, 0, len(s.channels))
			for t := range rows {
				rows[t] = append(rows[t], fmt.Sprint((1<<bits-n+t)%(1<<bits)), fmt.Sprint((period-130-n+20*t)%period), fmt.Sprint(1.7e12+n*60_000+20*t))
			}
			text := write(slices.Concat(s.channels, []string{counter, stamp, "epoch"}), rows)
			files = append(files, format.File{Name: fmt.Sprintf("%s/%s_%d%s", trial.label, trial.person, trial.number, extension), Bytes: []byte(text)})
		}
		return files
	},
	"a file a trial": func(s *randomStudy) (files []format.File) {
		timed, name := s.IntN(2) > 0, oneOf(s, "%s/%s/%d", "%[2]s/%[1]s_%[3]d", "%[2]s/%[1]s/take%[3]d")
		extension, write := s.table()
		for n, trial := range s.trials {
			text := write(slices.Concat(timeIf(timed), s.channels), s.rows(n, nil, timed, 0, len(s.channels)))
			files = append(files, format.File{Name: fmt.Sprintf(name, trial.person, trial.label, trial.number) + extension, Bytes: []byte(text)})
		}
		return files
	},
	"a file a sensor": func(s *randomStudy) (files []format.File) {
		sensors, name := oneOf(s, []string{"acc", "gyro"}, []string{"wrist", "ankle"}), oneOf(s, "%s/%s_%d_%s", "%s/%s/take%d/%s")
		extension, write := s.table()
		for n, trial := range s.trials {
			for i, span := range [][2]int{{0, 1}, {1, len(s.channels)}} {
				text := write(slices.Concat(timeIf(true), s.channels[span[0]:span[1]]), s.rows(n, nil, true, span[0], span[1]))
				files = append(files, format.File{Name: fmt.Sprintf(name, trial.label, trial.person, trial.number, sensors[i]) + extension, Bytes: []byte(text)})
			}
		}
		return files
	},
	"a row a value": func(s *randomStudy) []format.File {
		var rows [][]string
		for n, trial := range s.trials {
			for c, channel := range s.channels {
				rows = append(rows, s.rows(n, append(trial.keys(), channel), true, c, c+1)...)
			}
		}
		if s.IntN(2) == 0 {
			slices.SortStableFunc(rows, func(a, b []string) int { return slices.Compare(append(a[:3:3], a[4]), append(b[:3:3], b[4])) })
		}
		extension, write := s.table()
		header := []string{"subject", "label", "trial", oneOf(s, "channel", "variable"), "time", "value"}
		return []format.File{{Name: "long" + extension, Bytes: []byte(write(header, rows))}}
	},
	"a record a trial": func(s *randomStudy) []format.File {
		var records []map[string]any
		for _, trial := range s.trials {
			records = append(records, map[string]any{"subject": trial.person, "label": trial.label, "channels": s.channels, "frames": trial.frames})
		}
		text, _ := json.Marshal(records)
		return []format.File{{Name: "trials.json", Bytes: text}}
	},
}

// differs says how data differs from the study, in which sequences and channels may come in any order.
func (s *randomStudy) differs(data *dataset.Dataset) error {
	columns := make([]int, len(s.channels))
	for c, name := range s.channels {
		columns[c] = slices.IndexFunc(data.Channels, func(found string) bool { return found == name || strings.HasSuffix(found, " "+name) })
	}
	if data.Width() != len(columns) || slices.Contains(columns, -1) || data.Groups == nil {
		return fmt.Errorf("channels %q, want %q; grouped: %t", data.Channels, s.channels, data.Groups != nil)
	}
	var got, want []string
	for i := range data.Len() {
		got = append(got, fmt.Sprint(data.Groups[i], data.Label(i), data.Gather(nil, i, columns)))
	}
	for _, trial := range s.trials {
		want = append(want, fmt.Sprint(trial.person, trial.label, slices.Concat(trial.frames...)))
	}
	slices.Sort(got)
	slices.Sort(want)
	if !slices.Equal(got, want) {
		return fmt.Errorf("%d sequences, want %d, or other values: %v", len(got), len(want), data.Reading.Reasons)
	}
	return nil
}

// readsBack reads the files, and tries each answer to any question.
func (s *randomStudy) readsBack(files []format.File, options option.Values) error {
	data, err := format.Read(files, options, nil, nil)
	if err == nil {
		return s.differs(data)
	}
	if question, _ := errors.AsType[*fault.Error](err); question.Code == fault.Ambiguous && options[question.Option] == nil {
		for _, answer := range question.Candidates {
			if s.readsBack(files, options.With(option.Values{question.Option: answer})) == nil {
				return nil
			}
		}
	}
	return err
}

var seeds = flag.Int("seeds", 50, "the number of random studies in each layout")

func TestARandomStudyReadsBackFromAnyLayout(t *testing.T) {
	for name, save := range layouts {
		t.Run(name, func(t *testing.T) {
			for seed := range uint64(*seeds) {
				s := newStudy(seed)
				files := save(s)
				if err := s.readsBack(files, nil); err != nil {
					t.Errorf("seed %d: %v\n%s: %.200s", seed, err, files[0].Name, files[0].Bytes)
				}
			}
		})
	}
}
