// Package gallery lists the example programs in teaching order, with the lesson of each.
package gallery

import (
	"path"
	"slices"
	"strings"

	"github.com/frameloop/frameloop/examples"
	"github.com/frameloop/frameloop/internal/view/words"
)

// Default names the example that the window opens with.
const Default = "bubbling"

// The viewport that the examples are written for. It fits the window's page pane at full size.
const (
	Width  = 400
	Height = 240
)

// Example is one program and its lesson.
type Example struct {
	File    string
	Chapter words.Message
	Title   words.Message
	// Question is for the reader to answer before playing, and Watch says where the answer shows.
	Question, Watch words.Message
	// Host is empty for the browser.
	Host string
	// Do is the input that the lesson asks for, as --do actions.
	Do []string
}

// Name is the file's name without its extension.
func (e Example) Name() string { return strings.TrimSuffix(e.File, path.Ext(e.File)) }

// Source is the program's text.
func (e Example) Source() string {
	data, err := examples.Files.ReadFile(e.File)
	if err != nil {
		panic("the gallery lists a file that is not embedded: " + e.File)
	}
	return string(data)
}

// comments are those of all the examples. One that begins another comes after it.
var comments = []string{
	"gallery.comment.both-nodes",
	"gallery.comment.node-module",
	"gallery.comment.node",
	"gallery.comment.after-frame",
	"gallery.comment.after-click",
	"gallery.comment.reflow",
}

// SourceIn is the program's text with its comments in a language. Every line keeps its number.
func (e Example) SourceIn(l words.Language) string {
	var pairs []string
	for _, id := range comments {
		pairs = append(pairs, "// "+words.English.Say(id), "// "+l.Say(id))
	}
	return strings.NewReplacer(pairs...).Replace(e.Source())
}

// Find returns the example with the given name or file name.
func Find(name string) (Example, bool) {
	all := All()
	i := slices.IndexFunc(all, func(e Example) bool { return e.Name() == name || e.File == name })
	if i < 0 {
		return Example{}, false
	}
	return all[i], true
}

// All returns the examples in teaching order.
func All() []Example {
	return slices.Concat(
		chapter(words.Say("gallery.chapter.basics"), basics()),
		chapter(words.Say("gallery.chapter.promises"), promises()),
		chapter(words.Say("gallery.chapter.events"), events()),
		chapter(words.Say("gallery.chapter.frames"), frames()),
		chapter(words.Say("gallery.chapter.jank"), jank()),
		chapter(words.Say("gallery.chapter.node"), node()),
	)
}

func chapter(name words.Message, examples []Example) []Example {
	for i := range examples {
		examples[i].Chapter = name
	}
	return examples
}
