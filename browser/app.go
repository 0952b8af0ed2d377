package browser

import (
	"maps"
	neturl "net/url"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/frameloop/frameloop/internal/js"
	"github.com/frameloop/frameloop/internal/js/idl"
	"github.com/frameloop/frameloop/internal/js/project"
	"github.com/frameloop/frameloop/internal/loop/network"
	"github.com/frameloop/frameloop/internal/view/words"
	"github.com/frameloop/frameloop/trace"
)

// This file lets a page be an application's source, as a development server does. Each file stays a module
// of its own, and so keeps its ticks.

// publicFolder holds the files that a project serves from the top of its site.
const publicFolder = "public"

// nameOf returns the path within the root that a URL stands for, or "".
func nameOf(address string) string {
	u, err := neturl.Parse(address)
	if err != nil || !strings.HasPrefix(address, network.Origin+"/") {
		return ""
	}
	return path.Join(".", u.Path)
}

// isSource reports whether the module at a URL is written for a build tool. A page with an import map has done without one.
func (l *eventLoop) isSource(address string) bool {
	name := nameOf(address)
	return l.packaged[name] || name != "" && l.project.IsSource(name) && (len(l.imports) == 0 || js.NeedsTranslating(name))
}

// resolveInProject finds what only a build tool would: a package, an alias, or a file whose extension is left out.
func (l *eventLoop) resolveInProject(specifier, base string) (address string, found bool) {
	importer := nameOf(base)
	if strings.HasSuffix(base, "/") {
		importer = path.Join(importer, "index.html")
	}
	if !l.isSource(base) || strings.Contains(specifier, "://") {
		return "", false
	}
	specifier, query, _ := strings.Cut(specifier, "?")
	name := l.project.Resolve(specifier, importer, project.Import)
	if name == "" {
		return "", false
	}
	if trace.InLibrary(name) && (!isPath(specifier) || l.packaged[importer]) {
		l.packaged[name] = true
	}
	return strings.TrimSuffix(network.URLOf(name)+"?"+query, "?"), true
}

// inProject gives a script its project's settings, and its source map.
func (l *eventLoop) inProject(source js.Source) js.Source {
	if name := nameOf(source.URL); name != "" {
		return l.project.Prepare(source, name, l.root.Dir)
	}
	return source
}

// withEnvironment gives a module process.env.NODE_ENV, which packages expect a build tool to fill in.
func (l *eventLoop) withEnvironment(source js.Source) js.Source {
	if l.isSource(source.URL) && strings.Contains(source.Text, "process.env.NODE_ENV") {
		source.Settings.Define = map[string]string{"process.env.NODE_ENV": strconv.Quote(project.Mode)}
	}
	return source
}

// extendMeta adds import.meta.env.
func (l *eventLoop) extendMeta(address string, meta *idl.Object) {
	if !l.isSource(address) {
		return
	}
	r := l.realm
	fields := []idl.Field{
		{Name: "BASE_URL", Value: r.String("/")}, {Name: "DEV", Value: r.Bool(true)}, {Name: "MODE", Value: r.String(project.Mode)},
		{Name: "PROD", Value: r.Bool(false)}, {Name: "SSR", Value: r.Bool(false)},
	}
	r.Check(meta.Set("env", r.Record(append(fields, l.fieldsOf(l.project.Env())...)...)))
}

func (l *eventLoop) fieldsOf(texts map[string]string) (fields []idl.Field) {
	for _, name := range slices.Sorted(maps.Keys(texts)) {
		fields = append(fields, idl.Field{Name: name, Value: l.realm.String(texts[name])})
	}
	return fields
}

// foreignModule returns what runs a file that is imported and is no ES module, or nil.
func (l *eventLoop) foreignModule(address string) func() *idl.Object {
	name := nameOf(address)
	if !l.isSource(address) {
		return nil
	}
	_, query, _ := strings.Cut(address, "?")
	if load := l.asset(name, query); load != nil {
		return func() *idl.Object { return l.namespaceOf(load(), false) }
	}
	if l.isCommonJS(name) {
		return func() *idl.Object { return l.namespaceOf(l.require(name), true) }
	}
	return nil
}

// namespaceOf makes a value the default export, and its properties named ones. CommonJS that was compiled from a module has its own default.
func (l *eventLoop) namespaceOf(value idl.Value, mayBeCompiled bool) *idl.Object {
	const body = `const own = Object(value) === value ? { ...value } : {};
		return compiled && value?.__esModule ? { default: value.default, ...own } : { ...own, default: value };`
	return l.realm.Input(l.engine.Internal("value, compiled", body, value, l.realm.Bool(mayBeCompiled))).Object()
}

// publicFile returns the file in a project's public folder that is served at a path, or "".
func (s *session) publicFile(name string) string {
	if public := path.Join(publicFolder, name); s.project.IsSource("") && s.project.IsFile(public) {
		return public
	}
	return ""
}

// shownName returns what messages call a file of the root.
func (s *session) shownName(name string) string {
	return filepath.Join(s.root.Dir, filepath.FromSlash(name))
}

// brokenSettings makes a gap of a tsconfig.json or the like that cannot be read, since the code may then mean something else.
func (s *session) brokenSettings(name string, problem words.Message) {
	s.running.tracer.Gap(trace.Gap{Kind: trace.BrokenSettings, Subject: s.shownName(name), Detail: problem.String(), Wording: problem.Pack()})
}

// pageURL returns the address of a page whose file is at a URL, when the options ask for another.
func pageURL(file, asked string) (string, error) {
	if asked == "" {
		return file, nil
	}
	address, err := network.Resolve(file, asked)
	if err != nil || !strings.HasPrefix(address, network.Origin+"/") {
		return "", words.Say("app.bad-url").Text("url", strconv.Quote(asked)).Err()
	}
	return address, nil
}
