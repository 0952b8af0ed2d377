package syntax

import (
	"fmt"
	"slices"
	"strings"
	"unicode/utf16"
)

// ExplainJSON returns V8's message for the first fault in text, or "" if that is valid JSON.
func ExplainJSON(text string) string {
	j := &jsonReader{text: utf16.Encode([]rune(text))}
	if j.value() && j.skipSpace() != endOfJSON {
		return "Unexpected non-whitespace character after JSON" + j.position()
	}
	return j.fault
}

// A jsonReader's methods report whether what they read was valid. Like V8, it counts in UTF-16.
type jsonReader struct {
	text  []uint16
	at    int
	fault string
}

const (
	endOfJSON = -1
	digits    = "0123456789"
)

func (j *jsonReader) peek() rune {
	if j.at >= len(j.text) {
		return endOfJSON
	}
	return rune(j.text[j.at])
}

// accept takes one character if it is among the given ones.
func (j *jsonReader) accept(among string) bool {
	if !strings.ContainsRune(among, j.peek()) {
		return false
	}
	j.at++
	return true
}

func (j *jsonReader) acceptAll(among string) bool {
	start := j.at
	for j.accept(among) {
		continue
	}
	return j.at > start
}

func (j *jsonReader) skipSpace() rune {
	j.acceptAll(" \t\r\n")
	return j.peek()
}

func (j *jsonReader) punctuation(mark string) bool {
	j.skipSpace()
	return j.accept(mark)
}

func (j *jsonReader) slice(from, to int) string { return string(utf16.Decode(j.text[from:to])) }

func (j *jsonReader) position() string {
	before := strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(j.slice(0, j.at))
	column := len(utf16.Encode([]rune(before[strings.LastIndexByte(before, '\n')+1:]))) + 1
	return fmt.Sprintf(" at position %d (line %d column %d)", j.at, strings.Count(before, "\n")+1, column)
}

func (j *jsonReader) fail(problem string) bool {
	j.fault = problem + " in JSON" + j.position()
	return false
}

// unexpected quotes a short text whole, and of a long one the part around the fault.
func (j *jsonReader) unexpected() bool {
	const around = 10
	whole, next := j.slice(0, len(j.text)), j.peek()
	switch {
	case next == endOfJSON:
		j.fault = "Unexpected end of JSON input"
	case next == '"':
		j.fail("Unexpected string")
	case strings.ContainsRune("-"+digits, next):
		j.fail("Unexpected number")
	case slices.Contains([]string{"undefined", "NaN", "Infinity", "[object Object]"}, whole):
		j.fault = `"` + whole + `" is not valid JSON`
	default:
		from, to, before, after := 0, len(j.text), "", ""
		if len(j.text) > 2*around && j.at >= around {
			from, before = j.at-around, "..."
		}
		if len(j.text) > 2*around && j.at < len(j.text)-around {
			to, after = j.at+around, "..."
		}
		j.fault = fmt.Sprintf(`Unexpected token '%c', %s"%s"%s is not valid JSON`, next, before, j.slice(from, to), after)
	}
	return false
}

func (j *jsonReader) value() bool {
	switch next := j.skipSpace(); {
	case j.accept("{"):
		return j.object()
	case j.accept("["):
		return j.punctuation("]") || j.elements()
	case j.accept(`"`):
		return j.string()
	case strings.ContainsRune("-"+digits, next):
		return j.number()
	}
	for _, word := range []string{"true", "false", "null"} {
		if j.peek() == rune(word[0]) {
			for word != "" && j.accept(word[:1]) {
				word = word[1:]
			}
			return word == "" || j.unexpected()
		}
	}
	return j.unexpected()
}

func (j *jsonReader) elements() bool {
	for j.value() {
		if !j.punctuation(",") {
			return j.accept("]") || j.fail("Expected ',' or ']' after array element")
		}
	}
	return false
}

func (j *jsonReader) object() bool {
	if j.punctuation("}") {
		return true
	}
	for noName := "Expected property name or '}'"; ; noName = "Expected double-quoted property name" {
		switch {
		case !j.punctuation(`"`):
			return j.fail(noName)
		case !j.string():
			return false
		case !j.punctuation(":"):
			return j.fail("Expected ':' after property name")
		case !j.value():
			return false
		case !j.punctuation(","):
			return j.accept("}") || j.fail("Expected ',' or '}' after property value")
		}
	}
}

func (j *jsonReader) string() bool {
	for !j.accept(`"`) {
		switch next := j.peek(); {
		case next == endOfJSON:
			return j.fail("Unterminated string")
		case next < ' ':
			return j.fail("Bad control character in string literal")
		case !j.accept(`\`):
			j.at++
		case j.peek() == endOfJSON:
			return j.unexpected()
		case j.accept("u"):
			for range 4 {
				if !j.accept(digits + "abcdefABCDEF") {
					return j.fail("Bad Unicode escape")
				}
			}
		case !j.accept(`"\/bfnrt`):
			return j.fail("Bad escaped character")
		}
	}
	return true
}

func (j *jsonReader) number() bool {
	j.accept("-")
	switch {
	case j.accept("0"):
		if strings.ContainsRune(digits, j.peek()) {
			return j.unexpected()
		}
	case !j.acceptAll(digits):
		return j.fail("No number after minus sign")
	}
	if j.accept(".") && !j.acceptAll(digits) {
		return j.fail("Unterminated fractional number")
	}
	if !j.accept("eE") {
		return true
	}
	j.accept("+-")
	return j.acceptAll(digits) || j.fail("Exponent part is missing a number")
}
