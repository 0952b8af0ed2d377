package style

import (
	"strings"

	"github.com/frameloop/frameloop/internal/render/css"
)

// maxTracks bounds an explicit grid, whatever repeat() asks for.
const maxTracks = 10000

func (t *bindingTable) bindContainers() {
	t.bind("flex-direction", func(b *builder, v *css.Value) {
		b.flex().Column, b.flex().Reverse = strings.HasPrefix(v.Text, "column"), strings.HasSuffix(v.Text, "reverse")
	})
	t.bind("flex-wrap", func(b *builder, v *css.Value) {
		b.flex().Wrap, b.flex().WrapReverse = !v.Is("nowrap"), v.Is("wrap-reverse")
	})
	t.bind("flex-grow", func(b *builder, v *css.Value) { b.flex().Grow = v.Number })
	t.bind("flex-shrink", func(b *builder, v *css.Value) { b.flex().Shrink = v.Number })
	t.bind("flex-basis", func(b *builder, v *css.Value) { b.flex().Basis = toLength(v) })
	t.bind("order", func(b *builder, v *css.Value) { b.flex().Order = toInt(v) })
	t.bind("justify-content", func(b *builder, v *css.Value) { b.flex().JustifyContent = toAlign(v) })
	t.bind("justify-items", func(b *builder, v *css.Value) { b.flex().JustifyItems = toAlign(v) })
	t.bind("justify-self", func(b *builder, v *css.Value) { b.flex().JustifySelf = toAlign(v) })
	t.bind("align-content", func(b *builder, v *css.Value) { b.flex().AlignContent = toAlign(v) })
	t.bind("align-items", func(b *builder, v *css.Value) { b.flex().AlignItems = toAlign(v) })
	t.bind("align-self", func(b *builder, v *css.Value) { b.flex().AlignSelf = toAlign(v) })
	t.bind("row-gap", func(b *builder, v *css.Value) { b.flex().RowGap = toLength(v) })
	t.bind("column-gap", func(b *builder, v *css.Value) { b.flex().ColumnGap = toLength(v) })

	t.bind("grid-template-columns", func(b *builder, v *css.Value) { b.grid().Columns = toTrackList(v) })
	t.bind("grid-template-rows", func(b *builder, v *css.Value) { b.grid().Rows = toTrackList(v) })
	t.bind("grid-template-areas", func(b *builder, v *css.Value) { b.grid().Areas = css.GridAreas(v) })
	t.bind("grid-auto-columns", func(b *builder, v *css.Value) { b.grid().AutoColumns = toTrackList(v).Tracks })
	t.bind("grid-auto-rows", func(b *builder, v *css.Value) { b.grid().AutoRows = toTrackList(v).Tracks })
	t.bind("grid-auto-flow", func(b *builder, v *css.Value) {
		b.grid().FlowColumn, b.grid().Dense = v.Has("column"), v.Has("dense")
	})
	t.bind("grid-row-start", func(b *builder, v *css.Value) { b.grid().RowStart = toGridLine(v) })
	t.bind("grid-row-end", func(b *builder, v *css.Value) { b.grid().RowEnd = toGridLine(v) })
	t.bind("grid-column-start", func(b *builder, v *css.Value) { b.grid().ColumnStart = toGridLine(v) })
	t.bind("grid-column-end", func(b *builder, v *css.Value) { b.grid().ColumnEnd = toGridLine(v) })
}

func toAlign(v *css.Value) Align {
	parts := v.Parts()
	switch word := parts[len(parts)-1].Text; word {
	case "legacy":
		return AlignNormal
	case "anchor-center":
		return AlignCenter
	default:
		return Align(strings.TrimPrefix(word, "self-"))
	}
}

func toTrackList(v *css.Value) (list TrackList) {
	if !v.Is("none") {
		list.add(v.Parts())
	}
	return list
}

// add appends tracks. EndNames holds the names that wait for the next one.
func (list *TrackList) add(parts []*css.Value) {
	for _, part := range parts {
		switch {
		case len(list.Tracks) >= maxTracks:
			return
		case part.Kind == css.LineNames:
			for _, name := range part.Items {
				list.EndNames = append(list.EndNames, name.Text)
			}
		case part.Kind != css.Function || part.Text != "repeat":
			track := toTrack(part)
			track.Names, list.EndNames = list.EndNames, nil
			list.Tracks = append(list.Tracks, track)
		case part.Items[0].Kind == css.Keyword:
			list.RepeatFrom, list.AutoFit = len(list.Tracks), part.Items[0].Is("auto-fit")
			list.add(part.Items[2:])
			list.RepeatTo = len(list.Tracks)
		default:
			for range min(toInt(part.Items[0]), maxTracks) {
				list.add(part.Items[2:])
			}
		}
	}
}

func toTrack(v *css.Value) Track {
	auto := Length{Kind: Auto}
	switch {
	case v.HasUnit("fr"):
		return Track{Min: auto, Max: toLength(v)}
	case v.Kind != css.Function:
		return Track{Min: toLength(v), Max: toLength(v)}
	case v.Text == "minmax":
		return Track{Min: toLength(v.Items[0]), Max: toLength(v.Items[2])}
	}
	return Track{Min: auto, Max: toLength(v.Items[0]), FitContent: true}
}

func toGridLine(v *css.Value) (line GridLine) {
	if line.Span = v.Has("span"); line.Span {
		line.Number = 1
	}
	for _, part := range v.Parts() {
		switch part.Kind {
		case css.Name:
			line.Name = part.Text
		case css.Numeric:
			line.Number = max(-maxTracks, min(toInt(part), maxTracks))
		}
	}
	return line
}
