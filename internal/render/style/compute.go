package style

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"github.com/frameloop/frameloop/internal/render/css"
	"github.com/frameloop/frameloop/internal/render/fonts"
)

// The sizes of font-size: medium. Browsers keep a smaller one for the family monospace alone.
const (
	mediumSize          = 16
	monospaceMediumSize = 13
	maxFontSize         = 10000
)

// compute turns a specified value into a computed one.
//
// https://drafts.csswg.org/css-cascade-5/#computed
func (c *cascade) compute(p *css.Property, v *css.Value) *css.Value {
	t := table()
	if p == t.fontSize {
		return c.computeFontSize(v)
	}
	result := c.absolute(v)
	if p.NonNegative && result.Kind == css.Numeric && result.Number < 0 {
		result = css.NewNumber(0, result.Text)
	}
	if adjust := t.bindings[p.ID].adjust; adjust != nil {
		return adjust(c, result)
	}
	return result
}

// absolute fills in the costly units only for a value that uses them.
func (c *cascade) absolute(v *css.Value) *css.Value {
	if v.Kind == css.Keyword || v.HasUnit("px") {
		return v
	}
	if needsFontOrColor(v) {
		t := table()
		font := fonts.Font{Family: fonts.Match(familyNames(c.Value(t.fontFamily))...), Size: 100}
		c.units.XHeight, c.units.ZeroWidth = font.Metrics().XHeight/100, font.Width("0")/100
		font.Size, c.units.Color = c.units.FontSize, c.Value(t.color)
		if height := usedLineHeight(c.Value(t.lineHeight), font.Size); height.IsAuto() {
			c.units.LineHeight = font.Metrics().LineHeight
		} else {
			c.units.LineHeight = height.Px
		}
	}
	return c.units.Absolute(v)
}

func needsFontOrColor(v *css.Value) bool {
	return v.HasUnit("ex") || v.HasUnit("ch") || v.HasUnit("lh") || v.Kind == css.Function && v.Text == "color-mix" ||
		slices.ContainsFunc(v.Items, needsFontOrColor)
}

// https://drafts.csswg.org/css-fonts/#font-size-prop
func (c *cascade) computeFontSize(v *css.Value) *css.Value {
	keywords := []string{"xx-small", "x-small", "small", "medium", "large", "x-large", "xx-large", "xxx-large"}
	sizes, medium := []float64{9, 10, 13, 16, 18, 24, 32, 48}, float64(mediumSize)
	monospace := false
	if i, found := c.inherited.find(table().fontFamily); found && c.inherited[i].value.Is("monospace") {
		medium, monospace = monospaceMediumSize, true
	}
	var size, factor float64
	switch i := slices.IndexFunc(keywords, v.Is); {
	case i >= 0:
		if size, c.fontScale = sizes[i], sizes[i]/mediumSize; monospace {
			size = []float64{9, 10, 12, 13, 16, 20, 26, 39}[i]
		}
	case v.Is("smaller"):
		factor = 1 / 1.2
	case v.Is("larger"):
		factor = 1.2
	case v.HasUnit("em") || v.HasUnit("%"):
		factor = v.Resolve(1)
	default:
		size, c.fontScale = c.absolute(v).Resolve(c.parent.Font.Size), 0
	}
	if factor > 0 {
		if size, c.fontScale = factor*c.parent.Font.Size, factor*c.fontScale; c.fontScale > 0 {
			size = c.fontScale * medium
		}
	}
	c.units.FontSize = max(0, min(size, maxFontSize))
	if c.isRoot {
		c.units.RootFontSize = c.units.FontSize
	}
	return css.Px(c.units.FontSize)
}

func (t *bindingTable) bindAdjustments() {
	adjust := func(f func(*cascade, *css.Value) *css.Value, names ...string) {
		for _, name := range names {
			t.at(name).adjust = f
		}
	}
	adjust(computeFontWeight, "font-weight")
	adjust(computeTextAlign, "text-align")
	adjust(computeContent, "content")
	adjust(computeLineWidth, "border-top-width", "border-right-width", "border-bottom-width", "border-left-width", "outline-width")
	adjust(func(c *cascade, v *css.Value) *css.Value {
		if v.HasUnit("%") || v.Kind == css.Math {
			return css.Px(max(0, v.Resolve(c.units.FontSize)))
		}
		return v
	}, "line-height")
	adjust(func(_ *cascade, v *css.Value) *css.Value { return css.NewNumber(max(0, min(v.Resolve(1), 1)), "") }, "opacity")
	adjust(func(_ *cascade, v *css.Value) *css.Value { return css.NewNumber(cmp.Or(v.Resolve(1), 1), "") }, "zoom")
	adjust(func(_ *cascade, v *css.Value) *css.Value {
		if v.Is("normal") {
			return css.Px(0)
		}
		return v
	}, "letter-spacing", "word-spacing")
	adjust(func(_ *cascade, v *css.Value) *css.Value { return completeShadows(v, 4) }, "box-shadow")
	adjust(func(_ *cascade, v *css.Value) *css.Value { return completeShadows(v, 3) }, "text-shadow")
	adjust(completeFilters, "filter", "backdrop-filter")
}

// computeTextAlign handles the default sheet's two keywords. A header cell is centred
// unless it inherits some other alignment, and <center> does not reach into a table.
func computeTextAlign(c *cascade, v *css.Value) *css.Value {
	inherited := c.parent.Text.Align
	switch {
	case !strings.HasPrefix(v.Text, "-internal-"):
		return v
	case v.Is("-internal-center") && inherited == TextAlignStart:
		inherited = TextAlignCenter
	case v.Is("-internal-table") && strings.HasPrefix(string(inherited), "-webkit-"):
		inherited = TextAlignStart
	}
	return css.NewKeyword(string(inherited))
}

// https://drafts.csswg.org/css-fonts/#relative-weights
func computeFontWeight(c *cascade, v *css.Value) *css.Value {
	step := func(limits [3]int, weights [4]int) *css.Value {
		i, _ := slices.BinarySearch(limits[:], c.parent.Font.Weight+1)
		return css.NewNumber(float64(weights[i]), "")
	}
	switch inherited := c.parent.Font.Weight; v.Text {
	case "normal":
		return css.NewNumber(400, "")
	case "bold":
		return css.NewNumber(700, "")
	case "bolder":
		return step([3]int{350, 550, 900}, [4]int{400, 700, 900, inherited})
	case "lighter":
		return step([3]int{100, 550, 750}, [4]int{inherited, 100, 400, 700})
	}
	return css.NewNumber(max(1, min(v.Number, 1000)), "")
}

// https://drafts.csswg.org/css-values/#snap-a-length-as-a-border-width
func computeLineWidth(_ *cascade, v *css.Value) *css.Value {
	if i := slices.IndexFunc([]string{"thin", "medium", "thick"}, v.Is); i >= 0 {
		return css.Px(float64(1 + 2*i))
	}
	if whole := math.Floor(v.Number); whole != v.Number {
		return css.Px(max(whole, 1))
	}
	return v
}

// computeContent reads attributes, and joins neighbouring strings.
func computeContent(c *cascade, v *css.Value) *css.Value {
	var items []*css.Value
	for _, item := range v.Parts() {
		if item.Kind == css.Function && item.Text == "attr" {
			c.personal, item = true, &css.Value{Kind: css.String, Text: c.element.Attr(item.Items[0].Text)}
		}
		if last := len(items) - 1; last >= 0 && items[last].Kind == css.String && item.Kind == css.String {
			items[last] = &css.Value{Kind: css.String, Text: items[last].Text + item.Text}
		} else {
			items = append(items, item)
		}
	}
	return css.NewList(items...)
}

// completeShadows gives each shadow a colour and the given number of lengths.
func completeShadows(v *css.Value, lengths int) *css.Value {
	if v.Is("none") {
		return v
	}
	shadows := v.Commas()
	for i, shadow := range shadows {
		parts := slices.Clone(shadow.Parts())
		if parts[0].Kind == css.Numeric {
			parts = slices.Insert(parts, 0, css.NewKeyword("currentcolor"))
		}
		for j := 3; j <= lengths; j++ {
			if j == len(parts) || parts[j].Is("inset") {
				parts = slices.Insert(parts, j, css.Px(0))
			}
		}
		shadows[i] = css.NewList(parts...)
	}
	return css.Join(shadows, ",")
}

// completeFilters gives each filter its argument, with numbers for percentages.
func completeFilters(_ *cascade, v *css.Value) *css.Value {
	if v.Is("none") {
		return v
	}
	var filters []*css.Value
	for _, f := range v.Parts() {
		var argument *css.Value
		switch {
		case f.Text == "drop-shadow":
			argument = completeShadows(css.NewList(f.Items...), 3)
		case f.Text == "blur":
			argument = append(slices.Clip(f.Items), css.Px(0))[0]
		case f.Text == "hue-rotate":
			argument = append(slices.Clip(f.Items), css.NewNumber(0, "deg"))[0]
		case len(f.Items) == 0:
			argument = css.NewNumber(1, "")
		default:
			argument = css.NewNumber(f.Items[0].Resolve(1), "")
		}
		filters = append(filters, &css.Value{Kind: css.Function, Text: f.Text, Items: argument.Parts()})
	}
	return css.NewList(filters...)
}
