package project

import (
	"bytes"
	"encoding/json"
	"path"
	"slices"
	"strings"
)

// A manifest is a package.json. Packages in the wild put anything in these fields, so each is read leniently.
type manifest struct {
	Name, Type, Main, Module, Style lenient
	Browser                         *tree
	Exports, Imports                *tree
}

// lenient is a JSON string, or "" for any other value.
type lenient string

func (s *lenient) UnmarshalJSON(data []byte) error {
	_ = json.Unmarshal(data, (*string)(s))
	return nil
}

func (p *Project) manifest(dir string) *manifest {
	m, seen := p.manifests[dir]
	if !seen {
		if m = new(manifest); !readJSON(p, path.Join(dir, "package.json"), m) {
			m = nil
		}
		p.manifests[dir] = m
	}
	return m
}

// packageOf returns the package that a file is in. One that is in none gets an empty manifest.
func (p *Project) packageOf(name string) (dir string, m *manifest) {
	for dir := range folders(name) {
		if path.Base(dir) == "node_modules" {
			break
		}
		if m := p.manifest(dir); m != nil {
			return dir, m
		}
	}
	return ".", &manifest{}
}

// entries returns the files that a package with no exports may start from, the best first.
func (m *manifest) entries(how Way) []string {
	var browser string
	if m.Browser != nil {
		browser = m.Browser.text
	}
	switch how {
	case Style:
		return []string{string(m.Style), string(m.Main)}
	case Require:
		return []string{browser, string(m.Main), string(m.Module)}
	}
	return []string{browser, string(m.Module), string(m.Main)}
}

// replacement returns what the "browser" field puts in the place of a file or a package, which may be nothing.
func (m *manifest) replacement(key string) (other string, replaced bool) {
	if m.Browser == nil {
		return "", false
	}
	if i := slices.Index(m.Browser.keys, key); i >= 0 {
		return m.Browser.values[i].text, true
	}
	return "", false
}

// A tree is a JSON value that keeps the order of an object's members, which decides among conditions.
type tree struct {
	text   string
	keys   []string // nil for a list
	values []tree
}

func (t *tree) UnmarshalJSON(data []byte) error {
	switch data[0] {
	case '"':
		return json.Unmarshal(data, &t.text)
	case '[':
		return json.Unmarshal(data, &t.values)
	case '{':
		return t.readMembers(json.NewDecoder(bytes.NewReader(data)))
	}
	return nil
}

func (t *tree) readMembers(decoder *json.Decoder) error {
	_, err := decoder.Token()
	for err == nil && decoder.More() {
		var value tree
		token, _ := decoder.Token() // an error comes again from Decode
		key, _ := token.(string)
		err = decoder.Decode(&value)
		t.keys, t.values = append(t.keys, key), append(t.values, value)
	}
	return err
}

// target returns what exports or imports give for a subpath, or "".
// https://nodejs.org/api/packages.html#subpath-exports
func (t *tree) target(subpath string, how Way) string {
	switch {
	case t == nil:
		return ""
	case len(t.keys) == 0 || !strings.HasPrefix(t.keys[0], ".") && !strings.HasPrefix(t.keys[0], "#"):
		t = &tree{keys: []string{"."}, values: []tree{*t}}
	}
	key, star, ok := matchPattern(t.keys, subpath)
	if !ok {
		return ""
	}
	target, _ := t.values[slices.Index(t.keys, key)].chosen(how)
	return strings.ReplaceAll(target, "*", star)
}

// chosen follows the first conditions that hold. A null is found, and gives "".
func (t *tree) chosen(how Way) (target string, found bool) {
	for i, value := range t.values {
		if t.keys != nil && !slices.Contains([]string{string(how), "browser", Mode, "default"}, t.keys[i]) && (t.keys[i] != "module" || how != Import) {
			continue
		}
		if target, found = value.chosen(how); found {
			return target, true
		}
	}
	return t.text, t.values == nil
}
