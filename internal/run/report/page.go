package report

import (
	"bytes"
	"cmp"
	_ "embed" // for the page
	"encoding/base64"
	"errors"
	"html/template"
	"io"
	"io/fs"
	"path/filepath"
	"strings"

	"github.com/frameloop/frameloop/internal/js/transpile"
	"github.com/frameloop/frameloop/internal/view/recording"
	"github.com/frameloop/frameloop/internal/view/words"
	"github.com/frameloop/frameloop/web/viewer"
)

//go:embed report.html
var pageHTML string

// mostOutput is how many letters of the console a reader without JavaScript gets.
const mostOutput = 20_000

// pageData is read by report.ts. The title comes first, since [export.KindReport] looks for it.
type pageData struct {
	Title string            `json:"title"`
	Texts map[string]string `json:"texts"`
}

// Encode writes one page that needs nothing else.
func (r *Report) Encode(w io.Writer) error {
	script, err := bundle()
	if err != nil {
		return err
	}
	page, err := template.New("report").Parse(pageHTML)
	if err != nil {
		return err
	}
	var recorded bytes.Buffer
	if err := recording.Write(&recorded, r.history, r.options); err != nil {
		return err
	}
	l := cmp.Or(r.options.Language, words.English)
	// html/template writes Data as JSON that cannot end its script element, whatever users' text holds.
	return page.Execute(w, struct {
		Data             pageData
		Language         words.Language
		NoScript, Output string
		Recording        template.HTML
		Style            template.CSS
		Script           template.JS
	}{
		pageData{filepath.Base(r.config.File), viewer.Texts(l)}, l, l.Say("viewer.no-script"), r.output(),
		template.HTML(base64.StdEncoding.EncodeToString(recorded.Bytes())), template.CSS(viewer.Style()), template.JS(script),
	})
}

func (r *Report) output() string {
	var text strings.Builder
	for _, line := range r.history.State(r.history.Last()).Console {
		if text.Len() < 4*mostOutput {
			text.WriteString(strings.TrimSuffix(line.Message().In(r.options.Language), "\n") + "\n")
		}
	}
	return words.Shorten(text.String(), mostOutput)
}

// bundle makes the viewer one script. Doing that here keeps built code out of the repository, and npm out of the build.
func bundle() (string, error) {
	names, err := fs.Glob(viewer.Sources, "*.ts")
	job := transpile.Job{Name: "report.ts", Modules: map[string]string{}}
	for _, name := range names {
		text, unread := viewer.Sources.ReadFile(name)
		job.Modules[name], err = string(text), cmp.Or(err, unread)
	}
	result := transpile.Run(job)
	if result.Problem != nil {
		err = errors.New(result.Problem.Message)
	}
	return result.Code, err
}
