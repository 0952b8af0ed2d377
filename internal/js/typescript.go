package js

import (
	"strings"

	"github.com/evanw/esbuild/pkg/api"
	"github.com/go-sourcemap/sourcemap"
)

// strippedBanner marks stripped code. It also gives any wrapper a line to itself, so that the map's columns hold.
const strippedBanner = "// stripped of its types"

func isTypeScript(name string) bool {
	name = strings.ToLower(name)
	return strings.HasSuffix(name, ".ts") || strings.HasSuffix(name, ".mts") || strings.HasSuffix(name, ".cts")
}

// stripTypes turns a TypeScript source into JavaScript. Nothing else is lowered,
// because esbuild's versions of async code take a different number of ticks.
func (e *Engine) stripTypes(source *Source) *Error {
	if !isTypeScript(source.Pos.File) {
		return nil
	}
	result := api.Transform(withoutShebang(source.Text), api.TransformOptions{
		Loader: api.LoaderTS, Target: api.ESNext, Charset: api.CharsetUTF8,
		Sourcemap: api.SourceMapExternal, SourcesContent: api.SourcesContentExclude,
		Banner: strippedBanner,
	})
	if len(result.Errors) > 0 {
		fault := &syntaxError{message: result.Errors[0].Text}
		if at := result.Errors[0].Location; at != nil {
			fault.offset = offsetOf(source.Text, at.Line, 1) + at.Column
		}
		delete(e.originals, source.Pos.File)
		return e.syntaxError(newUnit(*source, "", source.Text, ""), fault)
	}
	if e.originals == nil {
		e.originals = map[string]string{}
	}
	e.originals[source.Pos.File] = source.Text
	source.Text = string(result.Code)
	source.positions, _ = sourcemap.Parse("", result.Map) // a file of types alone has an empty map, and no positions to find
	return nil
}
