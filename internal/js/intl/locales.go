package intl

import (
	"cmp"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/dop251/goja"

	"github.com/frameloop/frameloop/internal/js/intl/cldr"
	"github.com/frameloop/frameloop/trace"
)

// https://tc39.es/ecma402/#sec-canonicalizelocalelist
func (in *Intl) requestedTags(locales goja.Value) (tags []tag) {
	add := func(v goja.Value) {
		t := in.tagOf(v)
		if !slices.ContainsFunc(tags, func(other tag) bool { return other.String() == t.String() }) {
			tags = append(tags, t)
		}
	}
	if _, isLocale := in.Attached(locales).(tag); isLocale || goja.IsString(locales) {
		add(locales)
	} else if !goja.IsUndefined(locales) {
		list := options{Intl: in, object: locales.ToObject(in.rt)}
		for i := range cmp.Or(list.get("length"), goja.Undefined()).ToInteger() {
			in.Work(formatWork)
			if item := list.object.Get(strconv.FormatInt(i, 10)); item != nil {
				add(item)
			}
		}
	}
	return tags
}

func (in *Intl) tagOf(v goja.Value) tag {
	if t, ok := in.Attached(v).(tag); ok {
		t.keywords = maps.Clone(t.keywords)
		return t
	}
	if _, isObject := v.(*goja.Object); !isObject && !goja.IsString(v) {
		panic(in.typeError("Language ID should be string or object."))
	}
	t, ok := parseTag(v.String())
	if !ok {
		panic(in.rangeError("Invalid language tag: %s", v.String()))
	}
	return t
}

func (in *Intl) requestedLocales(locales goja.Value) (names []string) {
	for _, t := range in.requestedTags(locales) {
		names = append(names, t.String())
	}
	return names
}

// nearest returns the locale that stands in for t, if any does, and whether it writes just as t does.
func (t tag) nearest() (found tag, exact bool) {
	home, ok := map[string]tag{"en": {script: "Latn", region: "US"}, "zh": {script: "Hans", region: "CN"}}[t.language]
	if !ok {
		return tag{}, false
	}
	found.language = t.language
	if exact = cmp.Or(t.script, home.script) == home.script && cmp.Or(t.region, home.region) == home.region; exact {
		found.script, found.region = t.script, t.region
	}
	return found, exact
}

func (in *Intl) supportedLocales(locales goja.Value) (names []string) {
	for _, t := range in.requestedTags(locales) {
		if found, exact := t.nearest(); found.language != "" {
			names = append(names, t.String())
		} else if !exact {
			in.fellBack(t.baseName(), defaultLocale)
		}
	}
	return names
}

const defaultLocale = "en-US"

func (in *Intl) fellBack(asked, used string) {
	in.gap(trace.Gap{Kind: trace.MissingLocale, Via: "Intl", Subject: asked, Detail: used, Minor: true})
}

// A locale is the one that a formatter uses.
type locale struct {
	tag
	asked map[string]string // the keywords of the tag that was requested
}

func (l locale) data() cldr.Language { return cldr.Language(l.language) }

// resolve picks the first of the locales that is known, and begins to read the options.
//
// https://tc39.es/ecma402/#sec-resolvelocale
func (in *Intl) resolve(owner string, locales, given goja.Value) (locale, options) {
	in.Work(formatWork)
	tags, o := in.requestedTags(locales), in.options(owner, given)
	o.oneOf("localeMatcher", "best fit", "lookup")
	l := locale{tag: tag{language: "en", region: "US"}}
	for _, t := range tags {
		if found, _ := t.nearest(); found.language != "" {
			l = locale{found, t.keywords}
			break
		}
	}
	if len(tags) > 0 {
		if _, exact := tags[0].nearest(); !exact {
			in.fellBack(tags[0].baseName(), l.baseName())
		}
	}
	l.keywords = map[string]string{}
	return l, o
}

// keyword returns a setting that an option gives, or else the locale's extension, or else "".
func (l locale) keyword(key, option string) string {
	asked, ok := l.asked[key]
	if ok && (option == "" || option == cmp.Or(asked, "true")) {
		l.keywords[key] = asked
		return cmp.Or(asked, "true")
	}
	return option
}

// only reads a setting of which just some values are simulated, and returns the first for any other.
func (o options) only(l locale, key, name string, values ...string) string {
	given := o.choice(name, "")
	if _, valid := parseTag("und-u-" + key + "-" + given); given != "" && (!valid || len(given) < 3) {
		panic(o.rangeError("Invalid %s : %s", name, given))
	}
	given = l.keyword(key, strings.ToLower(given))
	if slices.Contains(values, given) {
		return given
	}
	if delete(l.keywords, key); given != "" {
		o.fellBack(name+": "+given, values[0])
	}
	return values[0]
}

func (o options) numberingSystem(l locale) { o.only(l, "nu", "numberingSystem", latinDigits) }

const latinDigits = "latn"

// https://tc39.es/ecma402/#sec-intl.supportedvaluesof
func (in *Intl) supportedValues(key string) []string {
	const english = cldr.Language("en")
	switch key {
	case "calendar":
		return []string{"gregory"}
	case "collation":
		return []string{"pinyin"}
	case "currency":
		return slices.Sorted(maps.Keys(english.Numbers().Currencies))
	case "numberingSystem":
		return []string{latinDigits}
	case "timeZone":
		return slices.DeleteFunc(slices.Compact(slices.Sorted(maps.Values(cldr.Zones()))), func(zone string) bool {
			return !strings.Contains(zone, "/") || strings.HasPrefix(zone, "Etc/")
		})
	case "unit":
		return slices.Sorted(maps.Keys(english.Numbers().Units["long"].Per))
	}
	panic(in.rangeError("Invalid key : %s", key))
}
