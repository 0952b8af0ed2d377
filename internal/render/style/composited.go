package style

import (
	"slices"

	"github.com/frameloop/frameloop/dom"
	"github.com/frameloop/frameloop/internal/render/css"
)

// BaseOf is [Of] an element without its animations.
func BaseOf(element *dom.Node) *Style {
	if r := recordSlot.Get(element); r != nil {
		return r.base
	}
	return nil
}

// Composited returns a copy of s with other computed values for its opacity or its transforms.
func (s *Style) Composited(values []css.Declaration) *Style {
	copied, effects, transform := *s, *s.Effects, *s.Transform
	copied.Effects, copied.Transform, copied.own = &effects, &transform, slices.Clone(s.own)
	for _, d := range values {
		if i, found := copied.own.find(d.Property); found {
			copied.own[i].value = d.Value
		} else {
			copied.own = slices.Insert(copied.own, i, entry{d.Property, d.Value})
		}
	}
	effects.Opacity, transform.functions = min(max(copied.Get("opacity").Resolve(1), 0), 1), transformFunctions(copied.Get)
	return &copied
}
