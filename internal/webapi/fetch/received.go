package fetch

import (
	"slices"
	"strings"

	"github.com/frameloop/frameloop/internal/js/idl"
)

// Received makes a Response that a script constructed into one that came from a URL. Node's fetch builds its own so.
// Fields has each header's name and then its value.
func Received(r *idl.Realm, constructed idl.Value, url string, status int, redirected bool, fields []string) {
	res, _ := idl.Unwrap[*response](r, constructed)
	res.kind, res.url, res.status, res.redirected, res.headers = "basic", url, status, redirected, &headers{}
	for field := range slices.Chunk(fields, 2) {
		res.headers.append(strings.ToLower(field[0]), field[1])
	}
	res.headers.guard = immutable
}
