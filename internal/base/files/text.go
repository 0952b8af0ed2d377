package files

import (
	"bytes"
	"fmt"
	"path/filepath"
	"strings"
	"unicode/utf8"

	"golang.org/x/net/html/charset"
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// ByteOrderMark starts a file to override the encoding that it declares.
const ByteOrderMark = "\uFEFF"

// Text decodes a script or a style sheet: UTF-8, unless a byte-order mark says otherwise.
func Text(data []byte) string { return Decode(data, unicode.UTF8) }

// Decode decodes data from an encoding, unless a byte-order mark says otherwise.
func Decode(data []byte, from encoding.Encoding) string {
	// The decoders replace what they cannot read, and so never fail.
	text, _, _ := transform.Bytes(unicode.BOMOverride(from.NewDecoder()), data)
	return string(text)
}

// Encoding returns the encoding that a program's main file declares, or else UTF-8.
func Encoding(name string, data []byte) encoding.Encoding {
	if !IsHTML(name) {
		return unicode.UTF8
	}
	// The library reads 1,024 bytes. It defaults to UTF-8 only if they are valid, and not all ASCII.
	start := append(bytes.ToValidUTF8(data[:min(len(data), 1020)], nil), "é "...)
	_, label, _ := charset.DetermineEncoding(start, "")
	found, _ := charset.Lookup(label)
	return found
}

// Garbled returns an error if decoding a file's data to text had to replace some of it.
func Garbled(name string, data []byte, text string) error {
	at := strings.IndexRune(text, utf8.RuneError)
	if at < 0 || utf8.Valid(data) {
		return nil
	}
	line := 1 + strings.Count(text[:at], "\n")
	return fmt.Errorf("%s:%d has bytes that are not UTF-8, which show as %c: convert the file to UTF-8",
		filepath.Base(name), line, utf8.RuneError)
}

// IsHTML reports whether a file's name makes it a page.
func IsHTML(name string) bool {
	extension := strings.ToLower(filepath.Ext(name))
	return extension == ".html" || extension == ".htm"
}
