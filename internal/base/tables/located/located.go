// Package located gives the memory of the tables that the site's engine leaves out. Only that engine and its build link it.
package located

import (
	_ "unsafe" // for linkname

	_ "golang.org/x/text/collate"                     // its tables
	_ "golang.org/x/text/encoding/japanese"           // its tables
	_ "golang.org/x/text/encoding/korean"             // its tables
	_ "golang.org/x/text/encoding/simplifiedchinese"  // its tables
	_ "golang.org/x/text/encoding/traditionalchinese" // its tables
)

// If a table shrinks, linking fails. If it grows, its end stays in the engine.
var (
	//go:linkname collateMainValues golang.org/x/text/collate.mainValues
	collateMainValues [1005824]byte
	//go:linkname collateMainExpandElem golang.org/x/text/collate.mainExpandElem
	collateMainExpandElem [187456]byte
	//go:linkname traditionalEncode0 golang.org/x/text/encoding/traditionalchinese.encode0
	traditionalEncode0 [85266]byte
	//go:linkname traditionalEncode1 golang.org/x/text/encoding/traditionalchinese.encode1
	traditionalEncode1 [58008]byte
	//go:linkname traditionalDecode golang.org/x/text/encoding/traditionalchinese.decode
	traditionalDecode [79128]byte
	//go:linkname simplifiedEncode0 golang.org/x/text/encoding/simplifiedchinese.encode0
	simplifiedEncode0 [57930]byte
	//go:linkname simplifiedDecode golang.org/x/text/encoding/simplifiedchinese.decode
	simplifiedDecode [47690]byte
	//go:linkname japaneseEncode0 golang.org/x/text/encoding/japanese.encode0
	japaneseEncode0 [41804]byte
	//go:linkname japaneseJis0208Decode golang.org/x/text/encoding/japanese.jis0208Decode
	japaneseJis0208Decode [22208]byte
	//go:linkname japaneseJis0212Decode golang.org/x/text/encoding/japanese.jis0212Decode
	japaneseJis0212Decode [14422]byte
	//go:linkname koreanEncode0 golang.org/x/text/encoding/korean.encode0
	koreanEncode0 [41786]byte
	//go:linkname koreanEncode1 golang.org/x/text/encoding/korean.encode1
	koreanEncode1 [22344]byte
	//go:linkname koreanDecode golang.org/x/text/encoding/korean.decode
	koreanDecode [35260]byte
)

// Sets returns the tables in each of package tables' files, in their order there.
func Sets() map[string][][]byte {
	return map[string][][]byte{
		"collation.bin": {collateMainValues[:], collateMainExpandElem[:]},
		"encodings.bin": {
			traditionalEncode0[:], traditionalEncode1[:], traditionalDecode[:], simplifiedEncode0[:], simplifiedDecode[:],
			japaneseEncode0[:], japaneseJis0208Decode[:], japaneseJis0212Decode[:], koreanEncode0[:], koreanEncode1[:], koreanDecode[:],
		},
	}
}
