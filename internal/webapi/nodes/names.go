package nodes

import (
	"cmp"
	"iter"
	"strings"

	"github.com/frameloop/frameloop/dom"
	"github.com/frameloop/frameloop/internal/base/webtext"
	"github.com/frameloop/frameloop/internal/document/markup"
	"github.com/frameloop/frameloop/internal/js/idl"
)

// describeNames adds what Element and Attr both say of their names.
func describeNames(m members) {
	m.optionalString("namespaceURI", (*dom.Node).Namespace)
	m.optionalString("prefix", (*dom.Node).Prefix)
	m.String("localName", (*dom.Node).LocalName, nil)
}

const neverInNames = webtext.Whitespace + "\x00/>"

func isLetter(r rune) bool { return 'a' <= r && r <= 'z' || 'A' <= r && r <= 'Z' }

// https://dom.spec.whatwg.org/#valid-element-local-name
func isElementName(name string) bool {
	if name != "" && isLetter(rune(name[0])) {
		return !strings.ContainsAny(name, neverInNames)
	}
	return isXMLName(name)
}

func isXMLName(name string) bool {
	for i, r := range name {
		if !isLetter(r) && r < 0x80 && r != ':' && r != '_' && (i == 0 || !strings.ContainsRune("0123456789-.", r)) {
			return false
		}
	}
	return name != ""
}

// https://dom.spec.whatwg.org/#valid-attribute-local-name
func isAttributeName(name string) bool {
	return name != "" && !strings.ContainsAny(name, neverInNames+"=")
}

func checkName(name string, valid func(string) bool) error {
	if valid(name) {
		return nil
	}
	return refusal("InvalidCharacterError", "'%s' is not a valid name.", name)
}

// extractName takes the namespace and qualified name that are a call's first two arguments.
//
// https://dom.spec.whatwg.org/#validate-and-extract
func extractName(c idl.Call, validLocalName func(string) bool) dom.Attribute {
	namespace, qualified := c.Arg(0).StringOrEmpty(), c.Arg(1).String()
	prefix, local, prefixed := strings.Cut(qualified, ":")
	if !prefixed {
		prefix, local = "", qualified
	}
	c.Check(checkName(qualified, func(string) bool {
		return validLocalName(local) && (!prefixed || prefix != "" && !strings.ContainsAny(prefix, neverInNames))
	}))
	if prefixed && namespace == "" || prefix == "xml" && namespace != markup.XMLNamespace ||
		(prefix == "xmlns" || qualified == "xmlns") != (namespace == markup.XMLNSNamespace) {
		c.Check(refusal("NamespaceError", "The name '%s' cannot be used with the namespace '%s'.", qualified, namespace))
	}
	return dom.Attribute{Namespace: namespace, Prefix: prefix, Name: local}
}

func (b *Bindings) describeNamespaceLookup(m members) {
	m.Method("lookupNamespaceURI", 1, func(n *dom.Node, c idl.Call) idl.Value {
		return b.nullIfEmpty(locateNamespace(n, c.Arg(0).StringOrEmpty()))
	})
	m.Method("isDefaultNamespace", 1, func(n *dom.Node, c idl.Call) idl.Value {
		return c.Bool(locateNamespace(n, "") == c.Arg(0).StringOrEmpty())
	})
	m.Method("lookupPrefix", 1, func(n *dom.Node, c idl.Call) idl.Value {
		namespace := c.Arg(0).StringOrEmpty()
		for prefix, declared := range declarations(n) {
			if prefix != "" && namespace != "" && declared == namespace {
				return c.String(prefix)
			}
		}
		return idl.Null()
	})
}

// https://dom.spec.whatwg.org/#locate-a-namespace
func locateNamespace(n *dom.Node, prefix string) string {
	for declared, namespace := range declarations(n) {
		if declared == prefix {
			return namespace
		}
	}
	return ""
}

// declarations yields the prefixes in force at n with their namespaces, innermost first.
func declarations(n *dom.Node) iter.Seq2[string, string] {
	switch n.Type() {
	case dom.ElementNode:
	case dom.DocumentNode:
		n = n.FirstElementChild()
	default:
		n = cmp.Or(n.OwnerElement(), n.ParentElement())
	}
	return func(yield func(prefix, namespace string) bool) {
		more := n != nil && yield("xml", markup.XMLNamespace) && yield("xmlns", markup.XMLNSNamespace)
		for e := n; e != nil && more; e = e.ParentElement() {
			more = e.Namespace() == "" || yield(e.Prefix(), e.Namespace())
			for _, a := range e.Attributes() {
				if more && a.Namespace == markup.XMLNSNamespace {
					more = yield(strings.TrimPrefix(a.QualifiedName()[len("xmlns"):], ":"), a.Value)
				}
			}
		}
	}
}
