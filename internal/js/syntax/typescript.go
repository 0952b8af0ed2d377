package syntax

import (
	"strings"

	"github.com/evanw/esbuild/pkg/api"
	"github.com/go-sourcemap/sourcemap"
)

// strippedBanner marks stripped code. It also gives any wrapper a line to itself, so that the map's columns hold.
const strippedBanner = "// stripped of its types"

// IsTypeScript goes by a file's name.
func IsTypeScript(name string) bool {
	name = strings.ToLower(name)
	return strings.HasSuffix(name, ".ts") || strings.HasSuffix(name, ".mts") || strings.HasSuffix(name, ".cts")
}

// StripTypes turns a TypeScript source into JavaScript. Nothing else is lowered,
// because esbuild's versions of async code take a different number of ticks.
func (s *Source) StripTypes() *Fault {
	result := api.Transform(withoutShebang(s.Text), api.TransformOptions{
		Loader: api.LoaderTS, Target: api.ESNext, Charset: api.CharsetUTF8,
		Sourcemap: api.SourceMapExternal, SourcesContent: api.SourcesContentExclude,
		Banner: strippedBanner,
	})
	if len(result.Errors) > 0 {
		fault := &Fault{Message: result.Errors[0].Text}
		if at := result.Errors[0].Location; at != nil {
			fault.Offset = offsetOf(s.Text, at.Line, 1) + at.Column
		}
		return fault
	}
	s.Text = string(result.Code)
	s.positions, _ = sourcemap.Parse("", result.Map) // a file of types alone has an empty map, and no positions to find
	return nil
}
