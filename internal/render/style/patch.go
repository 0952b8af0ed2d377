package style

import (
	"slices"

	"github.com/frameloop/frameloop/dom"
	"github.com/frameloop/frameloop/internal/render/css"
)

// InlineSet is [Engine.InlineChanged] for a change that only set the given declarations.
// Scripts do that on every frame, and it seldom needs the whole cascade.
func (e *Engine) InlineSet(element *dom.Node, set []css.Declaration) {
	r := ensureRecord(element)
	e.inlineWork = patchInline
	for _, d := range set {
		if p := d.Property; p.Inherited || d.Value.Kind >= css.Global || p.Physical(false) != p {
			e.inlineWork = recascade
		} else if !slices.Contains(r.patched, p) {
			r.patched = append(r.patched, p)
		}
	}
	e.writeInline(element)
}

// patch returns old with the inline values of some properties that are not inherited.
// It returns nil if they might lose in the cascade, or bear on other properties.
func (c *cascade) patch(old *Style, properties []*css.Property) (_ *Style, visible bool) {
	if old.contested {
		return nil, false
	}
	b, bindings, changed := &c.builder, table().bindings, false
	c.inherited = old.inherited
	c.resetUnits(old.Font.Size)
	b.Style, b.from = *old, *old
	b.own = append(make(entries, 0, len(old.own)), old.own...)
	for _, p := range properties {
		found, binding := c.inline.Find(p), &bindings[p.ID]
		if found == nil || found[0].Important || found[0].Value.Kind >= css.Global || binding.animates || p == table().content {
			return nil, false
		}
		v := c.compute(p, found[0].Value)
		if i, ok := b.own.find(p); !ok {
			b.own = slices.Insert(b.own, i, entry{p, v})
		} else if b.own[i].value.Equal(v) {
			continue
		} else {
			b.own[i].value = v
		}
		if changed, visible = true, visible || binding.rendered; binding.set != nil {
			binding.set(b, v)
		}
	}
	switch {
	case !changed:
		return old, false
	case b.Box != old.Box || b.decorated || old.decorated:
		return nil, false
	}
	s := b.Style
	return &s, visible
}
