package markup

import (
	"regexp"
	"strconv"
	"strings"
	"sync"
	"unicode/utf8"

	"golang.org/x/net/html"

	"github.com/frameloop/frameloop/dom"
	"github.com/frameloop/frameloop/internal/base/webtext"
	"github.com/frameloop/frameloop/internal/document/host"
	"github.com/frameloop/frameloop/trace"
)

// The HTML parser reports no positions. So each start tag whose position matters is given an extra
// attribute, with this name, whose value is an index into a list of marks.
const marker = "\x01frameloop"

func markerAttribute(index int) string { return " " + marker + `="` + strconv.Itoa(index) + `"` }

type mark struct {
	origin    *origin
	scriptEnd int       // the offset in the input just after </script>
	existing  *dom.Node // the open element that the tag stands for
}

type origin struct {
	tag, content trace.Position
	attributes   map[string]trace.Position
}

const originSlot = host.Slot[*origin](host.SourceSlot)

// TagPosition returns where the start tag of a script, style, link, iframe or unsimulated element begins in the file.
// Like the other positions, it is zero for an element that a script made. Columns count characters.
func TagPosition(element *dom.Node) trace.Position { return originOf(element).tag }

// ContentPosition returns where the text of a script or style element begins in the file.
func ContentPosition(element *dom.Node) trace.Position { return originOf(element).content }

// AttributePosition returns where the value of a style or on… attribute begins in the file.
func AttributePosition(element *dom.Node, name string) trace.Position {
	return originOf(element).attributes[name]
}

func originOf(element *dom.Node) origin {
	if o := originSlot.Get(element); o != nil {
		return *o
	}
	return origin{}
}

// markTags copies input to out, with markers, and appends their marks.
func markTags(out *strings.Builder, input string, marks []mark, file *locator) []mark {
	tokens := html.NewTokenizer(strings.NewReader(input))
	copied, openScript, foreign := 0, -1, 0
	for end := 0; ; {
		kind := tokens.Next()
		start := end
		end += len(tokens.Raw())
		switch kind {
		case html.ErrorToken:
			out.WriteString(input[copied:])
			return marks
		case html.EndTagToken:
			name, _ := tokens.TagName()
			if isForeignRoot(name) {
				foreign = max(foreign-1, 0)
			} else if string(name) == "script" && openScript >= 0 {
				marks[openScript].scriptEnd, openScript = end, -1
			}
		case html.StartTagToken, html.SelfClosingTagToken:
			name, _ := tokens.TagName()
			if kind == html.StartTagToken && isForeignRoot(name) {
				foreign++
			} else if kind == html.SelfClosingTagToken && foreign > 0 {
				tokens.NextIsNotRawText()
			}
			if string(name) == "script" {
				openScript = len(marks)
			} else if string(name) != "style" && string(name) != "link" && string(name) != "iframe" && !IsUnsimulated(string(name)) && !hasCode(tokens) {
				break
			}
			nameEnd := start + strings.IndexAny(input[start:end], webtext.Whitespace+"/>") // name is longer if it had a NUL
			out.WriteString(input[copied:nameEnd] + markerAttribute(len(marks)))
			copied = nameEnd
			marks = append(marks, mark{origin: file.origin(input, start, nameEnd, end)})
		}
		tokens.AllowCDATA(foreign > 0)
	}
}

// IsUnsimulated reports whether a lower-case name is that of an element which shows and does nothing here.
func IsUnsimulated(name string) bool {
	switch name {
	case "image", "use", "foreignobject", "lineargradient", "radialgradient", "pattern", "clippath", "mask", "filter", "marker",
		"textpath", "animate", "animatemotion", "animatetransform", "video", "audio", "marquee", "math", "map":
		return true
	}
	return false
}

func isForeignRoot(name []byte) bool { return string(name) == "svg" || string(name) == "math" }

func isCode(attribute string) bool { return attribute == "style" || strings.HasPrefix(attribute, "on") }

func hasCode(tag *html.Tokenizer) bool {
	for more := true; more; {
		var name []byte
		if name, _, more = tag.TagAttr(); isCode(string(name)) {
			return true
		}
	}
	return false
}

// A locator turns rising offsets in the input into positions in the file. The end of the input is
// the end of the file; what comes before that part was written by scripts.
type locator struct {
	source       string
	shift, first int // from an offset in the input to one in source; the first that has one
	offset       int
	position     trace.Position // of offset
}

func newLocator(file, source string, inputLength, fromFile int) *locator {
	return &locator{
		source: source, shift: len(source) - inputLength, first: inputLength - fromFile,
		position: trace.Position{File: file, Line: 1, Column: 1},
	}
}

func (l *locator) at(offset int) trace.Position {
	passed := l.source[l.offset : offset+l.shift]
	l.offset += len(passed)
	if i := strings.LastIndexByte(passed, '\n'); i >= 0 {
		l.position.Line += int32(strings.Count(passed, "\n"))
		l.position.Column, passed = 1, passed[i+1:]
	}
	l.position.Column += int32(utf8.RuneCountInString(passed))
	return l.position
}

// attributePattern captures a name, then a value in double quotes, single quotes or none.
var attributePattern = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`([^\s/>=]+)(?:\s*=\s*(?:"([^"]*)"|'([^']*)'|([^\s>]*)))?`)
})

func (l *locator) origin(input string, start, nameEnd, end int) *origin {
	if start < l.first {
		return nil
	}
	o := &origin{tag: l.at(start)}
	if attributes := input[nameEnd:end]; strings.Contains(attributes, "=") {
		o.attributes = map[string]trace.Position{}
		for _, found := range attributePattern().FindAllStringSubmatchIndex(attributes, -1) {
			name, value := webtext.Lower(attributes[found[2]:found[3]]), max(found[4], found[6], found[8])
			if _, repeated := o.attributes[name]; isCode(name) && value >= 0 && !repeated {
				o.attributes[name] = l.at(nameEnd + value)
			}
		}
	}
	o.content = l.at(end)
	return o
}
