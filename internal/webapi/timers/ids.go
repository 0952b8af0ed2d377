package timers

import (
	"cmp"
	"slices"
)

// An idTable finds timers by their IDs. Unlike a map, it costs a timer nothing to fire.
type idTable struct {
	entries []idEntry // in order of ID
	last    int
	swept   int // how many entries the latest sweep left
}

type idEntry struct {
	id    int
	timer *timer
}

// add returns the ID of a timer that has been armed.
func (table *idTable) add(t *timer) int {
	if len(table.entries) > 2*table.swept+32 {
		table.entries = slices.DeleteFunc(table.entries, func(e idEntry) bool { return !e.timer.Pending() })
		table.swept = len(table.entries)
	}
	table.last++
	table.entries = append(table.entries, idEntry{table.last, t})
	return table.last
}

// find returns nil, or a timer that may be over.
func (table *idTable) find(id int) *timer {
	i, found := slices.BinarySearchFunc(table.entries, id, func(e idEntry, id int) int { return cmp.Compare(e.id, id) })
	if !found {
		return nil
	}
	return table.entries[i].timer
}
