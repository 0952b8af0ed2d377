package style

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/frameloop/frameloop/dom"
	"github.com/frameloop/frameloop/internal/document/host"
	"github.com/frameloop/frameloop/internal/document/markup"
	"github.com/frameloop/frameloop/internal/loop/clock"
	"github.com/frameloop/frameloop/internal/loop/tracer"
	"github.com/frameloop/frameloop/internal/render/css"
	"github.com/frameloop/frameloop/internal/view/words"
	"github.com/frameloop/frameloop/trace"
)

func open(t rapid.TB, page string) (*dom.Document, *Engine) {
	t.Helper()
	doc := dom.NewDocument()
	e := NewEngine(doc, Options{Width: 800, Height: 600})
	if _, err := markup.NewParser(doc, "page.html", page).Next(); err != nil {
		t.Fatal(err)
	}
	e.Update()
	return doc, e
}

func TestComputedValues(t *testing.T) {
	for _, test := range []struct{ sheet, property, want string }{
		{"", "display", "block"},
		{"", "margin-top", "16px"},
		{"#a{width:1px} p.b.b{width:2px}", "width", "1px"},
		{"#a{width:1px} p{width:2px!important}", "width", "2px"},
		{"div{font-size:10px} p{font-size:150%;width:2em}", "width", "30px"},
		{"html{font-size:20px} p{width:calc(50% - 2*1rem + 1vw)}", "width", "calc(50% - 32px)"},
		{"p{font-family:monospace}", "font-size", "13px"},
		{"div{--x:3px} p{margin:var(--x) var(--y,4px)}", "margin-left", "4px"},
		{"p{--x:var(--y,1px);--y:var(--x,2px);width:var(--x,3px)}", "width", "3px"},
		{"p{--n:5;width:1px;width:var(--n)px}", "width", "auto"},
		{"div{color:red} p{color:currentcolor}", "color", "rgb(255, 0, 0)"},
		{"div{width:7px} p{width:inherit}", "width", "7px"},
		{"p{margin:0} p{margin:revert}", "margin-top", "16px"},
		{"div{text-align:right} p{text-align:-internal-center}", "text-align", "right"},
		{"p{direction:rtl;padding-inline-start:3px}", "padding-right", "3px"},
		{"@layer a,b; @layer b{p{top:1px}} @layer a{#a{top:2px}}", "top", "1px"},
		{"@layer a{p{top:1px!important}} #a{top:2px!important}", "top", "1px"},
		{"div{ & > p{top:1px; @media (width>700px){top:2px}} }", "top", "2px"},
		{"@supports not (display:grid){p{top:1px}}", "top", "auto"},
		{"p{box-shadow:inset 1px 2px red}", "box-shadow", "rgb(255, 0, 0) 1px 2px 0px 0px inset"},
		{"p{background:url(a) right 5px top/cover}", "background-position-x", "calc(100% - 5px)"},
	} {
		doc, _ := open(t, "<!doctype html><style>"+test.sheet+"</style><div><p id=a class=b>")
		if got := Of(doc.ElementByID("a")).Get(test.property).String(); got != test.want {
			t.Errorf("%s: %s is %s, want %s", test.sheet, test.property, got, test.want)
		}
	}
}

func TestDefaultSheetHasNothingToSkip(t *testing.T) {
	options := css.Options{Skipped: func(_ int, message words.Message) { t.Error(message) }}
	if rules := options.ParseSheet(strings.ReplaceAll(defaultSheet, "svg|", "")); len(rules) != strings.Count(defaultSheet, "{") {
		t.Errorf("got %d rules", len(rules))
	}
}

// The typed initial style is written out for speed, so it must be held to the table of properties.
func TestInitialStyleAgreesWithInitialValues(t *testing.T) {
	b := builder{*Initial(), *Initial()}
	for _, p := range css.Longhands() {
		if set := table().bindings[p.ID].set; set != nil {
			set(&b, b.Value(p))
		}
	}
	if got, want := describe(&b.Style), describe(Initial()); got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
}

func describe(s *Style) string {
	if s == nil {
		return "none"
	}
	return fmt.Sprintf("%+v\n", []any{
		*s.Box, *s.Size, *s.Margin, *s.Padding, *s.Inset, *s.Border, *s.Flex, *s.Grid, *s.Background,
		*s.Effects, s.Transform.Matrix(10, 10), *s.Generated, *s.Font, *s.Text, *s.Inherited,
	})
}

func TestChangeRestylesOnlyWhatItReaches(t *testing.T) {
	page := "<!doctype html><style>li:hover{color:red} .on b{opacity:.5} .wide{width:5px} .flex{display:flex}</style><ul>" +
		"<li id=a><b></b><i></i></li>" + strings.Repeat("<li><b></b><i></i></li>", 100)
	for _, test := range []struct {
		name     string
		change   func(*dom.Node)
		restyled int
		visible  bool
	}{
		{"unused class", func(n *dom.Node) { n.SetAttr("class", "other") }, 0, false},
		{"unrendered property", func(n *dom.Node) { n.SetAttr("style", "touch-action: none") }, 1, false},
		{"own class", func(n *dom.Node) { n.SetAttr("class", "wide") }, 1, true},
		{"ancestor's class", func(n *dom.Node) { n.SetAttr("class", "on") }, 1, true},
		{"display", func(n *dom.Node) { n.SetAttr("class", "flex") }, 3, true},
		{"inline style", func(n *dom.Node) { n.SetAttr("style", "height: 3px") }, 1, true},
		{"hover", func(n *dom.Node) {
			for ; n.IsElement(); n = n.Parent() {
				host.SetState(n, host.Hover, true)
			}
		}, 3, true},
	} {
		doc, e := open(t, page)
		test.change(doc.ElementByID("a"))
		result := e.Update()
		visible := slices.ContainsFunc(result.Changes, func(c Change) bool { return c.Visible })
		if result.Restyled != test.restyled || visible != test.visible {
			t.Errorf("%s: restyled %d (visibly: %v), want %d (%v)", test.name, result.Restyled, visible, test.restyled, test.visible)
		}
	}
}

func TestSkippedCSSIsNotedWithItsPlace(t *testing.T) {
	var notes []string
	trail := tracer.New(clock.NewClock(1), trace.Everything, func(e trace.Event) { notes = append(notes, e.Pos.String()+" "+e.Text) })
	doc := dom.NewDocument()
	e := NewEngine(doc, Options{Tracer: trail})
	page := "<!doctype html>\n<style>p { colr: red;\n  top: 1 }\n@font-face { src: none }</style>\n<p style='perspective: 1px'>"
	if _, err := markup.NewParser(doc, "page.html", page).Next(); err != nil {
		t.Fatal(err)
	}
	e.Update()
	want := []string{
		"page.html:2:12 Skipped `colr: red`: the property is unknown, or not supported.",
		"page.html:3:3 Skipped `top: 1`: the value is not valid, or not supported.",
		"page.html:4:1 Skipped `@font-face`: frameloop does not support @font-face.",
		"page.html:5:11 Skipped `perspective: 1px`: frameloop does not render this property.",
	}
	if !slices.Equal(notes, want) {
		t.Errorf("got %q", notes)
	}
}

// FuzzSheet takes any sheet all the way to typed styles, whose setters trust what the parser lets through.
func FuzzSheet(f *testing.F) {
	for _, declaration := range slices.Concat(someDeclarations, []string{
		"background: url(a) 0 0/1px, radial-gradient(circle 1px at left top, red 1px 2px, 5%, blue) red",
		"grid: 'a b' 1fr [x] 'c c' / repeat(auto-fit, minmax(1px, 1fr))", "content: counters(a, '.', b) open-quote / 'x'",
		"transform: rotate3d(1,0,0,1rad) translate(calc(1px + min(1%, 2em))); rotate: x 1deg", "font: bold 1em/2 a, 'b'",
		"filter: drop-shadow(1px 1px) blur(); box-shadow: inset 0 0 color-mix(in srgb, red 1%, currentcolor)",
		"@media (1px < width) and (not (color)) { aspect-ratio: 1/2; counter-set: a 1 }",
	}) {
		f.Add("p{" + declaration + "}")
	}
	f.Fuzz(func(t *testing.T, sheet string) {
		doc, e := open(t, "<style></style><p id=a>")
		if err := doc.Head().FirstChild().SetTextContent(sheet); err != nil {
			t.Fatal(err)
		}
		e.Update()
		if s := e.Current(Target{Element: doc.ElementByID("a")}); strings.Contains(fmt.Sprint(*s.Size, *s.Margin, s.Font.Size), "NaN") {
			t.Errorf("got %s", describe(s))
		}
	})
}

func BenchmarkFirstStyle(b *testing.B) {
	doc, e := open(b, "<!doctype html><style>.row{display:flex} .row b{color:red}</style>"+strings.Repeat("<div class=row><b></b><i></i><p></p></div>", 2500))
	for b.Loop() {
		e.hideSubtree(doc.Body())
		e.mark(doc.Body(), restyleSubtree)
		e.Update()
	}
}

// BenchmarkDefaultSheet is what the first page of a process pays for the default sheet.
func BenchmarkDefaultSheet(b *testing.B) {
	for b.Loop() {
		browserRuleCache.Clear()
		for _, tag := range []string{"*", "html", "head", "body", "div", "p", "button"} {
			parseBrowserRules(browserKey{tag: tag})
		}
	}
}
