package browser

import (
	"cmp"
	"encoding/json"
	"fmt"
	"strings"

	"github.com/frameloop/frameloop/trace"
)

// An importMap gives URLs to bare specifiers. A key that ends in a slash stands for all that start with it.
// https://html.spec.whatwg.org/multipage/webappapis.html#import-maps
type importMap map[string]string

func (l *loader) addImportMap(text string, pos trace.Position) {
	var parsed struct {
		Imports map[string]string
		Scopes  map[string]json.RawMessage
	}
	if err := json.Unmarshal([]byte(text), &parsed); err != nil {
		l.uncaught(l.engine.ErrorOf(l.engine.NewError("SyntaxError", "Failed to parse import map: "+err.Error())))
		return
	}
	if len(parsed.Scopes) > 0 {
		l.tracer.Gap(trace.Gap{Kind: trace.IgnoredScopes, Pos: pos})
	}
	for specifier, target := range parsed.Imports {
		if isPath(specifier) {
			specifier, _ = l.client.Resolve(specifier)
		}
		if url, err := l.client.Resolve(target); err == nil && l.imports[specifier] == "" {
			l.imports[specifier] = url
		}
	}
}

func isPath(specifier string) bool {
	return strings.HasPrefix(specifier, "/") || strings.HasPrefix(specifier, "./") || strings.HasPrefix(specifier, "../")
}

// https://html.spec.whatwg.org/multipage/webappapis.html#resolve-a-module-specifier
func (l *eventLoop) resolveSpecifier(specifier, base string) (url string, err error) {
	written := specifier
	if url, found := l.resolveInProject(specifier, cmp.Or(base, l.client.Base())); found && l.imports[specifier] == "" {
		return url, nil
	}
	bare := !isPath(specifier) && !strings.Contains(specifier, ":")
	if !bare {
		if specifier, err = l.server.Resolve(cmp.Or(base, l.client.Base()), specifier); err != nil { // a handler attribute has no URL of its own
			l.tracer.QuietGap(trace.Gap{Kind: trace.BadURL, Via: "import", Subject: written, Pos: l.tracer.Here()})
			return "", err
		}
	}
	if url, ok := l.imports[specifier]; ok {
		return url, nil
	}
	for end := len(specifier); end > 0; end-- {
		if url, ok := l.imports[specifier[:end]]; ok && specifier[end-1] == '/' {
			return url + specifier[end:], nil
		}
	}
	if bare || strings.HasPrefix(specifier, "node:") {
		l.tracer.QuietGap(trace.Gap{Kind: trace.UnmappedImport, Via: "import", Subject: specifier, Pos: l.tracer.Here()})
		return "", fmt.Errorf(`cannot resolve the module specifier %q: in a page it must be a URL, start with "/", "./" or "../", `+
			"or be in an import map (for one of Node's modules, try --host node)", specifier)
	}
	return specifier, nil
}
