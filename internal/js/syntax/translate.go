package syntax

import (
	"encoding/json"
	"path/filepath"
	"slices"
	"strings"

	"github.com/frameloop/frameloop/internal/js/transpile"
)

// NeedsTranslating reports whether a file's name makes it TypeScript or JSX.
func NeedsTranslating(name string) bool {
	return slices.Contains([]string{".ts", ".mts", ".cts", ".tsx", ".jsx"}, strings.ToLower(filepath.Ext(name)))
}

// Translate turns a source into plain JavaScript, if its name or its settings call for that, and gives it a map back.
func (s *Source) Translate() *Fault {
	name, written := s.Pos.File, s.Text
	if !NeedsTranslating(name) && s.Settings.Define == nil && !s.Settings.CommonJS {
		return nil
	}
	settings, _ := json.Marshal(s.Settings) // they were read as JSON
	job := [...]string{name, written, string(settings)}
	if done, ok := translations.Get(job); ok {
		s.Text, s.helpers, s.Map = done.Text, done.helpers, done.Map
		return nil
	}
	result := transpile.Run(transpile.Job{Name: name, Text: withInnermostLabels(withoutShebang(written)), Settings: s.Settings})
	if at := result.Problem; at != nil {
		return &Fault{offsetOf(written, at.Line, 1) + at.Column, at.Message}
	}
	s.Text, s.helpers = result.Code, offsetOf(result.Code, firstMappedLine(result.SourceMap), 1)
	s.Map, _ = ParseMap(result.SourceMap, result.Code, func(string) (string, func() string) { // esbuild has just written it
		return name, func() string { return written }
	})
	translations.Put(job, written, *s)
	return nil
}

// translations are by a file's name, text and settings.
var translations Memo[[3]string, Source]

// firstMappedLine goes by the semicolon with which a source map's mappings end each line.
func firstMappedLine(sourceMap string) int {
	var parsed struct{ Mappings string }
	_ = json.Unmarshal([]byte(sourceMap), &parsed) // esbuild has just written it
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
