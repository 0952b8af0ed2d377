package words

import (
	"cmp"
	"embed"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/BurntSushi/toml"
	"github.com/nicksnyder/go-i18n/v2/i18n"
	i18ntemplate "github.com/nicksnyder/go-i18n/v2/i18n/template"
	"golang.org/x/text/language"
)

// In returns the message's text in a language. One that the catalogue cannot write gives its ID and the reason.
func (m Message) In(l Language) string {
	if m.IsZero() {
		return ""
	}
	l = cmp.Or(l, English)
	rest, err := m.pattern(l)
	if err != nil {
		return m.ID + " (" + err.Error() + ")"
	}
	var text strings.Builder
	for {
		before, after, found := strings.Cut(rest, "{{")
		if l.extend(&text, before); !found {
			return text.String()
		}
		place, after, _ := strings.Cut(after, "}}")
		function, name, _ := strings.Cut(place, ".")
		arg, ok := m.arg(name)
		if !ok {
			return m.ID + " ({{" + place + "}})"
		}
		if rest = after; function == "capital " {
			text.WriteString(capital(arg.in(l)))
		} else {
			l.extend(&text, arg.in(l))
		}
	}
}

func (m Message) arg(name string) (Arg, bool) {
	if i := slices.IndexFunc(m.Args, func(a Arg) bool { return a.Name == name }); i >= 0 {
		return m.Args[i], true
	}
	return Arg{}, false
}

// patterns holds the texts that have been looked up, unless they depend on a count.
var patterns sync.Map

type patternName struct {
	id       string
	language Language
}

// pattern returns the message's text with its places unfilled. In fills them: text/template would double the time of a long account.
func (m Message) pattern(l Language) (string, error) {
	name := patternName{m.ID, l}
	count, counted := m.arg(countArg)
	if text, ok := patterns.Load(name); ok && !counted {
		return text.(string), nil
	}
	config := &i18n.LocalizeConfig{MessageID: m.ID, TemplateParser: i18ntemplate.IdentityParser{}}
	if counted {
		config.PluralCount = count.Text
	}
	area, _, _ := strings.Cut(m.ID, ".")
	// A text with one form serves every count, though the library returns an error beside it.
	text, err := volume(area, l).Localize(config)
	if text == "" {
		return "", err
	}
	if !counted {
		patterns.Store(name, text)
	}
	return text, nil
}

// Pattern returns a text with its places unfilled, for a script that fills them itself.
func (l Language) Pattern(id string) (string, error) { return Say(id).pattern(l) }

func (a Arg) in(l Language) string {
	switch len(a.Phrases) {
	case 0:
		if a.Name == countArg {
			n, _ := strconv.Atoi(a.Text) // Count wrote it
			return Number(n)
		}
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

// capital starts a sentence with a phrase. Only an article or "promise" changes, since any other word may be a name from the program.
func capital(phrase string) string {
	if first, _, more := strings.Cut(phrase, " "); more && (first == "the" || first == "a" || first == "an" || first == "promise") {
		return strings.ToUpper(phrase[:1]) + phrase[1:]
	}
	return phrase
}
