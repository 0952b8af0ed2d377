package syntax

import "sync"

// memoBytes bounds the source text that each memo holds results for.
const memoBytes = 8 << 20

// A Memo keeps the results of slow, pure work on a source. A search, or a file of tests, loads the same library again and again.
type Memo[K comparable, V any] struct {
	mu      sync.Mutex
	results map[K]V
	bytes   int
}

// Get returns what was put.
func (m *Memo[K, V]) Get(key K) (value V, found bool) {
	m.mu.Lock()
	defer m.mu.Unlock()
	value, found = m.results[key]
	return value, found
}

// Put keeps the result for a text. It starts afresh when it is full.
func (m *Memo[K, V]) Put(key K, text string, value V) {
	const perEntry = 1 << 10
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.bytes += len(text) + perEntry; m.results == nil || m.bytes > memoBytes {
		m.results, m.bytes = map[K]V{}, len(text)
	}
	m.results[key] = value
}
