package gallery

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// The conformance tests hold each of these cases to what the browsers printed.
func TestTheRecordedCasesAreTheExamples(t *testing.T) {
	cases, err := filepath.Glob("../../../testdata/cases/gallery/*.html")
	if err != nil || len(cases) == 0 {
		t.Fatalf("found %v, %v", cases, err)
	}
	for _, path := range cases {
		recorded, err := os.ReadFile(path)
		if e, ok := Find(strings.TrimSuffix(filepath.Base(path), ".html")); err != nil || !ok || !strings.Contains(string(recorded), e.Source()) {
			t.Errorf("%s is not its example; copy that in, and record it again", path)
		}
	}
}
