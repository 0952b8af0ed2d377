package action

import (
	"math"
	"strconv"
	"strings"

	"github.com/frameloop/frameloop/internal/view/words"
)

// A Target is where the pointer goes: an element's centre, a point within an element, or a point of the viewport.
type Target struct {
	Selector string
	// If Exact is set, X and Y count from the element's top left corner, or from the viewport's if there is no Selector.
	Exact bool
	X, Y  float64
}

// parseTarget reads "#map", "#map at 10,20" or "10,20".
func parseTarget(text string) Target {
	if x, y, ok := parsePair(strings.TrimPrefix(text, "at ")); ok {
		return Target{Exact: true, X: x, Y: y}
	}
	if i := strings.LastIndex(text, " at "); i >= 0 {
		if x, y, ok := parsePair(text[i+len(" at "):]); ok {
			return Target{Selector: strings.TrimSpace(text[:i]), Exact: true, X: x, Y: y}
		}
	}
	return Target{Selector: text}
}

// parsePair reads two numbers of pixels, with a comma, an x or a space between them.
func parsePair(text string) (x, y float64, ok bool) {
	parts := strings.FieldsFunc(strings.ReplaceAll(text, "px", ""), func(r rune) bool { return strings.ContainsRune(",，xX× ()", r) })
	if len(parts) != 2 {
		return 0, 0, false
	}
	x, xErr := strconv.ParseFloat(parts[0], 64)
	y, yErr := strconv.ParseFloat(parts[1], 64)
	return x, y, xErr == nil && yErr == nil && math.Abs(x)+math.Abs(y) < 1e9
}

// parseDrag reads "TARGET to TARGET" or "TARGET by DX,DY".
func (a *Action) parseDrag(argument string) error {
	if from, to, ok := cutUnquoted(argument, " to "); ok {
		a.Target, a.To = parseTarget(strings.TrimSpace(from)), parseTarget(strings.TrimSpace(to))
		return nil
	}
	from, distance, _ := cutUnquoted(argument, " by ")
	dx, dy, ok := parsePair(distance)
	if !ok {
		return words.Say("action.bad-drag").Err()
	}
	a.Target, a.To = parseTarget(strings.TrimSpace(from)), Target{X: dx, Y: dy}
	return nil
}

// cutUnquoted is strings.Cut, but passes over what a selector has in double quotes.
func cutUnquoted(text, separator string) (before, after string, found bool) {
	for i := 0; i < len(text); {
		if after, found = strings.CutPrefix(text[i:], separator); found {
			return text[:i], after, true
		}
		quoted, _ := strconv.QuotedPrefix(text[i:])
		i += max(1, len(quoted))
	}
	return text, "", false
}

// parseSelectorAndText reads a selector of one word and then a text, or any selector and then a text in double quotes.
func (a *Action) parseSelectorAndText(argument string) error {
	for i := 0; strings.HasSuffix(argument, `"`); {
		next := strings.Index(argument[i:], ` "`)
		if next < 0 {
			break
		}
		i += next + 1
		if text, err := strconv.Unquote(argument[i:]); err == nil {
			a.Selector, a.Text = strings.TrimSpace(argument[:i]), text
			return nil
		}
	}
	a.Selector, a.Text, _ = strings.Cut(argument, " ")
	if a.Text = strings.TrimSpace(a.Text); a.Text == "" {
		return words.Say("action.needs-text").Text("verb", string(a.Verb)).Err()
	}
	return nil
}

func (a *Action) parseSize(argument string) error {
	width, height, ok := parsePair(argument)
	if a.Width, a.Height = int(width), int(height); !ok || float64(a.Width) != width || float64(a.Height) != height {
		return words.Say("action.bad-size").Err()
	}
	return nil
}
