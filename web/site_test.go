package main

import (
	"bytes"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/frameloop/frameloop/internal/view/words"
)

func TestEveryTextThatTheScriptsNameIsInTheCatalogue(t *testing.T) {
	for _, l := range words.Languages() {
		if texts, err := textsIn("site", l); err != nil || !strings.Contains(texts["site.link.no-example"], "{{.name}}") {
			t.Errorf("in %s: %v, with %d texts", l, err, len(texts))
		}
	}
}

func TestThePatchesFitTheirPackages(t *testing.T) {
	methods, err := scriptMethods("../internal")
	if err != nil || !slices.Contains(methods, "Process") || slices.Contains(methods, "RunUntil") {
		t.Errorf("scripts are taken to call %q: %v", methods, err)
	}
	for _, p := range patches(methods) {
		folder, err := exec.Command("go", "list", "-f", "{{.Dir}}", p.pkg).Output()
		if err != nil {
			t.Fatal(err)
		}
		scratch := t.TempDir()
		args := []string{"-o", filepath.Join(scratch, "_pkg_.a"), filepath.Join(strings.TrimSpace(string(folder)), p.file)}
		if err := p.apply(args); err != nil || filepath.Dir(args[2]) != scratch {
			t.Errorf("%s: %v, with the arguments %q", p.pkg, err, args)
		}
	}
}

func TestDataIsJoined(t *testing.T) {
	const header, other = "\x00asm\x01\x00\x00\x00", "\x01\x02xy"
	got, err := joinData([]byte(header+other+"\x0b\x0e\x02"+"\x00\x41\x01\x0b\x01a"+"\x00\x41\x04\x0b\x02bc"), [][]byte{[]byte("b")})
	if want := header + other + "\x0b\x0c\x01\x00\x41\x00\x0b\x06\x00a\x00\x00\x00c"; err != nil || !bytes.Equal(got, []byte(want)) {
		t.Errorf("got %q, %v; want %q", got, err, want)
	}
}

func TestOnlyOurOwnPageIsReplaced(t *testing.T) {
	ours, theirs, s := t.TempDir(), t.TempDir(), newSite()
	s.put("index.html", nil)
	s.put(serviceWorker, []byte(signature))
	if err := s.write(ours); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(filepath.Join(theirs, "index.html"), nil, 0o666); err != nil {
		t.Fatal(err)
	}
	if checkFolder(ours) != nil || checkFolder(filepath.Join(ours, "new")) != nil || checkFolder(theirs) == nil {
		t.Errorf("the site's own folder gives %v, and another's %v", checkFolder(ours), checkFolder(theirs))
	}
}
