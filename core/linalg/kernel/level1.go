package kernel

// Dot returns the inner product of x and the start of y.
//
//go:noinline
func Dot(x, y []float64) float64 {
	n := len(x)
	p, q := first(x, n), first(y, n)
	var s0, s1, s2, s3 f64x2
	i := 0
	for ; i+8 <= n; i += 8 {
		s0 = s0.Add(load64(p, i).Mul(load64(q, i)))
		s1 = s1.Add(load64(p, i+2).Mul(load64(q, i+2)))
		s2 = s2.Add(load64(p, i+4).Mul(load64(q, i+4)))
		s3 = s3.Add(load64(p, i+6).Mul(load64(q, i+6)))
	}
	sum := across(s0.Add(s1).Add(s2.Add(s3)))
	for ; i < n; i++ {
		sum += *at64(p, i) * *at64(q, i)
	}
	return sum
}

func across(x f64x2) float64 { return x.GetElem(0) + x.GetElem(1) }

// Axpy adds alpha*x to the start of y.
//
//go:noinline
func Axpy(alpha float64, x, y []float64) {
	n := len(x)
	p, q, a := first(x, n), first(y, n), splat64(alpha)
	i := 0
	for ; i+8 <= n; i += 8 {
		store64(q, i, load64(q, i).Add(a.Mul(load64(p, i))))
		store64(q, i+2, load64(q, i+2).Add(a.Mul(load64(p, i+2))))
		store64(q, i+4, load64(q, i+4).Add(a.Mul(load64(p, i+4))))
		store64(q, i+6, load64(q, i+6).Add(a.Mul(load64(p, i+6))))
	}
	for ; i < n; i++ {
		*at64(q, i) += alpha * *at64(p, i)
	}
}

// DotAxpy returns Dot(row, x) and does Axpy(alpha, row, y), reading row once:
// one row of a symmetric matrix-vector product.
//
//go:noinline
func DotAxpy(row, x []float64, alpha float64, y []float64) float64 {
	n := len(row)
	r, p, q, a := first(row, n), first(x, n), first(y, n), splat64(alpha)
	var s0, s1 f64x2
	i := 0
	for ; i+4 <= n; i += 4 {
		r0, r1 := load64(r, i), load64(r, i+2)
		s0, s1 = s0.Add(r0.Mul(load64(p, i))), s1.Add(r1.Mul(load64(p, i+2)))
		store64(q, i, load64(q, i).Add(a.Mul(r0)))
		store64(q, i+2, load64(q, i+2).Add(a.Mul(r1)))
	}
	sum := across(s0.Add(s1))
	for ; i < n; i++ {
		sum += *at64(r, i) * *at64(p, i)
		*at64(q, i) += alpha * *at64(r, i)
	}
	return sum
}

// Axpy2 adds alpha*x + beta*y to row: one row of a symmetric rank-2 update.
//
//go:noinline
func Axpy2(alpha float64, x []float64, beta float64, y, row []float64) {
	n := len(row)
	r, p, q, a, b := first(row, n), first(x, n), first(y, n), splat64(alpha), splat64(beta)
	i := 0
	for ; i+4 <= n; i += 4 {
		store64(r, i, load64(r, i).Add(a.Mul(load64(p, i))).Add(b.Mul(load64(q, i))))
		store64(r, i+2, load64(r, i+2).Add(a.Mul(load64(p, i+2))).Add(b.Mul(load64(q, i+2))))
	}
	for ; i < n; i++ {
		*at64(r, i) += alpha**at64(p, i) + beta**at64(q, i)
	}
}
