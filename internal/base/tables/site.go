//go:build site

package tables

import (
	"encoding/json"
	"sync"
	"time"

	"github.com/frameloop/frameloop/internal/base/tab"
	"github.com/frameloop/frameloop/internal/base/tables/located"
)

// fetched needs no lock: a tab's engine runs one goroutine at a time, and two that fetch write the same.
var fetched = map[string]bool{}

func need(set string) {
	if fetched[set] {
		return
	}
	data := tab.File(set)
	for _, table := range located.Sets()[set] {
		data = data[copy(table, data):]
	}
	fetched[set] = true
}

var zones = sync.OnceValue(func() (all map[string][]byte) {
	_ = json.Unmarshal(tab.File("zones.json"), &all) // the site's build wrote it
	return all
})

// Zone is [time.LoadLocation].
func Zone(name string) (*time.Location, error) {
	return time.LoadLocationFromTZData(name, zones()[name])
}
