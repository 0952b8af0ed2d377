package trace

import (
	"encoding/json"

	"github.com/frameloop/frameloop/internal/view/words"
)

// A Gap is something that a run left out: a file that did not load, code that is not simulated,
// an action that missed, work that the end of the run cut off. It holds facts, which
// [Gap.Cause] and [Gap.Remedy] put into words.
type Gap struct {
	Kind GapKind
	// Via is what asked for Subject: "script", "import", "Worker", "importScripts", "require",
	// "link", "@import", "fetch", "XMLHttpRequest", "image", a frame's tag, or "action".
	Via string
	// Subject is the URL, specifier or action that was left out, unless Kind says otherwise.
	Subject string
	// Element is the one that an action was aimed at, or that holds the code.
	Element string
	// Detail is what Kind says it is.
	Detail string
	// Wording is the message behind a WorkLeft's Subject or a RefusedFile's Detail, which are prose.
	Wording words.Packed
	Pos     Position
	// Minor says that a verdict stands in spite of the gap.
	Minor bool
}

// A GapKind names a kind of [Gap].
type GapKind string

// What did not load. Later releases may add more kinds.
const (
	// MissingFile is a URL within the root that has no file. Detail is the file.
	MissingFile GapKind = "missing-file"
	// AboveRoot is a path that climbs out of the root. Detail is the path as the program wrote it.
	AboveRoot GapKind = "above-root"
	// RefusedFile is a file that may not be read, such as a link out of the root. Detail is the system's reason.
	RefusedFile GapKind = "refused-file"
	// RemoteURL is a URL of another origin, with no mock.
	RemoteURL GapKind = "remote-url"
	// BadURL is one that is malformed, or a blob's that has been revoked.
	BadURL GapKind = "bad-url"
	// UnmappedImport is a bare specifier that no import map has.
	UnmappedImport GapKind = "unmapped-import"
	// BrokenModule is one that does not compile, in a run that caught the error. Detail is the error.
	BrokenModule GapKind = "broken-module"
	// BrokenSettings is a tsconfig.json, a package.json or a .env that cannot be read. Detail says why.
	BrokenSettings GapKind = "broken-settings"
	// NeedsCompiler is an imported file in a language that frameloop does not translate, such as Sass.
	NeedsCompiler GapKind = "needs-compiler"
	// MissingModule is one that Node's search does not find, and that is not simulated.
	MissingModule GapKind = "missing-module"
)

// What is not simulated.
const (
	// MissingMember is a member of one of Node's modules, such as "fs.watch", that the script used.
	MissingMember GapKind = "missing-member"
	// MissingProgram is a program other than Node, that a script tried to start.
	MissingProgram GapKind = "missing-program"
	// MissingLocale is a locale, or an option of Intl, that fell back to Detail.
	MissingLocale GapKind = "missing-locale"
	// IgnoredScript is code of a type that browsers do not run, and that no script has read. Subject is the type.
	IgnoredScript GapKind = "ignored-script"
	// IgnoredFrame is a frame that has code, or whose load event is listened for.
	IgnoredFrame GapKind = "ignored-frame"
	// Unsimulated is CSS, an element or a global that the page uses. Via is "css", "element" or "api", and Subject its name.
	Unsimulated GapKind = "unsimulated"
	// IgnoredScopes is the scopes of an import map.
	IgnoredScopes GapKind = "ignored-scopes"
	// IgnoredNavigation is the page leaving for another document.
	IgnoredNavigation GapKind = "ignored-navigation"
)

// What kept an action from its element.
const (
	// NoElement is a selector that never matched.
	NoElement GapKind = "no-element"
	// HiddenElement has no box, no size, or is not visible. Detail is the element that hides it, if that is another.
	HiddenElement GapKind = "hidden-element"
	// UnplacedElement is a part of Detail, an svg or a select, whose inside is not laid out.
	UnplacedElement GapKind = "unplaced-element"
	// OffscreenElement is where no scrolling brings it into view.
	OffscreenElement GapKind = "offscreen-element"
	// CoveredElement has another on top, which is Detail.
	CoveredElement GapKind = "covered-element"
	// InertElement lets the pointer through to Detail.
	InertElement GapKind = "inert-element"
	// DisabledElement is, or is inside, the disabled control Detail.
	DisabledElement GapKind = "disabled-element"
	// LostClick is a press on Element, and a release on Detail. With no Detail, Element was removed in between.
	LostClick GapKind = "lost-click"
	// NoTextField is typing that nothing takes or listens for. Element has the focus, if any has.
	NoTextField GapKind = "no-text-field"
	// NoOption is an Element that does not have the option to select. Detail lists those that it has.
	NoOption GapKind = "no-option"
	// WrongText is an Element that shows Detail, and not the text that is expected.
	WrongText GapKind = "wrong-text"
	// NoHistory is going back or forward, past the ends of the page's own history.
	NoHistory GapKind = "no-history"
)

// What the end of the run's time cut off.
const (
	// CutOff is the end coming before an action, a script on its way, or else the load event.
	CutOff GapKind = "cut-off"
	// WorkLeft is any work left at the end, as a page that animates always has. Subject lists it, and Detail is the time.
	WorkLeft GapKind = "work-left"
)

// MarshalJSON writes the facts, and the words made from them.
func (g Gap) MarshalJSON() ([]byte, error) {
	return json.Marshal(struct {
		Kind    GapKind `json:"kind"`
		Minor   bool    `json:"minor"`
		Via     string  `json:"via,omitempty"`
		Subject string  `json:"subject,omitempty"`
		Element string  `json:"element,omitempty"`
		Detail  string  `json:"detail,omitempty"`
		File    string  `json:"file,omitempty"`
		Line    int32   `json:"line,omitempty"`
		Column  int32   `json:"column,omitempty"`
		Cause   string  `json:"cause"`
		Remedy  string  `json:"remedy"`
	}{g.Kind, g.Minor, g.Via, g.Subject, g.Element, g.Detail, g.Pos.File, g.Pos.Line, g.Pos.Column, g.Cause().String(), g.Remedy().String()})
}
