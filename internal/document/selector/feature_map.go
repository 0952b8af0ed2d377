package selector

import "github.com/frameloop/frameloop/internal/document/host"

// A FeatureMap is a map from features, in which a kind that it lacks costs no hashing. The zero value is empty.
type FeatureMap[V any] struct {
	byName  [Children + 1]map[string]V
	byState map[host.State]V
}

// Get returns the zero value for a feature that has not been set.
func (m *FeatureMap[V]) Get(f Feature) V {
	if f.Kind == State {
		return m.byState[f.State]
	}
	return m.byName[f.Kind][f.Name]
}

// Set gives a feature a value.
func (m *FeatureMap[V]) Set(f Feature, value V) {
	if f.Kind == State {
		put(&m.byState, f.State, value)
	} else {
		put(&m.byName[f.Kind], f.Name, value)
	}
}

func put[K comparable, V any](m *map[K]V, key K, value V) {
	if *m == nil {
		*m = map[K]V{}
	}
	(*m)[key] = value
}
