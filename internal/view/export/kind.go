package export

import (
	"bytes"
	"encoding/json"
	"encoding/xml"

	"github.com/frameloop/frameloop/internal/view/words"
)

// A Kind is a format that is exported. Files are told to be of one by their content, never by their name.
type Kind struct {
	noun words.Message
	// begins reports whether a file of the kind could begin so. It gets up to headBytes.
	begins func(head []byte) bool
}

const headBytes = 64 << 10

// The kinds of export.
var (
	KindScreenshot = Kind{words.Say("export.kind.png"), func(head []byte) bool { return bytes.HasPrefix(head, []byte("\x89PNG\r\n\x1a\n")) }}
	KindGIF        = Kind{words.Say("export.kind.gif"), func(head []byte) bool { return bytes.HasPrefix(head, []byte("GIF89a")) }}
	KindTrace      = Kind{words.Say("export.kind.trace"), beginsTrace}
	KindReport     = Kind{words.Say("export.kind.report"), beginsReport}
	KindJUnit      = Kind{words.Say("export.kind.junit"), beginsJUnit}
)

func beginsTrace(head []byte) bool {
	decoder := json.NewDecoder(bytes.NewReader(head))
	if first, _ := decoder.Token(); first != json.Delim('{') {
		return false
	}
	for {
		key, err := decoder.Token()
		if key == "traceEvents" {
			value, _ := decoder.Token()
			return value == json.Delim('[')
		}
		if err != nil || decoder.Decode(new(json.RawMessage)) != nil {
			return false
		}
	}
}

// beginsReport looks for parts of report.html that every release has written.
func beginsReport(head []byte) bool {
	frame, _, hasRun := bytes.Cut(head, []byte(`<script type="application/json" id="run">{"title":`))
	return hasRun && bytes.HasPrefix(frame, []byte("<!doctype html>")) && bytes.Contains(frame, []byte(" · frameloop</title>"))
}

func beginsJUnit(head []byte) bool {
	decoder := xml.NewDecoder(bytes.NewReader(head))
	for {
		token, err := decoder.Token()
		if text, ok := token.(xml.CharData); err != nil || ok && len(bytes.TrimSpace(text)) > 0 {
			return false
		}
		if root, ok := token.(xml.StartElement); ok {
			return root.Name.Local == "testsuites" || root.Name.Local == "testsuite"
		}
	}
}
