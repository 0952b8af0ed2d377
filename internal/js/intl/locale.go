package intl

import (
	"cmp"
	"slices"
	"strings"

	"github.com/dop251/goja"
)

// localeKeywords are the options of Intl.Locale that go in the -u- extension.
var localeKeywords = [...]struct {
	name, key string
	values    []string
}{
	{"calendar", "ca", nil}, {"collation", "co", nil}, {"hourCycle", "hc", []string{"h11", "h12", "h23", "h24"}},
	{"caseFirst", "kf", []string{"upper", "lower", "false"}}, {"numberingSystem", "nu", nil},
}

// https://tc39.es/ecma402/#sec-Intl.Locale
func (in *Intl) newLocale(name, given goja.Value) tag {
	t, o := in.tagOf(name), in.options("Locale", given)
	t.language, t.script, t.region = o.choice("language", t.language), o.choice("script", t.script), o.choice("region", t.region)
	for _, keyword := range localeKeywords {
		if value := o.choice(keyword.name, "", keyword.values...); value != "" {
			t.keywords[keyword.key] = value
		}
	}
	if numeric := o.flag("numeric"); numeric != "" {
		t.keywords["kn"] = numeric
	}
	t, ok := parseTag(t.String())
	if !ok {
		panic(in.rangeError("Incorrect locale information provided"))
	}
	return t
}

func orUndefined(text string) any {
	if text == "" {
		return nil
	}
	return text
}

// https://tc39.es/ecma402/#locale-objects
func (in *Intl) defineLocale(namespace *goja.Object) {
	k := newClass(in, namespace, "Locale", 1, in.newLocale)
	k.method("toString", 0, func(t tag, _ call) any { return t.String() })
	k.method("maximize", 0, func(t tag, _ call) any { return k.wrap(k.prototype, t.maximized()) })
	k.method("minimize", 0, func(t tag, _ call) any { return k.wrap(k.prototype, t.minimized()) })
	k.getter("baseName", func(t tag) any { return t.baseName() })
	k.getter("language", func(t tag) any { return t.language })
	k.getter("script", func(t tag) any { return orUndefined(t.script) })
	k.getter("region", func(t tag) any { return orUndefined(t.region) })
	k.getter("variants", func(t tag) any { return orUndefined(strings.TrimPrefix(t.variants, "-")) })
	for _, keyword := range localeKeywords {
		k.getter(keyword.name, func(t tag) any { return orUndefined(t.keywords[keyword.key]) })
	}
	k.getter("numeric", func(t tag) any {
		value, ok := t.keywords["kn"]
		return ok && value == ""
	})
	k.method("getTextInfo", 0, func(t tag, _ call) any {
		if slices.Contains([]string{"Adlm", "Arab", "Hebr", "Nkoo", "Rohg", "Syrc", "Thaa"}, t.maximized().script) {
			return record{{"direction", "rtl"}}
		}
		return record{{"direction", "ltr"}}
	})
	// regional defines a method whose answer is only known for the two countries.
	regional := func(name string, answer func(t tag, china bool) any) {
		k.method(name, 0, func(t tag, _ call) any {
			region := t.maximized().region
			if region != "US" && region != "CN" {
				in.fellBack(t.baseName(), defaultLocale)
			}
			return answer(t, region == "CN")
		})
	}
	regional("getWeekInfo", func(_ tag, china bool) any {
		return record{{"firstDay", either(china, 1, 7)}, {"weekend", in.rt.NewArray(6, 7)}}
	})
	regional("getHourCycles", func(t tag, china bool) any { return []string{cmp.Or(t.keywords["hc"], either(china, "h23", "h12"))} })
	regional("getNumberingSystems", func(t tag, _ bool) any { return []string{cmp.Or(t.keywords["nu"], latinDigits)} })
}

func either[T any](condition bool, yes, no T) T {
	if condition {
		return yes
	}
	return no
}
