package history

import (
	"github.com/tidwall/btree"

	"github.com/frameloop/frameloop/trace"
)

// Contents is a scope or an object, as it stood at a cursor. It is never changed.
type Contents struct {
	// Contents has every field that is kept.
	trace.Contents
	// Since has, for each field, the cursor at which it took its value. Seen is when the first of them did.
	Since []Cursor
	Seen  Cursor
	// Changed is the last cursor at which a field came, went or changed.
	Changed Cursor
}

// heap holds all the scopes and objects, in a tree that copies on write.
type heap struct {
	*btree.Map[trace.Ref, *Contents]
}

// apply returns the effort that it took.
func (h heap) apply(at Cursor, look trace.Look) (effort int) {
	for _, change := range look.Changes {
		next := &Contents{Contents: change, Since: make([]Cursor, change.Kept), Seen: at, Changed: at}
		next.Fields = make([]trace.Field, change.Kept)
		if old, ok := h.Get(change.Ref); ok && !old.Unread {
			copy(next.Fields, old.Fields)
			copy(next.Since, old.Since)
			next.Seen = old.Seen
		}
		for _, field := range change.Fields {
			next.Fields[field.Index], next.Since[field.Index] = field, at
		}
		h.Set(change.Ref, next)
		effort += 1 + change.Kept/16
	}
	for _, ref := range look.Forgotten {
		h.Delete(ref)
	}
	return effort
}

// Contents returns a scope or an object, or nil if it is not recorded.
func (s *State) Contents(ref trace.Ref) *Contents {
	if contents, _ := s.heap.Get(ref); contents != nil && !contents.Unread {
		return contents
	}
	return nil
}

func (t *Thread) look(look trace.Look) {
	if t.Unwatched = look.Suspended; look.Suspended {
		return
	}
	if t.Home = look.Home; look.Scope != 0 && t.stack != nil {
		top := *t.stack
		top.Scope, top.Closure = look.Scope, look.Closure
		t.stack = &top
	}
}
