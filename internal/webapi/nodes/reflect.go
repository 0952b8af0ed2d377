package nodes

import (
	"cmp"
	"strconv"
	"strings"

	"github.com/frameloop/frameloop/dom"
	"github.com/frameloop/frameloop/internal/base/webtext"
	"github.com/frameloop/frameloop/internal/js/idl"
)

// reflections lists, by type, the properties that stand for attributes. An attribute is named as its
// property is, in lower case, unless the entry has the form "property=attribute". ":n" after an
// integer gives its default.
//
// https://html.spec.whatwg.org/multipage/common-dom-interfaces.html#reflect
type reflections struct{ strings, booleans, urls, integers string }

func eachReflection(list string, define func(property, attribute string, fallback int)) {
	for entry := range strings.FieldsSeq(list) {
		entry, number, _ := strings.Cut(entry, ":")
		fallback, _ := parseInteger(number)
		property, attribute, _ := strings.Cut(entry, "=")
		define(property, cmp.Or(attribute, webtext.Lower(property)), fallback)
	}
}

func (m members) reflect(r reflections) {
	eachReflection(r.strings, func(property, attribute string, _ int) {
		m.text(property, func(n *dom.Node) string { return n.Attr(attribute) }, setAttribute(attribute))
	})
	eachReflection(r.urls, func(property, attribute string, _ int) {
		m.text(property, func(n *dom.Node) string { return m.b.urlAttribute(n, attribute) }, setAttribute(attribute))
	})
	eachReflection(r.booleans, func(property, attribute string, _ int) {
		m.Bool(property, func(n *dom.Node) bool { return n.HasAttr(attribute) }, func(n *dom.Node, on bool) {
			setFlag(n, attribute, on)
		})
	})
	eachReflection(r.integers, func(property, attribute string, fallback int) {
		m.integer(property, attribute, fallback)
	})
}

func setAttribute(attribute string) func(*dom.Node, idl.Input) error {
	return func(n *dom.Node, v idl.Input) error {
		n.SetAttr(attribute, v.String())
		return nil
	}
}

func setFlag(n *dom.Node, attribute string, on bool) {
	if on {
		n.SetAttr(attribute, "")
	} else {
		n.RemoveAttr(attribute)
	}
}

// keywordFlag reflects an attribute that says yes or no with a word.
func (m members) keywordFlag(name, yes, no string, fallback func(*dom.Node) bool) {
	m.Bool(name, func(n *dom.Node) bool {
		word := webtext.Lower(n.Attr(name))
		return word == yes || word != no && fallback(n)
	}, func(n *dom.Node, on bool) {
		if on {
			n.SetAttr(name, yes)
		} else {
			n.SetAttr(name, no)
		}
	})
}

func (m members) integer(property, attribute string, fallback int) {
	m.Int(property, func(n *dom.Node) int {
		if value, ok := parseInteger(n.Attr(attribute)); ok {
			return value
		}
		return fallback
	}, func(n *dom.Node, value int) {
		n.SetAttr(attribute, strconv.Itoa(value))
	})
}

// https://html.spec.whatwg.org/multipage/common-microsyntaxes.html#rules-for-parsing-integers
func parseInteger(s string) (value int, ok bool) {
	s = strings.TrimLeft(s, webtext.Whitespace)
	after := strings.TrimLeft(strings.TrimLeft(s, "+-"), "0123456789")
	parsed, err := strconv.ParseInt(s[:len(s)-len(after)], 10, 32)
	if err != nil {
		return 0, false
	}
	return int(parsed), true
}

const ariaNames = `Atomic AutoComplete BrailleLabel BrailleRoleDescription Busy Checked ColCount ColIndex ColIndexText ColSpan
	Current Description Disabled Expanded HasPopup Hidden Invalid KeyShortcuts Label Level Live Modal MultiLine MultiSelectable
	Orientation Placeholder PosInSet Pressed ReadOnly Relevant Required RoleDescription RowCount RowIndex RowIndexText RowSpan
	Selected SetSize Sort ValueMax ValueMin ValueNow ValueText`

// https://w3c.github.io/aria/#ARIAMixin
func (m members) reflectARIA() {
	nullable := func(property, attribute string) {
		m.settable(property, func(n *dom.Node) idl.Value {
			return m.b.realm.StringOrNull(n.LookupAttr(attribute))
		}, func(n *dom.Node, v idl.Input) error {
			if v.Nullish() {
				n.RemoveAttr(attribute)
				return nil
			}
			return setAttribute(attribute)(n, v)
		})
	}
	nullable("role", "role")
	for name := range strings.FieldsSeq(ariaNames) {
		nullable("aria"+name, "aria-"+webtext.Lower(name))
	}
}
