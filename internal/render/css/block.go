package css

import "slices"

// A Declaration gives a longhand or a custom property a value.
type Declaration struct {
	Property  *Property
	Value     *Value
	Important bool
	implied   bool // a shorthand left it out
}

// A Block is a list of declarations, at most one for each property.
//
// https://drafts.csswg.org/cssom/#css-declaration-blocks
type Block struct{ Declarations []Declaration }

func (b *Block) index(p *Property) int {
	for i := range b.Declarations {
		if p.Same(b.Declarations[i].Property) {
			return i
		}
	}
	return -1
}

// Find returns the declarations of a property's longhands, or of the property
// itself. It returns nil unless all are there, with the same importance.
func (b *Block) Find(p *Property) []Declaration {
	if p.Longhands == nil {
		if i := b.index(p); i >= 0 {
			return b.Declarations[i : i+1]
		}
		return nil
	}
	if len(p.Longhands) > len(b.Declarations) {
		return nil
	}
	var found []Declaration
	for _, longhand := range p.Longhands {
		i := b.index(longhand)
		if i < 0 || len(found) > 0 && found[0].Important != b.Declarations[i].Important {
			return nil
		}
		found = append(found, b.Declarations[i])
	}
	return found
}

// Get returns the text of a property's value, or "".
func (b *Block) Get(p *Property) string {
	found := b.Find(p)
	switch {
	case found == nil:
		return ""
	case p.Longhands == nil:
		return found[0].text()
	}
	values := make([]*Value, len(found))
	for i, d := range found {
		values[i] = d.Value
	}
	return p.Pack(values, false)
}

func (d Declaration) text() string {
	if d.readsAsInitial() {
		return "initial"
	}
	return d.Value.String()
}

// readsAsInitial reports whether Chromium shows the keyword for a longhand that its shorthand left out.
func (d Declaration) readsAsInitial() bool {
	if !d.implied {
		return false
	}
	switch d.Property.shorthands[0].Name {
	case "background", "outline", "list-style", "text-decoration":
		return true
	}
	return false
}

// Set puts each declaration in the place of its property's, or else last. It reports whether that changed the block.
//
// https://drafts.csswg.org/cssom/#set-a-css-declaration
func (b *Block) Set(declarations []Declaration, important bool) (changed bool) {
	for _, d := range declarations {
		d.Important = important
		i := b.index(d.Property)
		if i < 0 {
			b.Declarations, changed = append(b.Declarations, d), true
		} else if old := &b.Declarations[i]; old.Important != important || !old.Value.Equal(d.Value) {
			*old, changed = d, true
		}
	}
	return changed
}

// Remove removes a property, or its longhands, and reports whether it was there.
func (b *Block) Remove(p *Property) bool {
	before := len(b.Declarations)
	b.Declarations = slices.DeleteFunc(b.Declarations, func(d Declaration) bool {
		return p.Same(d.Property) || slices.Contains(p.Longhands, d.Property)
	})
	return len(b.Declarations) < before
}

// newBlock keeps the declaration that wins for each property. As in Chromium, important ones go last.
func newBlock(declarations []Declaration) *Block {
	if len(declarations) < 2 {
		return &Block{declarations}
	}
	kept := make([]Declaration, 0, len(declarations))
	seen := make(map[string]bool, 8)
	for _, important := range [...]bool{true, false} {
		for _, d := range slices.Backward(declarations) {
			if d.Important == important && !seen[d.Property.Name] {
				kept, seen[d.Property.Name] = append(kept, d), true
			}
		}
	}
	slices.Reverse(kept)
	return &Block{kept}
}

// String returns the block as CSS text, with shorthands wherever they fit.
//
// https://drafts.csswg.org/cssom/#serialize-a-css-declaration-block
func (b *Block) String() string {
	text := make([]byte, 0, 128)
	var packed []*Property
	for _, d := range b.Declarations {
		if slices.Contains(packed, d.Property) {
			continue
		}
		if len(text) > 0 {
			text = append(text, ' ')
		}
		if shorthand, value := b.shorthandFor(d.Property, packed); shorthand != nil {
			text = append(append(append(text, shorthand.Name...), ": "...), value...)
			packed = append(packed, shorthand.Longhands...)
		} else if text = append(append(text, d.Property.Name...), ": "...); d.readsAsInitial() {
			text = append(text, "initial"...)
		} else {
			text = d.Value.appendTo(text)
		}
		if d.Important {
			text = append(text, " !important"...)
		}
		text = append(text, ';')
	}
	return string(text)
}

func (b *Block) shorthandFor(p *Property, packed []*Property) (shorthand *Property, value string) {
	candidates := p.shorthands
	if len(b.Declarations) >= len(Longhands())-1 {
		candidates = append([]*Property{Lookup("all")}, candidates...)
	}
	for _, shorthand := range candidates {
		taken := slices.ContainsFunc(shorthand.Longhands, func(q *Property) bool { return slices.Contains(packed, q) })
		if !taken {
			if value := b.Get(shorthand); value != "" {
				return shorthand, value
			}
		}
	}
	return nil, ""
}
