package intl

import (
	"math"
	"math/big"
	"regexp"
	"strconv"
	"strings"
	"sync"

	"github.com/dop251/goja"
)

// A decimal is an exact number: 0.digits × 10^point. Rounding works on the digits that the number
// prints as, so 1.005 goes up to 1.01, where toFixed takes it down.
type decimal struct {
	negative      bool
	digits        string // with no zero at either end
	point         int
	nan, infinite bool
}

var decimalSyntax = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^([+-]?)(\d*)\.?(\d*)(?:[eE]([+-]?\d{1,4}))?$`) })

func parseDecimal(text string) (decimal, bool) {
	m := decimalSyntax().FindStringSubmatch(text)
	if m == nil || m[2]+m[3] == "" {
		return decimal{}, false
	}
	exponent, _ := strconv.Atoi(m[4]) // none is 0
	return decimal{negative: m[1] == "-", digits: m[2] + m[3], point: len(m[2]) + exponent}.trimmed(), true
}

func (d decimal) trimmed() decimal {
	digits := strings.TrimLeft(d.digits, "0")
	d.point -= len(d.digits) - len(digits)
	if d.digits = strings.TrimRight(digits, "0"); d.digits == "" {
		d.point = 1
	}
	return d
}

func decimalOf(x float64) decimal {
	if math.IsNaN(x) || math.IsInf(x, 0) {
		return decimal{negative: x < 0, nan: math.IsNaN(x), infinite: !math.IsNaN(x)}
	}
	d, _ := parseDecimal(strconv.FormatFloat(x, 'e', -1, 64))
	return d
}

// https://tc39.es/ecma402/#sec-tointlmathematicalvalue
func mathematicalValue(v goja.Value) decimal {
	if goja.IsBigInt(v) || goja.IsString(v) && !math.IsInf(v.ToFloat(), 0) {
		if d, ok := parseDecimal(strings.TrimSpace(v.String())); ok {
			return d
		}
	}
	return decimalOf(v.ToFloat())
}

func (d decimal) isZero() bool { return d.digits == "" && !d.nan && !d.infinite }

// shifted multiplies by a power of ten.
func (d decimal) shifted(power int) decimal {
	if d.digits != "" {
		d.point += power
	}
	return d
}

// rounded returns a multiple of increment × 10^power.
//
// https://tc39.es/ecma402/#sec-applyunsignedroundingmode
func (d decimal) rounded(power, increment int, mode string) decimal {
	extra := len(d.digits) - d.point + power // the digits below the unit
	if d.digits == "" || extra <= 0 && increment == 1 {
		return d
	}
	tenTo := func(n int) *big.Int { return new(big.Int).Exp(big.NewInt(10), big.NewInt(int64(max(n, 0))), nil) }
	step := big.NewInt(int64(increment))
	n, _ := new(big.Int).SetString(d.digits, 10)
	unit := new(big.Int).Mul(step, tenTo(extra))
	steps, rest := n.QuoRem(n.Mul(n, tenTo(-extra)), unit, new(big.Int))
	direction, byHalves := strings.CutPrefix(strings.ToLower(mode), "half")
	up := direction == "expand" || direction == either(d.negative, "floor", "ceil") || direction == "even" && steps.Bit(0) == 1
	if side := rest.Lsh(rest, 1).Cmp(unit); byHalves && side != 0 {
		up = side > 0
	}
	if up && rest.Sign() != 0 {
		steps.Add(steps, big.NewInt(1))
	}
	d.digits = steps.Mul(steps, step).String()
	d.point = len(d.digits) + power
	return d.trimmed()
}

// split returns the digits on each side of the point, padded with zeros to the least lengths.
func (d decimal) split(leastWhole, leastFraction int) (whole, fraction string) {
	zeros := func(n int) string { return strings.Repeat("0", max(n, 0)) }
	if d.digits != "" {
		cut := min(max(d.point, 0), len(d.digits))
		whole, fraction = d.digits[:cut]+zeros(d.point-cut), zeros(-d.point)+d.digits[cut:]
	}
	return zeros(leastWhole-len(whole)) + whole, fraction + zeros(leastFraction-len(fraction))
}
