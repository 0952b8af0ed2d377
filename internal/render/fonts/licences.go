package fonts

import _ "embed" // for Licences

// Licences credits the embedded fonts and gives their terms.
//
//go:embed LICENCES.txt
var Licences string
