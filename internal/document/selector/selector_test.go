package selector_test

import (
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/frameloop/frameloop/dom"
	"github.com/frameloop/frameloop/internal/document/host"
	"github.com/frameloop/frameloop/internal/document/markup"
	"github.com/frameloop/frameloop/internal/document/selector"
)

func page(t testing.TB, source string) *dom.Document {
	t.Helper()
	doc := dom.NewDocument()
	if err := markup.NewParser(doc, "", "<!doctype html>"+source).Finish(); err != nil {
		t.Fatal(err)
	}
	return doc
}

func parse(t *testing.T, text string) selector.List {
	t.Helper()
	list, err := selector.Parse(text)
	if err != nil {
		t.Fatal(err)
	}
	return list
}

const sample = `<ul id=u lang=zh-CN><li id=a class="x 1"><li id=b data-k="one two-three"><b id=c></b><li id=d class=x>t</ul>
	<fieldset id=f disabled><input id=i type=CHECKBOX checked></fieldset><input id=j required placeholder=p>`

func TestMatching(t *testing.T) {
	doc := page(t, sample)
	host.SetState(doc.ElementByID("c"), host.Hover, true)
	for text, want := range map[string]string{
		"LI.x": "ad", `.\31`: "a", "#b > *, #a": "ac", "ul b": "c", "#a + li": "b", "#a ~ .x": "d", "ul > b": "",
		"[data-k~=one]": "b", `[data-k$='THREE' i]`: "b", "[lang|=zh]": "u", "[type=checkbox]": "i", "[id^='']": "",
		"li:nth-child(odd)": "ad", "li:nth-last-child(-n + 2)": "bd", ":nth-child(2 of .x)": "d", "b:only-child": "c",
		"li:last-of-type": "d", "li:not(.x)": "b", ":is(b, !bad, #a)": "ac", "li:where()": "", "li:empty": "a",
		"li:has(> b)": "b", "li:has(+ li b)": "a", "li:has(~ .x)": "ab", ":hover": "c", "b:lang(zh)": "c",
		":checked": "i", ":disabled": "fi", "input:invalid": "j", ":placeholder-shown": "j", "li::before": "",
		"*|li/**/.x:not([id=a": "d",
	} {
		got := ""
		for _, n := range parse(t, text).All(doc.Node) {
			got += n.ID()
		}
		if got != want {
			t.Errorf("%s matches %q, want %q", text, got, want)
		}
	}
}

func TestInvalidSelectors(t *testing.T) {
	for _, text := range []string{
		"", "a,", "> a", "a >", "#1", ".", "a b|c", "[a=1]", "[a=b c]", ":nope", "::nope", ":not()", ":nth-child(n+)",
		":has(:has(a))", "::before a", "::before.a", ":not(::before)", "a)", "a{", strings.Repeat(":not(", 100) + "a",
	} {
		if _, err := selector.Parse(text); err == nil {
			t.Errorf("%q parsed", text)
		}
	}
}

func TestSpecificityOrder(t *testing.T) {
	rising := parse(t, ":where(#a), a, a::before, :only-child, a.b, :nth-child(1 of .a), :is(a, #b), #a a")
	for i, c := range rising[1:] {
		if rising[i].Specificity() >= c.Specificity() {
			t.Errorf("%v should weigh less than %v", rising[i], c)
		}
	}
}

func TestDependencies(t *testing.T) {
	c := parse(t, ".a + .b li.c:not(.d):has(.e)")[0]
	got := map[string]selector.Reach{}
	c.Dependencies(func(f selector.Feature, reach selector.Reach) {
		if f.Kind == selector.Class {
			got[f.Name] = reach
		}
	})
	want := map[string]selector.Reach{"a": selector.Siblings, "b": selector.Descendants, "c": selector.Self, "d": selector.Self, "e": selector.Anywhere}
	if !maps.Equal(got, want) || c.Key() != (selector.Feature{Kind: selector.Class, Name: "c"}) {
		t.Errorf("got %v with the key %v", got, c.Key())
	}
}

func TestShadowScope(t *testing.T) {
	doc := page(t, "<div id=h class=on><b id=light></b></div>")
	host, slot := doc.ElementByID("h"), doc.CreateElement("slot")
	root, err := host.AttachShadow(dom.ShadowOptions{})
	if err != nil || root.AppendChild(slot) != nil {
		t.Fatal(err)
	}
	m := selector.Matcher{Host: host}
	for _, test := range []struct {
		text    string
		element *dom.Node
		want    bool
	}{
		{":host(.on)", host, true}, {".on", host, false}, {":host > slot", slot, true}, {"div slot", slot, false},
		{":host-context(body) slot", slot, true}, {"::slotted(b)", host.FirstChild(), true}, {"::slotted(i)", host.FirstChild(), false},
	} {
		if m.Match(parse(t, test.text)[0], test.element) != test.want {
			t.Errorf("%s on %v: want %v", test.text, test.element, test.want)
		}
	}
}

func TestLongListsAreRecountedAfterAChange(t *testing.T) {
	list := page(t, "<ul id=u>"+strings.Repeat("<li>", 100)).ElementByID("u")
	even, m := parse(t, ":nth-child(even)")[0], selector.Matcher{}
	before := m.Match(even, list.LastChild())
	list.FirstChild().Remove()
	if after := m.Match(even, list.LastChild()); !before || after {
		t.Errorf("the last of 100 is even: %v; of 99: %v", before, after)
	}
}

func TestSiblingsOfALongList(t *testing.T) {
	doc := page(t, strings.Repeat("<p></p>", 40)+"<b></b>"+strings.Repeat("<p></p>", 50))
	if found := parse(t, "b ~ p").All(doc.Node); len(found) != 50 {
		t.Errorf("found %d, want 50", len(found))
	}
}

// A selector's own text parses again to one that matches the same elements.
func FuzzParse(f *testing.F) {
	for _, seed := range []string{`ul > li.x:not([data-k^="o" i], :nth-child(2n+1 of b))`, `:is(\31 a, &) ~ :has(+ *|b)::before`} {
		f.Add(seed)
	}
	doc := page(f, sample)
	f.Fuzz(func(t *testing.T, text string) {
		list, _ := selector.Parse(text)
		for _, c := range list {
			c.Dependencies(func(selector.Feature, selector.Reach) {})
			if !slices.Equal(selector.List{c}.All(doc.Node), parse(t, c.String()).All(doc.Node)) {
				t.Errorf("%q matches differently from %q", c, text)
			}
		}
	})
}
