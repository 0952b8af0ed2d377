package xpath

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/antchfx/xpath"

	"github.com/frameloop/frameloop/dom"
	"github.com/frameloop/frameloop/internal/document/host"
	"github.com/frameloop/frameloop/internal/js/idl"
)

// The types of result.
const (
	anyType = iota
	numberType
	stringType
	booleanType
	unorderedIterator
	orderedIterator
	unorderedSnapshot
	orderedSnapshot
	anyNode
	firstNode
)

// https://dom.spec.whatwg.org/#interface-xpathresult
type result struct {
	kind  int
	value idl.Value // of the first three types
	nodes []*dom.Node
	stale func() bool // the document has changed
}

func evaluate(c idl.Call, e *xpath.Expr, context *dom.Node, kind int) idl.Value {
	doc := context.Document()
	version := host.Version(doc)
	res := &result{stale: func() bool { return host.Version(doc) != version }}
	text, truth := "", false
	switch value := run(c, e, context).(type) {
	case []navigator:
		slices.SortFunc(value, navigator.compare)
		for _, at := range slices.Compact(value) {
			res.nodes = append(res.nodes, at.target())
		}
		c.Engine.Work(len(value))
		if res.kind, truth = unorderedIterator, len(value) > 0; truth {
			text = value[0].Value()
		}
	case float64:
		res.kind, res.value, text, truth = numberType, c.Float(value), c.Float(value).String(), value != 0 && !math.IsNaN(value)
	case bool:
		res.kind, res.value, text, truth = booleanType, c.Bool(value), strconv.FormatBool(value), value
	case string:
		res.kind, text, truth = stringType, value, value != ""
	}
	if kind == anyType {
		kind = res.kind
	}
	switch {
	case kind == stringType:
		res.value = c.String(text)
	case kind == booleanType:
		res.value = c.Bool(truth)
	case kind == numberType && res.value != nil:
		res.value = res.value.ToNumber()
	case kind == numberType:
		res.value = c.Float(numberOf(text))
	case res.kind != unorderedIterator:
		panic(c.TypeError("The result is not a node set, and therefore cannot be converted to the desired type."))
	}
	res.kind = kind
	return c.Wrap("XPathResult", res)
}

func numberOf(text string) float64 {
	if n, err := strconv.ParseFloat(strings.TrimSpace(text), 64); err == nil {
		return n
	}
	return math.NaN()
}

func (res *result) item(index int) *dom.Node {
	if index < len(res.nodes) {
		return res.nodes[index]
	}
	return nil
}

func describeResult(i *idl.Interface) {
	r, m := i.Realm(), idl.On[*result](i)
	for kind, name := range strings.Fields(`ANY NUMBER STRING BOOLEAN UNORDERED_NODE_ITERATOR ORDERED_NODE_ITERATOR
		UNORDERED_NODE_SNAPSHOT ORDERED_NODE_SNAPSHOT ANY_UNORDERED_NODE FIRST_ORDERED_NODE`) {
		i.Constant(name+"_TYPE", kind)
	}
	as := func(res *result, what string, kinds ...int) *result {
		if !slices.Contains(kinds, res.kind) {
			panic(r.TypeError("The result type is not %s.", what))
		}
		return res
	}
	m.Int("resultType", func(res *result) int { return res.kind }, nil)
	for n, name := range []string{"number", "string", "boolean"} {
		m.Attribute(name+"Value", func(res *result) idl.Value { return as(res, "a "+name, numberType+n).value }, nil)
	}
	m.Node("singleNodeValue", func(res *result) *dom.Node { return as(res, "a single node", anyNode, firstNode).item(0) })
	m.Bool("invalidIteratorState", func(res *result) bool {
		return (res.kind == unorderedIterator || res.kind == orderedIterator) && res.stale()
	}, nil)
	m.Int("snapshotLength", func(res *result) int { return len(as(res, "a snapshot", unorderedSnapshot, orderedSnapshot).nodes) }, nil)
	m.Method("snapshotItem", 1, func(res *result, c idl.Call) idl.Value {
		return r.Node(as(res, "a snapshot", unorderedSnapshot, orderedSnapshot).item(c.Arg(0).Uint()))
	})
	m.Method("iterateNext", 0, func(res *result, c idl.Call) idl.Value {
		if as(res, "an iterator", unorderedIterator, orderedIterator).stale() {
			panic(c.Exception("InvalidStateError", "The document has mutated since the result was returned."))
		}
		next := res.item(0)
		res.nodes = res.nodes[min(1, len(res.nodes)):]
		return r.Node(next)
	})
}
