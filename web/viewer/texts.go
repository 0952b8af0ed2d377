package viewer

import "github.com/frameloop/frameloop/internal/view/words"

// Texts returns the words of the viewer's own controls. The viewer fills each {place}.
func Texts(l words.Language) map[string]string {
	texts := map[string]string{}
	for name, text := range map[string]words.Message{
		"play": words.Say("window.command.play"),
	} {
		texts[name] = text.In(l)
	}
	return texts
}
