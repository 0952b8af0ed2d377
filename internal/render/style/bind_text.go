package style

import (
	"github.com/frameloop/frameloop/internal/base/webtext"
	"github.com/frameloop/frameloop/internal/render/css"
)

func (t *bindingTable) bindText() {
	t.bind("font-family", func(b *builder, v *css.Value) { b.font().Families = familyNames(v) })
	t.bind("font-weight", func(b *builder, v *css.Value) { b.font().Weight = toInt(v) })
	t.bind("font-style", func(b *builder, v *css.Value) { b.font().Italic = !v.Is("normal") })
	t.bind("font-size", func(b *builder, v *css.Value) {
		if b.font().Size = v.Number; !b.Text.LineHeight.IsAuto() {
			setLineHeight(b, b.Value(table().lineHeight))
		}
	})
	t.bind("line-height", setLineHeight)
	t.bind("direction", func(b *builder, v *css.Value) { b.text().RightToLeft = v.Is("rtl") })
	t.bind("text-align", func(b *builder, v *css.Value) { b.text().Align = TextAlign(v.Text) })
	t.bind("text-indent", func(b *builder, v *css.Value) { b.text().Indent = toLength(v) })
	t.bind("text-transform", func(b *builder, v *css.Value) { b.text().Transform = TextTransform(v.Text) })
	t.bind("white-space-collapse", func(b *builder, v *css.Value) { b.text().WhiteSpace = WhiteSpace(v.Text) })
	t.bind("text-wrap-mode", func(b *builder, v *css.Value) { b.text().NoWrap = v.Is("nowrap") })
	t.bind("word-break", setBreaking)
	t.bind("overflow-wrap", setBreaking)
	t.bind("letter-spacing", func(b *builder, v *css.Value) { b.text().LetterSpacing = v.Number })
	t.bind("word-spacing", func(b *builder, v *css.Value) { b.text().WordSpacing = v.Number })
	t.bind("tab-size", func(b *builder, v *css.Value) { b.text().TabSize = toInt(v) })

	t.bind("color", func(b *builder, v *css.Value) { b.rest().Color = v.NRGBA() })
	t.bind("-webkit-text-fill-color", func(b *builder, v *css.Value) { b.rest().TextFill = toColor(v) })
	t.bind("caret-color", func(b *builder, v *css.Value) { b.rest().CaretColor = toColor(v) })
	t.bind("accent-color", func(b *builder, v *css.Value) { b.rest().AccentColor = toColor(v) })
	t.bind("visibility", func(b *builder, v *css.Value) { b.rest().Visibility = Visibility(v.Text) })
	t.bind("text-shadow", func(b *builder, v *css.Value) { b.rest().TextShadows = toShadows(v) })
	t.bind("image-rendering", func(b *builder, v *css.Value) { b.rest().Pixelated = !v.Is("auto") })
	t.bind("pointer-events", func(b *builder, v *css.Value) { b.rest().NoPointerEvents = v.Is("none") })
	t.bind("cursor", func(b *builder, v *css.Value) { b.rest().Cursor = v.Parts()[len(v.Parts())-1].Text })
	t.bind("text-decoration-line", func(b *builder, v *css.Value) { b.decorated = !v.Is("none") })

	t.bind("list-style-position", func(b *builder, v *css.Value) { b.rest().ListStyleInside = v.Is("inside") })
	t.bind("list-style-type", func(b *builder, v *css.Value) {
		if rest := b.rest(); v.Kind == css.String {
			rest.ListStyleType, rest.ListMarker = "", v.Text
		} else {
			rest.ListStyleType, rest.ListMarker = webtext.Lower(v.Text), ""
		}
	})
	t.bind("border-collapse", func(b *builder, v *css.Value) { b.rest().BorderCollapse = v.Is("collapse") })
	t.bind("border-spacing", func(b *builder, v *css.Value) {
		spacing := toPoint(v)
		b.rest().BorderSpacingX, b.rest().BorderSpacingY = spacing.X.Px, spacing.Y.Px
	})
	t.bind("caption-side", func(b *builder, v *css.Value) { b.rest().CaptionBottom = v.Is("bottom") })
	t.bind("empty-cells", func(b *builder, v *css.Value) { b.rest().HideEmptyCells = v.Is("hide") })
}

func familyNames(v *css.Value) (names []string) {
	for _, family := range v.Commas() {
		names = append(names, family.Text)
	}
	return names
}

func setLineHeight(b *builder, v *css.Value) { b.text().LineHeight = usedLineHeight(v, b.Font.Size) }

func usedLineHeight(v *css.Value, fontSize float64) Length {
	switch {
	case v.Is("normal"):
		return Length{Kind: Auto}
	case v.HasUnit(""):
		return Px(min(v.Number*fontSize, maxLength))
	}
	return toLength(v)
}

func setBreaking(b *builder, _ *css.Value) {
	text, word, wrap := b.text(), b.Get("word-break"), b.Get("overflow-wrap")
	text.BreakAll, text.KeepAll = word.Is("break-all"), word.Is("keep-all")
	text.BreakAnywhere = word.Is("break-word") || wrap.Is("anywhere")
	text.BreakWord = text.BreakAnywhere || wrap.Is("break-word")
}
