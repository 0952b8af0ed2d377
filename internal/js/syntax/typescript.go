package syntax

import (
	"encoding/json"
	"fmt"
	"slices"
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

// TypeScript is how a TypeScript file is to be read.
type TypeScript struct {
	// KeepImports runs an imported module even if none of its names is used, as Node does.
	KeepImports bool
	// Config is the text of the tsconfig.json that applies, if there is one. Only its choice of decorators is read.
	Config string
}

func (t TypeScript) tsconfig() string {
	options := fmt.Sprintf(`"experimentalDecorators": %t`, t.hasExperimentalDecorators())
	if t.KeepImports {
		options += `, "importsNotUsedAsValues": "preserve"`
	}
	return `{"compilerOptions": {` + options + `}}`
}

// hasExperimentalDecorators reads lexemes, since a tsconfig.json may have comments and trailing commas.
func (t TypeScript) hasExperimentalDecorators() bool {
	list := Scan(t.Config)
	i := slices.IndexFunc(list, func(l Lexeme) bool { return l.Text == `"experimentalDecorators"` })
	return i >= 0 && list.At(i+2).Is("true")
}

// StripTypes turns a TypeScript source into JavaScript. Only decorators are lowered too,
// because esbuild's versions of async code take a different number of ticks.
func (s *Source) StripTypes(t TypeScript) *Fault {
	result := api.Transform(withInnermostLabels(withoutShebang(s.Text)), api.TransformOptions{
		Loader: api.LoaderTS, Target: api.ESNext, Charset: api.CharsetUTF8,
		Sourcemap: api.SourceMapExternal, SourcesContent: api.SourcesContentExclude,
		Banner: strippedBanner, TsconfigRaw: t.tsconfig(), Supported: map[string]bool{"decorators": false},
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
	s.helpers = offsetOf(s.Text, firstMappedLine(result.Map), 1)
	return nil
}

// firstMappedLine goes by the semicolon with which a source map's mappings end each line.
func firstMappedLine(sourceMap []byte) int {
	var parsed struct{ Mappings string }
	_ = json.Unmarshal(sourceMap, &parsed) // esbuild has just written it
	return 1 + len(parsed.Mappings) - len(strings.TrimLeft(parsed.Mappings, ";"))
}

// withInnermostLabels turns "a: b: for (;;) continue a" into "… continue b", since esbuild takes only that.
func withInnermostLabels(code string) string {
	if !strings.Contains(code, "continue") {
		return code
	}
	var out strings.Builder
	list, innermost, copied := Scan(code), map[string]string{}, 0
	for i, l := range list {
		if label := innermost[l.Text]; list.At(i-1).Is("continue") && !l.NewLine && label != "" {
			out.WriteString(code[copied:l.Offset] + label)
			copied = l.End()
		}
		if l.Is("for") || l.Is("while") || l.Is("do") {
			for colon := i - 1; list.At(colon).Is(":") && !list.At(colon-2).Is("case"); colon -= 2 {
				innermost[list.At(colon-1).Text] = list.At(i - 2).Text
			}
		}
	}
	return out.String() + code[copied:]
}
