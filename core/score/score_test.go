package score

import (
	"cmp"
	"encoding/json"
	"math"
	"math/rand/v2"
	"os"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"

	"seqlens/core/linalg"
)

func TestMetricsEqualScikitLearns(t *testing.T) {
	var oracle struct {
		Figures struct {
			Truth, Predicted []int
			Scores           []float64
			AUC              float64
			Means            Means
		}
	}
	text, _ := os.ReadFile("../../testdata/oracle.json")
	if err := json.Unmarshal(text, &oracle); err != nil {
		t.Fatal(err)
	}
	want, scores := oracle.Figures, linalg.Wrap(oracle.Figures.Scores, 5)
	list := func(m Means) []float64 {
		return []float64{m.Accuracy, m.BalancedAccuracy, m.Precision, m.Recall, m.FScore, m.MAP}
	}
	if got := Measure([]string{"a", "b", "c", "d", "e"}, want.Truth, want.Predicted, slices.Collect(slices.Chunk(want.Scores, 5)), nil); !floats.EqualApprox(list(got.Means), list(want.Means), 1e-12) {
		t.Errorf("got %+v, want %+v", got.Means, want.Means)
	}
	var sides [2][]float64
	for i, class := range want.Truth {
		sides[min(class, 1)] = append(sides[min(class, 1)], scores.Row(i)[0])
	}
	if got := AUC(sides[1], sides[0]); math.Abs(got-want.AUC) > 1e-12 {
		t.Errorf("the AUC is %v, want %v", got, want.AUC)
	}
}

func TestAUCCountsEveryPair(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 0))
	for name, draw := range map[string]func() float64{
		"smooth":   random.NormFloat64,
		"tied":     func() float64 { return float64(random.IntN(3)) },
		"equal":    func() float64 { return 7 },
		"outliers": func() float64 { return math.Pow(random.NormFloat64(), 41) },
	} {
		for _, n := range []int{1, 2, 300} {
			negatives, positives, wins := make([]float64, n), make([]float64, 50), 0.0
			for _, side := range [][]float64{negatives, positives} {
				for i := range side {
					side[i] = draw()
				}
			}
			for _, negative := range negatives {
				for _, positive := range positives {
					wins += float64(cmp.Compare(positive, negative)+1) / 2
				}
			}
			if got, want := AUC(negatives, positives), wins/float64(n*len(positives)); got != want {
				t.Errorf("%s, %d negatives: the AUC is %v, want %v", name, n, got, want)
			}
		}
	}
}

func TestFoldsKeepUnitsWholeAndClassesEven(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for seed := range uint64(200) {
		n, k := 20+random.IntN(60), 2+random.IntN(4)
		classes, keys := make([]int, n), make([]int, n)
		for i := range n {
			classes[i], keys[i] = random.IntN(4), i%7
		}
		folds := Folds(classes, Units(n, keys), k, seed)
		if !slices.Equal(folds[7:], folds[:n-7]) || len(slices.Compact(slices.Sorted(slices.Values(folds)))) != k {
			t.Fatalf("a unit is split or a fold is empty: %v", folds)
		}
		counts := linalg.New(4, k)
		for i, fold := range Folds(classes, Units(n), k, seed) {
			counts.Row(classes[i])[fold]++
		}
		for c := range 4 {
			if slices.Max(counts.Row(c))-slices.Min(counts.Row(c)) > 1 {
				t.Fatalf("class %d is dealt as %v", c, counts.Row(c))
			}
		}
	}
}

func TestUnitsJoinThroughEitherKey(t *testing.T) {
	got := Units(6, []int{1, 1, 2, 2, -1, -1}, nil, []int{7, 8, 8, 9, 5, 6})
	if want := []int{0, 0, 0, 0, 1, 2}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}
