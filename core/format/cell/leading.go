package cell

import (
	"encoding/binary"
	"math/bits"
	"strconv"
)

// powersOfTen holds those that a float64 holds exactly.
var powersOfTen = [...]float64{
	1, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11,
	1e12, 1e13, 1e14, 1e15, 1e16, 1e17, 1e18, 1e19, 1e20, 1e21, 1e22,
}

var wholePowersOfTen = [...]uint64{1, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8}

// Leading reads the plain number at the start of text, such as -1.25e-3, to
// exactly the value of [strconv.ParseFloat]. It returns the number's length, or
// 0 if there is none or it is left to [Parse].
func Leading(text []byte, point byte) (float64, int) {
	const mostDigits = 19 // that a uint64 holds
	if len(text) == 0 {
		return 0, 0
	}
	// The sign is read without a branch: signs are unpredictable, and a mispredicted branch costs more than the
	// digits do.
	minus := isByte(text[0], '-')
	start := int(minus | isByte(text[0], '+'))
	var mantissa uint64
	at := start
	for ; at < len(text) && text[at]-'0' < 10; at++ {
		mantissa = mantissa*10 + uint64(text[at]-'0')
	}
	digits, exponent := at-start, 0
	if at < len(text) && text[at] == point {
		at++
		first := at
		for n := 8; n == 8 && at < len(text) && text[at]-'0' < 10; at += n {
			var value uint64
			value, n = leadingDigits(text[at:])
			mantissa = mantissa*wholePowersOfTen[n] + value
		}
		digits, exponent = digits+at-first, first-at
	}
	if digits == 0 {
		return 0, 0
	}
	if digits > mostDigits {
		digits -= leadingZeros(text[start:at])
	}
	if at < len(text) && text[at]|0x20 == 'e' {
		power, n := leadingExponent(text[at+1:])
		if n == 0 {
			return 0, 0
		}
		exponent, at = exponent+power, at+1+n
	}

	var value float64
	exact := digits <= mostDigits && exponent <= 0 && -exponent < len(powersOfTen)
	switch {
	case exact && mantissa < 1<<53:
		value = float64(mantissa) / powersOfTen[-exponent] // both are exact, so this rounds once
	case exact:
		value, exact = divide(mantissa, &divisors[-exponent])
	case digits <= mostDigits && mantissa < 1<<53 && uint(exponent) < uint(len(powersOfTen)):
		value, exact = float64(mantissa)*powersOfTen[exponent], true
	}
	if !exact {
		return parseFloat(text[:at])
	}
	return value * float64(1-2*int64(minus)), at
}

// isByte returns 1 if two bytes are equal, and else 0.
func isByte(a, b byte) uint64 { return (uint64(a^b) - 1) >> 63 }

// leadingDigits reads up to eight digits at once, as the bytes of one word.
func leadingDigits(text []byte) (value uint64, n int) {
	const ones = 0x0101010101010101
	var word uint64
	if len(text) >= 8 {
		word = binary.LittleEndian.Uint64(text)
	} else {
		for i, c := range text {
			word |= uint64(c) << (8 * i)
		}
	}
	word ^= '0' * ones
	n = bits.TrailingZeros64((word+6*ones|word)&(0xF0*ones)) / 8 // the first byte above 9
	word <<= uint(64 - 8*n)
	word = (word * (10<<8 + 1) >> 8) & 0x00FF00FF00FF00FF
	word = (word * (100<<16 + 1) >> 16) & 0x0000FFFF0000FFFF
	return word * (10000<<32 + 1) >> 32, n
}

func leadingZeros(number []byte) (n int) {
	for _, c := range number {
		if c > '0' {
			break
		} else if c == '0' {
			n++
		}
	}
	return n
}

func leadingExponent(text []byte) (power, length int) {
	sign := 1
	if len(text) > 0 && (text[0] == '-' || text[0] == '+') {
		length = 1
		if text[0] == '-' {
			sign = -1
		}
	}
	value, n := leadingDigits(text[length:])
	if n == 0 || n == 8 {
		return 0, 0
	}
	return sign * int(value), length + n
}

// divisor is a power of ten, with what [divide] would otherwise work out for every number.
type divisor struct{ power, inverse, high, low float64 }

var divisors = func() (all [len(powersOfTen)]divisor) {
	for i, power := range powersOfTen {
		high, low := halves(power)
		all[i] = divisor{power, 1 / power, high, low}
	}
	return all
}()

// divide returns mantissa / power, correctly rounded. It takes an approximate quotient and corrects it by the
// exact remainder. It gives up if the result lies too near halfway between two float64s.
func divide(mantissa uint64, by *divisor) (float64, bool) {
	const doubt = 1.0 / (1 << 40)
	high := float64(mantissa)
	low := float64(int64(mantissa - uint64(high)))
	quotient := float64(high * by.inverse)

	// Dekker's exact product. The conversions keep compilers from fusing operations.
	product := float64(quotient * by.power)
	q1, q2 := halves(quotient)
	lost := q1*by.high - product + q1*by.low + q2*by.high + q2*by.low

	correction := (high - product - lost + low) * by.inverse
	value := quotient + float64(correction*(1+doubt))
	return value, value == quotient+float64(correction*(1-doubt))
}

// halves splits x into two parts of 26 bits, whose products are exact.
func halves(x float64) (high, low float64) {
	scaled := float64(x * (1<<27 + 1))
	high = scaled - (scaled - x)
	return high, x - high
}

func parseFloat(text []byte) (float64, int) {
	value, err := strconv.ParseFloat(string(text), 64)
	if err != nil {
		return 0, 0
	}
	return value, len(text)
}
