package layout

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"github.com/frameloop/frameloop/internal/render/style"
)

// addPseudo adds a ::before or ::after. own is the box that remembers it, if the element has one.
func (c *collector) addPseudo(own *Box, s *style.Style, after bool) {
	wanted := s != nil && s.Generated.Content != nil && s.Box.Display != style.DisplayNone
	if !wanted && (own == nil || own.rare == nil) {
		return
	}
	kept := new(*Box)
	if own != nil {
		kept = &own.extra().before
		if after {
			kept = &own.rare.after
		}
	}
	if !wanted {
		*kept = nil
		return
	}
	if *kept == nil {
		*kept = &Box{}
	}
	(*kept).flags |= stale
	c.addStyled(*kept, s)
}

// addContent adds the text of a pseudo-element.
//
// Departure: url() in content is left out.
func (c *collector) addContent() {
	b := c.parent
	child := b.contentText()
	if child == nil {
		child = &Box{Kind: Text, placement: inlineLevel}
	}
	counts := slices.ContainsFunc(b.Style.Generated.Content, func(item style.ContentItem) bool { return item.Counter != "" })
	data := contentOf(b.Style, nil)
	if counts {
		c.counters = true
		if child.text != nil {
			data = child.text.source // updateCounters has the last word
		}
	}
	if data != "" {
		c.setText(child, data, b.Style)
		c.add(child)
	}
}

// contentText returns the text box in a pseudo-element's box, or nil.
func (b *Box) contentText() *Box {
	for len(b.Children) > 0 {
		b = b.Children[len(b.Children)-1]
	}
	if b.Kind != Text {
		return nil
	}
	return b
}

func contentOf(s *style.Style, scope []counter) string {
	var out strings.Builder
	for _, item := range s.Generated.Content {
		if item.Counter == "" {
			out.WriteString(item.Text)
			continue
		}
		var values []string
		for _, c := range scope {
			if c.name == item.Counter {
				values = append(values, formatCounter(c.value, item.ListStyle))
			}
		}
		if values == nil {
			values = []string{formatCounter(0, item.ListStyle)}
		}
		if !item.Nested {
			values = values[len(values)-1:]
		}
		out.WriteString(strings.Join(values, item.Text))
	}
	return out.String()
}

type counter struct {
	name  string
	value int
	scope *Box // the parent of the box that made it
}

// updateCounters works out every counter from the start of the page.
//
// https://drafts.csswg.org/css-lists/#auto-numbering
func (t *Tree) updateCounters() { t.count(t.root, nil) }

// count visits b and what is in it, and returns the counters that its next sibling sees.
func (t *Tree) count(b *Box, scope []counter) []counter {
	find := func(name string, reset bool) *counter {
		for i, c := range slices.Backward(scope) {
			if c.name == name && (!reset || c.scope == b.owner()) {
				return &scope[i]
			}
		}
		scope = append(scope, counter{name: name, scope: b.owner()})
		return &scope[len(scope)-1]
	}
	generated := b.Style.Generated
	if b.Style.Box.Display == style.DisplayListItem {
		find("list-item", true).value = b.extra().ordinal
	}
	for _, c := range generated.CounterReset {
		find(c.Name, true).value = c.Value
	}
	for _, c := range generated.CounterIncrement {
		find(c.Name, false).value += c.Value
	}
	for _, c := range generated.CounterSet {
		find(c.Name, false).value = c.Value
	}
	if b.Node == nil && generated.Content != nil && b.contentText() != nil {
		t.setText(b.contentText(), contentOf(b.Style, scope), b.Style)
	}
	outer := len(scope)
	for _, child := range b.Children {
		scope = t.count(child, scope)
	}
	if b.is(anonymous) {
		return scope
	}
	return scope[:outer]
}

// startList gets ready to number the parent's list items.
//
// https://html.spec.whatwg.org/multipage/grouping-content.html#ordinal-value
func (c *collector) startList() {
	c.ordinal, c.stride = 1, 1
	if list := c.parent.Node; list.Tag() == "ol" {
		if list.HasAttr("reversed") {
			c.ordinal, c.stride = 0, -1
			for item := range list.Children() {
				if item.Tag() == "li" {
					c.ordinal++
				}
			}
		}
		c.ordinal = integer(list, "start", c.ordinal, math.MinInt32, math.MaxInt32)
	}
}

func (c *collector) number(item *Box) {
	if item.tag() == "li" {
		c.ordinal = integer(item.Node, "value", c.ordinal, math.MinInt32, math.MaxInt32)
	}
	if item.extra().ordinal != c.ordinal {
		item.rare.ordinal = c.ordinal
		item.flags |= stale
	}
	c.ordinal += c.stride
}

// addMarker adds the bullet or the number of a list item.
func (c *collector) addMarker() {
	b, label := c.parent, ""
	if b.Style.Box.Display == style.DisplayListItem {
		label = markerText(b.Style.Inherited, b.extra().ordinal)
	}
	if label == "" {
		if b.rare != nil {
			b.rare.marker = nil
		}
		return
	}
	place := outsideMarker
	if b.Style.Inherited.ListStyleInside {
		place = inlineLevel
	}
	if b.rare.marker == nil || b.rare.marker.placement != place {
		b.rare.marker = &Box{Kind: Marker, placement: place}
	}
	s := b.Style
	if b.Node != nil {
		s = cmp.Or(style.OfPseudo(b.Node, style.Marker), s)
	}
	if s != b.Style && s.Generated.Content != nil {
		label = contentOf(s, []counter{{name: "list-item", value: b.rare.ordinal}})
	}
	c.setText(b.rare.marker, label, s)
	c.add(b.rare.marker)
	c.inline = false
}
