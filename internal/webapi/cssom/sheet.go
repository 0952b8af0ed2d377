package cssom

import (
	"slices"
	"strings"

	"github.com/dop251/goja"

	"github.com/frameloop/frameloop/dom"
	"github.com/frameloop/frameloop/internal/js/idl"
	"github.com/frameloop/frameloop/internal/render/css"
	"github.com/frameloop/frameloop/internal/render/style"
	"github.com/frameloop/frameloop/trace"
)

// A sheet is a CSSStyleSheet.
//
// https://drafts.csswg.org/cssom/#the-cssstylesheet-interface
type sheet struct {
	idl.Wrapper
	*style.Sheet
	list ruleList
}

// A sheetList is the StyleSheetList of a document or a shadow root.
type sheetList struct{ root *dom.Node }

// A mediaList is the MediaList of a sheet or a rule.
type mediaList struct {
	media   *css.Media
	changed func()
}

func (o *CSSOM) sheetFor(s *style.Sheet) *sheet {
	return handle(&s.Handle, func() *sheet {
		made := &sheet{Sheet: s}
		made.list = ruleList{CSSOM: o, sheet: made, rules: &s.Rules}
		return made
	})
}

func (o *CSSOM) wrapSheet(s *style.Sheet) idl.Value {
	if s == nil {
		return nil
	}
	return o.realm.Wrap("CSSStyleSheet", o.sheetFor(s))
}

func (s *sheet) changed() { s.list.engine.SheetChanged(s.Sheet) }

func (o *CSSOM) installSheets() {
	r := o.realm
	r.Define("StyleSheet", "", o.describeStyleSheet)
	r.Define("CSSStyleSheet", "StyleSheet", o.describeCSSStyleSheet)
	r.Define("MediaList", "", describeMediaList)
	r.Define("StyleSheetList", "", func(i *idl.Interface) {
		indexed(idl.On[sheetList](i), func(l sheetList) []*style.Sheet { return o.engine.Sheets(l.root) },
			func(_ sheetList, s *style.Sheet) idl.Value { return o.wrapSheet(s) })
	})
	r.Extend(func(i *idl.Interface) {
		m := idl.On[*dom.Node](i)
		m.Attribute("styleSheets", func(root *dom.Node) idl.Value { return r.Wrap("StyleSheetList", sheetList{root}) }, nil)
		m.Attribute("adoptedStyleSheets", o.adoptedArray, o.adopt)
	}, "Document", "ShadowRoot")
	r.Extend(func(i *idl.Interface) {
		idl.On[*dom.Node](i).Attribute("sheet", func(element *dom.Node) idl.Value { return o.wrapSheet(o.engine.SheetOf(element)) }, nil)
	}, "HTMLStyleElement", "HTMLLinkElement")
	r.Extend(func(i *idl.Interface) {
		idl.On[*dom.Node](i).Bool("disabled", func(element *dom.Node) bool {
			s := o.engine.SheetOf(element)
			return s != nil && s.Disabled
		}, func(element *dom.Node, disabled bool) {
			if s := o.engine.SheetOf(element); s != nil {
				o.sheetFor(s).setDisabled(disabled)
			}
		})
	}, "HTMLStyleElement")
}

// indexed gives a list its indices and its item method.
func indexed[T, V any](m idl.Members[T], items func(T) []V, wrap func(T, V) idl.Value) {
	m.Indexed(func(l T) int { return len(items(l)) }, func(l T, i int) idl.Value { return wrap(l, items(l)[i]) })
	m.Method("item", 1, func(l T, c idl.Call) idl.Value {
		if i, all := c.Arg(0).Uint(), items(l); i < len(all) {
			return wrap(l, all[i])
		}
		return idl.Null()
	})
}

func (s *sheet) setDisabled(disabled bool) {
	s.Disabled = disabled
	s.changed()
}

func (o *CSSOM) describeStyleSheet(i *idl.Interface) {
	m, r := idl.On[*sheet](i), o.realm
	m.String("type", func(*sheet) string { return "text/css" }, nil)
	m.Attribute("href", func(s *sheet) idl.Value { return r.StringOrNull(s.URL, s.URL != "") }, nil)
	m.Node("ownerNode", func(s *sheet) *dom.Node { return s.Owner })
	m.Attribute("title", func(s *sheet) idl.Value {
		if s.Owner == nil {
			return nil
		}
		return r.StringOrNull(s.Owner.LookupAttr("title"))
	}, nil)
	m.Bool("disabled", func(s *sheet) bool { return s.Disabled }, (*sheet).setDisabled)
	mediaAttribute(m, func(s *sheet) mediaList { return mediaList{&s.Media, s.changed} })
}

func (o *CSSOM) describeCSSStyleSheet(i *idl.Interface) {
	m := idl.On[*sheet](i)
	m.Constructor(0, func(c idl.Call) *sheet {
		init := c.Arg(0).Dict()
		return o.sheetFor(&style.Sheet{Disabled: init.Get("disabled").Bool(), Media: css.ParseMedia(init.Get("media").StringOr(""))})
	})
	list := func(s *sheet) *ruleList { return &s.list }
	groupMembers(m, list)
	m.Attribute("rules", func(s *sheet) idl.Value { return s.list.wrap() }, nil)
	m.Action("removeRule", 0, func(s *sheet, c idl.Call) { s.list.remove(c, c.Arg(0).Uint()) })
	m.Method("addRule", 0, func(s *sheet, c idl.Call) idl.Value {
		s.list.insert(c, c.Arg(0).String()+" {"+c.Arg(1).String()+"}", c.Arg(2).IntOr(len(s.Rules)))
		return c.Int(-1)
	})
	m.Action("replaceSync", 1, (*sheet).replace)
	m.Async("replace", 1, func(s *sheet, c idl.Call) idl.Value {
		s.replace(c)
		return c.Engine.Resolved(c.This)
	})
}

func (s *sheet) replace(c idl.Call) {
	if s.Owner != nil {
		panic(c.Exception("NotAllowedError", "Can't replace the rules of a non-constructed CSSStyleSheet."))
	}
	text := c.Arg(0).String()
	s.Rules = slices.DeleteFunc(s.list.engine.ParseOptions(text, trace.Position{}).ParseSheet(text),
		func(r *css.Rule) bool { return r.Kind == css.ImportRule })
	s.list.wrappers = nil
	s.changed()
}

// adoptedArray returns an array whose own mutating methods pass each change on.
//
// Departure: assigning to an index or to length does not.
func (o *CSSOM) adoptedArray(root *dom.Node) idl.Value {
	r := o.realm
	array := idl.Array(r, style.Adopted(root), o.wrapSheet)
	for _, name := range [...]string{"push", "pop", "shift", "unshift", "splice", "reverse"} {
		method := array.Get(name)
		r.Check(array.DefineDataProperty(name, r.Engine.Function(name, 0, func(call goja.FunctionCall) idl.Value {
			result := r.Engine.Invoke(method, array, call.Arguments...)
			o.adopt(root, r.Input(array))
			return result
		}), goja.FLAG_TRUE, goja.FLAG_TRUE, goja.FLAG_FALSE))
	}
	return array
}

func (o *CSSOM) adopt(root *dom.Node, sheets idl.Input) {
	o.engine.Adopt(root, idl.Sequence(sheets, func(in idl.Input) *style.Sheet {
		s := idl.As[*sheet](in, "CSSStyleSheet")
		if s.Owner != nil {
			panic(o.realm.Exception("NotAllowedError", "Can't adopt non-constructed stylesheets."))
		}
		return s.Sheet
	}))
}

func mediaAttribute[T any](m idl.Members[T], list func(T) mediaList) {
	m.Attribute("media", func(owner T) idl.Value { return m.Realm().Wrap("MediaList", list(owner)) },
		func(owner T, text idl.Input) { list(owner).set(text.NullAsEmpty()) })
}

func (l mediaList) set(text string) {
	*l.media = css.ParseMedia(text)
	l.changed()
}

// https://drafts.csswg.org/cssom/#the-medialist-interface
func describeMediaList(i *idl.Interface) {
	m := idl.On[mediaList](i)
	queries := func(l mediaList) []string { return l.media.Queries() }
	without := func(l mediaList, query string) []string {
		return slices.DeleteFunc(queries(l), func(other string) bool { return other == query })
	}
	indexed(m, queries, func(_ mediaList, query string) idl.Value { return i.Realm().String(query) })
	m.String("mediaText", func(l mediaList) string { return l.media.String() }, mediaList.set)
	m.Method("toString", 0, func(l mediaList, c idl.Call) idl.Value { return c.String(l.media.String()) })
	m.Action("appendMedium", 1, func(l mediaList, c idl.Call) {
		if query := css.ParseMedia(c.Arg(0).String()).String(); !slices.Contains(queries(l), query) {
			l.set(strings.Join(append(queries(l), query), ", "))
		}
	})
	m.Action("deleteMedium", 1, func(l mediaList, c idl.Call) {
		kept := without(l, css.ParseMedia(c.Arg(0).String()).String())
		if len(kept) == len(queries(l)) {
			panic(c.Exception("NotFoundError", "Failed to delete '"+c.Arg(0).String()+"'."))
		}
		l.set(strings.Join(kept, ", "))
	})
}
