// Package viewer holds the web viewer, which the site and the report share. It is not a public API.
//
// The viewer is TypeScript that needs no package. Start with run.ts, which says what it reads, and viewer.ts.
package viewer

import (
	"embed"
	"fmt"

	"github.com/frameloop/frameloop/internal/view/colors"
)

// Sources has the viewer's modules.
//
//go:embed *.ts
var Sources embed.FS

//go:embed viewer.css
var sheet string

// Style returns the viewer's CSS. The theme is the system's, unless the root element has data-theme="light" or "dark".
func Style() string {
	// What is drawn over the page keeps its light colours, since most pages are light.
	input, muted := colors.Light.Of(colors.Input), colors.Light.Of(colors.Muted)
	overPage := fmt.Sprintf("--page-input: rgb(%d %d %d); --page-muted: rgb(%d %d %d);", input.R, input.G, input.B, muted.R, muted.G, muted.B)
	return fmt.Sprintf(`:root { color-scheme: light; %[1]s }
:root[data-theme="dark"] { color-scheme: dark; %[2]s }
@media (prefers-color-scheme: dark) { :root:not([data-theme="light"]) { color-scheme: dark; %[2]s } }
%[3]s`, colors.Light.CSS()+overPage, colors.Dark.CSS(), sheet)
}
