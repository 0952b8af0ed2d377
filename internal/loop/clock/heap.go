package clock

import "iter"

// A Rank orders the items of a Heap: the lowest Key first, and then the lowest Serial.
type Rank struct {
	Key    int64
	Serial uint64
}

// Before reports whether r comes out ahead of other.
func (r Rank) Before(other Rank) bool {
	return r.Key < other.Key || r.Key == other.Key && r.Serial < other.Serial
}

// A Heap is a priority queue that any item can leave. Unlike container/heap, it sorts without
// touching the items, which is most of the cost of a large one. The zero value is empty.
type Heap[T any] struct {
	entries []heapEntry
	// These are indexed by Ticket.
	items     []T
	positions []int32
	unused    []Ticket
}

// A Ticket stands for an item for as long as it is in its Heap.
type Ticket int32

type heapEntry struct {
	Rank
	ticket Ticket
}

// Len returns the number of items.
func (h *Heap[T]) Len() int { return len(h.entries) }

// All yields the items, in no useful order.
func (h *Heap[T]) All() iter.Seq[T] {
	return func(yield func(T) bool) {
		for _, e := range h.entries {
			if !yield(h.items[e.ticket]) {
				return
			}
		}
	}
}

// First returns the item of the lowest rank. The heap must not be empty.
func (h *Heap[T]) First() T { return h.items[h.entries[0].ticket] }

// Push adds an item.
func (h *Heap[T]) Push(item T, rank Rank) Ticket {
	e := heapEntry{rank, Ticket(len(h.items))}
	if n := len(h.unused) - 1; n >= 0 {
		e.ticket, h.unused = h.unused[n], h.unused[:n]
		h.items[e.ticket] = item
	} else {
		h.items, h.positions = append(h.items, item), append(h.positions, 0)
	}
	h.entries = append(h.entries, e)
	h.settle(e, len(h.entries)-1)
	return e.ticket
}

// Remove takes an item out.
func (h *Heap[T]) Remove(ticket Ticket) {
	var none T
	h.items[ticket], h.unused = none, append(h.unused, ticket)
	position, end := int(h.positions[ticket]), len(h.entries)-1
	last := h.entries[end]
	h.entries = h.entries[:end]
	if position < end {
		h.settle(last, position)
	}
}

// arity is above two, so that fewer entries move and a node's children share their cache lines.
const arity = 4

// settle moves a gap up or down to where e belongs, and puts it there.
func (h *Heap[T]) settle(e heapEntry, gap int) {
	for parent := (gap - 1) / arity; gap > 0 && e.Before(h.entries[parent].Rank); parent = (gap - 1) / arity {
		h.put(h.entries[parent], gap)
		gap = parent
	}
	for first := arity*gap + 1; first < len(h.entries); first = arity*gap + 1 {
		least := first
		for child := first + 1; child < min(first+arity, len(h.entries)); child++ {
			if h.entries[child].Before(h.entries[least].Rank) {
				least = child
			}
		}
		if !h.entries[least].Before(e.Rank) {
			break
		}
		h.put(h.entries[least], gap)
		gap = least
	}
	h.put(e, gap)
}

func (h *Heap[T]) put(e heapEntry, position int) {
	h.entries[position] = e
	h.positions[e.ticket] = int32(position)
}
