package style

import (
	"cmp"
	"math"
	"strings"

	"github.com/frameloop/frameloop/internal/render/css"
)

func toInt(v *css.Value) int {
	return int(max(math.MinInt32, min(math.Round(v.Number), math.MaxInt32)))
}

// toPoint reads a pair, or one value that stands for both.
func toPoint(v *css.Value) Point {
	parts := v.Parts()
	return Point{toLength(parts[0]), toLength(parts[len(parts)-1])}
}

func (s *Sides[T]) at(side int) *T { return [...]*T{&s.Top, &s.Right, &s.Bottom, &s.Left}[side] }

func (b *builder) side(v *css.Value) Side {
	switch {
	case !strings.HasPrefix(v.Text, "inline-"):
		return Side(v.Text)
	case v.Is("inline-start") != b.Text.RightToLeft:
		return SideLeft
	}
	return SideRight
}

func toOverflow(v *css.Value) Overflow {
	if v.Is("overlay") {
		return OverflowAuto
	}
	return Overflow(v.Text)
}

func (t *bindingTable) bindBoxes() {
	t.bind("display", setDisplay)
	t.bind("-webkit-box-orient", setDisplay)
	t.bind("position", func(b *builder, v *css.Value) { b.box().Position = Position(v.Text) })
	t.bind("float", func(b *builder, v *css.Value) { b.box().specified.float = b.side(v) })
	t.bind("overlay", func(b *builder, v *css.Value) { b.box().TopLayer = v.Is("auto") })
	t.bind("appearance", func(b *builder, v *css.Value) { b.box().NoAppearance = v.Is("none") })
	t.bind("clear", func(b *builder, v *css.Value) { b.box().Clear = b.side(v) })
	t.bind("box-sizing", func(b *builder, v *css.Value) { b.box().BorderBox = v.Is("border-box") })
	t.bind("overflow-x", func(b *builder, v *css.Value) { b.box().specified.overflowX = toOverflow(v) })
	t.bind("overflow-y", func(b *builder, v *css.Value) { b.box().specified.overflowY = toOverflow(v) })
	t.bind("vertical-align", setVerticalAlign)
	t.bind("aspect-ratio", setAspectRatio)
	t.bind("table-layout", func(b *builder, v *css.Value) { b.box().TableLayoutFixed = v.Is("fixed") })
	t.bind("text-overflow", func(b *builder, v *css.Value) { b.box().Ellipsis = v.Is("ellipsis") })
	t.bind("-webkit-line-clamp", func(b *builder, v *css.Value) { b.box().LineClamp = toInt(v) })
	t.bind("scrollbar-width", func(b *builder, v *css.Value) { b.box().NoScrollbar = v.Is("none") })
	t.bind("zoom", func(b *builder, v *css.Value) { b.box().Zoom = v.Number })
	t.bind("z-index", func(b *builder, v *css.Value) { b.box().ZIndex, b.box().HasZIndex = toInt(v), !v.Is("auto") })
	t.bind("object-fit", func(b *builder, v *css.Value) { b.box().ObjectFit = Fit(v.Text) })
	t.bind("object-position", func(b *builder, v *css.Value) { b.box().ObjectPosition = toPoint(v) })
	t.bind("overflow-anchor", func(b *builder, v *css.Value) { b.box().NoScrollAnchor = v.Is("none") })
	t.bind("scroll-behavior", func(b *builder, v *css.Value) { b.box().SmoothScroll = v.Is("smooth") })

	t.bind("width", func(b *builder, v *css.Value) { b.size().Width = toLength(v) })
	t.bind("height", func(b *builder, v *css.Value) { b.size().Height = toLength(v) })
	t.bind("min-width", func(b *builder, v *css.Value) { b.size().MinWidth = toLength(v) })
	t.bind("min-height", func(b *builder, v *css.Value) { b.size().MinHeight = toLength(v) })
	t.bind("max-width", func(b *builder, v *css.Value) { b.size().MaxWidth = toLength(v) })
	t.bind("max-height", func(b *builder, v *css.Value) { b.size().MaxHeight = toLength(v) })

	for i, side := range [...]string{"top", "right", "bottom", "left"} {
		t.bind(side, func(b *builder, v *css.Value) { *edit(&b.Inset, b.from.Inset).at(i) = toLength(v) })
		t.bind("margin-"+side, func(b *builder, v *css.Value) { *edit(&b.Margin, b.from.Margin).at(i) = toLength(v) })
		t.bind("padding-"+side, func(b *builder, v *css.Value) { *edit(&b.Padding, b.from.Padding).at(i) = toLength(v) })
		t.bindLine("border-"+side, func(b *builder) *Line { return b.border().at(i) })
	}
	t.bindLine("outline", func(b *builder) *Line { return &b.border().Outline })
	t.bind("outline-offset", func(b *builder, v *css.Value) { b.border().OutlineOffset = v.Number })
	for i, corner := range [...]string{"top-left", "top-right", "bottom-right", "bottom-left"} {
		t.bind("border-"+corner+"-radius", func(b *builder, v *css.Value) { b.border().Radius[i] = toPoint(v) })
	}

	t.bind("content", func(b *builder, v *css.Value) { b.generated().Content = toContent(v, b.Get("quotes")) })
	t.bind("counter-reset", func(b *builder, v *css.Value) { b.generated().CounterReset = toCounters(v, 0) })
	t.bind("counter-set", func(b *builder, v *css.Value) { b.generated().CounterSet = toCounters(v, 0) })
	t.bind("counter-increment", func(b *builder, v *css.Value) { b.generated().CounterIncrement = toCounters(v, 1) })
}

func (t *bindingTable) bindLine(prefix string, line func(*builder) *Line) {
	width, style := css.Lookup(prefix+"-width"), css.Lookup(prefix+"-style")
	set := func(b *builder, _ *css.Value) {
		l := line(b)
		if l.Style, l.Width = LineStyle(b.Value(style).Text), 0; l.Style != LineNone && l.Style != LineHidden {
			l.Width = b.Value(width).Number
		}
	}
	t.bind(width.Name, set)
	t.bind(style.Name, set)
	t.bind(prefix+"-color", func(b *builder, v *css.Value) { line(b).Color = toColor(v) })
}

// setDisplay takes the old -webkit-box for what it is used for today: a row, or a block whose lines are clamped.
func setDisplay(b *builder, _ *css.Value) {
	display := Display(b.Get("display").Text)
	if display == "-webkit-box" {
		if display = DisplayFlex; b.Get("-webkit-box-orient").Is("vertical") {
			display = DisplayFlowRoot
		}
	}
	b.box().specified.display = display
}

func setVerticalAlign(b *builder, v *css.Value) {
	if box := b.box(); v.Kind == css.Keyword {
		box.VerticalAlign, box.VerticalShift = VerticalAlign(v.Text), Length{}
	} else {
		box.VerticalAlign, box.VerticalShift = VerticalAlignLength, toLength(v)
	}
}

func setAspectRatio(b *builder, v *css.Value) {
	box, parts := b.box(), v.Parts()
	box.AspectRatio, box.PreferNaturalRatio = 0, len(parts) > 3
	if n := len(parts); n >= 3 && parts[n-1].Number > 0 {
		box.AspectRatio = parts[n-3].Number / parts[n-1].Number
	}
}

// Departure: nested quotations all get the outermost quotes.
func toContent(v, quotes *css.Value) []ContentItem {
	if v.Is("normal") || v.Is("none") {
		return nil
	}
	marks := []*css.Value{{Text: "“"}, {Text: "”"}}
	if quotes.Is("none") {
		marks = []*css.Value{{}, {}}
	} else if quotes.Kind == css.List {
		marks = quotes.Items
	}
	var items []ContentItem
	for _, part := range v.Parts() {
		var item ContentItem
		switch {
		case part.Kind == css.Mark: // what follows is for screen readers
			return items
		case part.Kind == css.String:
			item.Text = part.Text
		case part.Kind == css.URL:
			item.URL = part.Text
		case part.Is("open-quote"):
			item.Text = marks[0].Text
		case part.Is("close-quote"):
			item.Text = marks[1].Text
		case strings.HasPrefix(part.Text, "counter"):
			item = toCounterItem(part)
		}
		items = append(items, item)
	}
	return items
}

func toCounterItem(f *css.Value) ContentItem {
	item := ContentItem{Counter: f.Items[0].Text, Nested: f.Text == "counters"}
	for _, argument := range f.Arguments()[1:] {
		if argument.Kind == css.String {
			item.Text = argument.Text
		} else {
			item.ListStyle = argument.Text
		}
	}
	item.ListStyle = cmp.Or(item.ListStyle, "decimal")
	return item
}

func toCounters(v *css.Value, implied int) (counters []Counter) {
	for _, part := range v.Parts() {
		switch part.Kind {
		case css.Name:
			counters = append(counters, Counter{part.Text, implied})
		case css.Numeric:
			counters[len(counters)-1].Value = toInt(part)
		}
	}
	return counters
}
