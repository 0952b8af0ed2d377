package style

import (
	"github.com/frameloop/frameloop/internal/infra"
	"github.com/frameloop/frameloop/internal/render/css"
)

func (t *bindingTable) bindText() {
	boxes, layout, paint := t.binder(DamageBoxes), t.binder(DamageLayout), t.binder(DamagePaint)
	layout("font-family", func(b *builder, v *css.Value) { b.font().Families = familyNames(v) })
	layout("font-weight", func(b *builder, v *css.Value) { b.font().Weight = toInt(v) })
	layout("font-style", func(b *builder, v *css.Value) { b.font().Italic = !v.Is("normal") })
	layout("font-size", func(b *builder, v *css.Value) {
		if b.font().Size = v.Number; !b.Text.LineHeight.IsAuto() {
			setLineHeight(b, b.Value(table().lineHeight))
		}
	})
	layout("line-height", setLineHeight)
	layout("direction", func(b *builder, v *css.Value) { b.text().RightToLeft = v.Is("rtl") })
	layout("text-align", func(b *builder, v *css.Value) { b.text().Align = TextAlign(v.Text) })
	layout("text-indent", func(b *builder, v *css.Value) { b.text().Indent = toLength(v) })
	boxes("text-transform", func(b *builder, v *css.Value) { b.text().Transform = TextTransform(v.Text) })
	boxes("white-space-collapse", func(b *builder, v *css.Value) { b.text().WhiteSpace = WhiteSpace(v.Text) })
	layout("text-wrap-mode", func(b *builder, v *css.Value) { b.text().NoWrap = v.Is("nowrap") })
	layout("word-break", setBreaking)
	layout("overflow-wrap", setBreaking)
	layout("letter-spacing", func(b *builder, v *css.Value) { b.text().LetterSpacing = v.Number })
	layout("word-spacing", func(b *builder, v *css.Value) { b.text().WordSpacing = v.Number })
	layout("tab-size", func(b *builder, v *css.Value) { b.text().TabSize = toInt(v) })

	paint("color", func(b *builder, v *css.Value) { b.rest().Color = v.NRGBA() })
	paint("-webkit-text-fill-color", func(b *builder, v *css.Value) { b.rest().TextFill = toColor(v) })
	paint("caret-color", func(b *builder, v *css.Value) { b.rest().CaretColor = toColor(v) })
	paint("accent-color", func(b *builder, v *css.Value) { b.rest().AccentColor = toColor(v) })
	paint("visibility", func(b *builder, v *css.Value) { b.rest().Visibility = Visibility(v.Text) })
	paint("text-shadow", func(b *builder, v *css.Value) { b.rest().TextShadows = toShadows(v) })
	paint("image-rendering", func(b *builder, v *css.Value) { b.rest().Pixelated = !v.Is("auto") })
	paint("pointer-events", func(b *builder, v *css.Value) { b.rest().NoPointerEvents = v.Is("none") })
	paint("cursor", func(b *builder, v *css.Value) { b.rest().Cursor = v.Parts()[len(v.Parts())-1].Text })
	paint("text-decoration-line", func(b *builder, v *css.Value) { b.decorated = !v.Is("none") })

	boxes("list-style-position", func(b *builder, v *css.Value) { b.rest().ListStyleInside = v.Is("inside") })
	boxes("list-style-type", func(b *builder, v *css.Value) {
		if rest := b.rest(); v.Kind == css.String {
			rest.ListStyleType, rest.ListMarker = "", v.Text
		} else {
			rest.ListStyleType, rest.ListMarker = infra.Lower(v.Text), ""
		}
	})
	layout("border-collapse", func(b *builder, v *css.Value) { b.rest().BorderCollapse = v.Is("collapse") })
	layout("border-spacing", func(b *builder, v *css.Value) {
		spacing := toPoint(v)
		b.rest().BorderSpacingX, b.rest().BorderSpacingY = spacing.X.Px, spacing.Y.Px
	})
	layout("caption-side", func(b *builder, v *css.Value) { b.rest().CaptionBottom = v.Is("bottom") })
	paint("empty-cells", func(b *builder, v *css.Value) { b.rest().HideEmptyCells = v.Is("hide") })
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
