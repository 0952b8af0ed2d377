package style

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/frameloop/frameloop/dom"
	"github.com/frameloop/frameloop/internal/base/webtext"
	"github.com/frameloop/frameloop/internal/document/host"
	"github.com/frameloop/frameloop/internal/document/markup"
	"github.com/frameloop/frameloop/internal/render/css"
	"github.com/frameloop/frameloop/internal/view/words"
	"github.com/frameloop/frameloop/trace"
)

// maxImports bounds the files that one sheet may bring in, since each can import another twice.
const maxImports = 256

// A Sheet is a style sheet. Call [Engine.SheetChanged] after changing it or any of its rules.
type Sheet struct {
	Rules    []*css.Rule
	Media    css.Media
	Disabled bool
	Owner    *dom.Node // nil for one that a script constructed
	URL      string    // of a linked one
	// Handle is for the bindings, which keep their object here.
	Handle any
}

// A File is a style sheet's text, with its URL and the name that messages give it.
type File struct{ URL, Name, Text string }

// A scope is the sheets of the document, or of one shadow tree.
type scope struct {
	adopted []*Sheet
	rules   *ruleSet // nil when they must be gathered again
	// generation is the engine's when the rules were gathered.
	generation int
}

// A style or link element has a sheet in this slot, and the root of a tree a scope.
const (
	sheetSlot = host.Slot[*Sheet](host.SheetSlot)
	scopeSlot = host.Slot[*scope](host.SheetSlot)
)

func scopeOf(root *dom.Node) *scope {
	s := scopeSlot.Get(root)
	if s == nil {
		s = &scope{}
		scopeSlot.Set(root, s)
	}
	return s
}

func ownsSheet(n *dom.Node) bool {
	return n.IsElement() && (n.LocalName() == "style" || n.Tag() == "link")
}

// LinksToSheet reports whether an element is a link that brings a style sheet into its document.
func LinksToSheet(element *dom.Node) bool {
	if element.Tag() != "link" || !element.IsConnected() || element.HasAttr("disabled") || element.Attr("href") == "" {
		return false
	}
	rel := webtext.Fields(webtext.Lower(element.Attr("rel")))
	return slices.Contains(rel, "stylesheet") && !slices.Contains(rel, "alternate")
}

// SetLinkedSheet gives a link element the sheet that was fetched for it.
// It reports whether all of the sheet's imports could be loaded.
func (e *Engine) SetLinkedSheet(link *dom.Node, file File) (complete bool) {
	var chain importChain
	rules := e.parseSheet(file, trace.Position{File: file.Name, Line: 1, Column: 1}, &chain)
	sheet := &Sheet{Rules: rules, Media: css.ParseMedia(link.Attr("media")), Owner: link, URL: file.URL}
	sheetSlot.Set(link, sheet)
	e.SheetChanged(sheet)
	return !chain.failed
}

// SheetOf returns the sheet of a style or link element, or nil.
func (e *Engine) SheetOf(element *dom.Node) *Sheet {
	if !ownsSheet(element) || !element.IsConnected() {
		return nil
	}
	sheet := sheetSlot.Get(element)
	if element.Tag() == "link" {
		if !LinksToSheet(element) {
			return nil
		}
	} else if kind := webtext.Lower(element.Attr("type")); kind != "" && kind != "text/css" {
		return nil
	} else if sheet == nil {
		rules := e.parseSheet(File{Text: element.ChildText()}, markup.ContentPosition(element), &importChain{})
		sheet = &Sheet{Rules: rules, Media: css.ParseMedia(element.Attr("media")), Owner: element}
		sheetSlot.Set(element, sheet)
	}
	return sheet
}

// Sheets returns the sheets of the elements in a document or a shadow tree, in tree order.
func (e *Engine) Sheets(root *dom.Node) (sheets []*Sheet) {
	for n := range root.Descendants() {
		if sheet := e.SheetOf(n); sheet != nil {
			sheets = append(sheets, sheet)
		}
	}
	return sheets
}

// Adopted returns the constructed sheets of a document or a shadow root.
func Adopted(root *dom.Node) []*Sheet { return scopeOf(root).adopted }

// Adopt sets the constructed sheets of a document or a shadow root.
func (e *Engine) Adopt(root *dom.Node, sheets []*Sheet) {
	scopeOf(root).adopted = sheets
	e.scopeChanged(root)
}

// SheetChanged restyles what the sheet may apply to.
func (e *Engine) SheetChanged(sheet *Sheet) {
	if sheet.Owner == nil {
		e.allScopesChanged()
	} else if sheet.Owner.IsConnected() {
		e.scopeChanged(e.rootOf(sheet.Owner))
	}
}

func (e *Engine) scopeChanged(root *dom.Node) {
	scopeOf(root).rules = nil
	if host := root.Host(); host != nil {
		e.mark(host, restyleSubtree)
	} else if root == e.doc.Node {
		e.mark(e.doc.DocumentElement(), restyleSubtree)
	}
}

func (e *Engine) allScopesChanged() {
	e.generation++
	e.mark(e.doc.DocumentElement(), restyleSubtree)
}

func (e *Engine) rulesOf(root *dom.Node) *ruleSet {
	s := scopeOf(root)
	if s.rules == nil || s.generation != e.generation {
		var active [][]*css.Rule
		for _, sheet := range append(e.Sheets(root), s.adopted...) {
			if !sheet.Disabled && sheet.Media.Matches(e.viewport) {
				active = append(active, sheet.Rules)
			}
		}
		s.rules, s.generation = newRuleSet(active, e.viewport, e.doc.Quirks), e.generation
		e.watchRules(s.rules.all)
	}
	return s.rules
}

// Keyframes returns the @keyframes rule that a name means on the element, or nil.
func (e *Engine) Keyframes(element *dom.Node, name string) *css.Rule {
	if shadow := element.ShadowRoot(); shadow != nil && e.rulesOf(shadow).keyframes[name] != nil {
		return e.rulesOf(shadow).keyframes[name]
	}
	for ; element != nil; element = e.rootOf(element).Host() {
		if rule := e.rulesOf(e.rootOf(element)).keyframes[name]; rule != nil {
			return rule
		}
	}
	return nil
}

// An importChain follows the imports of one sheet.
type importChain struct {
	open   []string // the URLs being loaded
	count  int
	failed bool
}

func (e *Engine) parseSheet(file File, start trace.Position, chain *importChain) []*css.Rule {
	options := e.ParseOptions(file.Text, start)
	options.Base = file.URL
	rules := options.ParseSheet(file.Text)
	chain.open = append(chain.open, file.URL)
	for _, r := range rules {
		if r.Kind != css.ImportRule {
			continue
		}
		if chain.count++; e.Import == nil || chain.count > maxImports {
			e.note(start, words.Say("css.too-many-imports").Text("url", r.Prelude))
		} else if imported, err := e.Import(r.Prelude, file.URL); err != nil {
			chain.failed = true
			e.note(start, words.Say("css.import-failed").Text("url", r.Prelude).Phrase("reason", words.Of(err)))
		} else if !slices.Contains(chain.open, imported.URL) {
			r.Rules = e.parseSheet(imported, trace.Position{File: imported.Name, Line: 1, Column: 1}, chain)
		}
	}
	chain.open = chain.open[:len(chain.open)-1]
	return rules
}

// ParseOptions returns the options for parsing text that begins at start. They
// put what is skipped in the trace. A zero start stands for the running script.
func (e *Engine) ParseOptions(text string, start trace.Position) css.Options {
	options := css.Options{Quirks: e.doc.Quirks}
	if e.tracer == nil {
		return options
	}
	at, done := start, 0
	place := func(offset int) trace.Position {
		// Offsets only grow, so each stretch of the text is counted once.
		if passed := text[done:max(done, offset)]; at.Line > 0 {
			if i := strings.LastIndexByte(passed, '\n'); i >= 0 {
				at.Line, at.Column, passed = at.Line+int32(strings.Count(passed, "\n")), 1, passed[i+1:]
			}
			at.Column, done = at.Column+int32(utf8.RuneCountInString(passed)), max(done, offset)
		}
		return at
	}
	options.Unsimulated = func(offset int, name string) {
		if pos := place(offset); pos.Line > 0 || e.tracer.Here == nil {
			e.tracer.Unsimulated("css", name, pos)
		} else {
			e.tracer.Unsimulated("css", name, e.tracer.Here())
		}
	}
	if e.tracer.On() {
		options.Skipped = func(offset int, message words.Message) { e.note(place(offset), message) }
	}
	return options
}

func (e *Engine) note(at trace.Position, message words.Message) {
	if e.tracer != nil {
		e.tracer.Note("css", at, message)
	}
}

// Inline returns the declarations of the element's style attribute. Call [Engine.InlineChanged] after changing them.
func (e *Engine) Inline(element *dom.Node) *css.Block {
	r := ensureRecord(element)
	if r.inline == nil {
		text := element.Attr("style")
		r.inline = e.ParseOptions(text, markup.AttributePosition(element, "style")).ParseBlock(text)
	}
	return r.inline
}

// InlineHandle returns where the bindings keep the element's style object.
func InlineHandle(element *dom.Node) *any { return &ensureRecord(element).handle }

// InlineChanged writes the element's declarations back to its style attribute.
//
// https://drafts.csswg.org/cssom/#update-style-attribute-for
func (e *Engine) InlineChanged(element *dom.Node) {
	e.inlineWork = recascade
	e.writeInline(element)
}

func (e *Engine) writeInline(element *dom.Node) {
	e.writingInline = element
	host.SetInlineStyle(element, e.Inline(element).String())
}
