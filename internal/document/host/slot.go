package host

import (
	"github.com/frameloop/frameloop/dom"
	"github.com/frameloop/frameloop/internal/document/host/seam"
)

// A SlotKey names one of the places on a node where another part of the engine keeps its data.
type SlotKey uint8

// The slots, each reserved for one part of the engine. The most used come first.
const (
	WrapperSlot   SlotKey = iota // the object that scripts see
	StyleSlot                    // computed style
	LayoutSlot                   // boxes
	ObserverSlot                 // registered mutation observers
	ControlSlot                  // the state of a form control
	ContentSlot                  // the pixels of a canvas or an image
	SheetSlot                    // style sheets and inline declarations
	AnimationSlot                // running animations
	ScrollSlot                   // scroll position
	SourceSlot                   // the place in the source file
	ScriptSlot                   // the flags of a script element
	CustomSlot                   // custom element state
	BindingSlot                  // what scripts have asked a node for, such as its classList
)

// This does not compile if the slots outgrow the room for them.
const _ = seam.SlotCount - 1 - BindingSlot

// A Slot is typed access to a [SlotKey]. Its owner declares it once:
//
//	const boxSlot = domhost.Slot[*Box](domhost.LayoutSlot)
//
// The data is freed with the node, and is not copied to clones.
type Slot[T any] SlotKey

// Get returns what was set on n, or the zero value.
func (s Slot[T]) Get(n *dom.Node) T {
	value, _ := SlotKey(s).get(n).(T)
	return value
}

// Set stores value on n.
func (s Slot[T]) Set(n *dom.Node, value T) { SlotKey(s).set(n, value) }

func (key SlotKey) get(n *dom.Node) any {
	switch data := seam.OfNode(n); {
	case key < seam.CommonSlots:
		return data.Common[key]
	case data.Rare != nil:
		return data.Rare[key-seam.CommonSlots]
	}
	return nil
}

func (key SlotKey) set(n *dom.Node, value any) {
	data := seam.OfNode(n)
	if key < seam.CommonSlots {
		data.Common[key] = value
		return
	}
	if data.Rare == nil {
		data.Rare = new([seam.SlotCount - seam.CommonSlots]any)
	}
	data.Rare[key-seam.CommonSlots] = value
}
