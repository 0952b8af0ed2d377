//go:build !site

package tables

import (
	"time"
	_ "time/tzdata" // for Windows, which has no zones of its own
)

// Zone is [time.LoadLocation].
func Zone(name string) (*time.Location, error) { return time.LoadLocation(name) }

func need(string) {}
