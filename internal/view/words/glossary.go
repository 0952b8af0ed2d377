package words

import (
	"cmp"
	"slices"
	"strings"
)

// A Term is a word that a newcomer will not know, and the sentence that explains it.
type Term struct{ word, meaning string }

// The terms.
var (
	Task       = Term{"term.task.word", "term.task.meaning"}
	Checkpoint = Term{"term.checkpoint.word", "term.checkpoint.meaning"}
	Vsync      = Term{"term.vsync.word", "term.vsync.meaning"}
	Thenable   = Term{"term.thenable.word", "term.thenable.meaning"}
)

// Meaning returns the sentence.
func (t Term) Meaning() Message { return Say(t.meaning) }

// A Glossary explains each of its terms once, where it is first used. A nil one explains nothing.
type Glossary struct {
	language Language
	left     []Term
	read     map[string]bool // the IDs whose texts have been searched
}

// NewGlossary returns a glossary for a reader of a language.
func NewGlossary(l Language, terms ...Term) *Glossary {
	return &Glossary{language: cmp.Or(l, English), left: terms, read: map[string]bool{}}
}

// Introduce returns the meanings of the terms that the messages are the first to use. A name from the program uses none.
func (g *Glossary) Introduce(messages ...Message) (meanings List) {
	for _, m := range messages {
		if g == nil || len(g.left) == 0 || m.IsZero() {
			continue
		}
		if !g.read[m.ID] {
			g.read[m.ID] = true
			text, _ := m.pattern(g.language) // In reports a text that is missing
			g.left = slices.DeleteFunc(g.left, func(t Term) bool {
				used := hasWord(strings.ToLower(text), g.language.Say(t.word))
				if used {
					meanings = append(meanings, t.Meaning())
				}
				return used
			})
		}
		for _, arg := range m.Args {
			meanings = append(meanings, g.Introduce(arg.Phrases...)...)
		}
	}
	return meanings
}

// hasWord reports whether a word of the text starts with word, as "tasks" does with "task" and "microtask" does not.
func hasWord(text, word string) bool {
	parts := strings.Split(text, word)
	return slices.ContainsFunc(parts[:len(parts)-1], func(before string) bool {
		return strings.TrimRight(before, "abcdefghijklmnopqrstuvwxyz") == before
	})
}
