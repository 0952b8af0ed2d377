package idl

import (
	"errors"
	"slices"

	"github.com/dop251/goja"

	"github.com/frameloop/frameloop/dom"
	"github.com/frameloop/frameloop/internal/js"
	"github.com/frameloop/frameloop/limit"
)

// TypeError returns a new TypeError. A binding throws by panicking with it.
func (r *Realm) TypeError(format string, args ...any) *Object {
	return r.Runtime.NewTypeError(append([]any{format}, args...)...)
}

// RangeError returns a new RangeError.
func (r *Realm) RangeError(message string) *Object {
	return r.Engine.NewError("RangeError", message)
}

// Exception returns a new DOMException, with a name such as "NotFoundError".
func (r *Realm) Exception(name, message string) *Object {
	return r.newException(r.Prototype("DOMException"), &dom.Error{Name: name, Message: message})
}

// A DOMException is a real error object, so that it knows where it was made.
func (r *Realm) newException(prototype *Object, e *dom.Error) *Object {
	o := r.Runtime.NewTypeError()
	r.Check(o.Delete("message"))
	r.Check(o.SetPrototype(prototype))
	r.built("DOMException").bind(o, e)
	return o
}

// Check throws err, unless it is nil. A *dom.Error becomes a DOMException, and
// what a script threw is thrown again. Any other error, such as a limit's, stops the run.
func (r *Realm) Check(err error) {
	if err != nil {
		r.throw("", err)
	}
}

func (r *Realm) throw(prefix string, err error) {
	if e, ok := errors.AsType[*dom.Error](err); ok {
		if e.Name == "TypeError" {
			panic(r.TypeError("%s%s", prefix, e.Message))
		}
		panic(r.Exception(e.Name, prefix+e.Message))
	}
	switch thrown := err.(type) { //nolint:errorlint // an exception unwraps to whatever a script put in it
	case *js.Error:
		thrown.Throw()
	case *goja.Exception:
		panic(thrown)
	case *limit.Error:
		r.Engine.StopAtLimit(thrown.Reason(), thrown.Flag)
	}
	r.Engine.Stop(err)
}

// A legacyCode is an error name that also has a number and a constant.
type legacyCode struct{ name, constant string }

// The code of each is its index plus one.
var legacyCodes = [...]legacyCode{
	{"IndexSizeError", "INDEX_SIZE_ERR"}, {"", "DOMSTRING_SIZE_ERR"},
	{"HierarchyRequestError", "HIERARCHY_REQUEST_ERR"}, {"WrongDocumentError", "WRONG_DOCUMENT_ERR"},
	{"InvalidCharacterError", "INVALID_CHARACTER_ERR"}, {"", "NO_DATA_ALLOWED_ERR"},
	{"NoModificationAllowedError", "NO_MODIFICATION_ALLOWED_ERR"}, {"NotFoundError", "NOT_FOUND_ERR"},
	{"NotSupportedError", "NOT_SUPPORTED_ERR"}, {"InUseAttributeError", "INUSE_ATTRIBUTE_ERR"},
	{"InvalidStateError", "INVALID_STATE_ERR"}, {"SyntaxError", "SYNTAX_ERR"},
	{"InvalidModificationError", "INVALID_MODIFICATION_ERR"}, {"NamespaceError", "NAMESPACE_ERR"},
	{"InvalidAccessError", "INVALID_ACCESS_ERR"}, {"", "VALIDATION_ERR"},
	{"TypeMismatchError", "TYPE_MISMATCH_ERR"}, {"SecurityError", "SECURITY_ERR"},
	{"NetworkError", "NETWORK_ERR"}, {"AbortError", "ABORT_ERR"},
	{"URLMismatchError", "URL_MISMATCH_ERR"}, {"QuotaExceededError", "QUOTA_EXCEEDED_ERR"},
	{"TimeoutError", "TIMEOUT_ERR"}, {"InvalidNodeTypeError", "INVALID_NODE_TYPE_ERR"},
	{"DataCloneError", "DATA_CLONE_ERR"},
}

// https://webidl.spec.whatwg.org/#idl-DOMException
func describeDOMException(i *Interface) {
	r, m := i.realm, On[*dom.Error](i)
	r.Check(i.prototype.SetPrototype(r.Runtime.NewTypeError().Prototype().Prototype()))
	i.ConstructWith(0, func(c Call, newTarget *Object) *Object {
		e := &dom.Error{Message: c.Arg(0).StringOr(""), Name: c.Arg(1).StringOr("Error")}
		return r.newException(i.prototypeFor(newTarget), e)
	})
	m.String("name", func(e *dom.Error) string { return e.Name }, nil)
	m.String("message", func(e *dom.Error) string { return e.Message }, nil)
	m.Int("code", func(e *dom.Error) int {
		return 1 + slices.IndexFunc(legacyCodes[:], func(c legacyCode) bool { return c.name != "" && c.name == e.Name })
	}, nil)
	for index, code := range legacyCodes {
		i.Constant(code.constant, index+1)
	}
}
