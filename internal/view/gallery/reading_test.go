package gallery

import (
	"strings"
	"testing"

	"github.com/frameloop/frameloop/internal/view/words"
)

func TestTheTextDecidesWhatItIs(t *testing.T) {
	for _, c := range []struct {
		text Text
		want string
	}{
		{Text{Name: "a.html", Source: "console.log(1)"}, "a.js"},
		{Text{Name: "a.html", Source: "document.body.innerHTML = '<b>hi</b>'", Saved: true}, "a.js"},
		{Text{Name: "a.html", Source: "el.innerHTML = `\n<p>\n</p>`; if (a <b) {"}, "a.js"},
		{Text{Name: "a.html", Source: "Hello"}, "a.html"},
		{Text{Name: "a.html", Source: "f(x) = 1", Untouched: true}, "a.html"},
		{Text{Name: "a.htm", Source: "<p>f(x)"}, "a.htm"},
		{Text{Name: "a.js", Source: "\ufeff\u3000\n<!doctype html>", Host: "node"}, "a.html"},
		{Text{Name: "a.js", Source: "It's a page\n<script>f()</script>"}, "a.html"},
		{Text{Name: "a.js", Source: "console.log(await f())"}, "a.mjs"},
		{Text{Name: "a.js", Source: "for await (const x of f()) {}"}, "a.mjs"},
		{Text{Name: "a.js", Source: "async function f() { await g() }; ({ async m() { await 1 } }); async () => await 1"}, "a.js"},
		{Text{Name: "a.mjs", Source: "process.nextTick(f)"}, "a.js"},
		{Text{Name: "a.mjs", Source: "import a from 'a'; f("}, "a.mjs"},
		{Text{Name: "a.mjs", Source: "f()", Saved: true}, "a.mjs"},
		{Text{Name: "a.ts", Source: "let a: Array<number> = []", Saved: true}, "a.ts"},
	} {
		got := Read(c.text, words.English)
		if got.File != c.want || got.Page != strings.Contains(c.want, ".htm") || got.Page && got.Host != "browser" {
			t.Errorf("%+v is read as %+v, want %s", c.text, got, c.want)
		}
	}
}

func TestAScriptIsOfferedTheHostThatItNeeds(t *testing.T) {
	for _, c := range [][3]string{
		{"", "setTimeout(() => process.nextTick(f))", "node"},
		{"", "import { readFile } from 'node:fs'", "node"},
		{"", "import fs from 'fs/promises'", "node"},
		{"node", "setImmediate(f)", ""},
		{"", "function process() {} process(); a.require('process') // setImmediate", ""},
		{"", "if (typeof setImmediate === 'function') setImmediate(f)", ""},
		{"node10", "requestAnimationFrame(f)", "browser"},
	} {
		offered := ""
		if offer := Read(Text{Name: "a.js", Host: c[0], Source: c[1]}, words.English).Offer; offer != nil {
			offered = offer.Host
		}
		if offered != c[2] {
			t.Errorf("on %q, %s is offered %q", c[0], c[1], offered)
		}
	}
}

func TestAQuestionInAComment(t *testing.T) {
	for source, want := range map[string]string{
		"f();\r\n// Question: Which is first?\r\ng()":       "Which is first?",
		"f(); //question:Why?":                              "Why?",
		"/**\n * Question: Which\n * is first?\n */":        "Which is first?",
		"<p>It's here</p>\n<!-- Question: <b>Why?</b>\n-->": "<b>Why?</b>",
		"// 问题：先输出哪一行？":                                     "先输出哪一行？",
		"f('// Question: no', `\n// Question: no`)":         "",
		"// Question:\n// The question: no":                 "",
	} {
		got := ""
		if lesson := Read(Text{Name: "a.js", Source: source, Saved: true, Untouched: true}, words.English).Lesson; lesson != nil {
			got = lesson.Question
		}
		if got != want {
			t.Errorf("%q asks %q, want %q", source, got, want)
		}
	}
}

func TestOnlyAnUneditedExampleHasItsLesson(t *testing.T) {
	for _, e := range All() {
		for _, l := range words.Languages() {
			if got := Read(Text{Name: e.File, Source: e.SourceIn(l), Host: e.Host}, l); got.Lesson == nil || got.Lesson.Answer != e.Watch.In(l) || got.Offer != nil {
				t.Errorf("%s is read as %+v", e.File, got)
			}
		}
		if got := Read(Text{Name: e.File, Source: e.Source() + "\n", Host: e.Host}, words.English); got.Lesson != nil || got.File != e.File {
			t.Errorf("once edited, %s is read as %+v", e.File, got)
		}
	}
}
