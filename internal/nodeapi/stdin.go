package nodeapi

import (
	"io"
	"strings"

	"github.com/frameloop/frameloop/internal/view/words"
)

// Stdin returns the natives that read standard input.
func (n natives) Stdin() map[string]any {
	a := n.api
	return map[string]any{
		"left": func() int { return a.standardInput().Len() },
		"read": func(into []byte) int {
			count, _ := io.ReadFull(a.standardInput(), into) // it can only run out
			return count
		},
	}
}

func (a *API) standardInput() *strings.Reader {
	m := a.Machine
	if m.stdin == nil {
		text, err := m.Stdin()
		if err != nil {
			a.engine.Stop(err)
		} else if text == "" {
			a.engine.Tracer().Hint(a.engine.Here(), words.Say("stdin.hint.empty"))
		}
		m.stdin = strings.NewReader(text)
	}
	return m.stdin
}
