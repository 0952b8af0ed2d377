package browser

import (
	"regexp"
	"slices"
	"strings"

	"github.com/frameloop/frameloop/dom"
	"github.com/frameloop/frameloop/internal/document/host"
	"github.com/frameloop/frameloop/internal/document/markup"
	"github.com/frameloop/frameloop/internal/js/syntax"
	"github.com/frameloop/frameloop/internal/loop/network"
	"github.com/frameloop/frameloop/internal/webapi/input"
	"github.com/frameloop/frameloop/trace"
)

var (
	// A type that browsers skip is mostly data: JSON, a template, a shader. These words mark one that is code.
	codeType = regexp.MustCompile(`\b(babel|[jt]sx?|(java|ecma|type|coffee|live|vb)script[\d.]*|modules?|python3?|m?py|ruby|lua|partytown)\b`)
	dataType = regexp.MustCompile(`json|template|tmpl`)
	// codeInMarkup finds what may run in a frame's document.
	codeInMarkup = regexp.MustCompile(`(?i)<(script|i?frame|object|embed)\b|<[^>]*[\s"'](on[a-z]+\s*=|javascript:)|<meta[^>]*refresh`)
)

// frameSources has the attribute that names the document of each element that embeds one.
var frameSources = map[string]string{"iframe": "src", "frame": "src", "embed": "src", "object": "data"}

// ignored follows the code that the page holds and the simulation does not run. Whether that leaves
// a gap is known only later: a compiler in the page may yet read a script, or a listener wait for a frame.
type ignored struct {
	*window
	blocks map[*dom.Node]*ignoredBlock
	order  []*dom.Node
}

type ignoredBlock struct {
	url string
	// hasCode is false for a script once it has been read. excused is for a frame that is mocked as failing.
	hasCode, excused bool
}

func (i *ignored) block(element *dom.Node) *ignoredBlock {
	if i.blocks[element] == nil {
		i.blocks[element], i.order = &ignoredBlock{}, append(i.order, element)
	}
	return i.blocks[element]
}

func (w *window) watchIgnoredCode() {
	w.ignored = &ignored{window: w, blocks: map[*dom.Node]*ignoredBlock{}}
	host.Watch(w.document, host.Watcher{
		Connected: w.ignored.frame,
		Attribute: func(c host.AttributeChange) {
			if (c.Name == "src" || c.Name == "data") && c.Element.IsConnected() {
				w.ignored.frame(c.Element)
			}
		},
	})
}

// script takes a script element whose type the browser does not know.
func (i *ignored) script(element *dom.Node) {
	kind := strings.ToLower(element.Attr("type"))
	if i.blocks[element] != nil || !codeType.MatchString(kind) || dataType.MatchString(kind) {
		return
	}
	b := i.block(element)
	b.hasCode = element.HasAttr("src") || strings.TrimSpace(element.ChildText()) != ""
	if element.HasAttr("src") {
		b.url, _ = i.client.Resolve(element.Attr("src"))
	}
}

// read is called when a script reads an element's source, as a compiler in the page does.
func (i *ignored) read(element *dom.Node) {
	if b := i.blocks[element]; b != nil && b.url == "" && markup.IsScript(element) {
		b.hasCode = false
	}
}

func (i *ignored) frame(element *dom.Node) {
	attribute, embeds := frameSources[element.Tag()]
	// An iframe is loaded, unless its address is a script.
	if !embeds || element.Tag() == "iframe" && !strings.HasPrefix(element.Attr("src"), "javascript:") {
		return
	}
	b, source := i.block(element), strings.TrimSpace(element.Attr(attribute))
	var hasCode bool
	switch url, err := i.client.Resolve(source); {
	case source == "", err != nil, strings.HasPrefix(url, "about:"):
	case strings.HasPrefix(url, "javascript:"):
		hasCode = strings.Contains(url, "(") && !strings.HasPrefix(url, "javascript:void")
	default:
		response, _ := i.client.LoadAtOnce(network.Request{Via: element.Tag(), URL: url, Pos: i.positionOf(element)})
		isMarkup := strings.Contains(response.Type, "html") || strings.Contains(response.Type, "xml")
		hasCode, b.excused = isMarkup && codeInMarkup.Match(response.Body), !response.OK()
		if strings.HasPrefix(url, "http") {
			b.url = url
		}
	}
	sandbox, sandboxed := element.LookupAttr("sandbox")
	b.hasCode = b.hasCode || hasCode && (!sandboxed || strings.Contains(sandbox, "allow-scripts"))
}

func (i *ignored) gaps() (gaps []trace.Gap) {
	parser := i.loader.parser
	if script := parser.Unclosed; script != nil {
		gaps = append(gaps, trace.Gap{
			Kind: trace.IgnoredScript, Via: trace.ViaScript, Detail: trace.UnclosedScript, Element: script.String(), Pos: markup.TagPosition(script),
		})
	}
	if file, text := parser.Source(); isBareScript(text) {
		gaps = append(gaps, trace.Gap{
			Kind: trace.IgnoredScript, Via: trace.ViaScript, Detail: trace.BareScript, Pos: trace.Position{File: file, Line: 1, Column: 1},
		})
	}
	for _, element := range i.order {
		b, gap := i.blocks[element], trace.Gap{Element: element.String(), Pos: markup.TagPosition(element)}
		switch isScript := markup.IsScript(element); {
		case isScript && b.hasCode && !i.server.Asked(b.url):
			gap.Kind, gap.Via, gap.Subject = trace.IgnoredScript, trace.ViaScript, element.Attr("type")
		case !isScript && (b.hasCode || !b.excused && input.Listens(element, "load")):
			gap.Kind, gap.Via, gap.Subject = trace.IgnoredFrame, element.Tag(), b.url
		default:
			continue
		}
		if !slices.Contains(gaps, gap) {
			gaps = append(gaps, gap)
		}
	}
	return gaps
}

// isBareScript reports whether a page's text is JavaScript that calls something, with no markup around it.
func isBareScript(text string) bool {
	if strings.HasPrefix(strings.TrimSpace(text), "<") || !strings.Contains(text, "(") {
		return false
	}
	source := syntax.Source{Text: text}
	_, fault := syntax.ParseClassic(source, "", "")
	return fault == nil || syntax.IsModule(source)
}
