package locate_test

import (
	"strings"
	"testing"

	"github.com/frameloop/frameloop/dom"
	"github.com/frameloop/frameloop/internal/document/locate"
	"github.com/frameloop/frameloop/internal/document/markup"
)

const page = `<header id=top><h2 id=h>Your <b id=b>cart</b></h2></header>
<article><header id=inner></header></article>
<ul id=list><li id=milk>Milk <button id=x1 aria-label="Remove milk">×</button></li><li id=tea>Tea >> green <button id=x2>Remove</button></li></ul>
<button id=unseen hidden>Remove</button><div aria-hidden=true><button id=mute>Remove</button></div>
<button id=icon><img alt=Print id=img><span hidden>no</span></button>
<label>Your name <input id=name placeholder="Ada"></label><label for=ok>Agree</label><input id=ok type=checkbox checked>
<span id=l hidden>Find</span><input id=q type=search aria-labelledby=l><input id=go type=submit disabled>
<select id=size><option id=s>Small</select><a id=link href=/a/b data-testid=t>/a/b</a><a id=anchor>Small print</a>
<script>"cart"</script>`

func TestLocatorsFindWhatAPersonWouldName(t *testing.T) {
	doc := dom.NewDocument()
	body := doc.CreateElement("div")
	content, _ := markup.ParseFragment(body, page)
	if err := body.AppendChild(content); err != nil {
		t.Fatal(err)
	}
	for text, want := range map[string]string{
		`li`: "milk tea", `#list >> > li >> nth=-1`: "tea", `li >> nth=2`: "", `li:has-text("TEA") >> button`: "x2",
		`text=CART`: "b", `text=your cart`: "h", `text="Small"`: "s", `text="small"i`: "s anchor", `text=/^Sm.*t$/`: "anchor",
		`text="Tea >> green"i`: "tea", `text=/a/b`: "link", `li >> has-text=/milk/i`: "milk",
		`role=button[name="remove"i]`: "x1 x2", `role=button[name="Remove"]`: "x2", `role=button[name="Remove"][include-hidden]`: "x2 unseen mute",
		`role=button[name="Print"]`: "icon", `role=button[name=/^sub/i][disabled]`: "go", `role=heading[level=2]`: "h", `role=heading[level=1]`: "",
		`role=banner`: "top", `role=link`: "link", `role=checkbox[checked]`: "ok", `role=checkbox[checked=false]`: "", `role=combobox`: "size",
		`role=searchbox[name="Find"]`: "q", `role=textbox[name="Your name"]`: "name", `role=listitem`: "milk tea", `role=image`: "img",
		`label=agree`: "ok", `label="Your name"`: "name", `label=Find`: "q", `placeholder=ada`: "name", `alt=Print`: "img", `testid="t"`: "link",
	} {
		l, err := locate.Parse(text)
		if err != nil {
			t.Errorf("%s: %v", text, err)
			continue
		}
		var ids []string
		for _, n := range l.All(body, func(n *dom.Node) bool { return n.HasAttr("hidden") }) {
			ids = append(ids, n.ID())
		}
		if got := strings.Join(ids, " "); got != want {
			t.Errorf("%s finds %q, want %q", text, got, want)
		}
	}
}

func TestAMalformedLocatorSaysWhatIsWrong(t *testing.T) {
	for text, want := range map[string]string{
		`role=buton`: `"buton"`, `role=button[colour=red]`: `"colour"`, `role=button[name="a"`: `"name"`, `li >> nth=first`: "first",
		`text="a" b`: " b", `text=/(/`: "/(/", `li >> ##`: "##", ``: "selector",
	} {
		if _, err := locate.Parse(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s gives %v, want an error with %s", text, err, want)
		}
	}
}
