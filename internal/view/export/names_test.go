package export_test

import (
	"path/filepath"
	"strconv"
	"testing"

	"github.com/frameloop/frameloop/internal/view/export"
	"github.com/frameloop/frameloop/trace"
)

func TestNamesHideFolders(t *testing.T) {
	home := filepath.Join(t.TempDir(), "小明 & co")
	root, mock := filepath.Join(home, "site"), filepath.Join(home, "mocks", "app.js")
	script := filepath.Join(root, "app.js")
	var names export.Names
	names.Hide(root+"/", root+"/./page.html", mock)
	for text, want := range map[string]string{
		"at f (" + script + ":1:2)":         "at f (app.js:1:2)",
		root + "/./page.html:3":             "page.html:3",
		"cannot read " + mock + ".":         "cannot read app.js.",
		strconv.Quote(script):               `"app.js"`,
		"try --root " + home:                "try --root …",
		"outside " + root + ", twice":       "outside …, twice",
		root + "2":                          "…" + string(filepath.Separator) + "site2",
		"fetch('/tmp/a') and ../b and /app": "fetch('/tmp/a') and ../b and /app",
	} {
		if got := names.Text(text); got != want {
			t.Errorf("%s became %s, want %s", text, got, want)
		}
	}

	hint := trace.Event{Kind: trace.Hint}.Saying(trace.Gap{Kind: trace.MissingFile, Via: "fetch", Subject: "a", Detail: script}.Cause())
	if got := names.Event(hint).Message().String(); got != "could not load a: there is no file app.js" {
		t.Errorf("a hint became %q", got)
	}

	first := names.Event(trace.Event{Kind: trace.Source, Pos: trace.Position{File: script}, Text: script})
	second := names.Event(trace.Event{Kind: trace.Source, Pos: trace.Position{File: mock}})
	if first.Pos.File != "app.js" || second.Pos.File != "…/app.js" || first.Text != script {
		t.Errorf("two sources of one name became %+v and %+v", first, second)
	}
}
