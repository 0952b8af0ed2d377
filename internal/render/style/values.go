package style

import (
	"cmp"
	"slices"
	"sync"

	"github.com/frameloop/frameloop/internal/render/css"
)

// An entry is the computed value of one property.
type entry struct {
	property *css.Property
	value    *css.Value
}

// entries are sorted by ID. A property that has none has its initial value.
type entries []entry

func (list entries) find(p *css.Property) (index int, found bool) {
	return slices.BinarySearchFunc(list, p.ID, func(e entry, id int) int { return cmp.Compare(e.property.ID, id) })
}

// differences calls changed for each property whose entry is not the same in from and to.
func differences(from, to entries, changed func(*css.Property)) {
	if len(from) == len(to) && (len(to) == 0 || &from[0] == &to[0]) {
		return
	}
	for len(from) > 0 || len(to) > 0 {
		switch {
		case len(to) == 0 || len(from) > 0 && from[0].property.ID < to[0].property.ID:
			changed(from[0].property)
			from = from[1:]
		case len(from) == 0 || to[0].property.ID < from[0].property.ID:
			changed(to[0].property)
			to = to[1:]
		default:
			if !from[0].value.Equal(to[0].value) {
				changed(to[0].property)
			}
			from, to = from[1:], to[1:]
		}
	}
}

// values is a style as the cascade sees it. The typed groups of a Style are made from it.
type values struct {
	own, inherited entries
	variables      *variables
	// fontScale is the font size as a multiple of medium, or 0 if it does not descend from a keyword.
	fontScale float64
}

// Value returns the computed value of a physical longhand or of a custom
// property. It is nil only for a custom property that has no value.
func (v *values) Value(p *css.Property) *css.Value {
	list := v.own
	if p.IsCustom() {
		return v.variables.get(p.Name)
	} else if p.Inherited {
		list = v.inherited
	}
	if i, found := list.find(p); found {
		return list[i].value
	}
	return table().bindings[p.ID].initialValue(p)
}

// Get is Value for a property that is known by name.
func (v *values) Get(name string) *css.Value { return v.Value(css.Lookup(name)) }

// Differences calls changed for each standard property whose value differs between two styles.
func Differences(a, b *Style, changed func(*css.Property)) {
	confirm := func(p *css.Property) {
		if !a.Value(p).Equal(b.Value(p)) {
			changed(p)
		}
	}
	differences(a.inherited, b.inherited, confirm)
	differences(a.own, b.own, confirm)
}

// A binding ties a longhand to the typed field that layout or paint reads.
type binding struct {
	set      func(*builder, *css.Value)
	rendered bool
	// adjust finishes a computed value whose units are already absolute.
	adjust func(*cascade, *css.Value) *css.Value
	// animates is set for the properties that can start an animation or a transition.
	animates bool

	once    sync.Once
	initial *css.Value
}

func (b *binding) initialValue(p *css.Property) *css.Value {
	b.once.Do(func() {
		c := cascade{parent: Initial()}
		b.initial = c.compute(p, p.Initial())
	})
	return b.initial
}

type bindingTable struct {
	bindings []binding // by ID

	direction, fontFamily, fontSize, lineHeight, color, content *css.Property
}

var (
	tableOnce sync.Once
	theTable  bindingTable
)

func table() *bindingTable {
	tableOnce.Do(func() {
		t := &theTable
		t.bindings = make([]binding, len(css.Longhands()))
		t.direction, t.fontFamily, t.fontSize = css.Lookup("direction"), css.Lookup("font-family"), css.Lookup("font-size")
		t.lineHeight, t.color, t.content = css.Lookup("line-height"), css.Lookup("color"), css.Lookup("content")
		t.bindBoxes()
		t.bindContainers()
		t.bindText()
		t.bindVisuals()
		t.bindAdjustments()
		for _, name := range [...]string{"animation-name", "transition-duration", "transition-delay"} {
			t.at(name).animates = true
		}
	})
	return &theTable
}

func (t *bindingTable) at(name string) *binding { return &t.bindings[css.Lookup(name).ID] }

// bind marks a property as one that layout or paint reads. set is nil if it has no typed field.
func (t *bindingTable) bind(name string, set func(*builder, *css.Value)) {
	b := t.at(name)
	b.set, b.rendered = set, true
}
