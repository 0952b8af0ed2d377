package style

import (
	_ "embed" // for the default sheet
	"strings"
	"sync"

	"github.com/frameloop/frameloop/dom"
	"github.com/frameloop/frameloop/internal/render/css"
)

//go:embed default.css
var defaultSheet string

// A browserKey picks the part of the default sheet that an element can match.
type browserKey struct {
	tag    string
	quirks bool
}

// browserRuleCache holds a []*rule for each browserKey that the sheet mentions. All pages share it.
var browserRuleCache sync.Map

// browserRules returns the rules of the default sheet that can match the element.
func (e *Engine) browserRules(element *dom.Node) []*rule {
	key := browserKey{element.Tag(), e.doc.Quirks}
	if key.tag == "" {
		key.tag = "svg|" + element.LocalName()
	}
	rules, ok := e.browserSets[key]
	if !ok {
		if rules = parseBrowserRules(browserKey{"*", key.quirks}); strings.Contains(defaultSheet, key.tag) {
			rules = append(parseBrowserRules(key), rules...)
		}
		e.browserSets[key] = rules
		e.watchRules(rules)
	}
	return rules
}

// parseBrowserRules parses only the lines for one tag, so that a page pays for the tags that it uses.
func parseBrowserRules(key browserKey) []*rule {
	cached, ok := browserRuleCache.Load(key)
	if !ok {
		sheet := defaultSheet[strings.Index(defaultSheet, "*/")+2:]
		if !key.quirks {
			sheet, _, _ = strings.Cut(sheet, "/* Quirks")
		}
		var text strings.Builder
		for line := range strings.Lines(sheet) {
			selectors, block, _ := strings.Cut(line, " {")
			if !strings.Contains(selectors, key.tag) {
				continue
			}
			for s := range strings.SplitSeq(selectors, ", ") {
				subject := s[strings.LastIndexByte(s, ' ')+1:]
				if rest, ok := strings.CutPrefix(subject, key.tag); ok && (rest == "" || rest[0] == '[' || rest[0] == ':') {
					text.WriteString(strings.TrimPrefix(s, "svg|") + " {" + block)
				}
			}
		}
		rules := newRuleSet([][]*css.Rule{css.Options{}.ParseSheet(text.String())}, css.Viewport{}, false).all
		cached, _ = browserRuleCache.LoadOrStore(key, rules[:len(rules):len(rules)])
	}
	return cached.([]*rule)
}
