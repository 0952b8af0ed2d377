package nodeapi

import (
	"io"
	"math"
	"strings"

	"github.com/frameloop/frameloop/internal/view/words"
)

// Stdin returns the natives that read standard input.
func (n natives) Stdin() map[string]any {
	a := n.api
	return map[string]any{
		"left": func() int {
			if p := a.process.stdio[stdin]; p != nil {
				p.fill(a, math.MaxInt)
				return p.unread.Len()
			}
			return a.standardInput().Len()
		},
		"read": func(into []byte) int {
			if p := a.process.stdio[stdin]; p != nil {
				p.fill(a, 1)
				return copy(into, p.unread.Next(len(into)))
			}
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
