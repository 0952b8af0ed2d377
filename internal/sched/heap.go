package sched

// A Heap is a priority queue whose items know their place in it, so that any
// of them can leave. Unlike container/heap it is typed, and boxes nothing.
type Heap[T any] struct {
	// Less says which of two items comes out first.
	Less func(a, b T) bool
	// Place returns where an item keeps its index.
	Place func(T) *int
	items []T
}

// Len returns the number of items.
func (h *Heap[T]) Len() int { return len(h.items) }

// Items returns the items in no useful order, valid until the heap next changes.
func (h *Heap[T]) Items() []T { return h.items }

// First returns the least item. The heap must not be empty.
func (h *Heap[T]) First() T { return h.items[0] }

// Push adds an item.
func (h *Heap[T]) Push(item T) {
	h.items = append(h.items, item)
	h.settle(item, len(h.items)-1)
}

// Remove takes out an item that is in the heap.
func (h *Heap[T]) Remove(item T) {
	var zero T
	end := len(h.items) - 1
	last := h.items[end]
	h.items[end], h.items = zero, h.items[:end]
	if gap := *h.Place(item); gap < end {
		h.settle(last, gap)
	}
}

// settle moves a gap up or down to where item belongs, and puts it there.
func (h *Heap[T]) settle(item T, gap int) {
	for parent := (gap - 1) / 2; gap > 0 && h.Less(item, h.items[parent]); parent = (gap - 1) / 2 {
		h.put(h.items[parent], gap)
		gap = parent
	}
	for child := 2*gap + 1; child < len(h.items); child = 2*gap + 1 {
		if child+1 < len(h.items) && h.Less(h.items[child+1], h.items[child]) {
			child++
		}
		if !h.Less(h.items[child], item) {
			break
		}
		h.put(h.items[child], gap)
		gap = child
	}
	h.put(item, gap)
}

func (h *Heap[T]) put(item T, i int) {
	h.items[i] = item
	*h.Place(item) = i
}
