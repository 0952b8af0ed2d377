// Package tables stands before the time zones and the largest tables of golang.org/x/text. The site's engine is built
// without them, and fetches a set at first use. Everywhere else they are simply there.
package tables

import "strings"

// The sets, by the names of their files.
const (
	collation = "collation.bin"
	encodings = "encodings.bin"
)

// NeedCollation must come before any use of package collate.
func NeedCollation() { need(collation) }

// NeedEncoding must come before any use of an encoding that was found by its label. The name is the standard's.
func NeedEncoding(name string) {
	switch strings.ToLower(name) {
	case "big5", "euc-jp", "euc-kr", "gb18030", "gbk", "iso-2022-jp", "shift_jis":
		need(encodings)
	}
}
