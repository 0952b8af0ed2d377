package nodeapi

import (
	"maps"
	"strings"

	"github.com/frameloop/frameloop/internal/js"
	"github.com/frameloop/frameloop/internal/js/project"
	"github.com/frameloop/frameloop/internal/view/words"
	"github.com/frameloop/frameloop/trace"
)

// preparer returns [js.Engine.Prepare], which gives the root's files their tsconfig.json and their source maps.
func (a *API) preparer() func(js.Source) js.Source {
	p := project.New(a.Root, project.Listener{Tracer: a.engine.Tracer, Broken: func(name string, problem words.Message) {
		// It is no gap, since Node itself never reads the file.
		a.engine.Tracer().Hint(trace.Position{}, words.Say("app.broken-settings").Text("file", name).Phrase("problem", problem))
	}})
	prepared := map[string]js.Source{} // a file is looked at once to tell its kind, and again to run it
	return func(source js.Source) js.Source {
		name, inRoot := strings.CutPrefix(pathOf(source.URL), mountPoint+"/")
		if !inRoot || name != source.Pos.File {
			return source
		}
		if prepared[name].Text != source.Text || source.Text == "" {
			source = p.Prepare(source, name, "")
			source.Settings.CompilerOptions = maps.Clone(source.Settings.CompilerOptions)
			delete(source.Settings.CompilerOptions, "target") // Node's class fields are always the standard's
			prepared[name] = source
		}
		return prepared[name]
	}
}
