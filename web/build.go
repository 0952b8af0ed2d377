package main

import (
	"archive/zip"
	"bytes"
	"encoding/json"
	"fmt"
	"html/template"
	"io/fs"
	"maps"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/evanw/esbuild/pkg/api"
	"golang.org/x/sync/errgroup"

	"github.com/frameloop/frameloop/internal/render/fonts"
	"github.com/frameloop/frameloop/internal/view/gallery"
	"github.com/frameloop/frameloop/internal/view/words"
	"github.com/frameloop/frameloop/web/viewer"
)

const (
	serviceWorker = "offline.js"
	// signature begins the service worker, and so marks a folder as the site's.
	signature = "// frameloop"
)

// A builder makes the site from the sources in folder, which is web.
type builder struct {
	*site
	folder, goRoot string
}

func build() (*site, error) {
	fmt.Fprintln(os.Stderr, "Building the site. The first time takes a few minutes.")
	folder, err := goOutput("list", "-f", "{{.Dir}}", "github.com/frameloop/frameloop/web")
	if err != nil {
		return nil, err
	}
	b := builder{site: newSite(), folder: folder}
	if b.goRoot, err = goOutput("env", "GOROOT"); err != nil {
		return nil, err
	}
	var parts errgroup.Group
	for _, part := range []func() error{b.install, b.engines, b.fonts, b.zones, b.editions} {
		parts.Go(part)
	}
	if err := parts.Wait(); err != nil {
		return nil, err
	}
	return b.site, b.page()
}

func goOutput(args ...string) (string, error) {
	command := exec.Command("go", args...)
	command.Stderr = os.Stderr
	output, err := command.Output()
	return strings.TrimSpace(string(output)), err
}

// install fetches the editor's packages, unless they are newer than their list.
func (b builder) install() error {
	list, err := os.Stat(filepath.Join(b.folder, "package-lock.json"))
	if err != nil {
		return err
	}
	if installed, err := os.Stat(filepath.Join(b.folder, "node_modules", ".package-lock.json")); err == nil && !installed.ModTime().Before(list.ModTime()) {
		return nil
	}
	npm := exec.Command("npm", "ci", "--ignore-scripts", "--no-audit", "--no-fund")
	npm.Dir, npm.Stdout, npm.Stderr = b.folder, os.Stderr, os.Stderr
	if err := npm.Run(); err != nil {
		return fmt.Errorf("installing the editor with npm: %w", err)
	}
	return nil
}

func (b builder) fonts() error {
	for name, data := range fonts.Files() {
		b.addPacked(name, data)
	}
	return nil
}

// zones adds the time zones that package time/tzdata would, by their names.
func (b builder) zones() error {
	archive, err := zip.OpenReader(filepath.Join(b.goRoot, "lib", "time", "zoneinfo.zip"))
	if err != nil {
		return err
	}
	defer archive.Close() //nolint:errcheck // it was only read
	zones := map[string][]byte{}
	for _, file := range archive.File {
		if zones[file.Name], err = fs.ReadFile(archive, file.Name); err != nil {
			return err
		}
	}
	written, err := json.Marshal(zones)
	b.addPacked("zones.json", written)
	return err
}

// bundle returns the scripts that one entry point becomes, by their names.
func (b builder) bundle(entry string, options api.BuildOptions) (map[string][]byte, error) {
	options.EntryPoints, options.AbsWorkingDir, options.Outdir = []string{"./site/" + entry}, b.folder, assetsFolder
	options.Bundle, options.Target, options.Charset = true, api.ES2022, api.CharsetUTF8
	options.MinifyWhitespace, options.MinifyIdentifiers, options.MinifySyntax = true, true, true
	options.Alias = map[string]string{"go:wasm_exec": filepath.Join(b.goRoot, "lib", "wasm", "wasm_exec.js")}
	result := api.Build(options)
	if len(result.Errors) > 0 {
		return nil, fmt.Errorf("bundling %s:\n%s", entry, strings.Join(api.FormatMessages(result.Errors, api.FormatMessagesOptions{}), ""))
	}
	scripts := map[string][]byte{}
	for _, file := range result.OutputFiles {
		scripts[filepath.Base(file.Path)] = file.Contents
	}
	return scripts, nil
}

// page adds index.html and all that it needs in order to start, which the service worker keeps.
func (b builder) page() error {
	worker, err := b.bundle("worker.ts", api.BuildOptions{})
	if err != nil {
		return err
	}
	b.name("worker.js", b.add("worker.js", worker["worker.js"]))
	scripts, err := b.bundle("main.ts", api.BuildOptions{Format: api.FormatESModule, Splitting: true, EntryNames: "[name]-[hash]"})
	if err != nil {
		return err
	}
	sources := map[string][]byte{}
	for _, name := range []string{"index.html", "site.css", "icon.svg"} {
		if sources[name], err = os.ReadFile(filepath.Join(b.folder, "site", name)); err != nil {
			return err
		}
	}
	style := api.Transform(viewer.Style()+string(sources["site.css"]), api.TransformOptions{Loader: api.LoaderCSS, MinifyWhitespace: true}).Code
	fields := pageFields{
		Icon: b.add("icon.svg", sources["icon.svg"]), Style: b.add("site.css", style),
		Manifest: map[string]any{"assets": b.assets, "defaultExample": gallery.Default, "viewport": map[string]int{"width": gallery.Width, "height": gallery.Height}},
	}
	shell := []string{fields.Icon, fields.Style, b.assets["worker.js"].Path}
	for name, script := range scripts {
		at := path.Join(assetsFolder, name)
		if b.put(at, script); strings.HasPrefix(name, "main-") {
			fields.Script = at
		}
		shell = append(shell, at)
	}
	for _, l := range words.Languages() {
		fields.About, fields.NoScript = append(fields.About, l.Say("site.about")), append(fields.NoScript, l.Say("site.no-script"))
		shell = append(shell, b.assets[string(l)+".json"].Path)
	}
	if err := b.index(string(sources["index.html"]), fields); err != nil {
		return err
	}
	return b.offline(shell)
}

type pageFields struct {
	Icon, Style, Script string
	About, NoScript     []string
	Manifest            map[string]any
}

func (b builder) index(source string, fields pageFields) error {
	layout, err := template.New("index").Parse(source)
	if err != nil {
		return err
	}
	var page bytes.Buffer
	err = layout.Execute(&page, fields)
	b.put("index.html", page.Bytes())
	return err
}

func (b builder) offline(shell []string) error {
	list := func(paths []string) string {
		written, _ := json.Marshal(slices.Sorted(slices.Values(paths))) // strings always encode
		return string(written)
	}
	scripts, err := b.bundle("offline.ts", api.BuildOptions{
		Define: map[string]string{"SHELL": list(shell), "FILES": list(slices.Collect(maps.Keys(b.files)))},
		Banner: map[string]string{"js": signature},
	})
	b.put(serviceWorker, scripts[serviceWorker])
	return err
}
