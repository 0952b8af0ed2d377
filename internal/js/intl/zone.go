package intl

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/frameloop/frameloop/internal/base/tables"
	"github.com/frameloop/frameloop/internal/js/intl/cldr"
)

// A zone is a time zone, with its canonical identifier.
type zone struct {
	id string
	*time.Location
}

// Departure: the machine's own zone is always UTC.
func findZone(name string) (zone, bool) {
	if name == "UTC" {
		return zone{name, time.UTC}, true
	}
	for _, layout := range []string{"-07:00", "-0700", "-07"} {
		if t, err := time.Parse(layout, name); err == nil {
			_, offset := t.Zone()
			return zone{t.Format("-07:00"), time.FixedZone("", offset)}, true
		}
	}
	for id, canonical := range cldr.Zones() {
		if strings.EqualFold(id, name) {
			location, err := tables.Zone(id)
			return zone{canonical, location}, err == nil
		}
	}
	return zone{}, false
}

var zoneStyles = [...]string{"short", "long", "shortGeneric", "longGeneric", "shortOffset", "longOffset"}

// Departure: a zone that has been renamed since 1970 has, at each offset, the name that it last had there.
func (z zone) name(in cldr.Language, t time.Time, style string) string {
	_, offset := t.Zone()
	sign, away := either(offset < 0, "-", "+"), max(offset, -offset)
	long, short := fmt.Sprintf("GMT%s%02d:%02d", sign, away/3600, away/60%60), fmt.Sprintf("GMT%s%d", sign, away/3600)
	if away%3600 != 0 {
		short += long[len(long)-3:]
	}
	if away%60 != 0 {
		rest := fmt.Sprintf(":%02d", away%60)
		long, short = long+rest, short+rest
	}
	named := ""
	if i := slices.Index(zoneStyles[:4], style); i >= 0 {
		named = in.ZoneNames(z.id, long)[i]
	}
	return cmp.Or(named, either(strings.HasPrefix(style, "long"), long, short))
}
