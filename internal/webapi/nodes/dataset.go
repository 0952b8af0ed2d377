package nodes

import (
	"strings"

	"github.com/frameloop/frameloop/dom"
	"github.com/frameloop/frameloop/internal/base/webtext"
	"github.com/frameloop/frameloop/internal/js/idl"
)

type dataset struct{ element *dom.Node }

// dataAttribute turns "userId" into "data-user-id". ok is false for a name that no attribute gives.
func dataAttribute(name string) (attribute string, ok bool) {
	var b strings.Builder
	b.WriteString("data-")
	for i, r := range name {
		switch {
		case 'A' <= r && r <= 'Z':
			b.WriteByte('-')
			r += 'a' - 'A'
		case 'a' <= r && r <= 'z' && i > 0 && name[i-1] == '-':
			return "", false
		}
		b.WriteRune(r)
	}
	return b.String(), true
}

// dataName is the inverse of dataAttribute.
func dataName(attribute string) (name string, ok bool) {
	rest, ok := strings.CutPrefix(attribute, "data-")
	words := strings.Split(rest, "-")
	for i, word := range words[1:] {
		if word != "" && isLetter(rune(word[0])) {
			words[i+1] = webtext.Upper(word[:1]) + word[1:]
		} else {
			words[i+1] = "-" + word
		}
	}
	return strings.Join(words, ""), ok && rest == webtext.Lower(rest)
}

// https://html.spec.whatwg.org/multipage/dom.html#domstringmap
func (b *Bindings) describeStringMap(i *idl.Interface) {
	idl.On[dataset](i).Named(idl.Named[dataset]{
		Enumerable: true,
		Override:   true,
		Names: func(d dataset) (names []string) {
			for _, a := range d.element.Attributes() {
				if name, ok := dataName(a.Name); ok {
					names = append(names, name)
				}
			}
			return names
		},
		Get: func(d dataset, name string) idl.Value {
			attribute, _ := dataAttribute(name)
			if value, ok := d.element.LookupAttr(attribute); ok {
				return b.realm.String(value)
			}
			return nil
		},
		Set: func(d dataset, name string, v idl.Input) {
			value := v.String()
			attribute, ok := dataAttribute(name)
			if !ok {
				b.realm.Check(refusal("SyntaxError", "'%s' is not a valid property name.", name))
			}
			b.realm.Check(checkName(attribute, isAttributeName))
			d.element.SetAttr(attribute, value)
		},
		Delete: func(d dataset, name string) {
			attribute, _ := dataAttribute(name)
			d.element.RemoveAttr(attribute)
		},
	})
}
