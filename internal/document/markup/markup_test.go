package markup_test

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/frameloop/frameloop/dom"
	"github.com/frameloop/frameloop/internal/document/markup"
	"github.com/frameloop/frameloop/limit"
)

// parse returns the document's HTML at each script, and at the end. A script writes each of the
// parts of its text between "|".
func parse(t *testing.T, source string) (stages []string) {
	t.Helper()
	doc := dom.NewDocument()
	parser := markup.NewParser(doc, "page.html", source)
	var run func(*dom.Node)
	run = func(script *dom.Node) {
		text := script.ChildText()
		script.Remove()
		for part := range strings.SplitSeq(text, "|") {
			if err := parser.Write(strings.ReplaceAll(part, `\/`, "/"), run); err != nil {
				t.Fatal(err)
			}
		}
		stages = append(stages, markup.Inner(doc.DocumentElement()))
	}
	for {
		script, err := parser.Next()
		if err != nil {
			t.Fatal(err)
		}
		if script == nil {
			return append(stages, markup.Inner(doc.DocumentElement()))
		}
		run(script)
	}
}

func TestParserStopsAtScripts(t *testing.T) {
	body := func(html string) string { return "<head></head><body>" + html + "</body>" }
	for _, test := range []struct {
		source string
		want   []string
	}{
		{"<script></script><p>a", []string{"<head></head>", body("<p>a</p>")}},
		{"<p>a<SCRIPT></SCRIPT>b</p>c", []string{body("<p>a</p>"), body("<p>ab</p>c")}},
		{"<body><template><script>x</script></template>", []string{body("<template><script>x</script></template>")}},
		{"<body><script>never closed", []string{body("<script>never closed</script>")}},
		{"<script><b>hi</script>!", []string{body("<b>hi</b>"), body("<b>hi!</b>")}},
		{"<body><script><table>|<tr>|<t|d>1|</table></script>2", []string{
			body("<table><tbody><tr><td>1</td></tr></tbody></table>"), body("<table><tbody><tr><td>1</td></tr></tbody></table>2"),
		}},
		{`<body><script><script>a<\/script>b|c</script>d`, []string{body("a"), body("abc"), body("abcd")}},
		{`<body><script><script src=x>a<\/script>b|c</script>d`, []string{body(`<script src="x">a</script>`), body("a"), body("abcd")}},
		{"<body></body><script>x</script>y", []string{body("x"), body("xy")}},
		{`<svg><style><![CDATA[a>b<i onclick=x>]]></style></svg>`, []string{body("<svg><style>a&gt;b&lt;i onclick=x&gt;</style></svg>")}},
	} {
		if got := parse(t, test.source); !slices.Equal(got, test.want) {
			t.Errorf("%s\n got %q\nwant %q", test.source, got, test.want)
		}
	}
}

func TestPositionsAreTheFilesOwn(t *testing.T) {
	doc := dom.NewDocument()
	parser := markup.NewParser(doc, "p.html", "<!-- <script> -->\r\n你好<script id=a>\r\n</script><b id=b title='onclick=no'\n  onClick = \"go()\">")
	first, err := parser.Next()
	if err := errors.Join(err, parser.Write("<i>\n\n", nil), parser.Finish()); err != nil {
		t.Fatal(err)
	}
	got := fmt.Sprint(markup.TagPosition(first), markup.ContentPosition(first), markup.AttributePosition(doc.ElementByID("b"), "onclick"))
	if want := "p.html:2:3 p.html:2:16 p.html:4:14"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestQuirksMode(t *testing.T) {
	for doctype, want := range map[string]bool{
		"": true, "<!DOCTYPE HTML>": false,
		`<!DOCTYPE HTML PUBLIC "-//W3C//DTD HTML 4.01 Transitional//EN">`:             true,
		`<!DOCTYPE HTML PUBLIC "-//W3C//DTD HTML 4.01 Transitional//EN" "loose.dtd">`: false,
	} {
		doc := dom.NewDocument()
		if err := markup.NewParser(doc, "", doctype).Finish(); err != nil || doc.Quirks != want {
			t.Errorf("%q: quirks is %v, error %v", doctype, doc.Quirks, err)
		}
	}
}

func TestFragmentsParseInContext(t *testing.T) {
	doc := dom.NewDocument()
	for _, test := range []struct{ context, source, want string }{
		{"tr", "<td>a", "<td>a</td>"},
		{"div", "<td>a<br/>&nbsp;<p title='\"&'>", `a<br>&nbsp;<p title="&quot;&amp;"></p>`},
		{"textarea", "<b>", "&lt;b&gt;"},
		{"div", `<svg viewbox="0"><use xlink:href="#a"/></svg>`, `<svg viewBox="0"><use xlink:href="#a"></use></svg>`},
	} {
		fragment, err := markup.ParseFragment(doc.CreateElement(test.context), test.source)
		if err != nil || markup.Inner(fragment) != test.want {
			t.Errorf("%q in %s: got %q, %v", test.source, test.context, markup.Inner(fragment), err)
		}
	}
	_, err := markup.ParseFragment(doc.CreateElement("div"), strings.Repeat("<div>", 600))
	if _, ok := errors.AsType[*limit.Error](err); !ok {
		t.Errorf("deep nesting gave %v", err)
	}
}

// Whatever a script writes, the parser's markers stay out of the document.
func FuzzParser(f *testing.F) {
	f.Add("<table><b onclick=x><script></script><td>", "<p style=a><i>")
	f.Add("<i\x00\x00 on>", "")
	f.Fuzz(func(t *testing.T, source, written string) {
		if strings.Contains(source+written, "\x01") {
			t.Skip()
		}
		doc := dom.NewDocument()
		parser := markup.NewParser(doc, "", source)
		if script, _ := parser.Next(); script != nil {
			_ = parser.Write(written, func(*dom.Node) {})
		}
		_ = parser.Finish()
		if html := markup.Inner(doc.Node); strings.Contains(html, "\x01frameloop") {
			t.Errorf("a marker shows in %q", html)
		}
	})
}
