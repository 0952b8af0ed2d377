package style

import (
	"github.com/frameloop/frameloop/dom"
	"github.com/frameloop/frameloop/internal/document/host"
	"github.com/frameloop/frameloop/internal/document/selector"
	"github.com/frameloop/frameloop/internal/loop/tracer"
	"github.com/frameloop/frameloop/internal/render/css"
)

// Options configures an [Engine].
type Options struct {
	Width, Height float64        // of the viewport
	Tracer        *tracer.Tracer // hears of skipped CSS; it may be nil
}

// An Engine keeps the styles of one document up to date.
type Engine struct {
	// OnDirty, if set, is called when [Engine.Dirty] becomes true.
	OnDirty func()
	// Import, if set, reads the file that an @import names. base is "" for the document's URL.
	Import func(reference, base string) (File, error)
	// Animator, if set, runs transitions and animations.
	Animator Animator

	doc        *dom.Document
	tracer     *tracer.Tracer
	viewport   css.Viewport
	generation int // of the rule sets

	dependents    selector.FeatureMap[*dependents]
	queue         []queued
	sweeps        []sweep
	queuedSweeps  map[sweep]bool
	writingInline *dom.Node // whose style attribute the engine itself is setting
	inlineWork    work      // what that calls for

	registered map[string]*css.Registration // by scripts
	containers []*queriedContainer
	hasQueries bool

	browserSets map[browserKey][]*rule
	matcher     selector.Matcher
	matchBuffer []match
	cascade     cascade
	shared      map[shareKey]*styled
	result      Result
}

// A Change is a new style for an element, or for its pseudo-elements alone if Old is New.
type Change struct {
	Node     *dom.Node
	Old, New *Style // Old is nil if the element had none
	// Visible is false if only properties that nothing renders have changed.
	Visible bool
}

// Result is what an [Engine.Update] did.
type Result struct {
	// Restyled counts the elements whose style was computed.
	Restyled int
	// Changes has parents before their children. It is valid until the next update.
	Changes []Change
}

// Pseudo names a pseudo-element.
type Pseudo uint8

// The pseudo-elements. NoPseudo is the element itself.
const (
	NoPseudo Pseudo = iota
	Marker
	Before
	After
	Placeholder
	Backdrop
	pseudoCount
)

var pseudoNames = [pseudoCount]string{"", "marker", "before", "after", "placeholder", "backdrop"}

// PseudoNamed returns the pseudo-element with a name such as "before".
func PseudoNamed(name string) (p Pseudo, ok bool) {
	if name == "-webkit-input-placeholder" {
		return Placeholder, true
	}
	for p := range pseudoCount {
		if pseudoNames[p] == name {
			return p, true
		}
	}
	return NoPseudo, false
}

// String returns a name such as "::before", or "" for NoPseudo.
func (p Pseudo) String() string {
	if p == NoPseudo {
		return ""
	}
	return "::" + pseudoNames[p]
}

// A Target is an element or one of its pseudo-elements.
type Target struct {
	Element *dom.Node
	Pseudo  Pseudo
}

// An Animator lays animated values over the styles that the cascade gives.
type Animator interface {
	// Animate is called when a target that has animations, or may start some, is
	// restyled. before and after are its styles without them; before is nil if it
	// was not rendered. cascaded is false if only time has passed. It returns the
	// computed values that override after's.
	Animate(t Target, before, after *Style, cascaded bool) []css.Declaration
	// Hide is called when a target that Animate was called for stops being rendered.
	Hide(t Target)
}

// styled is the state of one target.
type styled struct {
	matched     []match
	base, style *Style // without and with animations; nil if it has not been styled
	animated    bool   // the animator knows of it
}

// A record is what the engine keeps on an element.
type record struct {
	styled
	pseudos   *[pseudoCount]styled
	inline    *css.Block // nil until the attribute is parsed
	handle    any
	container *queriedContainer
	depth     int32
	work      work
	patched   []*css.Property // for patchInline
	// personalChild is set once a child's style has needed more of this one than what is inherited.
	personalChild bool
}

const recordSlot = host.Slot[*record](host.StyleSlot)

func ensureRecord(element *dom.Node) *record {
	r := recordSlot.Get(element)
	if r == nil {
		r = &record{}
		recordSlot.Set(element, r)
	}
	return r
}

func (r *record) at(p Pseudo) *styled {
	if p == NoPseudo {
		return &r.styled
	}
	if r.pseudos == nil {
		r.pseudos = new([pseudoCount]styled)
	}
	return &r.pseudos[p]
}

// NewEngine returns the engine for doc, which it watches from now on.
func NewEngine(doc *dom.Document, options Options) *Engine {
	e := &Engine{
		doc: doc, tracer: options.Tracer, viewport: css.Viewport{Width: options.Width, Height: options.Height},
		queuedSweeps: map[sweep]bool{}, registered: map[string]*css.Registration{},
		browserSets: map[browserKey][]*rule{}, shared: map[shareKey]*styled{}, matcher: selector.Matcher{Watched: true},
	}
	e.watch()
	e.mark(doc.DocumentElement(), restyleSubtree)
	return e
}

// Of returns an element's style as of the last update, or that of a text node's parent.
// It is nil outside the flat tree, and below an element whose display is none.
func Of(n *dom.Node) *Style {
	if n != nil && !n.IsElement() {
		n = n.FlatParent()
	}
	if n == nil {
		return nil
	}
	if r := recordSlot.Get(n); r != nil {
		return r.style
	}
	return nil
}

// OfPseudo returns the style of a pseudo-element, or nil if the element does not have it.
// A marker has one only if a rule styles it.
func OfPseudo(element *dom.Node, p Pseudo) *Style {
	if r := recordSlot.Get(element); r != nil && (p == NoPseudo || r.pseudos != nil) {
		return r.at(p).style
	}
	return nil
}

// Dirty reports whether [Engine.Update] has work to do.
func (e *Engine) Dirty() bool { return len(e.queue)+len(e.sweeps) > 0 }

// Viewport returns the size that media queries and viewport units use.
func (e *Engine) Viewport() css.Viewport { return e.viewport }

// SetViewport changes that size.
func (e *Engine) SetViewport(width, height float64) {
	if v := (css.Viewport{Width: width, Height: height}); v != e.viewport {
		e.viewport = v
		e.allScopesChanged()
	}
}

// Reanimate asks for [Animator.Animate] to be called for the target at the next update.
func (e *Engine) Reanimate(t Target) {
	ensureRecord(t.Element).at(t.Pseudo).animated = true
	e.mark(t.Element, reanimate)
}
