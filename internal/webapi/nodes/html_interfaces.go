package nodes

import (
	"slices"
	"strings"
	"sync"

	"github.com/frameloop/frameloop/dom"
	"github.com/frameloop/frameloop/internal/base/webtext"
)

// An htmlInterface is HTML<name>Element. Other packages add what is not plain reflection.
type htmlInterface struct {
	name, tags string
	reflections
}

// https://html.spec.whatwg.org/multipage/indices.html#element-interfaces
var htmlInterfaces = [...]htmlInterface{
	{"Anchor", "a", reflections{strings: "target download rel hreflang type name referrerPolicy"}},
	{"Area", "area", reflections{strings: "alt coords shape target download rel"}},
	{"Audio", "audio", reflections{}},
	{"Base", "base", reflections{strings: "target", urls: "href"}},
	{"Body", "body", reflections{strings: "bgColor background text link"}},
	{"BR", "br", reflections{strings: "clear"}},
	{"Button", "button", reflections{
		strings:  "name value formEnctype formMethod formTarget",
		booleans: "disabled formNoValidate",
		urls:     "formAction",
	}},
	{"Canvas", "canvas", reflections{}},
	{"Data", "data", reflections{strings: "value"}},
	{"DataList", "datalist", reflections{}},
	{"Details", "details", reflections{strings: "name", booleans: "open"}},
	{"Dialog", "dialog", reflections{}},
	{"Div", "div", reflections{strings: "align"}},
	{"DList", "dl", reflections{}},
	{"Embed", "embed", reflections{strings: "type width height name", urls: "src"}},
	{"FieldSet", "fieldset", reflections{strings: "name", booleans: "disabled"}},
	{"Font", "font", reflections{strings: "color face size"}},
	{"Form", "form", reflections{
		strings:  "name target rel acceptCharset=accept-charset autocomplete",
		booleans: "noValidate",
		urls:     "action",
	}},
	{"Frame", "frame", reflections{strings: "name", urls: "src"}},
	{"FrameSet", "frameset", reflections{strings: "cols rows"}},
	{"Head", "head", reflections{}},
	{"Heading", "h1 h2 h3 h4 h5 h6", reflections{strings: "align"}},
	{"HR", "hr", reflections{strings: "align color size width"}},
	{"Html", "html", reflections{}},
	{"IFrame", "iframe", reflections{strings: "srcdoc name allow width height", urls: "src"}},
	{"Image", "img", reflections{strings: "alt srcset sizes useMap name align border loading decoding", urls: "src"}},
	{"Input", "input", reflections{
		strings:  "accept alt autocomplete defaultValue=value formEnctype formMethod formTarget max min name pattern placeholder step",
		booleans: "defaultChecked=checked disabled formNoValidate multiple readOnly required",
		urls:     "formAction src",
		integers: "maxLength:-1 minLength:-1 size:20",
	}},
	{"Label", "label", reflections{strings: "htmlFor=for"}},
	{"Legend", "legend", reflections{strings: "align"}},
	{"LI", "li", reflections{strings: "type", integers: "value"}},
	{"Link", "link", reflections{strings: "rel as media hreflang type integrity crossOrigin", booleans: "disabled", urls: "href"}},
	{"Map", "map", reflections{strings: "name"}},
	{"Marquee", "marquee", reflections{}},
	{"Media", "", reflections{strings: "preload", booleans: "autoplay loop controls defaultMuted=muted", urls: "src"}},
	{"Menu", "menu", reflections{}},
	{"Meta", "meta", reflections{strings: "name httpEquiv=http-equiv content media"}},
	{"Meter", "meter", reflections{}},
	{"Mod", "ins del", reflections{strings: "dateTime", urls: "cite"}},
	{"Object", "object", reflections{strings: "type name width height", urls: "data"}},
	{"OList", "ol", reflections{strings: "type", booleans: "reversed", integers: "start:1"}},
	{"OptGroup", "optgroup", reflections{strings: "label", booleans: "disabled"}},
	{"Option", "option", reflections{booleans: "disabled defaultSelected=selected"}},
	{"Output", "output", reflections{strings: "name"}},
	{"Paragraph", "p", reflections{strings: "align"}},
	{"Param", "param", reflections{strings: "name value"}},
	{"Picture", "picture", reflections{}},
	{"Pre", "pre listing xmp", reflections{}},
	{"Progress", "progress", reflections{}},
	{"Quote", "blockquote q", reflections{urls: "cite"}},
	{"Script", "script", reflections{strings: "type charset integrity crossOrigin", booleans: "defer noModule", urls: "src"}},
	{"Select", "select", reflections{strings: "autocomplete name", booleans: "disabled multiple required", integers: "size"}},
	{"Slot", "slot", reflections{strings: "name"}},
	{"Source", "source", reflections{strings: "type srcset sizes media", urls: "src"}},
	{"Span", "span", reflections{}},
	{"Style", "style", reflections{strings: "media type"}},
	{"Table", "table", reflections{strings: "align bgColor border cellPadding cellSpacing width"}},
	{"TableCaption", "caption", reflections{strings: "align"}},
	{"TableCell", "td th", reflections{strings: "headers scope abbr align vAlign bgColor width height", integers: "colSpan:1 rowSpan:1"}},
	{"TableCol", "col colgroup", reflections{strings: "align width", integers: "span:1"}},
	{"TableRow", "tr", reflections{strings: "align vAlign bgColor"}},
	{"TableSection", "thead tbody tfoot", reflections{strings: "align vAlign"}},
	{"Template", "template", reflections{}},
	{"TextArea", "textarea", reflections{
		strings:  "autocomplete name placeholder wrap",
		booleans: "disabled readOnly required",
		integers: "cols:20 rows:2 maxLength:-1 minLength:-1",
	}},
	{"Time", "time", reflections{strings: "dateTime"}},
	{"Title", "title", reflections{}},
	{"Track", "track", reflections{strings: "kind srclang label", booleans: "default", urls: "src"}},
	{"UList", "ul", reflections{strings: "type"}},
	{"Unknown", "", reflections{}},
	{"Video", "video", reflections{booleans: "playsInline", urls: "poster", integers: "width height"}},
}

// plainTags are the elements that have no interface of their own.
const plainTags = `abbr acronym address article aside b basefont bdi bdo big center cite code dd dfn dt em
	figcaption figure footer header hgroup i kbd main mark nav nobr noembed noframes noscript plaintext rb rp
	rt rtc ruby s samp search section small strike strong sub summary sup tt u var wbr`

// svgInterfaces lists the SVG elements that have an interface here, SVG<name>Element.
const svgInterfaces = "SVG A Circle Defs Ellipse G Image Line Path Polygon Polyline Rect Text Use"

var interfaceOfTag = sync.OnceValue(func() map[string]string {
	names := map[string]string{}
	for tag := range strings.FieldsSeq(plainTags) {
		names[tag] = "HTMLElement"
	}
	for _, i := range htmlInterfaces {
		for tag := range strings.FieldsSeq(i.tags) {
			names[tag] = "HTML" + i.name + "Element"
		}
	}
	return names
})

// https://html.spec.whatwg.org/multipage/dom.html#elements-in-the-dom:element-interface
func elementInterface(namespace, localName string) string {
	switch namespace {
	case dom.HTMLNamespace:
		if name := interfaceOfTag()[localName]; name != "" {
			return name
		}
		if webtext.IsCustomElementName(localName) {
			return "HTMLElement"
		}
		return "HTMLUnknownElement"
	case dom.SVGNamespace:
		for name := range strings.FieldsSeq(svgInterfaces) {
			if webtext.Lower(name) == localName {
				return "SVG" + name + "Element"
			}
		}
		return "SVGElement"
	case dom.MathMLNamespace:
		return "MathMLElement"
	}
	return "Element"
}

func (b *Bindings) defineElements() {
	b.define("HTMLElement", "Element", b.describeHTMLElement, b.describeDataset, b.describeInnerText, b.describeHTMLConstructor)
	for index := range htmlInterfaces {
		i, parent := &htmlInterfaces[index], "HTMLElement"
		if i.name == "Audio" || i.name == "Video" {
			parent = "HTMLMediaElement"
		}
		b.define("HTML"+i.name+"Element", parent, func(m members) {
			m.reflect(i.reflections)
			b.describeHTMLConstructor(m)
			b.describeSpecialMembers(m, i.name)
		})
	}
	b.define("MathMLElement", "Element", b.describeDataset)
	b.define("SVGElement", "Element", b.describeDataset, describeSVGElement)
	b.define("SVGGraphicsElement", "SVGElement")
	b.define("SVGGeometryElement", "SVGGraphicsElement")
	for name := range strings.FieldsSeq(svgInterfaces) {
		parent := "SVGGraphicsElement"
		if slices.Contains([]string{"Circle", "Ellipse", "Line", "Path", "Polygon", "Polyline", "Rect"}, name) {
			parent = "SVGGeometryElement"
		}
		b.define("SVG"+name+"Element", parent)
	}
}

func (b *Bindings) describeSpecialMembers(m members, name string) {
	switch name {
	case "Anchor", "Area":
		b.describeHyperlink(m)
		m.text("text", (*dom.Node).TextContent, setText)
	case "Link":
		m.tokenList("relList", "rel")
	case "Meter", "Progress":
		describeGauge(m)
	case "Script":
		describeScript(m)
	case "Slot":
		describeSlot(m)
	case "Table":
		b.describeTable(m)
	case "TableCell":
		m.Int("cellIndex", func(cell *dom.Node) int { return slices.Index(cellsOf(cell.Parent()), cell) }, nil)
	case "TableRow":
		b.describeTableRow(m)
	case "TableSection":
		b.describeTableSection(m)
	case "Template":
		m.Node("content", (*dom.Node).TemplateContent)
	case "Title":
		m.text("text", (*dom.Node).ChildText, setText)
	}
}
