package dom_test

import (
	"errors"
	"fmt"
	"testing"

	"github.com/frameloop/frameloop/dom"
	"github.com/frameloop/frameloop/internal/base/webtext"
	"github.com/frameloop/frameloop/internal/document/host"
	"github.com/frameloop/frameloop/limit"
)

func appendAll(t *testing.T, parent *dom.Node, children ...*dom.Node) {
	t.Helper()
	for _, child := range children {
		if err := parent.AppendChild(child); err != nil {
			t.Fatal(err)
		}
	}
}

func TestDocumentHoldsOneDoctypeThenOneElement(t *testing.T) {
	doc := dom.NewDocument()
	appendAll(t, doc.Node, doc.CreateComment(""), doc.CreateElement("html"))
	for _, n := range []*dom.Node{doc.CreateElement("p"), doc.CreateText("x"), doc.CreateDoctype("html", "", "")} {
		if e, ok := errors.AsType[*dom.Error](doc.AppendChild(n)); !ok || e.Name != "HierarchyRequestError" {
			t.Errorf("appending %v gave %v", n, e)
		}
	}
	if err := errors.Join(
		doc.InsertBefore(doc.CreateDoctype("html", "", ""), doc.FirstChild()),
		doc.ReplaceChild(doc.CreateElement("svg"), doc.DocumentElement()),
	); err != nil {
		t.Error(err)
	}
}

func TestLimitsCountWhatATreeHoldsNow(t *testing.T) {
	doc := dom.NewDocument()
	host.SetLimits(doc, 4, 3)
	flagOf := func(err error) string {
		if e, ok := errors.AsType[*limit.Error](err); ok {
			return e.Flag
		}
		return fmt.Sprint(err)
	}
	a, b, c := doc.CreateElement("a"), doc.CreateElement("b"), doc.CreateElement("c")
	appendAll(t, a, b)
	appendAll(t, b, c)
	if got := flagOf(c.AppendChild(doc.CreateText(""))); got != limit.DepthFlag {
		t.Errorf("growing downwards: %s", got)
	}
	if got := flagOf(doc.CreateElement("top").AppendChild(a)); got != limit.DepthFlag {
		t.Errorf("growing upwards: %s", got)
	}
	for range 10 {
		appendAll(t, a, doc.CreateText(""), b) // moving b within a full tree is no growth
		if got := flagOf(a.AppendChild(doc.CreateText(""))); got != limit.NodesFlag {
			t.Fatalf("a fifth node: %s", got)
		}
		a.FirstChild().Remove()
		if a.FirstChild() != b {
			t.Fatal("the text should have been first")
		}
	}
}

func TestFlatTreeFollowsSlots(t *testing.T) {
	doc := dom.NewDocument()
	host, named, plain := doc.CreateElement("div"), doc.CreateElement("slot"), doc.CreateElement("slot")
	a, b := doc.CreateElement("a"), doc.CreateElement("b")
	root, err := host.AttachShadow(dom.ShadowOptions{})
	if err != nil {
		t.Fatal(err)
	}
	named.SetAttr("name", "n")
	appendAll(t, named, doc.CreateElement("fallback"))
	appendAll(t, root, named, plain)
	appendAll(t, host, a, b)

	var flat func(*dom.Node) string
	flat = func(n *dom.Node) (s string) {
		for c := n.FlatFirstChild(); c != nil; c = c.FlatNextSibling() {
			if s += flat(c); c.FlatParent() != n {
				t.Errorf("the flat parent of %v is %v, want %v", c, c.FlatParent(), n)
			}
		}
		return "(" + n.Tag() + s + ")"
	}
	for _, step := range []struct {
		change func()
		want   string
	}{
		{func() {}, "(div(slot(fallback))(slot(a)(b)))"},
		{func() { b.SetAttr("slot", "n") }, "(div(slot(b))(slot(a)))"},
		{plain.Remove, "(div(slot(b)))"},
		{func() { named.RemoveAttr("name") }, "(div(slot(a)))"},
	} {
		if step.change(); flat(host) != step.want {
			t.Errorf("got %s, want %s", flat(host), step.want)
		}
	}
}

func TestCloneCopiesTemplateContentsButNoSlots(t *testing.T) {
	const slot = host.Slot[int](host.ControlSlot)
	doc := dom.NewDocument()
	template := doc.CreateElement("template")
	slot.Set(template, 7)
	appendAll(t, template.TemplateContent(), doc.CreateText("inert"))
	twin := template.Clone(true)
	if content := twin.TemplateContent(); content.TextContent() != "inert" || content.FirstChild().Document() == doc {
		t.Errorf("the contents are %q, or not inert", content.TextContent())
	}
	if slot.Get(template) != 7 || slot.Get(twin) != 0 {
		t.Errorf("the slots hold %d and %d", slot.Get(template), slot.Get(twin))
	}
}

func TestRemovalIsCheckedAgainAfterTheFocusLeaves(t *testing.T) {
	doc := dom.NewDocument()
	parent, child := doc.CreateElement("p"), doc.CreateElement("input")
	appendAll(t, parent, child)
	host.SetState(child, host.FocusWithin, true)
	host.Watch(doc, host.Watcher{Leaving: func(n *dom.Node) {
		host.SetState(n, host.FocusWithin, false)
		n.Remove()
	}})
	if e, ok := errors.AsType[*dom.Error](parent.RemoveChild(child)); !ok || e.Name != "NotFoundError" {
		t.Errorf("got %v, want a NotFoundError", e)
	}
}

func TestHalvesOfACharacterJoin(t *testing.T) {
	text := dom.NewDocument().CreateText("a🙂")
	low := webtext.Substring(text.Data(), 2, 3)
	if err := errors.Join(text.ReplaceData(2, 1, ""), text.ReplaceData(2, 0, low)); err != nil || text.Data() != "a🙂" {
		t.Errorf("got %q, %v", text.Data(), err)
	}
}
