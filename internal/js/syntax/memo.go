package syntax

import "sync"

// memoBytes bounds the source text that each memo holds results for.
const memoBytes = 16 << 20

// A memo keeps the results of slow, pure work on a source. A search, or a file of tests, loads the same library again and again.
type memo[K comparable, V any] struct {
	mu      sync.Mutex
	results map[K]V
	bytes   int
}

func (m *memo[K, V]) get(key K) (value V, found bool) {
	m.mu.Lock()
	defer m.mu.Unlock()
	value, found = m.results[key]
	return value, found
}

// put starts afresh when it is full.
func (m *memo[K, V]) put(key K, text string, value V) {
	const perEntry = 1 << 10
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.bytes += len(text) + perEntry; m.results == nil || m.bytes > memoBytes {
		m.results, m.bytes = map[K]V{}, len(text)
	}
	m.results[key] = value
}
