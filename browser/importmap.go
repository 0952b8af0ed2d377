package browser

import (
	"encoding/json"
	"fmt"
	"strings"

	"github.com/frameloop/frameloop/internal/network"
)

// An importMap gives URLs to bare specifiers. A key that ends in a slash stands for all that start with it.
// https://html.spec.whatwg.org/multipage/webappapis.html#import-maps
type importMap map[string]string

func (l *loader) addImportMap(text string) {
	var parsed struct {
		Imports map[string]string
		Scopes  map[string]json.RawMessage
	}
	if err := json.Unmarshal([]byte(text), &parsed); err != nil {
		l.uncaught(l.engine.ErrorOf(l.engine.NewError("SyntaxError", "Failed to parse import map: "+err.Error())))
		return
	}
	if len(parsed.Scopes) > 0 {
		l.hint(`an import map's "scopes" are not supported, and were skipped`)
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
func (m importMap) resolve(specifier, base string) (url string, err error) {
	bare := !isPath(specifier) && !strings.Contains(specifier, ":")
	if !bare {
		if specifier, err = network.Resolve(base, specifier); err != nil {
			return "", err
		}
	}
	if url, ok := m[specifier]; ok {
		return url, nil
	}
	for end := len(specifier); end > 0; end-- {
		if url, ok := m[specifier[:end]]; ok && specifier[end-1] == '/' {
			return url + specifier[end:], nil
		}
	}
	if bare || strings.HasPrefix(specifier, "node:") {
		return "", fmt.Errorf(`cannot resolve the module specifier %q: in a page it must be a URL, start with "/", "./" or "../", `+
			"or be in an import map (for one of Node's modules, try --host node)", specifier)
	}
	return specifier, nil
}
