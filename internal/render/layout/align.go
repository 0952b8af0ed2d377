package layout

import "github.com/frameloop/frameloop/internal/render/style"

// distribute shares spare room among count things. It returns how much goes before
// the first of them, and how much between each two.
//
// https://drafts.csswg.org/css-align/#content-distribution
func distribute(align style.Align, spare float64, count int) (before, between float64) {
	n := float64(count)
	switch align {
	case style.AlignSpaceBetween:
		if spare > 0 && count > 1 {
			return 0, spare / (n - 1)
		}
	case style.AlignSpaceAround:
		if spare > 0 && count > 0 {
			return spare / n / 2, spare / n
		}
	case style.AlignSpaceEvenly:
		if spare > 0 {
			return spare / (n + 1), spare / (n + 1)
		}
	}
	return spare * selfShare(align), 0
}

// keepsToStart reports whether distribute leaves things where they would be with no spare room.
func keepsToStart(align style.Align, spare float64) bool {
	before, between := distribute(align, spare, 2)
	return before == 0 && between == 0
}

// selfShare returns the share of the spare room that goes before a box.
func selfShare(align style.Align) float64 {
	switch align {
	case style.AlignCenter:
		return 0.5
	case style.AlignEnd, style.AlignFlexEnd, style.AlignRight:
		return 1
	}
	return 0
}

// selfAlignment returns an item's align-self or justify-self, given its container's default.
func selfAlignment(self, items style.Align) style.Align {
	if self == style.AlignAuto {
		return items
	}
	return self
}

// alignShare returns the share of a line's spare room that goes before its content.
func alignShare(text *style.Text) float64 {
	switch text.Align {
	case style.TextAlignCenter, style.TextAlignBlockCenter:
		return 0.5
	case style.TextAlignRight, style.TextAlignBlockRight:
		return 1
	case style.TextAlignLeft, style.TextAlignBlockLeft:
		return 0
	}
	if text.RightToLeft != (text.Align == style.TextAlignEnd) {
		return 1
	}
	return 0
}

func (b *Box) hasAutoMargin(a axis) bool {
	m := b.Style.Margin
	return pick(a, &m.Left, &m.Top).IsAuto() || pick(a, &m.Right, &m.Bottom).IsAuto()
}
