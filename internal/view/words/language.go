package words

import (
	"slices"
	"strconv"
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

// ParseLanguage reads a language's code or a locale's name, such as "zh", "zh-Hans" or "zh_CN.UTF-8".
func ParseLanguage(name string) (Language, error) {
	code := strings.ToLower(name)
	if end := strings.IndexAny(code, "-_.@"); end >= 0 {
		code = code[:end]
	}
	if !slices.Contains(Languages(), Language(code)) {
		return English, Say("options.unknown-language").Text("language", strconv.Quote(name)).Err()
	}
	return Language(code), nil
}

// UnmarshalText refuses a language that the catalogue lacks.
func (l *Language) UnmarshalText(name []byte) (err error) {
	if *l = ""; len(name) > 0 {
		*l, err = ParseLanguage(string(name))
	}
	return err
}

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

// BreaksInChinese reports whether a line may end before text[i] though there is no space there.
// No line starts with a closing mark, or ends with an opening one.
func BreaksInChinese(text string, i int) bool {
	const closing = "，。；：、？！）”"
	before, _ := utf8.DecodeLastRuneInString(text[:i])
	after, _ := utf8.DecodeRuneInString(text[i:])
	if strings.ContainsRune(closing, after) || unicode.In(before, unicode.Ps, unicode.Pi) {
		return false
	}
	return unicode.Is(unicode.Han, after) || after == '（' || before != '”' && strings.ContainsRune(closing, before)
}
