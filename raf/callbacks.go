package raf

import (
	"cmp"
	"iter"
	"slices"
)

// Callbacks is a list of animation-frame or idle callbacks. The zero value is empty.
// https://html.spec.whatwg.org/multipage/imagebitmap-and-animations.html#list-of-animation-frame-callbacks
type Callbacks[T any] struct {
	entries []entry[T] // in order of handle
	live    int
	last    int
}

type entry[T any] struct {
	handle   int
	gone     bool
	callback T
}

// Len returns the number of callbacks that wait.
func (c *Callbacks[T]) Len() int { return c.live }

// Add adds a callback and returns its handle. Handles count up from 1.
func (c *Callbacks[T]) Add(callback T) int {
	if len(c.entries) > 2*c.live+32 {
		c.entries = slices.DeleteFunc(c.entries, func(e entry[T]) bool { return e.gone })
	}
	c.last++
	c.live++
	c.entries = append(c.entries, entry[T]{handle: c.last, callback: callback})
	return c.last
}

// Remove takes out the callback with a handle, if it still waits.
func (c *Callbacks[T]) Remove(handle int) (callback T, ok bool) {
	i, found := slices.BinarySearchFunc(c.entries, handle, func(e entry[T], h int) int { return cmp.Compare(e.handle, h) })
	if !found || c.entries[i].gone {
		return callback, false
	}
	callback, c.entries[i] = c.entries[i].callback, entry[T]{handle: handle, gone: true}
	c.live--
	return callback, true
}

// Snapshot returns the callbacks that wait now, and removes each as it is yielded.
// Those added later are left for another snapshot; those removed meanwhile are skipped.
// A loop that stops early can be taken up again.
func (c *Callbacks[T]) Snapshot() iter.Seq[T] {
	last := c.last
	return func(yield func(T) bool) {
		for len(c.entries) > 0 && c.entries[0].handle <= last {
			first := c.entries[0]
			c.entries[0] = entry[T]{}
			c.entries = c.entries[1:]
			if first.gone {
				continue
			}
			c.live--
			if !yield(first.callback) {
				return
			}
		}
	}
}
