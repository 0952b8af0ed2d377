package explain

import (
	"github.com/frameloop/frameloop/internal/view/history"
	"github.com/frameloop/frameloop/internal/view/words"
)

// Terms explains the rarer words that go with a step. It is for a reader who may start at any step, so it has no memory.
func Terms(h *history.History, c history.Cursor, l words.Language) (meanings words.Message) {
	if h.Len() == 0 {
		return meanings
	}
	s := stepAt(h, c)
	for _, meaning := range words.NewGlossary(l, words.Checkpoint, words.Vsync, words.Thenable).Introduce(s.row().text, s.sentence()) {
		meanings = meanings.Then(meaning)
	}
	return meanings
}
