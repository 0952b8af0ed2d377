package trace

import (
	"cmp"
	"fmt"
	"strings"
)

// String returns "file:line:column: cause; remedy".
func (g Gap) String() string {
	text := g.Cause() + "; " + g.Remedy()
	if g.Pos.File == "" {
		return text
	}
	return g.Pos.String() + ": " + text
}

// Cause says what was left out, and why.
func (g Gap) Cause() string {
	cause, _ := g.wording()
	return cause
}

// Remedy says how to close the gap.
func (g Gap) Remedy() string {
	_, remedy := g.wording()
	return remedy
}

func (g Gap) wording() (cause, remedy string) {
	load := "could not load " + g.resource() + ": "
	act := fmt.Sprintf("action %q: ", g.Subject)
	// A mock with no query answers every query.
	mock, _, _ := strings.Cut(g.Subject, "?")
	switch g.Kind {
	case MissingFile:
		return load + "there is no file " + g.Detail,
			fmt.Sprintf("correct the URL, give the site's top folder as --root, or use --mock %s=FILE (=:404 if it is meant to fail)", mock)
	case AboveRoot:
		return load + g.Detail + " is above the root, the only folder that can be read", "give a --root that holds both files"
	case RefusedFile:
		return load + "it was refused: " + g.Detail, fmt.Sprintf("give a --root that holds the real file, or use --mock %s=FILE", mock)
	case RemoteURL:
		return g.resource() + " is out of reach, since frameloop never uses the network",
			fmt.Sprintf("answer it with --mock %s=FILE (=:offline if it is meant to fail)", mock)
	case BadURL:
		return load + "the URL is not valid, or has been revoked", "correct it"
	case UnmappedImport:
		return load + "it is not a URL, and no import map has it", "add it to an import map, or bundle the page"
	case BrokenModule:
		return load + g.Detail, "correct it"
	case MissingModule:
		return load + "it is not in the root, and is not simulated",
			fmt.Sprintf("give a --root that holds it, or use --mock %s=:404 if it is meant to be missing", g.Subject)
	case IgnoredScript:
		return fmt.Sprintf("a script of type %q never ran: browsers skip that type, and no script read it", g.Subject),
			"compile it to JavaScript first, or load its compiler from the root or a --mock"
	case IgnoredFrame:
		remedy = "check its document as a file of its own, and take the frame out"
		if g.Subject != "" {
			remedy += fmt.Sprintf(" or use --mock %s=:404", mock)
		}
		return g.Element + " was never loaded, so its scripts and its load listeners did not run: a run has one document", remedy
	case IgnoredEditing:
		return act + g.Element + " is contenteditable, and editing it is not simulated", "use an input or a textarea, or edit it from a script"
	case IgnoredScopes:
		return `an import map's "scopes" are not supported, and were skipped`, `move their entries to "imports"`
	case IgnoredNavigation:
		if g.Element != "" {
			return fmt.Sprintf("%s was submitted. A browser would load %s, but this page stays", g.Element, cmp.Or(g.Subject, "the page again")),
				"to stay in a browser too, call preventDefault() in a submit listener"
		}
		return fmt.Sprintf("the page tried to go to %s, but a run has one document, so it stays", g.Subject), "run that page by itself"
	case NoElement:
		return act + "the selector matches no element", "correct it, or put the action that makes the element, or a wait, before this one"
	case HiddenElement:
		cause = act + g.Element + " is hidden, or has no size"
		if g.Detail != "" {
			cause = act + g.Element + " is inside " + g.Detail + ", which is hidden"
		}
		return cause, "put the action that shows it, or a wait, before this one"
	case UnplacedElement:
		return act + g.Element + " is inside " + g.Detail + ", whose parts frameloop does not lay out", "aim at " + g.Detail + " itself, or use the keyboard"
	case OffscreenElement:
		return act + g.Element + " is out of view, and no scrolling brings it in", "put the action that shows it before this one, or give a larger --viewport"
	case CoveredElement:
		return act + g.Element + " is covered by " + g.Detail + ", which gets the input", "put the action that removes the cover, or a wait, before this one"
	case InertElement:
		return act + g.Element + " is inert or has pointer-events: none, so " + g.Detail + " gets the input",
			"put the action that enables it, or a wait, before this one"
	case DisabledElement:
		return act + g.Detail + " is disabled", "put the action that enables it, or a wait, before this one"
	case LostClick:
		why := "the release was on " + g.Detail
		if g.Detail == "" {
			why = "it was removed before the release"
		}
		return act + g.Element + " was pressed but got no click, since " + why, "keep it in place, and uncovered, while the button is down"
	case NoTextField:
		return act + cmp.Or(g.Element, "nothing") + " has the focus, so no field takes the text, and nothing listens for keys",
			"click a field that can be edited first"
	case CutOff:
		before := "the page had loaded"
		if g.Via == "action" {
			before = fmt.Sprintf("the action %q was done", g.Subject)
		} else if g.Via != "" {
			before = g.resource() + " had run"
		}
		return "the run's time ended before " + before, "--for gives more time"
	case WorkLeft:
		return fmt.Sprintf("stopped after %s of virtual time, with work left: %s", g.Detail, g.Subject), "--for gives more time"
	}
	return string(g.Kind), ""
}

// resource names what a request was for.
func (g Gap) resource() string {
	switch g.Via {
	case "script", "importScripts":
		return "the script " + g.Subject
	case "import", "require":
		return "the module " + g.Subject
	case "Worker":
		return "the worker " + g.Subject
	case "link", "@import":
		return "the style sheet " + g.Subject
	case "fetch", "XMLHttpRequest":
		return g.Subject
	}
	return "the " + g.Via + " " + g.Subject
}
