package trace

import (
	"strconv"

	"github.com/frameloop/frameloop/internal/view/words"
)

// The Detail of an [IgnoredScript] whose type is not the cause.
const (
	// UnclosedScript is a script element with no end tag.
	UnclosedScript = "unclosed"
	// BareScript is a script that was saved as a page.
	BareScript = "bare"
)

func (g Gap) ignoredScript() (cause, remedy words.Message) {
	switch g.Detail {
	case UnclosedScript:
		return words.Say("saved.unclosed-script"), words.Say("saved.remedy.unclosed-script")
	case BareScript:
		return words.Say("saved.bare-script"), words.Say("saved.remedy.bare-script")
	}
	return words.Say("gap.ignored-script").Text("type", strconv.Quote(g.Subject)), words.Say("gap.remedy.ignored-script")
}
