//go:build !site

package transpile

import (
	"encoding/json"
	"fmt"
	"hash/crc32"
	"maps"
	"net/url"
	"path"
	"regexp"
	"strings"

	"github.com/evanw/esbuild/pkg/api"
)

// Run does a job, and reads no file. Of JavaScript's own syntax it lowers only decorators,
// because esbuild's versions of async code take a different number of ticks.
func Run(job Job) Result {
	if job.Modules != nil {
		return bundle(job)
	}
	options := api.TransformOptions{
		Loader: api.LoaderJS, JSX: api.JSXAutomatic, Define: job.Define,
		Target: api.ESNext, Supported: map[string]bool{"decorators": false}, Charset: api.CharsetUTF8,
		Sourcemap: api.SourceMapExternal, SourcesContent: api.SourcesContentExclude,
	}
	switch strings.ToLower(path.Ext(job.Name)) {
	case ".css":
		return cssModule(job)
	case ".ts", ".mts", ".cts":
		options.Loader = api.LoaderTS
	case ".tsx":
		options.Loader = api.LoaderTSX
	case ".jsx":
		options.Loader = api.LoaderJSX
	}
	if job.CommonJS {
		options.Format = api.FormatCommonJS
	}
	compiler := map[string]json.RawMessage{}
	if maps.Copy(compiler, job.CompilerOptions); job.KeepImports {
		compiler["importsNotUsedAsValues"] = json.RawMessage(`"preserve"`)
	}
	members, _ := json.Marshal(compiler) // they were read as JSON
	options.TsconfigRaw = `{"compilerOptions":` + string(members) + `}`
	result := api.Transform(job.Text, options)
	return Result{Code: string(result.Code), SourceMap: string(result.Map), Problem: problemOf(result.Errors)}
}

func problemOf(errors []api.Message) *Problem {
	if len(errors) == 0 {
		return nil
	}
	problem := &Problem{Message: errors[0].Text, Line: 1}
	if at := errors[0].Location; at != nil {
		problem.Line, problem.Column = at.Line, at.Column
	}
	return problem
}

// exportedName matches a line of the object that esbuild makes of a CSS module.
var exportedName = regexp.MustCompile(`(?m)^\s+"?([^"\s]+?)"?: "(.*)",?$`)

// cssModule needs a build, since only that tells what the names became. Its plugin answers every import.
func cssModule(job Job) Result {
	stem, _, _ := strings.Cut(path.Base(job.Name), ".")
	unique := fmt.Sprintf("%s_%05x.css", stem, crc32.ChecksumIEEE([]byte(job.Name))>>12) // esbuild puts it before each name
	built := api.Build(api.BuildOptions{
		Stdin:  &api.StdinOptions{Contents: `export { default } from "sheet"`},
		Bundle: true, Format: api.FormatESModule, Outfile: "out.js", Charset: api.CharsetUTF8, TsconfigRaw: "{}",
		Plugins: []api.Plugin{{Name: "sheet", Setup: func(b api.PluginBuild) {
			b.OnResolve(api.OnResolveOptions{Filter: ".*"}, func(args api.OnResolveArgs) (api.OnResolveResult, error) {
				if args.Kind == api.ResolveJSImportStatement {
					return api.OnResolveResult{Path: unique, Namespace: "sheet"}, nil
				}
				if u, err := url.Parse(args.Path); err == nil && u.Path != "" {
					args.Path = (&url.URL{Path: job.Name}).ResolveReference(u).String()
				}
				return api.OnResolveResult{Path: args.Path, External: true}, nil
			})
			b.OnLoad(api.OnLoadOptions{Filter: ".*"}, func(api.OnLoadArgs) (api.OnLoadResult, error) {
				return api.OnLoadResult{Contents: &job.Text, Loader: api.LoaderLocalCSS}, nil
			})
		}}},
	})
	result := Result{Problem: problemOf(built.Errors), Names: map[string]string{}}
	for _, file := range built.OutputFiles {
		if path.Ext(file.Path) == ".css" {
			result.CSS = string(file.Contents)
			continue
		}
		for _, member := range exportedName.FindAllStringSubmatch(string(file.Contents), -1) {
			result.Names[member[1]] = member[2]
		}
	}
	return result
}
