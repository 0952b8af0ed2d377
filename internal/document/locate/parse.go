package locate

import (
	"strconv"
	"strings"

	"github.com/frameloop/frameloop/internal/document/selector"
	"github.com/frameloop/frameloop/internal/view/words"
)

const separator = ">>"

// Parse reads a locator.
func Parse(text string) (*Locator, error) {
	if list, err := selector.Parse(text); err == nil {
		return &Locator{steps: []step{byCSS(list)}, css: list}, nil
	}
	p := &parser{rest: text}
	for more := true; more; more = p.eat(separator) {
		if err := p.step(); err != nil {
			return nil, err
		}
		p.rest = strings.TrimSpace(p.rest)
	}
	if p.rest != "" {
		return nil, words.Say("locate.left-over").Text("locator", text).Text("rest", p.rest).Err()
	}
	return &p.Locator, nil
}

type parser struct {
	Locator
	rest string
}

func (p *parser) take(n int) (taken string) {
	taken, p.rest = p.rest[:n], p.rest[n:]
	return taken
}

func (p *parser) eat(prefix string) (found bool) {
	p.rest, found = strings.CutPrefix(p.rest, prefix)
	return found
}

// before returns a function that says how far it is to a mark, or else to the end.
func before(mark string) func(string) int {
	return func(text string) int {
		head, _, _ := strings.Cut(text, mark)
		return len(head)
	}
}

func (p *parser) step() error {
	attribute := func(name string) func(Pattern) step {
		return func(wanted Pattern) step { return byAttribute(name, wanted) }
	}
	byPattern := map[string]func(Pattern) step{
		"text": byText, "label": byLabel, "has-text": havingText,
		"placeholder": attribute("placeholder"), "alt": attribute("alt"), "title": attribute("title"), "testid": attribute("data-testid"),
	}
	p.rest = strings.TrimSpace(p.rest)
	kind, _, _ := strings.Cut(p.rest, "=")
	switch {
	case byPattern[kind] != nil && p.eat(kind+"="):
		wanted, err := p.pattern(before(separator))
		p.steps = append(p.steps, byPattern[kind](wanted))
		return err
	case p.eat("role="):
		return p.role()
	case p.eat("nth="):
		number := strings.TrimSpace(p.take(before(separator)(p.rest)))
		index, err := strconv.Atoi(number)
		if err != nil {
			return words.Say("locate.bad-index").Text("text", number).Err()
		}
		p.steps = append(p.steps, nth(index))
		return nil
	}
	p.eat("css=")
	return p.selector()
}

// selector also takes :has-text("…") at its end.
func (p *parser) selector() error {
	end := 0
	for end < len(p.rest) && !strings.HasPrefix(p.rest[end:], separator) {
		end += max(1, quoted(p.rest[end:]))
	}
	text := strings.TrimSpace(p.take(end))
	css, argument, _ := strings.Cut(text, ":has-text(")
	filtered := quoted(argument) > 0 && argument[quoted(argument):] == ")"
	if !filtered {
		css = text
	}
	if strings.HasPrefix(css, ">") {
		css = ":scope " + css
	}
	list, err := selector.Parse(css)
	if err != nil {
		return words.Say("action.bad-selector").Text("selector", text).Wrap(err)
	}
	if p.steps = append(p.steps, byCSS(list)); filtered {
		p.steps = append(p.steps, havingText(loosely(unquote(argument[:len(argument)-1]))))
	}
	return nil
}

// role reads a role's name, and then conditions such as [name="Save"], [checked] and [level=2].
func (p *parser) role() (err error) {
	q := roleQuery{role: strings.ToLower(strings.TrimSpace(p.take(min(before("[")(p.rest), before(separator)(p.rest))))), states: map[string]string{}}
	if !isRole(q.role) {
		return words.Say("locate.unknown-role").Text("role", strconv.Quote(q.role)).Err()
	}
	for p.eat("[") {
		name, value := strings.TrimSpace(p.take(min(before("=")(p.rest), before("]")(p.rest)))), "true"
		if name == "name" && p.eat("=") {
			q.name, err = p.pattern(before("]"))
		} else if p.eat("=") {
			value = strings.Trim(p.take(before("]")(p.rest)), `"' `)
		}
		switch p.rest = strings.TrimSpace(p.rest); {
		case err != nil:
			return err
		case name == "include-hidden" && p.eat("]"):
			q.includeHidden = value == "true"
		case isState(name) && p.eat("]"):
			q.states[name] = value
		case name != "name" || !p.eat("]"):
			return words.Say("locate.bad-condition").Text("name", strconv.Quote(name)).Err()
		}
	}
	p.steps, p.styled = append(p.steps, inside(q.search)), true
	return nil
}
