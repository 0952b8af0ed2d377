package desktop

import (
	"slices"

	"github.com/frameloop/frameloop/internal/desktop/ui"
	"github.com/frameloop/frameloop/internal/view/words"
)

// firstLanguage is the one that the window opens in.
func (a *App) firstLanguage() words.Language {
	if chosen, err := words.ParseLanguage(a.settings.Language); err == nil && !a.options.OwnLanguage {
		return chosen
	}
	return a.options.Language
}

// setLanguage makes the window speak a language from its next drawing on.
func (a *App) setLanguage(l words.Language) {
	a.ui.Language, a.tips = l, map[string]string{}
	for _, c := range a.commands {
		a.tips[c.name] = words.Say("window.button.tip").Phrase("does", c.does).Phrase("keys", c.spellKeys()).In(l)
	}
}

func (a *App) nextLanguage() words.Language {
	all := words.Languages()
	return all[(max(0, slices.Index(all, a.ui.Language))+1)%len(all)]
}

// languageButton is labelled in the language that it leads to, for someone who cannot read the present one.
func (a *App) languageButton() ui.Button {
	return a.button("language", a.nextLanguage().Say("window.toolbar.language"), ui.NoIcon)
}

// switchLanguage leaves the run where it is. Only comments change in an example, so its lines still match the run's.
func (a *App) switchLanguage() {
	l := a.nextLanguage()
	a.settings.Language, a.settingsChanged = string(l), true
	a.setLanguage(l)
	a.player.SetLanguage(l)
	stale := a.stale()
	if a.doc.Translate(l); !stale {
		a.source.translated, a.reading = a.doc.Buffer.Text(), a.read()
	}
}
