package words

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// A Language is one that the catalogue is written in. The zero value means English.
type Language string

const (
	// English is also the language of the Go API's texts.
	English Language = "en"
	// Chinese is written in simplified characters.
	Chinese Language = "zh"
)

// Languages returns every language of the catalogue.
func Languages() []Language { return []Language{English, Chinese} }

// Say returns a text that takes no arguments.
func (l Language) Say(id string) string { return Say(id).In(l) }

// extend adds a piece to a text. Chinese sets Latin apart with a space, which the
// catalogue cannot write beside a place, since what fills it may be in either script.
func (l Language) extend(text *strings.Builder, piece string) {
	if l == Chinese {
		last, _ := utf8.DecodeLastRuneInString(text.String())
		first, _ := utf8.DecodeRuneInString(piece)
		if unicode.Is(unicode.Han, last) && isLatin(first) || isLatin(last) && unicode.Is(unicode.Han, first) {
			if last != '[' && first != ']' {
				text.WriteByte(' ')
			}
		}
	}
	text.WriteString(piece)
}

func isLatin(r rune) bool { return r > ' ' && r <= '~' }
