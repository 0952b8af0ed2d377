// Package words writes numbers, times and users' text the way that frameloop's messages do.
package words

import (
	"fmt"
	"strconv"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"
)

// Duration returns d in milliseconds, with no more digits than matter: "0.05 ms", "16.7 ms", "3,000 ms".
func Duration(d time.Duration) string {
	ms := Milliseconds(d)
	decimals := 1
	switch {
	case ms >= 100:
		return Number(int(ms+0.5)) + " ms"
	case ms < 0.01:
		decimals = 3
	case ms < 1:
		decimals = 2
	}
	return strings.TrimSuffix(strings.TrimRight(strconv.FormatFloat(ms, 'f', decimals, 64), "0"), ".") + " ms"
}

// Milliseconds returns d as a number of milliseconds.
func Milliseconds(d time.Duration) float64 { return float64(d) / float64(time.Millisecond) }

// Number returns a count with its thousands set apart: "12,000".
func Number(n int) string {
	if n < 1000 {
		return strconv.Itoa(n)
	}
	return fmt.Sprintf("%s,%03d", Number(n/1000), n%1000)
}

// Shorten cuts text to at most the given number of characters, with an ellipsis if it was longer.
func Shorten(text string, most int) string {
	count, cut := 0, 0
	for i := range text {
		if count++; count == most {
			cut = i
		} else if count > most {
			return text[:cut] + "…"
		}
	}
	return text
}

// Quote returns the start of a user's text, on one line, in quotation marks.
func Quote(text string) string {
	return `"` + Printable(Shorten(strings.Join(strings.Fields(Shorten(text, 400)), " "), 48)) + `"`
}

// Printable spells out the characters that would steer a terminal or reorder a
// line, such as \x1b, so that a user's text shows as text. A tab becomes a space.
func Printable(text string) string {
	if utf8.ValidString(text) && !strings.ContainsFunc(text, steers) {
		return text
	}
	var b strings.Builder
	for _, r := range text {
		switch {
		case r == '\t':
			b.WriteByte(' ')
		case steers(r):
			b.WriteString(strings.Trim(strconv.QuoteRuneToASCII(r), "'"))
		default:
			b.WriteRune(r)
		}
	}
	return b.String()
}

func steers(r rune) bool {
	return unicode.IsControl(r) || r > unicode.MaxLatin1 && unicode.In(r, unicode.Bidi_Control, unicode.Zl, unicode.Zp)
}
