package colors

import (
	"strings"
	"testing"
)

func TestCSSDeclaresEachRoleOnce(t *testing.T) {
	for theme, want := range map[Theme]string{Light: "--shade: #141a266e;\n", Dark: "--task: #ffb24dff;\n"} {
		css := theme.CSS()
		if !strings.Contains(css, want) {
			t.Errorf("%q is not in:\n%s", want, css)
		}
		for _, s := range swatches {
			if n := strings.Count(css, "--"+string(s.role)+":"); n != 1 {
				t.Errorf("%s is declared %d times", s.role, n)
			}
		}
	}
}
