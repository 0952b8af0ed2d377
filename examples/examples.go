// Package examples holds the programs of the gallery. "frameloop examples" lists them.
package examples

import "embed"

// Files is the programs, one file each.
//
//go:embed *.html *.js *.mjs
var Files embed.FS
