package nodeapi

import (
	"bytes"
	"encoding/json"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/frameloop/frameloop/internal/base/files"
)

// A manifest is what matters here of a package.json.
type manifest struct {
	Name, Type, Main any // which old packages give in odd forms
	Exports, Imports json.RawMessage
}

func text(field any) string {
	s, _ := field.(string)
	return s
}

func (a *API) manifest(dir string) (m manifest, ok bool) {
	file := path.Join(dir, "package.json")
	if !a.disk.isFile(file) {
		return m, false
	}
	if err := json.Unmarshal([]byte(files.Text(a.open(file).data)), &m); err != nil {
		panic(a.codedError("Error", "ERR_INVALID_PACKAGE_CONFIG", fmt.Sprintf("Invalid package config %s: %v", file, err)))
	}
	if a.Node10 || string(m.Exports) == "null" {
		m.Exports = nil
	}
	return m, true
}

// scope returns the package that a folder is in. Its folder is "" if there is none.
func (a *API) scope(dir string) (string, manifest) {
	for ; dir != "/" && path.Base(dir) != "node_modules"; dir = path.Dir(dir) {
		if m, ok := a.manifest(dir); ok {
			return dir, m
		}
	}
	return "", manifest{}
}

// findInPackage resolves a bare specifier for "require" or "import". It returns "" if no package has it.
//
// https://nodejs.org/api/esm.html#resolution-algorithm-specification
func (a *API) findInPackage(specifier, dir, via string) string {
	home, own := a.scope(dir)
	if strings.HasPrefix(specifier, "#") && !a.Node10 {
		return a.followImport(specifier, home, own, via)
	}
	parts := strings.Split(specifier, "/")
	n := min(len(parts), 1+strings.Count(parts[0], "@"))
	name, subpath := path.Join(parts[:n]...), strings.Join(append([]string{"."}, parts[n:]...), "/")
	if own.Exports != nil && text(own.Name) == name {
		return a.followExport(subpath, home, own, via)
	}
	for ; dir != "/"; dir = path.Dir(dir) {
		folder := path.Join(dir, "node_modules", name)
		if m, _ := a.manifest(folder); m.Exports != nil {
			return a.followExport(subpath, folder, m, via)
		}
		if file, ok := a.findFile(path.Join(folder, subpath)); ok {
			return file
		}
	}
	return ""
}

func (a *API) followExport(subpath, folder string, m manifest, via string) string {
	table := entries(m.Exports)
	if len(table) == 0 || !strings.HasPrefix(table[0].key, ".") {
		table = []entry{{".", m.Exports}}
	}
	target := lookUp(table, subpath, via)
	switch where := path.Join(folder, "package.json"); {
	case target != "":
		return a.targetFile(target, folder, "exports")
	case subpath == ".":
		panic(a.codedError("Error", "ERR_PACKAGE_PATH_NOT_EXPORTED", `No "exports" main defined in `+where))
	default:
		panic(a.codedError("Error", "ERR_PACKAGE_PATH_NOT_EXPORTED", fmt.Sprintf(`Package subpath '%s' is not defined by "exports" in %s`, subpath, where)))
	}
}

func (a *API) followImport(specifier, folder string, m manifest, via string) string {
	target := lookUp(entries(m.Imports), specifier, via)
	switch builtin := strings.TrimPrefix(target, "node:"); {
	case m.Imports == nil && via == "require":
		return ""
	case target == "":
		panic(a.codedError("TypeError", "ERR_PACKAGE_IMPORT_NOT_DEFINED",
			fmt.Sprintf("Package import specifier %q is not defined in package %s", specifier, path.Join(folder, "package.json"))))
	case a.isBuiltin(builtin):
		return "node:" + builtin
	case strings.ContainsAny(target[:1], "./#"):
		return a.targetFile(target, folder, "imports")
	}
	return a.findInPackage(target, folder, via)
}

// targetFile returns the file that a target names, which has to be inside its package, or "" if it is not there.
func (a *API) targetFile(target, folder, field string) string {
	if steps := strings.Split(target, "/"); steps[0] != "." || slices.Contains(steps, "..") || slices.Contains(steps, "node_modules") {
		panic(a.codedError("Error", "ERR_INVALID_PACKAGE_TARGET",
			fmt.Sprintf("Invalid %q target %q in the package config %s", field, target, path.Join(folder, "package.json"))))
	}
	if file := path.Join(folder, target); a.disk.isFile(file) {
		return file
	}
	return ""
}

// An entry is a member of a JSON object. Their order matters for conditions, and a map would lose it.
type entry struct {
	key   string
	value json.RawMessage
}

// entries returns the members of valid JSON, or none if it is not an object.
func entries(object json.RawMessage) (all []entry) {
	decoder := json.NewDecoder(bytes.NewReader(object))
	if open, _ := decoder.Token(); open != json.Delim('{') {
		return nil
	}
	for decoder.More() {
		key, _ := decoder.Token()
		e := entry{key: text(key)}
		_ = decoder.Decode(&e.value)
		all = append(all, e)
	}
	return all
}

// lookUp returns the target of a name: that of its own entry, or else of the pattern with the longest start.
func lookUp(table []entry, name, via string) string {
	var best entry
	var filling string
	for _, e := range table {
		if e.key == name {
			target, _ := choose(e.value, via)
			return target
		}
		start, end, isPattern := strings.Cut(e.key, "*")
		bestStart := strings.Index(best.key, "*")
		if isPattern && len(name) >= len(e.key) && strings.HasPrefix(name, start) && strings.HasSuffix(name, end) &&
			(len(start) > bestStart || len(start) == bestStart && len(e.key) > len(best.key)) {
			best, filling = e, name[len(start):len(name)-len(end)]
		}
	}
	target, _ := choose(best.value, via)
	return strings.ReplaceAll(target, "*", filling)
}

// choose follows conditions and lists of fallbacks to a path. A null, which hides a name, gives "" and is final.
func choose(value json.RawMessage, via string) (target string, final bool) {
	if json.Unmarshal(value, &target) == nil {
		return target, true
	}
	var fallbacks []json.RawMessage
	_ = json.Unmarshal(value, &fallbacks) // or else it is an object
	for _, fallback := range fallbacks {
		if target, _ = choose(fallback, via); target != "" {
			return target, true
		}
	}
	for _, e := range entries(value) {
		if slices.Contains([]string{"node", "module-sync", "default", via}, e.key) {
			if target, final = choose(e.value, via); final {
				return target, true
			}
		}
	}
	return "", false
}
