// Package layout turns styled nodes into boxes, and gives each box its size and place.
//
// The boxes last from one layout to the next. A change marks one box and its
// ancestors; any other box that is offered the same space as before is not
// looked into, and nor is an unchanged run of a long list.
// Lengths are CSS pixels in steps of 1/64, as in Chromium.
package layout

import (
	"github.com/frameloop/frameloop/dom"
	"github.com/frameloop/frameloop/internal/document/host"
	"github.com/frameloop/frameloop/internal/render/fonts"
	"github.com/frameloop/frameloop/internal/render/geom"
	"github.com/frameloop/frameloop/internal/render/style"
)

// Kind says how a box lays out what is in it.
type Kind uint8

// The kinds of box. Those from Inline on have Fragments in place of a size.
const (
	Block Kind = iota // holds either blocks or lines
	Flex
	Grid
	Table
	TableSection
	TableRow
	TableCell
	TableColumn // or a group of them
	Replaced    // an image, a canvas or a form control; it has no children
	Inline
	Text
	LineBreak
	Marker // of a list item
)

// A Box is what an element, a pseudo-element or a text node takes up on the page.
type Box struct {
	Kind Kind
	// Node is nil for anonymous boxes and pseudo-elements, and the document for the viewport.
	Node *dom.Node
	// Style is never nil. That of a Text or Marker box has only inherited properties.
	Style    *style.Style
	Parent   *Box
	Children []*Box
	// Container is the box whose coordinates, clip and scrolling this one follows: the
	// nearest ancestor that is not Inline, or the containing block of an out-of-flow box.
	Container *Box

	// Width and Height are those of the border box.
	Width, Height float64
	at            geom.Point // where the flow put the box
	shift         geom.Point // what relative positioning adds to that
	flags         flags
	placement     placement
	offered       geom.Size // the containing block at the last layout among blocks
	adjoining     adjoining
	baseline      baselines

	Margin, Border, Padding geom.Edges
	// Scroll is how far the content is scrolled.
	Scroll geom.Point
	// Fragments are the pieces, one or more for each line, of an Inline, Text, LineBreak or Marker box.
	Fragments []Fragment

	space        space // what the last layout was given
	measured     [2]measurement
	widths       widths
	text         *text
	rare         *rare
	index        int32  // among its parent's children
	changedFrom  int32  // the first child, or byte of text, that has changed since it was broken into lines
	seen         uint32 // the last rebuild that found the box among its owner's children
	dirtied      uint32 // the last pass for which it was marked dirty
	tried, tries uint32 // the last pass that laid it out, and how many times it did
	moved        uint32 // the last pass for which its own style resized or moved it
}

// A Fragment is the part of an inline box or of a text that is on one line.
type Fragment struct {
	// Rect is in the coordinates of the box's Container. It is an inline box's border
	// box, or reaches from a text's ascent to its descent.
	geom.Rect
	// Baseline is the y that Text stands on.
	Baseline float64
	// Text is what to draw: white space is collapsed, and any ellipsis is in place.
	Text string
	// LetterSpacing follows each cluster of Text, and WordSpacing each space as well.
	LetterSpacing, WordSpacing float64
	// First and Last say that an inline box has its left and its right edge here.
	First, Last bool
}

// placement says how a box relates to its siblings.
type placement uint8

const (
	blockLevel placement = iota
	inlineLevel
	floated
	outOfFlow
	outsideMarker
)

type flags uint32

const (
	stale            flags = 1 << iota // the list of children may be wrong
	staleBelow                         // that of a descendant may be
	dirty                              // the last layout is of no use
	hasWidths                          // widths is up to date
	hasOverflow                        // rare.overflow is up to date
	hasSlots                           // the places in rare.table or rare.grid are up to date
	hasLines                           // the children are inline-level
	independent                        // floats and margins stay inside: a formatting context's root
	anonymous                          // a wrapper that the structure called for
	splitInline                        // an inline element that is laid out as a block, since it holds one
	metFloats                          // the last layout had floats from outside to avoid
	usesHeight                         // something inside is a percentage of the height
	percentHeight                      // the box's own vertical sizes have a percentage
	leaksAbsolute                      // an absolutely positioned descendant has its containing block further out
	leaksFixed                         // a fixed one has
	leaksTopLayer                      // one in the top layer has
	hasPositioned                      // it, or an inline box on its lines, is the containing block of some
	lendsOverflow                      // its overflow applies to the viewport, not to itself
	fixedToViewport                    // it stays put when the viewport scrolls
	listedAsScrolled                   // it is in Tree.scrolled
	discarded                          // it has left the tree
	reshaped                           // its parent has become another kind of box
)

func (b *Box) is(f flags) bool { return b.flags&f != 0 }

func (b *Box) set(f flags, on bool) {
	if on {
		b.flags |= f
	} else {
		b.flags &^= f
	}
}

// rare holds what most boxes lack.
type rare struct {
	before, after, marker *Box
	legend                *Box
	ordinal               int // of a list item

	static   staticPosition // of an out-of-flow box
	overhang []exclusion    // floats that reach below the box

	overflow  geom.Rect
	natural   natural
	captions  geom.Edges // the room that captions or a legend take outside the border
	collapsed *style.Sides[style.Line]
	grid      *gridder
	table     *tableGrid
	long      *long
}

func (b *Box) extra() *rare {
	if b.rare == nil {
		b.rare = &rare{}
	}
	return b.rare
}

const boxSlot = host.Slot[*Box](host.LayoutSlot)

// Of returns the box of an element or a text node, or nil if it has none.
func Of(n *dom.Node) *Box { return boxSlot.Get(n) }

// FontOf returns the font that text with the given style is set in.
func FontOf(s *style.Style) fonts.Font {
	return fonts.Font{Family: fonts.Match(s.Font.Families...), Size: s.Font.Size, Weight: s.Font.Weight, Italic: s.Font.Italic}
}

// Element returns the element that the box stands for or is part of, or nil for the viewport.
func (b *Box) Element() *dom.Node {
	if b.Node.IsText() {
		return b.Node.FlatParent()
	}
	for ; b != nil; b = b.Parent {
		if b.Node.IsElement() {
			return b.Node
		}
	}
	return nil
}

// HasFragments reports whether Fragments, and not a position and a size, say where the box is.
func (b *Box) HasFragments() bool { return b.Kind >= Inline }

// IsInlineLevel reports whether the box sits on a line.
func (b *Box) IsInlineLevel() bool { return b.placement == inlineLevel }

// IsFloat reports whether the box floats.
func (b *Box) IsFloat() bool { return b.placement == floated }

// IsFixed reports whether the box stays put when its Container, the viewport, scrolls.
func (b *Box) IsFixed() bool { return b.is(fixedToViewport) }

// InTopLayer reports whether the box is that of a modal dialog, and so
// is painted over everything else. Its Container is the viewport.
func (b *Box) InTopLayer() bool { return b.placement == outOfFlow && b.Style.Box.TopLayer }

func (b *Box) wasInline() bool { return b.Style.Box.WasInline }

// IsViewport reports whether b is the root of the tree.
func (b *Box) IsViewport() bool { return b.Node != nil && b.Node.Type() == dom.DocumentNode }

// Clips reports on which axes the box cuts its content off at its padding box.
func (b *Box) Clips() (x, y bool) {
	if b.IsViewport() {
		return true, true
	}
	if b.HasFragments() || b.is(lendsOverflow) || b.Kind == TableRow || b.Kind == TableSection {
		return false, false
	}
	return b.Style.Box.OverflowX != style.OverflowVisible, b.Style.Box.OverflowY != style.OverflowVisible
}

// Scrolls reports whether the box is a scroll container.
func (b *Box) Scrolls() bool {
	clips, _ := b.Clips()
	return b.IsViewport() || clips && b.Style.Box.OverflowX.Scrolls() && b.Kind != Table
}

// CollapsedBorders returns the borders that won around a cell of a table with
// border-collapse, or nil. They are centred on the cell's edges. The table itself,
// for which the result is non-nil too, has no lines of its own.
func (b *Box) CollapsedBorders() *style.Sides[style.Line] {
	if b.rare == nil {
		return nil
	}
	return b.rare.collapsed
}

// Legend returns the box that interrupts a fieldset's top border, or nil.
func (b *Box) Legend() *Box {
	if b.rare == nil {
		return nil
	}
	return b.rare.legend
}

func (b *Box) tag() string {
	if b.Node == nil {
		return ""
	}
	return b.Node.Tag()
}

func (b *Box) isBlockLevel() bool { return b.placement == blockLevel }

func (b *Box) isOutOfFlow() bool { return b.placement == outOfFlow }

func (b *Box) inFlow() bool { return b.placement <= inlineLevel }
