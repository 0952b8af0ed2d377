package nodes_test

import (
	"strings"
	"testing"

	"github.com/frameloop/frameloop/dom"
	"github.com/frameloop/frameloop/internal/document/markup"
	"github.com/frameloop/frameloop/internal/js"
	"github.com/frameloop/frameloop/internal/js/idl/idltest"
	"github.com/frameloop/frameloop/internal/webapi/events"
	"github.com/frameloop/frameloop/internal/webapi/nodes"
)

// load parses a page, running its inline scripts, and returns what they logged.
func load(t *testing.T, page string) string {
	t.Helper()
	r, doc := idltest.New(t), dom.NewDocument()
	ev := events.Install(r.Realm, "Window")
	ev.InstallDocument(doc)
	parser := markup.NewParser(doc, "page.html", page)
	run := func(script *dom.Node) {
		markup.ScriptOf(script).AlreadyStarted = true
		r.Run(nil, func() *js.Error {
			_, err := r.Engine.RunScript(js.Source{Text: script.ChildText()})
			return err
		})
	}
	nodes.Install(r.Realm, nodes.Page{
		Document: doc, Events: ev, PrepareScript: run,
		URL:    func() string { return "http://localhost/a/page.html" },
		Parser: func() *markup.Parser { return parser },
	}).Attend(parser)
	r.Do(func() {
		for script, _ := parser.Next(); script != nil; script, _ = parser.Next() {
			run(script)
		}
	})
	return strings.Join(r.Log, "|")
}

func TestScripts(t *testing.T) {
	tests := []struct{ name, body, script, want string }{
		{"named access", `<div id=x></div><form name=f></form><p id=y><p id=y></p>`,
			`log(x.tagName); log(document.f === f); log(y.length); x.remove(); log(typeof x); y = 1; log(y); log(typeof addEventListener)`,
			"DIV|true|2|undefined|1|function"},
		{"live collections", `<ul id=u><li class=a>1<li>2</ul>`,
			`var kids = u.children, as = u.getElementsByClassName('a'); log(as.length); kids[1].className = 'a'; log(as.length);
			 u.prepend('t', document.createElement('li')); log(kids.length + ' ' + u.childNodes.length + ' ' + kids[2].textContent)`,
			"1|2|3 4 2"},
		{"draining a collection", `<p class=a><b class=a></b></p><p class=a></p><p class=a></p><p class=a></p>`,
			`var as = document.getElementsByClassName('a'); as[0].remove(); log(as.length); as[2].className = ''; log(as.length);
			 as[0].remove(); document.body.className = 'a'; log(as.length + as[0].tagName)`,
			"3|2|2BODY"},
		{"classList and dataset", `<p id=p class="a a b" data-user-id=7></p>`,
			`p.classList.toggle('b'); p.classList.add('c'); p.dataset.fooBar = 1; delete p.dataset.userId; log(p.outerHTML); log(Object.keys(p.dataset))`,
			`<p id="p" class="a c" data-foo-bar="1"></p>|fooBar`},
		{"errors", `<p id=p></p>`,
			`for (const f of [() => p.append(document.body), () => p.matches('>'), () => p.setAttribute('a b', 1), () => p.appendChild(1)])
			   try { f() } catch (e) { log(e.name) }`,
			"HierarchyRequestError|SyntaxError|InvalidCharacterError|TypeError"},
		{"inserted scripts run once, and not from innerHTML", `<p id=p></p>`,
			`var s = document.createElement('script'); s.text = 'log(1)'; p.append(s); p.append(s.cloneNode(true), s);
			 p.innerHTML = '<script>log(2)<\/script>'`,
			"1"},
		{"observers coalesce", `<p id=p></p>`,
			`new MutationObserver(rs => log(rs.map(r => r.type + ':' + r.oldValue))).observe(p, {childList: true, attributeOldValue: true});
			 p.id = 'p'; Promise.resolve().then(() => log('then')); p.textContent = 'x'; log('end')`,
			"end|attributes:p,childList:null|then"},
		{"custom elements", `<x-a id=early n=1></x-a>`,
			`customElements.define('x-a', class extends HTMLElement {
			   static observedAttributes = ['n'];
			   constructor() { super(); log('new') }
			   connectedCallback() { log('in ' + this.childNodes.length) }
			   disconnectedCallback() { log('out') }
			   attributeChangedCallback(name, old, value) { log(old + '>' + value) }
			 });
			 early.remove(); document.createElement('x-a').setAttribute('n', 2); log('end')</script><x-a n=3>text</x-a><script>`,
			"new|null>1|in 0|out|new|null>2|end|new|null>3|in 0"},
		{"slots", `<div id=h><b slot=s></b>text</div>`,
			`var root = h.attachShadow({mode: 'open'}); root.innerHTML = '<slot name=s></slot><slot></slot>';
			 root.addEventListener('slotchange', e => log('change ' + e.target.name)); log(root.lastChild.assignedNodes()[0].data)`,
			"text|change s|change "},
		{"document.write", ``,
			`document.write('<ul id=u>'); document.write('<li>a'); log(u.innerHTML); document.write('<script>log("inner")<\/script></ul><i>')</script>b</i><script>
			 log(document.querySelector('i').textContent)`,
			"<li>a</li>|inner|b"},
		{"ranges", `<p id=p>ab<b>cd</b>ef</p>`,
			`var r = new Range(); r.setStart(p.firstChild, 1); r.setEnd(p.children[0].firstChild, 1); log(r);
			 var i = document.createElement('i'); i.append(r.extractContents()); r.insertNode(i); log(p.innerHTML)`,
			"bc|a<i>b<b>c</b></i><b>d</b>ef"},
		{"traversal", `<div id=d><a><b></b></a><i><u></u></i></div>`,
			`var w = document.createTreeWalker(d, 1, n => n.localName == 'a' ? 2 : n.localName == 'i' ? 3 : 1); log(w.nextNode().localName);
			 var it = document.createNodeIterator(d); it.nextNode(); it.nextNode().remove(); log(it.nextNode().localName)`,
			"u|i"},
		{"tables and links", `<table id=t></table><a id=a href="../b?q#h"></a>`,
			`t.insertRow().insertCell().colSpan = 2; log(t.innerHTML); a.hash = 'k'; log(a.pathname + ' ' + a.href)`,
			`<tbody><tr><td colspan="2"></td></tr></tbody>|/b http://localhost/b?q#k`},
		{"XML", ``,
			`var parse = s => new DOMParser().parseFromString(s, 'text/xml');
			 log(new XMLSerializer().serializeToString(parse('<a xmlns="n"><B c="&lt;"/>t</a>'))); log(parse('<a>').firstChild.localName)`,
			`<a xmlns="n"><B c="&lt;"/>t</a>|parsererror`},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			if got := load(t, "<!doctype html><body>"+test.body+"<script>"+test.script+"</script>"); got != test.want {
				t.Errorf("logged %q, want %q", got, test.want)
			}
		})
	}
}
