package intl

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"strings"
	"unicode"

	"github.com/dop251/goja"
	"golang.org/x/text/collate"
	"golang.org/x/text/language"
	"golang.org/x/text/unicode/norm"

	"github.com/frameloop/frameloop/internal/base/tables"
)

// https://tc39.es/ecma402/#collator-objects
type collator struct {
	locale
	*collation
	usage, sensitivity, caseFirst, variant string
	ignorePunctuation, numeric             bool
	bound                                  *goja.Object
}

// A collation is a language's order, at each level of difference.
type collation struct {
	letters, accents, cases *collate.Collator
	keys                    map[rune][]byte // of letters
	hanFirst                bool
}

func (in *Intl) collationOf(name string) *collation {
	if in.collations[name] == nil {
		if in.collations == nil {
			in.collations = map[string]*collation{}
		}
		tables.NeedCollation()
		t := language.Make(name)
		in.collations[name] = &collation{
			letters: collate.New(t, collate.Loose), accents: collate.New(t, collate.IgnoreCase), cases: collate.New(t),
			keys: map[rune][]byte{}, hanFirst: name == "zh",
		}
	}
	return in.collations[name]
}

func (in *Intl) newCollator(locales, given goja.Value) *collator {
	l, o := in.resolve("Collator", locales, given)
	c := &collator{locale: l, collation: in.collationOf(l.language), usage: o.oneOf("usage", "sort", "search")}
	c.variant = o.only(l, "co", "collation", "default", either(l.language == "zh", "pinyin", "default"))
	c.numeric = l.keyword("kn", o.flag("numeric")) == "true"
	c.caseFirst = cmp.Or(l.keyword("kf", o.choice("caseFirst", "", "upper", "lower", "false")), "false")
	c.sensitivity = o.oneOf("sensitivity", "variant", "base", "accent", "case")
	c.ignorePunctuation = o.flag("ignorePunctuation") == "true"
	return c
}

func (c *collator) resolvedOptions() record {
	return record{
		{"locale", c.String()}, {"usage", c.usage}, {"sensitivity", c.sensitivity}, {"ignorePunctuation", c.ignorePunctuation},
		{"collation", c.variant}, {"numeric", c.numeric}, {"caseFirst", c.caseFirst},
	}
}

func (in *Intl) defineCollator(namespace *goja.Object) {
	newService(in, namespace, "Collator", in.newCollator).callable().bound("compare", 2,
		func(c *collator) **goja.Object { return &c.bound },
		func(c *collator, args call) any {
			return c.compare(in.text(args.Argument(0)), in.text(args.Argument(1)))
		})
}

// Departure: the order is that of CLDR 23, so rare Chinese characters, and symbols added since 2013, may sort differently.
func (c *collator) compare(a, b string) int {
	a, b = c.prepared(a), c.prepared(b)
	if order := bytes.Compare(c.letterKey(a), c.letterKey(b)); order != 0 || c.sensitivity == "base" {
		return order
	}
	if c.sensitivity != "case" {
		if order := c.accents.CompareString(a, b); order != 0 || c.sensitivity == "accent" {
			return order
		}
	}
	if c.sensitivity == "case" || c.caseFirst == "upper" {
		if order := strings.Compare(casesOf(a), casesOf(b)); order != 0 || c.sensitivity == "case" {
			return either(c.caseFirst == "upper", -order, order)
		}
	}
	return c.cases.CompareString(a, b)
}

func casesOf(text string) string {
	return strings.Map(func(r rune) rune {
		return either(unicode.IsLetter(r), either[rune](unicode.IsUpper(r), '1', '0'), -1)
	}, strings.ReplaceAll(text, "ß", "ss"))
}

func isDigit(r rune) bool { return r >= '0' && r <= '9' }

// prepared drops what makes no difference: punctuation if asked, and the zeros that lead a number.
func (c *collator) prepared(text string) string {
	runes := []rune(norm.NFC.String(text))
	kept := runes[:0]
	for i, r := range runes {
		leadingZero := r == '0' && i+1 < len(runes) && isDigit(runes[i+1]) && (len(kept) == 0 || !isDigit(kept[len(kept)-1]))
		if ignored := c.numeric && leadingZero || c.ignorePunctuation && (unicode.IsPunct(r) || unicode.IsSpace(r)); !ignored {
			kept = append(kept, r)
		}
	}
	return string(kept)
}

// letterKey orders texts by their letters alone. Package collate cannot put a script first, as
// Chinese does its own, and its numbers go wrong at zeros.
func (c *collator) letterKey(text string) (key []byte) {
	next := 0
	for i, r := range text {
		switch {
		case i < next:
		case c.numeric && isDigit(r):
			next = len(text) - len(strings.TrimLeftFunc(text[i:], isDigit))
			key = append(binary.BigEndian.AppendUint32(append(key, c.keyOf('0')...), uint32(next-i)), text[i:next]...)
		case c.hanFirst && unicode.Is(unicode.Han, r):
			key = append(append(append(key, c.keyOf('9')...), 0xFF), c.keyOf(r)...)
		default:
			key = append(key, c.keyOf(r)...)
		}
	}
	return key
}

func (c *collation) keyOf(r rune) []byte {
	key, ok := c.keys[r]
	if !ok {
		key = bytes.Clone(c.letters.KeyFromString(new(collate.Buffer), string(r)))
		c.keys[r] = key
	}
	return key
}
