package style

import (
	"cmp"
	"slices"

	"github.com/frameloop/frameloop/internal/render/css"
)

// A builder makes a Style from another, copying only the groups that it changes.
type builder struct {
	Style
	from Style
}

// edit returns the group at field, which it first copies if it is still the shared one.
func edit[T any](field **T, shared *T) *T {
	if *field == shared {
		clone := *shared
		*field = &clone
	}
	return *field
}

func (b *builder) box() *Box               { return edit(&b.Box, b.from.Box) }
func (b *builder) size() *Size             { return edit(&b.Size, b.from.Size) }
func (b *builder) border() *Border         { return edit(&b.Border, b.from.Border) }
func (b *builder) flex() *Flex             { return edit(&b.Flex, b.from.Flex) }
func (b *builder) grid() *Grid             { return edit(&b.Grid, b.from.Grid) }
func (b *builder) background() *Background { return edit(&b.Background, b.from.Background) }
func (b *builder) effects() *Effects       { return edit(&b.Effects, b.from.Effects) }
func (b *builder) transform() *Transform   { return edit(&b.Transform, b.from.Transform) }
func (b *builder) generated() *Generated   { return edit(&b.Generated, b.from.Generated) }
func (b *builder) font() *Font             { return edit(&b.Font, b.from.Font) }
func (b *builder) text() *Text             { return edit(&b.Text, b.from.Text) }
func (b *builder) rest() *Inherited        { return edit(&b.Inherited, b.from.Inherited) }

// build turns the cascade's values into a Style that shares what it can with old, which may be nil.
func (c *cascade) build(old *Style) (_ *Style, visible bool) {
	bindings, start := table().bindings, cmp.Or(old, Initial())
	b := &c.builder
	b.Style = *start
	b.values, b.personal, b.contested = c.values, c.personal, c.contested
	changed := false
	note := func(p *css.Property) { changed, visible = true, visible || bindings[p.ID].rendered }
	set := func(p *css.Property) {
		if note(p); bindings[p.ID].set != nil {
			bindings[p.ID].set(b, b.Value(p))
		}
	}

	if differences(start.inherited, c.inherited, note); changed || old == nil {
		b.Font, b.Text, b.Inherited = c.parent.Font, c.parent.Text, c.parent.Inherited
		b.from = b.Style
		differsFromOld := visible
		differences(c.parent.inherited, c.inherited, set)
		visible = differsFromOld
	} else {
		b.inherited, b.from = old.inherited, b.Style
	}
	differences(start.own, c.own, set)
	b.fixUp(c.parent, c.isRoot)

	visible = visible || old == nil || b.Box != old.Box || b.Inherited != old.Inherited
	if !visible && !changed && b.variables == old.variables && b.fontScale == old.fontScale &&
		b.blockifies == old.blockifies && b.personal == old.personal && b.contested == old.contested {
		return old, false
	}
	s := b.Style
	s.own = slices.Clone(c.own)
	s.Animates = slices.ContainsFunc(s.own, func(e entry) bool { return bindings[e.property.ID].animates })
	return &s, visible
}

// fixUp settles the typed values that depend on one another or on the parent.
func (b *builder) fixUp(parent *Style, isRoot bool) {
	box := *b.Box
	box.Display, box.Float = box.specified.display, box.specified.float
	box.WasInline = box.Display.IsInline()
	if b.OutOfFlow() {
		box.Float = SideNone
	}
	if isRoot && box.Display == DisplayContents {
		box.Display = DisplayBlock
	} else if isRoot || parent.blockifies || b.OutOfFlow() || box.Float != SideNone {
		box.Display = blockified(box.Display)
	}
	box.OverflowX = pairedOverflow(box.specified.overflowX, box.specified.overflowY)
	box.OverflowY = pairedOverflow(box.specified.overflowY, box.specified.overflowX)
	if box != *b.Box {
		*b.box() = box
	}
	b.blockifies = box.Display.IsFlex() || box.Display.IsGrid() || box.Display == DisplayContents && parent.blockifies

	if decorations := b.decorations(parent); !slices.Equal(decorations, b.Inherited.Decorations) {
		b.rest().Decorations = decorations
	}
}

// https://drafts.csswg.org/css-display/#transformations
func blockified(d Display) Display {
	switch d {
	case DisplayInlineFlex:
		return DisplayFlex
	case DisplayInlineGrid:
		return DisplayGrid
	case DisplayInlineTable:
		return DisplayTable
	case DisplayNone, DisplayContents, DisplayFlowRoot, DisplayListItem, DisplayFlex, DisplayGrid, DisplayTable:
		return d
	}
	return DisplayBlock
}

// https://drafts.csswg.org/css-overflow/#overflow-control
func pairedOverflow(own, other Overflow) Overflow {
	switch {
	case other.Scrolls() && own == OverflowVisible:
		return OverflowAuto
	case other.Scrolls() && own == OverflowClip:
		return OverflowHidden
	}
	return own
}

// https://drafts.csswg.org/css-text-decor/#line-decoration
func (b *builder) decorations(parent *Style) []Decoration {
	decorations := parent.Inherited.Decorations
	if d := b.Box.Display; b.OutOfFlow() || b.Box.Float != SideNone || d.IsInline() && d != DisplayInline {
		decorations = nil
	}
	if !b.decorated {
		return decorations
	}
	line := b.Get("text-decoration-line")
	return append(slices.Clip(decorations), Decoration{
		Underline: line.Has("underline"), Overline: line.Has("overline"), LineThrough: line.Has("line-through"),
		Style:     LineStyle(b.Get("text-decoration-style").Text),
		Color:     b.Used(toColor(b.Get("text-decoration-color"))),
		Thickness: b.Get("text-decoration-thickness").Resolve(b.Font.Size),
	})
}
