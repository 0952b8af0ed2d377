package player

import (
	"path/filepath"
	"testing"

	"github.com/frameloop/frameloop/internal/run/program"
)

func TestMovingIntoTheFilesFolderKeepsWhatMocksMean(t *testing.T) {
	folder := t.TempDir()
	config := program.Config{File: filepath.Join(folder, "a.html")}
	config.Mocks = map[string]string{"/gone": ":404", "/down": ":offline", "/user": "user.json"}
	user, _ := filepath.Abs("user.json")
	dir := moveInto(&config)
	if m := config.Mocks; filepath.Clean(dir) != folder || config.File != "a.html" || m["/gone"] != ":404" || m["/down"] != ":offline" || m["/user"] != user {
		t.Errorf("it runs %s in %s, with the mocks %v", config.File, dir, m)
	}
}
