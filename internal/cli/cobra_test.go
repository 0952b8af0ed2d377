package cli

import (
	"strings"
	"testing"

	"github.com/frameloop/frameloop/internal/view/words"
)

func TestCobraStillWritesTheWordsThatAreTranslated(t *testing.T) {
	root := newRootCommand(nil, words.English)
	var help strings.Builder
	root.SetOut(&help)
	for _, args := range [][]string{{"--help"}, {"run", "--help"}, {"licences", "--help"}} {
		root.SetArgs(args)
		if err := root.Execute(); err != nil {
			t.Fatal(err)
		}
	}
	for _, id := range cobraTexts {
		if text := words.Say(id).Text("name", "frameloop").Text("path", "frameloop").String(); !strings.Contains(help.String(), text) {
			t.Errorf("no help has %q", text)
		}
	}
}
