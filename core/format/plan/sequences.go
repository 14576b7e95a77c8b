package plan

// sequences lists the table's rows, sequence after sequence.
type sequences struct {
	rows    []int32
	offsets []int
}

func (s sequences) len() int { return len(s.offsets) - 1 }

func (s sequences) of(i int) []int32 { return s.rows[s.offsets[i]:s.offsets[i+1]] }

func (s sequences) first(i int) int { return int(s.rows[s.offsets[i]]) }

func (s sequences) last(i int) int { return int(s.rows[s.offsets[i+1]-1]) }

// join makes one sequence of each list of sequences.
func (s sequences) join(lists [][]int) sequences {
	joined := sequences{rows: make([]int32, 0, len(s.rows)), offsets: []int{0}}
	for _, list := range lists {
		for _, i := range list {
			joined.rows = append(joined.rows, s.of(i)...)
		}
		joined.offsets = append(joined.offsets, len(joined.rows))
	}
	return joined
}

// steps yields each pair of rows that follow each other in a sequence.
func (s sequences) steps(yield func(from, to int) bool) {
	for i := range s.len() {
		rows := s.of(i)
		for k := 1; k < len(rows); k++ {
			if !yield(int(rows[k-1]), int(rows[k])) {
				return
			}
		}
	}
}
