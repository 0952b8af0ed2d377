package style

import (
	"cmp"
	"slices"
	"strings"

	"github.com/frameloop/frameloop/dom"
	"github.com/frameloop/frameloop/internal/render/css"
)

// A cascade turns the declarations that match one element into its style.
// Its buffers are kept from one element to the next.
//
// https://drafts.csswg.org/css-cascade-5/#cascading
type cascade struct {
	element *dom.Node
	parent  *Style
	matched []match
	inline  *css.Block
	// A keyframe loses to important declarations. The overrides, which animations end up with, beat all else.
	keyframe, overrides []css.Declaration
	registry            *registry
	viewport            css.Viewport
	rootSize            float64 // 0 while the root itself is styled
	isRoot              bool

	units css.Units
	values
	ownsInherited bool // inherited is no longer the parent's slice
	// personal is set when the result depends on more than the parent's inherited
	// values and the matches: on attr(), or on the keyword inherit.
	personal bool
	// contested is set when an inline declaration might not win, or its units are the root's own.
	contested bool

	winners     []*css.Declaration // by ID
	declared    []int              // the IDs that have a winner
	custom      map[string]*css.Value
	customOrder []string
	builder     builder
}

// run returns the element's style. That is old, which may be nil, if nothing differs.
func (c *cascade) run(old *Style) (s *Style, visible bool) {
	t := table()
	rightToLeft := c.parent.Text.RightToLeft
	c.collect(rightToLeft)
	if d := c.winners[t.direction.ID]; d != nil && d.Value.Kind == css.Keyword && d.Value.Is("rtl") != rightToLeft {
		c.collect(!rightToLeft)
	}

	c.values = values{c.own[:0], c.parent.inherited, cmp.Or(c.parent.variables.inheritable(), c.registry.initial), c.parent.fontScale}
	c.ownsInherited, c.personal = false, false
	if len(c.custom) > 0 {
		c.variables = c.resolveVariables(cmp.Or(old, c.parent).variables)
	}
	c.resetUnits(c.parent.Font.Size)
	if c.winners[t.fontFamily.ID] != nil && c.winners[t.fontSize.ID] == nil {
		// The family decides what medium means.
		c.declared = append(c.declared, t.fontSize.ID)
	}
	slices.Sort(c.declared)
	for _, id := range c.declared {
		p := css.Longhands()[id]
		c.store(p, c.resolve(p, c.winners[id]))
	}
	return c.build(old)
}

func (c *cascade) resetUnits(fontSize float64) {
	c.units = css.Units{
		FontSize: fontSize, RootFontSize: cmp.Or(c.rootSize, mediumSize),
		ViewportWidth: c.viewport.Width, ViewportHeight: c.viewport.Height,
	}
}

// collect finds the declaration that wins for each property.
func (c *cascade) collect(rightToLeft bool) {
	if c.winners == nil {
		c.winners, c.custom = make([]*css.Declaration, len(css.Longhands())), map[string]*css.Value{}
	}
	for _, id := range c.declared {
		c.winners[id] = nil
	}
	if len(c.custom) > 0 {
		clear(c.custom)
	}
	c.declared, c.customOrder = c.declared[:0], c.customOrder[:0]

	anyImportant := false
	apply := func(declarations []css.Declaration, important bool) {
		for i := range declarations {
			if d := &declarations[i]; d.Important == important {
				c.declare(d, rightToLeft)
			} else {
				anyImportant = true
			}
		}
	}
	for _, m := range c.matched {
		apply(m.block.Declarations, false)
	}
	if c.inline != nil {
		apply(c.inline.Declarations, false)
	}
	c.contested = anyImportant || c.isRoot || c.inline != nil && slices.ContainsFunc(c.inline.Declarations,
		func(d css.Declaration) bool { return d.Property.Physical(false) != d.Property })
	apply(c.keyframe, false)
	if anyImportant {
		for _, m := range c.byImportance() {
			apply(m.block.Declarations, true)
		}
	}
	apply(c.overrides, false)
}

// byImportance orders the blocks for their important declarations, which turn contexts and layers around.
func (c *cascade) byImportance() []match {
	order := slices.Clone(c.matched)
	if c.inline != nil {
		order = append(order, match{&rule{block: c.inline, layer: &layer{rank: -1}}, fromOwnTree})
	}
	slices.SortStableFunc(order, func(a, b match) int {
		return cmp.Or(cmp.Compare(b.context, a.context), cmp.Compare(b.layer.rank, a.layer.rank))
	})
	return order
}

func (c *cascade) declare(d *css.Declaration, rightToLeft bool) {
	if d.Property.IsCustom() {
		c.custom[d.Property.Name], c.customOrder = d.Value, append(c.customOrder, d.Property.Name)
		return
	}
	id := d.Property.Physical(rightToLeft).ID
	if c.winners[id] == nil {
		c.declared = append(c.declared, id)
	}
	c.winners[id] = d
}

// resolve returns the computed value for a declaration, or nil for the initial one.
func (c *cascade) resolve(p *css.Property, d *css.Declaration) *css.Value {
	var v *css.Value
	if d != nil {
		v = c.substitute(d)
	}
	if v != nil && v.Kind == css.Global && strings.HasPrefix(v.Text, "revert") {
		v = c.browserValue(p)
	}
	inherits := p.Inherited
	switch {
	case v == nil || v.Kind == css.Global && v.Text == "unset" || p == table().color && v.Is("currentcolor"):
	case v.Kind == css.Global:
		inherits = v.Text == "inherit"
	default:
		return c.compute(p, v)
	}
	switch {
	case p == table().fontSize && inherits:
		return c.compute(p, css.NewNumber(100, "%"))
	case p == table().fontSize:
		return c.compute(p, css.NewKeyword("medium"))
	case inherits:
		c.personal = c.personal || !p.Inherited
		return c.parent.Value(p)
	}
	return nil
}

// substitute returns a declaration's value with var() replaced, or nil if that makes it invalid.
func (c *cascade) substitute(d *css.Declaration) *css.Value {
	if d.Value.Kind != css.Pending {
		return d.Value
	}
	if text, ok := css.Substitute(d.Value.Text, c.variables.text); ok {
		return d.Reparse(text)
	}
	return nil
}

// browserValue returns what the default sheet says of p, or nil.
//
// Departure: revert-layer goes all the way back, as revert does.
func (c *cascade) browserValue(p *css.Property) (v *css.Value) {
	for _, m := range c.matched {
		for _, d := range m.block.Declarations {
			if m.context == fromBrowser && d.Property.Physical(c.parent.Text.RightToLeft) == p {
				v = d.Value
			}
		}
	}
	return v
}

func (c *cascade) store(p *css.Property, v *css.Value) {
	if !p.Inherited {
		if v != nil {
			c.own = append(c.own, entry{p, v})
		}
		return
	}
	i, found := c.inherited.find(p)
	if found && c.inherited[i].value.Equal(v) || !found && v == nil {
		return
	}
	if !c.ownsInherited {
		c.inherited, c.ownsInherited = append(make(entries, 0, len(c.inherited)+4), c.inherited...), true
	}
	switch {
	case v == nil:
		c.inherited = slices.Delete(c.inherited, i, i+1)
	case found:
		c.inherited[i].value = v
	default:
		c.inherited = slices.Insert(c.inherited, i, entry{p, v})
	}
}
