// Package xpath binds document.evaluate, and the interfaces that go with it, to github.com/antchfx/xpath.
//
// Departure: a name matches in any namespace unless it has a prefix, and only in its own case. name() gives an HTML
// element's in lower case. The library has no id(), lang() or processing-instruction(), and some functions of XPath 2.
//
// https://dom.spec.whatwg.org/#xpath
package xpath

import (
	"fmt"
	"regexp"
	"sync"

	"github.com/antchfx/xpath"

	"github.com/frameloop/frameloop/dom"
	"github.com/frameloop/frameloop/internal/js"
	"github.com/frameloop/frameloop/internal/js/idl"
)

type evaluator struct{}

// Install defines the interfaces.
func Install(r *idl.Realm) {
	r.Define("XPathEvaluator", "", func(i *idl.Interface) {
		idl.On[evaluator](i).Constructor(0, func(idl.Call) evaluator { return evaluator{} })
	})
	r.Extend(describeEvaluator, "XPathEvaluator", "Document")
	r.Define("XPathExpression", "", func(i *idl.Interface) {
		idl.On[*xpath.Expr](i).Method("evaluate", 1, func(e *xpath.Expr, c idl.Call) idl.Value {
			return evaluate(c, e, c.Arg(0).Node(), c.Arg(1).Int())
		})
	})
	r.Define("XPathResult", "", describeResult)
}

// https://dom.spec.whatwg.org/#mixin-xpathevaluatorbase
func describeEvaluator(i *idl.Interface) {
	m := idl.On[any](i)
	m.Method("createExpression", 1, func(_ any, c idl.Call) idl.Value { return c.Wrap("XPathExpression", compile(c, c.Arg(1))) })
	m.Method("createNSResolver", 1, func(_ any, c idl.Call) idl.Value { return c.Node(c.Arg(0).Node()) })
	m.Method("evaluate", 2, func(_ any, c idl.Call) idl.Value {
		return evaluate(c, compile(c, c.Arg(2)), c.Arg(1).Node(), c.Arg(3).Int())
	})
}

// prefixes matches a quoted string, so as to pass over it, or a prefix.
var prefixes = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`"[^"]*"|'[^']*'|([\pL_][\pL\d_.-]*):[\pL_*]`) })

// compile takes the expression from a call's first argument.
func compile(c idl.Call, resolver idl.Input) *xpath.Expr {
	text, namespaces := c.Arg(0).String(), map[string]string{}
	for _, match := range prefixes().FindAllStringSubmatch(text, -1) {
		if prefix := match[1]; prefix != "" {
			if namespaces[prefix] = resolve(c, resolver, prefix); namespaces[prefix] == "" {
				panic(c.Exception("NamespaceError", fmt.Sprintf("The string '%s' contains unresolvable namespaces.", text)))
			}
		}
	}
	e, err := xpath.CompileWithNS(text, namespaces)
	if err != nil {
		panic(c.Exception("SyntaxError", fmt.Sprintf("The string '%s' is not a valid XPath expression.", text)))
	}
	return e
}

func resolve(c idl.Call, resolver idl.Input, prefix string) string {
	if resolver.Nullish() {
		return ""
	}
	lookUp := resolver.Value
	if !js.IsFunction(lookUp) {
		lookUp = resolver.Dict().Get("lookupNamespaceURI").Function()
	}
	return c.Input(c.Engine.Invoke(lookUp, resolver.Value, c.String(prefix))).StringOrEmpty()
}

// run returns a number, a string, a boolean, or the nodes in any order.
func run(c idl.Call, e *xpath.Expr, context *dom.Node) (value any) {
	defer func() {
		if problem := recover(); problem != nil { // the library's way to refuse an argument of the wrong type
			panic(c.Exception("SyntaxError", fmt.Sprintf("The expression '%s' cannot be evaluated: %v", e, problem)))
		}
	}()
	value = e.Evaluate(navigatorAt(context))
	found, ok := value.(*xpath.NodeIterator)
	if !ok {
		return value
	}
	var all []navigator
	for found.MoveNext() {
		all = append(all, *found.Current().(*navigator))
	}
	return all
}
