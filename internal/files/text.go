package files

import (
	"path/filepath"
	"strings"
	"unicode/utf8"

	"golang.org/x/net/html/charset"
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// Text decodes a script or a style sheet: UTF-8, unless a byte-order mark says otherwise.
func Text(data []byte) string { return Decode(data, unicode.UTF8) }

// Decode decodes data from an encoding, unless a byte-order mark says otherwise.
func Decode(data []byte, from encoding.Encoding) string {
	// The decoders replace what they cannot read, and so never fail.
	text, _, _ := transform.Bytes(unicode.BOMOverride(from.NewDecoder()), data)
	return string(text)
}

// Encoding returns the encoding of a program's main file.
func Encoding(name string, data []byte) encoding.Encoding {
	found, label, _ := charset.DetermineEncoding(data, "")
	// The library's default is windows-1252, and ours is UTF-8.
	if !IsHTML(name) || label == "utf-8" || label == "windows-1252" && utf8.Valid(data) {
		return unicode.UTF8
	}
	return found
}

// IsHTML reports whether a file's name makes it a page.
func IsHTML(name string) bool {
	extension := strings.ToLower(filepath.Ext(name))
	return extension == ".html" || extension == ".htm"
}
