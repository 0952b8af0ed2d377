package words

import (
	"cmp"
	"embed"
	"strconv"
	"strings"
	"sync"
	"text/template"

	"github.com/BurntSushi/toml"
	"github.com/nicksnyder/go-i18n/v2/i18n"
	i18ntemplate "github.com/nicksnyder/go-i18n/v2/i18n/template"
	"golang.org/x/text/language"
)

// A Language is one that the catalogue is written in. The zero value means English.
type Language string

// English is also the language of the Go API's texts.
const English Language = "en"

// Languages returns every language of the catalogue.
func Languages() []Language { return []Language{English} }

// Say returns a text that takes no arguments.
func (l Language) Say(id string) string { return Say(id).In(l) }

// In returns the message's text in a language. One that the catalogue cannot write gives its ID and the reason.
func (m Message) In(l Language) string {
	if m.IsZero() {
		return ""
	}
	if m.ID == verbatimID && len(m.Args) == 1 {
		return m.Args[0].in(l)
	}
	if l = cmp.Or(l, English); len(m.Args) > 0 {
		return m.localize(l)
	}
	name := textName{m.ID, l}
	text, ok := plainTexts.Load(name)
	if !ok {
		text, _ = plainTexts.LoadOrStore(name, m.localize(l))
	}
	return text.(string)
}

type textName struct {
	id       string
	language Language
}

// plainTexts holds those that take no arguments, of which a window asks for a hundred in each frame.
var plainTexts sync.Map

func (m Message) localize(l Language) string {
	facts := make(map[string]string, len(m.Args))
	config := &i18n.LocalizeConfig{MessageID: m.ID, TemplateData: facts, TemplateParser: parser}
	for _, arg := range m.Args {
		facts[arg.Name] = arg.in(l)
		if n, err := strconv.Atoi(arg.Text); arg.Name == countArg && err == nil {
			config.PluralCount, facts[countArg] = n, Number(n)
		}
	}
	area, _, _ := strings.Cut(m.ID, ".")
	// A text with one form serves every count, though the library returns an error beside it.
	text, err := volume(area, l).Localize(config)
	if text == "" && err != nil {
		return m.ID + " (" + err.Error() + ")"
	}
	return text
}

func (a Arg) in(l Language) string {
	switch len(a.Phrases) {
	case 0:
		return a.Text
	case 1:
		return a.Phrases[0].In(l)
	}
	texts := make([]string, len(a.Phrases))
	for i, phrase := range a.Phrases {
		texts[i] = phrase.In(l)
	}
	return strings.Join(texts, l.Say("words.list-separator"))
}

//go:embed catalogue
var catalogue embed.FS

type volumeName struct {
	area     string
	language Language
}

// volumes holds the files that have been read. Each is read at its first use, so a run that says little reads little.
var volumes sync.Map

func volume(area string, l Language) *i18n.Localizer {
	name := volumeName{area, l}
	found, ok := volumes.Load(name)
	if !ok {
		bundle := i18n.NewBundle(language.Make(string(l)))
		bundle.RegisterUnmarshalFunc("toml", toml.Unmarshal)
		// A file that is missing or malformed has no texts, which In reports and the tests rule out.
		_, _ = bundle.LoadMessageFileFS(catalogue, "catalogue/"+area+"."+string(l)+".toml")
		found, _ = volumes.LoadOrStore(name, i18n.NewLocalizer(bundle, string(l)))
	}
	return found.(*i18n.Localizer)
}

// cachingParser lets the library keep parsed texts, which it will not once they may call functions.
type cachingParser struct{ i18ntemplate.TextParser }

func (*cachingParser) Cacheable() bool { return true }

var parser = &cachingParser{i18ntemplate.TextParser{Option: "missingkey=error", Funcs: template.FuncMap{"capital": capital}}}

// capital starts a sentence with a phrase. Only an article changes, since any other word may be a name from the program.
func capital(phrase string) string {
	if first, _, more := strings.Cut(phrase, " "); more && (first == "the" || first == "a" || first == "an") {
		return strings.ToUpper(phrase[:1]) + phrase[1:]
	}
	return phrase
}
