package js

import (
	"strconv"
	"strings"

	"github.com/dop251/goja"

	"github.com/frameloop/frameloop/internal/js/inside"
	"github.com/frameloop/frameloop/internal/js/inside/class"
	"github.com/frameloop/frameloop/internal/js/syntax"
)

// regExps adds the flags d and v to goja's regular expressions, and RegExp.$1 and its kin.
type regExps struct {
	*Engine
	constructor *goja.Object
	// remembering is set once a script could read RegExp.$1. Until then goja may take its quick ways, which report no groups.
	remembering bool
	last        lastMatch
}

// addedFlags hangs on a regular expression that has d or v.
type addedFlags struct{ indices, sets bool }

func (r *regExps) added(v goja.Value) addedFlags {
	flags, _ := r.Attached(v).(addedFlags)
	return flags
}

func isRegExp(v goja.Value) bool {
	o, ok := v.(*goja.Object)
	return ok && class.Of(o) == class.RegExp
}

func (e *Engine) completeRegExp(constructor *goja.Object) *regExps {
	r := &regExps{Engine: e, constructor: constructor}
	prototype := constructor.Get("prototype").(*goja.Object)
	inside.AroundNew(constructor, r.construct)
	inside.Around(constructor, func(call goja.FunctionCall, original inside.Call) goja.Value {
		if goja.IsUndefined(call.Argument(1)) {
			return original(call) // which may return its argument
		}
		return r.create(call.Arguments...)
	})
	inside.Around(prototype.Get("exec").(*goja.Object), r.exec)
	for _, method := range []goja.Value{
		prototype.Get("test"), prototype.GetSymbol(goja.SymMatch), prototype.GetSymbol(goja.SymReplace), prototype.GetSymbol(goja.SymSearch),
	} {
		inside.Around(method.(*goja.Object), func(call goja.FunctionCall, original inside.Call) goja.Value {
			if isRegExp(call.This) && (r.remembering || r.added(call.This).indices) {
				r.goByTheBook(call.This.(*goja.Object))
			}
			return original(call)
		})
	}
	r.addFlagProperties(prototype)
	r.addLastMatchProperties()
	return r
}

// goByTheBook makes goja reach exec and the flags of regexp as the standard says. It does that once a property has been defined.
func (r *regExps) goByTheBook(regexp *goja.Object) {
	_ = regexp.DefineDataProperty("lastIndex", nil, goja.FLAG_NOT_SET, goja.FLAG_NOT_SET, goja.FLAG_NOT_SET)
}

func (r *regExps) create(args ...goja.Value) *goja.Object {
	_, construct := inside.Native(r.constructor)
	return (*construct)(args, nil)
}

// literal is [rewrite.Runtime.RegExp].
func (r *regExps) literal(pattern, flags string) (*goja.Object, string) {
	var model *goja.Object
	if thrown := r.Try(func() { model = r.create(r.rt.ToValue(pattern), r.rt.ToValue(flags)) }); thrown != nil {
		return nil, inside.OwnString(thrown.Value.(*goja.Object), "message")
	}
	return r.Function("", 0, func(goja.FunctionCall) goja.Value { return r.create(model) }), ""
}

func (r *regExps) construct(args []goja.Value, newTarget *goja.Object, original inside.Construct) *goja.Object {
	call := goja.FunctionCall{Arguments: args}
	pattern, added := call.Argument(0), r.added(call.Argument(0))
	var regexp *goja.Object
	switch flags, ok := call.Argument(1).(goja.String); {
	case ok && strings.ContainsAny(flags.String(), "dv"):
		source := r.sourceOf(pattern)
		added = addedFlags{strings.Contains(flags.String(), "d"), strings.Contains(flags.String(), "v")}
		regexp = original(r.translate(source, flags.String(), added), newTarget)
		*inside.Source(regexp) = source
	case added != addedFlags{} && goja.IsUndefined(call.Argument(1)):
		regexp = original(args, newTarget)
	default:
		return original(args, newTarget)
	}
	r.Attach(regexp, added)
	return regexp
}

func (r *regExps) sourceOf(pattern goja.Value) goja.String {
	switch {
	case isRegExp(pattern):
		return *inside.Source(pattern.(*goja.Object))
	case goja.IsUndefined(pattern):
		pattern = r.rt.ToValue("")
	}
	return r.toString(pattern)
}

// translate returns the pattern and the flags that mean the same to goja.
func (r *regExps) translate(source goja.String, flags string, added addedFlags) []goja.Value {
	plain := strings.Replace(strings.Replace(flags, "d", "", 1), "v", "u", 1)
	if strings.Count(plain, "u") > 1 || strings.Trim(plain, "gimsuy") != "" {
		panic(r.NewError("SyntaxError", "Invalid flags supplied to RegExp constructor '"+flags+"'"))
	}
	if !added.sets {
		return []goja.Value{source, r.rt.ToValue(plain)}
	}
	pattern, problem := syntax.WithoutClassSets(codeIn(source))
	if problem != "" {
		panic(r.NewError("SyntaxError", "Invalid regular expression: /"+source.String()+"/"+flags+": "+problem))
	}
	return []goja.Value{r.rt.ToValue(pattern), r.rt.ToValue(plain)}
}

func (r *regExps) addFlagProperties(prototype *goja.Object) {
	for _, name := range []string{"hasIndices", "unicodeSets"} {
		_ = prototype.DefineAccessorProperty(name, r.Function("get "+name, 0, func(call goja.FunctionCall) goja.Value {
			if call.This == prototype {
				return goja.Undefined()
			}
			if !isRegExp(call.This) {
				panic(r.rt.NewTypeError("RegExp.prototype.%s getter called on non-RegExp object", name))
			}
			added := r.added(call.This)
			return r.rt.ToValue(name == "hasIndices" && added.indices || name == "unicodeSets" && added.sets)
		}), nil, goja.FLAG_TRUE, goja.FLAG_FALSE)
	}
	inside.Around(inside.Getter(prototype, "unicode"), func(call goja.FunctionCall, original inside.Call) goja.Value {
		if r.added(call.This).sets {
			return r.rt.ToValue(false)
		}
		return original(call)
	})
	inside.Around(inside.Getter(prototype, "flags"), func(call goja.FunctionCall, _ inside.Call) goja.Value {
		regexp, ok := call.This.(*goja.Object)
		if !ok {
			panic(r.rt.NewTypeError("RegExp.prototype.flags getter called on non-object %s", r.text(call.This)))
		}
		var flags []byte
		for i, name := range []string{"hasIndices", "global", "ignoreCase", "multiline", "dotAll", "unicode", "unicodeSets", "sticky"} {
			if set := regexp.Get(name); set != nil && set.ToBoolean() {
				flags = append(flags, "dgimsuvy"[i])
			}
		}
		return r.rt.ToValue(string(flags))
	})
	inside.Around(prototype.Get("toString").(*goja.Object), func(call goja.FunctionCall, original inside.Call) goja.Value {
		if r.added(call.This) != (addedFlags{}) {
			r.goByTheBook(call.This.(*goja.Object))
		}
		return original(call)
	})
}

func (r *regExps) exec(call goja.FunctionCall, original inside.Call) goja.Value {
	added := r.added(call.This)
	if !isRegExp(call.This) || !r.remembering && added == (addedFlags{}) {
		return original(call)
	}
	regexp, subject := call.This.(*goja.Object), r.toString(call.Argument(0))
	// goja's loops step past an empty match by half a character unless they see the flag u, and would then match there again.
	if from := int(inside.Number(regexp.Get("lastIndex"))); added.sets && splitsPair(subject, from) {
		_ = regexp.Set("lastIndex", from+1)
	}
	call.Arguments = []goja.Value{subject}
	match, ok := original(call).(*goja.Object)
	if !ok {
		return goja.Null()
	}
	r.last = lastMatch{regexp: regexp, subject: subject, input: subject, index: int(match.Get("index").ToInteger())}
	if added.indices {
		_ = match.DefineDataProperty("indices", r.indices(r.last.groups()), goja.FLAG_TRUE, goja.FLAG_TRUE, goja.FLAG_TRUE)
	}
	return match
}

// https://tc39.es/ecma262/#sec-makematchindicesindexpairarray
func (r *regExps) indices(groups []inside.Group) *goja.Object {
	pairs, byName := make([]any, len(groups)), goja.Undefined()
	for i, group := range groups {
		if pairs[i] = goja.Undefined(); group.Start >= 0 {
			pairs[i] = r.rt.NewArray(group.Start, group.End)
		}
		if _, err := strconv.Atoi(group.Name); err == nil || group.Name == "" {
			continue
		}
		if goja.IsUndefined(byName) {
			byName = r.rt.CreateObject(nil)
		}
		_ = byName.(*goja.Object).Set(group.Name, pairs[i])
	}
	indices := r.rt.NewArray(pairs...)
	_ = indices.DefineDataProperty("groups", byName, goja.FLAG_TRUE, goja.FLAG_TRUE, goja.FLAG_TRUE)
	return indices
}

// A lastMatch is enough to match again, so that its groups cost nothing until they are read.
type lastMatch struct {
	regexp         *goja.Object
	subject, input goja.String
	index          int
	found          []inside.Group
}

func (m *lastMatch) groups() []inside.Group {
	if m.found == nil {
		m.found = inside.Groups(m.regexp, m.subject, m.index)
	}
	return m.found
}

// group returns the text of a group, which is empty if there is none.
func (m *lastMatch) group(n int) goja.String {
	if groups := m.groups(); n < len(groups) && groups[n].Start >= 0 {
		return m.subject.Substring(groups[n].Start, groups[n].End)
	}
	return m.subject.Substring(0, 0)
}

// Departure: they miss the matches of split, and those made before any script that reads them was compiled.
//
// https://github.com/tc39/proposal-regexp-legacy-features
func (r *regExps) addLastMatchProperties() {
	m := &r.last
	add := func(read func() goja.String, names ...string) {
		access := r.rt.ToValue(func(call goja.FunctionCall) goja.Value {
			if r.remembering = true; len(call.Arguments) > 0 && names[0] == "input" {
				m.input = r.toString(call.Arguments[0])
			}
			if m.regexp == nil && (m.input == nil || names[0] != "input") {
				return r.rt.ToValue("")
			}
			return read()
		})
		for _, name := range names {
			_ = r.constructor.DefineAccessorProperty(name, access, access, goja.FLAG_TRUE, goja.FLAG_FALSE)
		}
	}
	add(func() goja.String { return m.input }, "input", "$_")
	add(func() goja.String { return m.group(0) }, "lastMatch", "$&")
	add(func() goja.String { return m.group(max(len(m.groups())-1, 1)) }, "lastParen", "$+")
	add(func() goja.String { return m.subject.Substring(0, m.index) }, "leftContext", "$`")
	add(func() goja.String { return m.subject.Substring(m.groups()[0].End, m.subject.Length()) }, "rightContext", "$'")
	for n := 1; n <= 9; n++ {
		add(func() goja.String { return m.group(n) }, "$"+strconv.Itoa(n))
	}
}
