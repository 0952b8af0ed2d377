package mirror

import "github.com/dop251/goja/parser"

// An old goja lacks public names that frameloop uses, of which this is among the latest. Go builds
// nothing that imports a broken package, so this is the only error, and the directive words it.

var _ = /*line frameloop cannot use this version of goja, which is too old. Remove its replace line from go.mod:1*/ parser.Error{Offset: 0}
