package desktop

import (
	"io"
	"path/filepath"
	"strings"

	"github.com/frameloop/frameloop/internal/desktop/dialog"
	"github.com/frameloop/frameloop/internal/desktop/player"
	"github.com/frameloop/frameloop/internal/run/session"
	"github.com/frameloop/frameloop/internal/view/export"
	"github.com/frameloop/frameloop/internal/view/words"
)

// An errand is a request that the window has yet to get the reply to.
type errand struct {
	*player.Errand
	// dialog, if not nil, is the one that asked. The errand ends when it closes.
	dialog dialog.Dialog
	done   func(session.Reply)
}

func (a *App) finishErrands() (changed bool) {
	errands := a.errands
	a.errands = nil
	for _, e := range errands {
		if e.dialog != nil && e.dialog != a.dialog {
			e.Stop()
		} else if reply, ok := e.Reply(); ok {
			e.done(reply)
			changed = true
		} else {
			a.errands = append(a.errands, e)
		}
	}
	return changed
}

// exportReport writes the report of the run on show, with its input and its order.
func (a *App) exportReport() {
	name := strings.TrimSuffix(a.doc.Name, filepath.Ext(a.doc.Name)) + "-report.html"
	a.dialog = dialog.NewFiles(a.folder(), name, a.options.Clipboard, func(path string) error {
		target, err := export.NewTarget(path, export.KindReport, []string{a.doc.Path})
		if err != nil {
			return err
		}
		a.closeDialog()
		a.say(words.Say("window.notice.exporting"))
		a.errands = append(a.errands, errand{player.Ask(a.player.Replay(), session.Request{Op: session.Report, Lang: a.ui.Language}), nil, func(reply session.Reply) {
			if reply.Error != nil {
				a.report(words.Say("window.problem.export"), reply.Error)
				return
			}
			a.say(words.Say("window.notice.saved").Text("path", path))
			a.report(words.Say("window.problem.export"), target.Write(func(w io.Writer) error {
				_, err := io.WriteString(w, *reply.Text)
				return err
			}))
		}})
		return nil
	}, a.closeDialog)
}
