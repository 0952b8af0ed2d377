package files

import (
	"bytes"
	"path/filepath"
	"strings"
	"unicode/utf8"

	"golang.org/x/net/html/charset"
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/frameloop/frameloop/internal/base/tables"
	"github.com/frameloop/frameloop/internal/view/words"
)

// ByteOrderMark starts a file to override the encoding that it declares.
const ByteOrderMark = "\uFEFF"

// Decode decodes data from an encoding, unless a byte-order mark says otherwise. It is lossy if some bytes were not text.
// https://encoding.spec.whatwg.org/#decode
func Decode(data []byte, from encoding.Encoding) (text string, lossy bool) {
	return decode(data, unicode.BOMOverride(from.NewDecoder()))
}

// DecodeUTF8 is Decode for what is UTF-8 whatever its mark says: a module, JSON, a body's text.
// https://encoding.spec.whatwg.org/#utf-8-decode
func DecodeUTF8(data []byte) (text string, lossy bool) {
	return decode(data, unicode.UTF8BOM.NewDecoder())
}

func decode(data []byte, decoder transform.Transformer) (text string, lossy bool) {
	decoded, _, _ := transform.Bytes(decoder, data) // a decoder replaces what it cannot read, and so never fails
	return string(decoded), !utf8.Valid(data) && bytes.ContainsRune(decoded, utf8.RuneError)
}

// Text is Decode from UTF-8, for a caller that has no one to tell of a loss.
func Text(data []byte) string {
	text, _ := Decode(data, unicode.UTF8)
	return text
}

// A Source is the text of a file that the user named.
type Source struct {
	Text string
	// Encoding is the one that the file declares, in which its scripts and style sheets are read too.
	Encoding encoding.Encoding
	Lossy    bool
}

// DecodeFile returns the source in a file's data.
func DecodeFile(name string, data []byte) Source {
	s := Source{Encoding: declared(name, data)}
	if extension := strings.ToLower(filepath.Ext(name)); extension == ".mjs" || extension == ".mts" {
		s.Text, s.Lossy = DecodeUTF8(data)
	} else {
		s.Text, s.Lossy = Decode(data, s.Encoding)
	}
	return s
}

// Given returns the source of a file that is text already.
func Given(name, text string) Source {
	return Source{Text: strings.TrimPrefix(text, ByteOrderMark), Encoding: declared(name, []byte(text))}
}

// declared returns the encoding in a page's meta element. A mark overrides that with UTF-8, which is also the default.
// Departure: Chromium's default depends on the user's language.
func declared(name string, data []byte) encoding.Encoding {
	found, label, _ := charset.DetermineEncoding(data, "")
	if !IsHTML(name) || strings.HasPrefix(label, "utf-") || found == charmap.Windows1252 { // a declared windows-1252 comes wrapped
		return unicode.UTF8
	}
	tables.NeedEncoding(label)
	return found
}

// Named returns the encoding that has a label, or else the fallback.
func Named(label string, fallback encoding.Encoding) encoding.Encoding {
	if found, name := charset.Lookup(label); found != nil {
		tables.NeedEncoding(name)
		return found
	}
	return fallback
}

// Garbled says where the lossy decoding of a file first replaced something.
func Garbled(name, text string) words.Message {
	before := text[:max(0, strings.IndexRune(text, utf8.RuneError))]
	return words.Say("files.garbled").Text("file", filepath.Base(name)).Int("line", 1+strings.Count(before, "\n"))
}

// IsHTML reports whether a file's name makes it a page.
func IsHTML(name string) bool {
	extension := strings.ToLower(filepath.Ext(name))
	return extension == ".html" || extension == ".htm"
}
