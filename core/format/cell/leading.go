package cell

import "strconv"

var powersOfTen = [...]float64{
	1, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11,
	1e12, 1e13, 1e14, 1e15, 1e16, 1e17, 1e18, 1e19, 1e20, 1e21, 1e22,
}

// Leading reads the plain decimal number at the start of text, to exactly the
// value of [strconv.ParseFloat], and returns its length: 0 if there is none.
func Leading(text []byte, point byte) (float64, int) {
	at, digits, decimals := 0, 0, 0
	var mantissa uint64
	if len(text) > 0 && text[0] == '-' {
		at++
	}
	for ; at < len(text) && text[at]-'0' < 10; at++ {
		mantissa, digits = mantissa*10+uint64(text[at]-'0'), digits+1
	}
	if at < len(text) && text[at] == point {
		for at++; at < len(text) && text[at]-'0' < 10; at++ {
			mantissa, decimals = mantissa*10+uint64(text[at]-'0'), decimals+1
		}
	}
	if digits+decimals == 0 {
		return 0, 0
	}
	if digits+decimals > 15 {
		value, err := strconv.ParseFloat(string(text[:at]), 64)
		if err != nil {
			return 0, 0
		}
		return value, at
	}
	value := float64(mantissa) / powersOfTen[decimals]
	if text[0] == '-' {
		value = -value
	}
	return value, at
}
