package intl

import (
	"cmp"
	"slices"
	"strings"

	"github.com/dop251/goja"
)

// https://tc39.es/ecma402/#intl-displaynames-objects
type displayNames struct {
	locale
	style, kind, fallback, languageDisplay string
}

func (d *displayNames) resolvedOptions() record {
	return record{{"locale", d.String()}, {"style", d.style}, {"type", d.kind}, {"fallback", d.fallback}, {"languageDisplay", d.languageDisplay}}
}

func (in *Intl) defineDisplayNames(namespace *goja.Object) {
	newService(in, namespace, "DisplayNames", func(locales, given goja.Value) *displayNames {
		l, o := in.resolve("DisplayNames", locales, given)
		d := &displayNames{locale: l, style: o.width("style", "long")}
		if d.kind = o.choice("type", "", "language", "region", "script", "currency", "calendar", "dateTimeField"); d.kind == "" {
			panic(in.typeError("invalid_argument"))
		}
		d.fallback, d.languageDisplay = o.oneOf("fallback", "code", "none"), either(d.kind == "language", o.oneOf("languageDisplay", "dialect", "standard"), "")
		return d
	}).method("of", 1, func(d *displayNames, c call) any {
		code := in.text(c.Argument(0))
		name, valid := d.of(code)
		if !valid {
			panic(in.rangeError("invalid_argument"))
		}
		if name == "" && (d.kind == "script" || d.kind == "language" && len(code) > 2) {
			in.fellBack("DisplayNames: "+code, code) // the data has only the languages with two letters, and their scripts
		}
		return orUndefined(cmp.Or(name, either(d.fallback == "code", code, "")))
	})
}

func (d *displayNames) lookUp(kind, code string) string {
	names := d.data().Names(kind)
	return cmp.Or(names[d.style][code], names["long"][code])
}

func (d *displayNames) of(code string) (name string, valid bool) {
	switch t, ok := parseTag("und-" + code); d.kind {
	case "language":
		t, ok = parseTag(code)
		return d.ofLanguage(t), ok
	case "region":
		return d.lookUp(d.kind, t.region), ok && len(t.region) == len(code)
	case "script":
		return d.lookUp(d.kind, t.script), ok && len(t.script) == len(code)
	case "currency":
		return d.lookUp(d.kind, strings.ToUpper(code)), isCurrencyCode(code)
	}
	name = d.lookUp(d.kind, code)
	return name, name != "" || d.kind == "calendar"
}

func (d *displayNames) ofLanguage(t tag) string {
	name := d.lookUp("language", t.language)
	if name == "" {
		return ""
	}
	if d.languageDisplay == "dialect" {
		for _, subtag := range []*string{&t.script, &t.region} {
			if dialect := d.lookUp("language", t.language+"-"+*subtag); dialect != "" {
				name, *subtag = dialect, ""
				break
			}
		}
	}
	details := slices.DeleteFunc([]string{cmp.Or(d.lookUp("script", t.script), t.script), cmp.Or(d.lookUp("region", t.region), t.region)},
		func(detail string) bool { return detail == "" })
	switch {
	case len(details) == 0:
		return name
	case d.language == "zh":
		return name + "（" + strings.Join(details, "，") + "）"
	}
	return name + " (" + strings.Join(details, ", ") + ")"
}
