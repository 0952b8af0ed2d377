package style

import (
	"fmt"
	"strings"
	"testing"

	"github.com/frameloop/frameloop/dom"
	"github.com/frameloop/frameloop/internal/markup"
	"github.com/frameloop/frameloop/internal/render/css"
)

func open(t testing.TB, page string) (*dom.Document, *Engine) {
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
	options := css.Options{Skipped: func(_ int, message string) { t.Error(message) }}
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
		damage   Damage
	}{
		{"unused class", func(n *dom.Node) { n.SetAttr("class", "other") }, 0, DamageNone},
		{"own class", func(n *dom.Node) { n.SetAttr("class", "wide") }, 1, DamageLayout},
		{"ancestor's class", func(n *dom.Node) { n.SetAttr("class", "on") }, 1, DamagePaint},
		{"display", func(n *dom.Node) { n.SetAttr("class", "flex") }, 3, DamageBoxes},
		{"inline style", func(n *dom.Node) { n.SetAttr("style", "height: 3px") }, 1, DamageLayout},
		{"hover", func(n *dom.Node) {
			for ; n.IsElement(); n = n.Parent() {
				n.SetState(dom.Hover, true)
			}
		}, 3, DamagePaint},
	} {
		doc, e := open(t, page)
		test.change(doc.ElementByID("a"))
		result := e.Update()
		var damage Damage
		for _, c := range result.Changes {
			damage = max(damage, c.Damage)
		}
		if result.Restyled != test.restyled || damage != test.damage {
			t.Errorf("%s: restyled %d with damage %d, want %d and %d", test.name, result.Restyled, damage, test.restyled, test.damage)
		}
	}
}
