package intl

import (
	"cmp"
	"maps"
	"regexp"
	"slices"
	"strings"
	"sync"

	"golang.org/x/text/language"
)

// A tag is a locale's identifier, taken apart.
//
// https://unicode.org/reports/tr35/#Unicode_locale_identifier
type tag struct {
	language, script, region string
	variants                 string            // each begins with a hyphen
	keywords                 map[string]string // of the -u- extension
	before, after            string            // the other extensions
}

var tagSyntax = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^([a-z]{2,3}|[a-z]{5,8})(?:-([a-z]{4}))?(?:-([a-z]{2}|\d{3}))?((?:-(?:[a-z\d]{5,8}|\d[a-z\d]{3}))*)` +
		`((?:-[a-t\d](?:-[a-z\d]{2,8})+)*)(?:-u((?:-[a-z\d]{2,8})+))?((?:-[a-tvwyz\d](?:-[a-z\d]{2,8})+)*(?:-x(?:-[a-z\d]{1,8})+)?)$`)
})

// parseTag also puts the tag in its canonical form.
func parseTag(text string) (t tag, ok bool) {
	m := tagSyntax().FindStringSubmatch(strings.ToLower(text))
	if m == nil {
		return t, false
	}
	t = tag{language: m[1], region: strings.ToUpper(m[3]), variants: m[4], keywords: map[string]string{}, before: m[5], after: m[7]}
	if m[2] != "" {
		t.script = strings.ToUpper(m[2][:1]) + m[2][1:]
	}
	if current, err := (language.Deprecated | language.Macro | language.CLDR).Parse(t.language); err == nil && t.language != "und" {
		base, _, _ := current.Raw()
		t.language = base.String()
	}
	key := ""
	for subtag := range strings.SplitSeq(m[6], "-") {
		if len(subtag) == 2 {
			key, t.keywords[subtag] = subtag, ""
		} else if key != "" && subtag != "true" {
			t.keywords[key] = strings.TrimPrefix(t.keywords[key]+"-"+subtag, "-")
		}
	}
	return t, true
}

func hyphenated(subtags ...string) string {
	return strings.Join(slices.DeleteFunc(subtags, func(s string) bool { return s == "" }), "-")
}

func (t tag) baseName() string { return hyphenated(t.language, t.script, t.region) + t.variants }

func (t tag) String() string {
	text := t.baseName() + t.before
	if len(t.keywords) > 0 {
		text += "-u"
	}
	for _, key := range slices.Sorted(maps.Keys(t.keywords)) {
		text = hyphenated(text, key, t.keywords[key])
	}
	return text + t.after
}

// https://unicode.org/reports/tr35/#Likely_Subtags
func (t tag) maximized() tag {
	known, err := language.Raw.Parse(hyphenated(t.language, t.script, t.region))
	if err != nil {
		return t
	}
	base, _ := known.Base()
	script, sure := known.Script()
	region, _ := known.Region()
	if sure != language.No {
		t.language, t.script, t.region = base.String(), cmp.Or(t.script, script.String()), cmp.Or(t.region, region.String())
	}
	return t
}

func (t tag) minimized() tag {
	full := t.maximized()
	for _, kept := range [][2]string{{}, {"", full.region}, {full.script, ""}} {
		t.language, t.script, t.region = full.language, kept[0], kept[1]
		if t.maximized().baseName() == full.baseName() {
			return t
		}
	}
	return full
}
