package project

import (
	"cmp"
	"io/fs"
	"path"
	"slices"
	"strings"
)

// A Way is how a module is asked for. It is also a condition in a package's exports.
type Way string

// The ways.
const (
	Import  Way = "import"
	Require Way = "require"
	Style   Way = "style"
)

// Empty is what Resolve gives for a module that its package leaves out of a browser.
const Empty = "node_modules/.empty.cjs"

// Resolve returns the file that a specifier means in another file, or "".
func (p *Project) Resolve(specifier, importer string, how Way) (name string) {
	dir, m := p.packageOf(importer)
	switch {
	case strings.HasPrefix(specifier, "/"):
		name = p.Complete(path.Clean(specifier[1:]), how)
	case strings.HasPrefix(specifier, "./"), strings.HasPrefix(specifier, "../"), specifier == ".", specifier == "..":
		name = p.Complete(path.Join(path.Dir(importer), specifier), how)
	default:
		name = p.aliased(specifier, importer, how)
		if other, replaced := m.replacement(specifier); replaced && other == "" {
			return Empty
		} else if replaced {
			specifier, importer = other, path.Join(dir, "package.json")
		} else if name == "" && strings.HasPrefix(specifier, "#") {
			specifier, importer = m.Imports.target(specifier, how), path.Join(dir, "package.json")
		}
		if name == "" && strings.HasPrefix(specifier, ".") {
			name = p.Complete(path.Join(dir, specifier), how)
		} else if name == "" && specifier != "" {
			name = p.inPackage(specifier, importer, how)
		}
	}
	return p.forBrowser(name, how)
}

// Complete returns the file that a path means, when it may leave out an extension or an index, or "".
func (p *Project) Complete(name string, how Way) string {
	if file := p.withExtension(name); file != "" {
		return file
	}
	if m := p.manifest(name); m != nil {
		for _, entry := range m.entries(how) {
			main := path.Join(name, entry)
			if file := cmp.Or(p.withExtension(main), p.withExtension(path.Join(main, "index"))); entry != "" && file != "" {
				return file
			}
		}
	}
	return p.withExtension(path.Join(name, "index"))
}

func (p *Project) withExtension(name string) string {
	// TypeScript imports a file by the name that it will have once it is compiled.
	stem, compiled := strings.TrimSuffix(name, path.Ext(name)), path.Ext(name)
	sources := map[string][]string{".js": {stem + ".ts", stem + ".tsx"}, ".jsx": {stem + ".tsx"}, ".mjs": {stem + ".mts"}, ".cjs": {stem + ".cts"}}
	return p.firstFile(append([]string{
		name, name + ".mjs", name + ".js", name + ".mts", name + ".ts", name + ".jsx", name + ".tsx", name + ".json",
	}, sources[compiled]...)...)
}

func (p *Project) firstFile(names ...string) string {
	if i := slices.IndexFunc(names, p.IsFile); i >= 0 {
		return names[i]
	}
	return ""
}

// splitSpecifier makes "@a/b" and "./c" of "@a/b/c".
func splitSpecifier(specifier string) (pkg, subpath string) {
	pkg, rest, _ := strings.Cut(specifier, "/")
	if strings.HasPrefix(pkg, "@") {
		var name string
		name, rest, _ = strings.Cut(rest, "/")
		pkg += "/" + name
	}
	return pkg, strings.TrimSuffix("./"+rest, "/")
}

// https://nodejs.org/api/esm.html#resolution-algorithm-specification
func (p *Project) inPackage(specifier, importer string, how Way) string {
	pkg, subpath := splitSpecifier(specifier)
	dir, own := p.packageOf(importer)
	if string(own.Name) != pkg || own.Exports == nil {
		if dir = p.packageFolder(pkg, importer); dir == "" {
			return ""
		}
	}
	if m := p.manifest(dir); m != nil && m.Exports != nil {
		return p.firstFile(p.exported(dir, subpath, how))
	}
	return p.Complete(path.Join(dir, subpath), how)
}

// exported returns what a package's exports make of a subpath, or "".
func (p *Project) exported(dir, subpath string, how Way) string {
	if m := p.manifest(dir); m != nil {
		if target := m.Exports.target(subpath, how); target != "" {
			return path.Join(dir, target)
		}
	}
	return ""
}

// packageFolder finds an installed package, or returns "". It follows a link, as pnpm and
// workspaces make, since the package's own dependencies are beside the real folder.
func (p *Project) packageFolder(pkg, importer string) string {
	for dir := range folders(importer) {
		folder := path.Join(dir, "node_modules", pkg)
		if info, err := fs.Stat(p.root.FS, folder); err != nil || !info.IsDir() {
			continue
		}
		if target, err := fs.ReadLink(p.root.FS, folder); err == nil && !path.IsAbs(target) {
			return path.Join(path.Dir(folder), target)
		}
		return folder
	}
	return ""
}

// forBrowser applies the "browser" field of the package that a file is in.
func (p *Project) forBrowser(name string, how Way) string {
	if name == "" {
		return ""
	}
	dir, m := p.packageOf(name)
	inner := strings.TrimPrefix(name, dir+"/")
	for _, key := range []string{"./" + inner, inner, "./" + strings.TrimSuffix(inner, ".js")} {
		if other, replaced := m.replacement(key); replaced && other == "" {
			return Empty
		} else if replaced {
			return p.Complete(path.Join(dir, other), how)
		}
	}
	return name
}

// IsMarkedModule reports whether a file's name, or its package, says that it is an ES module.
func (p *Project) IsMarkedModule(name string) bool {
	_, m := p.packageOf(name)
	extension := path.Ext(name)
	return extension == ".mjs" || extension == ".mts" || m.Type == "module" && extension != ".cjs" && extension != ".cts"
}
