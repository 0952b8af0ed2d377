package network

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/frameloop/frameloop/internal/base/files"
)

func TestGet(t *testing.T) {
	outside := t.TempDir()
	dir := filepath.Join(outside, "root")
	secret := filepath.Join(outside, "secret.txt")
	if err := errors.Join(
		os.Mkdir(dir, 0o700),
		os.WriteFile(secret, []byte("secret"), 0o600),
		os.WriteFile(filepath.Join(dir, "数据 1.txt"), []byte("inside"), 0o600),
		os.WriteFile(filepath.Join(dir, "big.txt"), make([]byte, 101), 0o600),
		os.Symlink(secret, filepath.Join(dir, "link.txt")),
	); err != nil {
		t.Fatal(err)
	}
	disk := files.Disk{MaxBytes: 100}
	root, _, err := disk.Root(dir, filepath.Join(dir, "page.html"))
	if err != nil {
		t.Fatal(err)
	}
	server, err := New(root, map[string]string{"https://api.example/users": secret}, disk)
	if err != nil {
		t.Fatal(err)
	}
	for _, c := range []struct {
		url, body, failure string
		status             int
	}{
		{url: URLOf("数据 1.txt") + "?v=2#top", status: 200, body: "inside"},
		{url: Origin + "/missing.txt", status: 404},
		{url: Origin + "/../secret.txt", status: 404},
		{url: Origin + "/..%2Fsecret.txt", failure: "was refused"},
		{url: Origin + "/link.txt", failure: "was refused"},
		{url: Origin + "/big.txt", failure: "--max-file-bytes"},
		{url: "file://" + filepath.ToSlash(secret), failure: "--mock"},
		{url: "https://api.example/other", failure: "--mock"},
		{url: "https://API.example/users?page=2", status: 200, body: "secret"},
		{url: "data:text/plain,100%25 or 5%", status: 200, body: "100% or 5%"},
		{url: "data:;base64,aGk", status: 200, body: "hi"},
	} {
		response, err := server.Get(c.url)
		if response.Status == 0 && err == nil {
			err = errors.New(response.Gap.String())
		}
		if c.failure != "" {
			if err == nil || !strings.Contains(err.Error(), c.failure) || len(response.Body) > 0 {
				t.Errorf("%s: got %q, %v; want an error with %q", c.url, response.Body, err, c.failure)
			}
		} else if err != nil || response.Status != c.status || string(response.Body) != c.body {
			t.Errorf("%s: got %d %q, %v; want %d %q", c.url, response.Status, response.Body, err, c.status, c.body)
		}
	}
}
