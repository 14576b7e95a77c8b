package linalg

import (
	"encoding/json"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
)

func gaussian(random *rand.Rand, rows, cols int) Matrix {
	m := New(rows, cols)
	for i := range m.Data {
		m.Data[i] = random.NormFloat64()
	}
	return m
}

func naiveProduct(a, b Matrix) Matrix {
	c := New(a.Rows, b.Cols)
	for i := range a.Rows {
		for j := range b.Cols {
			for k := range a.Cols {
				c.Row(i)[j] += a.Row(i)[k] * b.Row(k)[j]
			}
		}
	}
	return c
}

func mustEqual(t *testing.T, what string, got, want Matrix, tolerance float64) {
	t.Helper()
	if got.Rows != want.Rows || !floats.EqualApprox(got.Data, want.Data, tolerance) {
		t.Fatalf("%s: a %dx%d result is off by more than %g", what, want.Rows, want.Cols, tolerance)
	}
}

// The sizes fall on both sides of every tile, panel and block.
var sizes = []int{1, 2, 3, 4, 5, 7, 8, 9, 17, 33, 70, 259}

func TestProductsMatchTheDefinition(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	size := func() int { return sizes[random.IntN(len(sizes))] }
	for range 80 {
		m, k, n := size(), size(), size()
		a, b := gaussian(random, m, k), gaussian(random, k, n)
		want := naiveProduct(a, b)
		mustEqual(t, "product", Product(a.View(), b.View()), want, 1e-12)
		mustEqual(t, "transposed operands", Product(a.Transposed().T(), b.Transposed().T()), want, 1e-12)

		gram, single := naiveProduct(a.Transposed(), a), New(k, k)
		single.AddGram(1, a.View(), Single)
		single.Mirror()
		mustEqual(t, "Gram", Gram(a.View()), gram, 1e-12)
		mustEqual(t, "single-precision Gram", single, gram, 1e-4)

		bias := gaussian(random, 1, n).Data
		for i := range m {
			floats.Add(want.Row(i), bias)
		}
		mustEqual(t, "float64 affine map", applied[float64](a, b, bias), want, 1e-12)
		mustEqual(t, "float32 affine map", applied[float32](a, b, bias), want, 1e-4)
	}
}

func applied[T float32 | float64](x, w Matrix, bias []float64) Matrix {
	var affine Affine[T]
	affine.Set(w.View(), bias)
	in, out := make([]T, len(x.Data)), make([]T, (x.Rows-1)*w.Cols+affine.Width())
	for i, value := range x.Data {
		in[i] = T(value)
	}
	affine.Apply(out, w.Cols, in, x.Cols, x.Rows)
	result := New(x.Rows, w.Cols)
	for i := range result.Data {
		result.Data[i] = float64(out[i])
	}
	return result
}

func TestWhitenerMakesTheScatterTheIdentity(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	for _, n := range sizes {
		points := gaussian(random, n, 2*n+3)
		scatter := Gram(points.T())
		w, err := NewWhitener(scatter.Clone())
		if err != nil {
			t.Fatal(err)
		}
		w.Whiten(points)
		mustEqual(t, "whitened points", Gram(points.T()), Identity(n), 1e-10)
		axes := Identity(n)
		w.Restore(axes)
		mustEqual(t, "restored axes", Product(axes.T(), Product(scatter.View(), axes.View()).View()), Identity(n), 1e-10)
	}
	if _, err := NewWhitener(New(2, 2)); err == nil {
		t.Error("a singular scatter was factored")
	}
}

func TestTopEigenRecoversAPlantedSpectrum(t *testing.T) {
	spectra := map[string]func(i int) float64{
		"spread":   func(i int) float64 { return 100 / float64(i+1) },
		"repeated": func(i int) float64 { return 10 / float64(i/5+1) },
		"equal":    func(int) float64 { return 3 },
		"crowded":  func(i int) float64 { return 1 - 1e-13*float64(i) },
		"low rank": func(i int) float64 { return max(3-float64(i), 0) },
		"tiny":     func(i int) float64 { return 1e-80 / float64(i+1) },
	}
	random := rand.New(rand.NewPCG(5, 6))
	for name, spectrum := range spectra {
		for _, n := range []int{1, 2, 3, 9, 40, 150, 401} {
			var qr mat.QR
			var q mat.Dense
			qr.Factorize(mat.NewDense(n, n, gaussian(random, n, n).Data))
			qr.QTo(&q)
			for _, basis := range []Matrix{Identity(n), Wrap(q.RawMatrix().Data, n)} {
				var want []float64
				for i := range n {
					Scale(math.Sqrt(spectrum(i)), basis.Row(i))
					if i < 25 && spectrum(i) > 0 {
						want = append(want, spectrum(i)/spectrum(0))
					}
				}
				s := naiveProduct(basis.Transposed(), basis)
				values, vectors, err := TopEigen(s.Clone(), 25, 1e-9*spectrum(0))
				if err != nil {
					t.Fatal(err)
				}
				Scale(1/spectrum(0), values)
				Scale(1/spectrum(0), s.Data)
				mustEqual(t, name+" values", Wrap(values, 1), Wrap(want, 1), 1e-12)
				mustEqual(t, name+" orthogonality", Gram(vectors.T()), Identity(len(want)), 1e-9)
				image := naiveProduct(vectors, s)
				for i, value := range values {
					Scale(value, vectors.Row(i))
				}
				mustEqual(t, name+" vectors", image, vectors, 1e-9)
			}
		}
	}
}

func TestTopDirectionsAgreesInBothDimensions(t *testing.T) {
	tall := gaussian(rand.New(rand.NewPCG(7, 8)), 30, 6)
	values, vectors, _ := TopDirections(tall, 10, 1e-9)
	wantValues, wantVectors, _ := TopEigen(Gram(tall.T()), 10, 1e-9)
	mustEqual(t, "values", Wrap(values, 1), Wrap(wantValues, 1), 1e-10)
	mustEqual(t, "span", Gram(vectors.View()), Gram(wantVectors.View()), 1e-10)
}

func TestFloatsCrossJSONExactly(t *testing.T) {
	want := Floats{0.1, -1e-300, math.MaxFloat64}
	text, _ := json.Marshal(want)
	var got Floats
	if err := json.Unmarshal(text, &got); err != nil || !slices.Equal(got, want) {
		t.Errorf("got %v, %v", got, err)
	}
	for _, bad := range []string{`"AAAA"`, `"?"`, `"AAAAAAAA+H8="`} {
		if json.Unmarshal([]byte(bad), &got) == nil {
			t.Errorf("%s was accepted", bad)
		}
	}
}
