//go:build !site

package transpile

import (
	"path"

	"github.com/evanw/esbuild/pkg/api"
)

// bundle joins a job's modules, which are TypeScript in one folder.
func bundle(job Job) Result {
	built := api.Build(api.BuildOptions{
		EntryPoints: []string{job.Name}, Bundle: true, Format: api.FormatIIFE, Target: api.ES2022, Charset: api.CharsetUTF8, TsconfigRaw: "{}",
		MinifyWhitespace: true, MinifyIdentifiers: true, MinifySyntax: true,
		Plugins: []api.Plugin{{Name: "modules", Setup: func(b api.PluginBuild) {
			b.OnResolve(api.OnResolveOptions{Filter: ".*"}, func(args api.OnResolveArgs) (api.OnResolveResult, error) {
				return api.OnResolveResult{Path: path.Base(args.Path), Namespace: "modules"}, nil
			})
			b.OnLoad(api.OnLoadOptions{Filter: ".*"}, func(args api.OnLoadArgs) (api.OnLoadResult, error) {
				if text, ok := job.Modules[args.Path]; ok {
					return api.OnLoadResult{Contents: &text, Loader: api.LoaderTS}, nil
				}
				return api.OnLoadResult{}, nil
			})
		}}},
	})
	if problem := problemOf(built.Errors); problem != nil {
		return Result{Problem: problem}
	}
	return Result{Code: string(built.OutputFiles[0].Contents)}
}
