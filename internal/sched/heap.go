package sched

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

// A Heap is a priority queue whose items know their place in it, so that any of them can leave.
// Unlike container/heap, it compares without touching the items, which is most of the cost of a large one.
// The zero value is empty.
type Heap[T any] struct{ entries []heapEntry[T] }

type heapEntry[T any] struct {
	Rank
	item  T
	place *int
}

// Len returns the number of items.
func (h *Heap[T]) Len() int { return len(h.entries) }

// All yields the items, in no useful order.
func (h *Heap[T]) All() iter.Seq[T] {
	return func(yield func(T) bool) {
		for _, e := range h.entries {
			if !yield(e.item) {
				return
			}
		}
	}
}

// First returns the item of the lowest rank. The heap must not be empty.
func (h *Heap[T]) First() T { return h.entries[0].item }

// Push adds an item, and from then on keeps its position in place.
func (h *Heap[T]) Push(item T, rank Rank, place *int) {
	e := heapEntry[T]{rank, item, place}
	h.entries = append(h.entries, e)
	h.settle(e, len(h.entries)-1)
}

// Remove takes out the item at a position.
func (h *Heap[T]) Remove(position int) {
	end := len(h.entries) - 1
	last := h.entries[end]
	h.entries[end], h.entries = heapEntry[T]{}, h.entries[:end]
	if position < end {
		h.settle(last, position)
	}
}

// arity is above two, so that fewer entries move and a node's children share their cache lines.
const arity = 4

// settle moves a gap up or down to where e belongs, and puts it there.
func (h *Heap[T]) settle(e heapEntry[T], gap int) {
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

func (h *Heap[T]) put(e heapEntry[T], position int) {
	h.entries[position] = e
	*e.place = position
}
