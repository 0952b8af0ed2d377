package intl

import (
	"slices"
	"strings"
)

// A part is a piece of formatted text, as formatToParts gives it.
type part struct{ kind, text, source, unit string }

type parts []part

// The sources of a range's parts.
const (
	fromStart = "startRange"
	fromEnd   = "endRange"
	shared    = "shared"
)

func piece(kind, text string) parts {
	if text == "" {
		return nil
	}
	return parts{{kind: kind, text: text}}
}

func literal(text string) parts { return piece("literal", text) }

// padded is piece for a text whose outer spaces are literals.
func padded(kind, text string) parts {
	core := strings.TrimSpace(text)
	before, after, _ := strings.Cut(text, core)
	return slices.Concat(literal(before), piece(kind, core), literal(after))
}

func (ps parts) String() string {
	var all strings.Builder
	for _, p := range ps {
		all.WriteString(p.text)
	}
	return all.String()
}

func (ps parts) from(source string) parts {
	ps = slices.Clone(ps)
	for i := range ps {
		ps[i].source = source
	}
	return ps
}

func (ps parts) of(unit string) parts {
	for i := range ps {
		ps[i].unit = unit
	}
	return ps
}
