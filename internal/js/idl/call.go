package idl

import (
	"fmt"

	"github.com/dop251/goja"
)

// A Call is one call of a binding. It lends its realm's methods, so that a
// binding can end with "return c.Bool(found)".
type Call struct {
	*Realm
	This Value
	// Args is part of the engine's stack: copy it to keep it past the call.
	Args []Value

	site *site
}

// A site names a member in error messages, in Chromium's words.
type site struct {
	kind          siteKind
	owner, member string
}

type siteKind uint8

const (
	executing siteKind = iota
	constructing
	setting
)

func (s *site) prefix() string {
	switch {
	case s == nil:
		return ""
	case s.kind == constructing:
		return fmt.Sprintf("Failed to construct '%s': ", s.owner)
	case s.kind == setting:
		return fmt.Sprintf("Failed to set the '%s' property on '%s': ", s.member, s.owner)
	case s.owner == "":
		return fmt.Sprintf("Failed to execute '%s': ", s.member)
	}
	return fmt.Sprintf("Failed to execute '%s' on '%s': ", s.member, s.owner)
}

// Arg returns an argument, counting from 0. One that was not given is undefined.
func (c Call) Arg(i int) Input {
	in := Input{Value: goja.Undefined(), realm: c.Realm, site: c.site, position: i + 1}
	if i < len(c.Args) {
		in.Value = c.Args[i]
	}
	return in
}

// Rest returns a copy of the arguments from i on.
func (c Call) Rest(i int) []Value {
	if i >= len(c.Args) {
		return nil
	}
	return append([]Value(nil), c.Args[i:]...)
}

// TypeError is [Realm.TypeError] with the member's name in front.
func (c Call) TypeError(format string, args ...any) *Object {
	return c.Realm.TypeError("%s%s", c.site.prefix(), fmt.Sprintf(format, args...))
}

// Exception is [Realm.Exception] with the member's name in front.
func (c Call) Exception(name, message string) *Object {
	return c.Realm.Exception(name, c.site.prefix()+message)
}

// Check is [Realm.Check] with the member's name in front.
func (c Call) Check(err error) {
	if err != nil {
		c.throw(c.site.prefix(), err)
	}
}

func (c Call) require(argc int) {
	if len(c.Args) >= argc {
		return
	}
	noun := "arguments"
	if argc == 1 {
		noun = "argument"
	}
	panic(c.TypeError("%d %s required, but only %d present.", argc, noun, len(c.Args)))
}
