package dom

// A SlotKey names one of the places on a node where another part of the engine keeps its data.
type SlotKey uint8

// The slots, each reserved for one part of the engine.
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
	slotCount

	commonSlots = ControlSlot // those before it are stored in the node itself
)

// A Slot is typed access to a [SlotKey]. Its owner declares it once:
//
//	const boxSlot = dom.Slot[*Box](dom.LayoutSlot)
//
// The data is freed with the node, and is not copied to clones.
type Slot[T any] SlotKey

// Get returns what was set on n, or the zero value.
func (s Slot[T]) Get(n *Node) T {
	value, _ := n.slot(SlotKey(s)).(T)
	return value
}

// Set stores value on n.
func (s Slot[T]) Set(n *Node, value T) { n.setSlot(SlotKey(s), value) }

func (n *Node) slot(key SlotKey) any {
	if key < commonSlots {
		return n.slots[key]
	}
	if n.rare == nil || n.rare.slots == nil {
		return nil
	}
	return n.rare.slots[key-commonSlots]
}

func (n *Node) setSlot(key SlotKey, value any) {
	if key < commonSlots {
		n.slots[key] = value
		return
	}
	rare := n.ensureRare()
	if rare.slots == nil {
		rare.slots = new([slotCount - commonSlots]any)
	}
	rare.slots[key-commonSlots] = value
}
