package explain

import (
	"cmp"
	"strconv"
	"strings"

	"github.com/frameloop/frameloop/internal/view/history"
	"github.com/frameloop/frameloop/internal/view/words"
	"github.com/frameloop/frameloop/trace"
)

// ThreadLabel names a thread other than the first, as its script knows it.
func ThreadLabel(state *history.State, n int32) words.Message {
	t := state.Thread(n)
	id := cmp.Or(t.ID, strconv.Itoa(int(n)))
	label := when(t.Via == trace.ViaProcess, words.Say("processes.thread.process").Text("number", id), words.Say("panes.thread.worker").Text("number", id))
	return when(t.Ended, words.Say("processes.thread.ended").Phrase("thread", label), label)
}

// threadTag marks a row that is not the first thread's.
func (s step) threadTag() words.Message {
	id := cmp.Or(s.thread.ID, strconv.Itoa(int(s.Thread)))
	return when(s.thread.Via == trace.ViaProcess, words.Say("processes.row.process").Text("number", id), words.Say("row.thread").Text("number", id))
}

// isSent reports whether the step's job is one that a port, a worker or a process has sent.
func (s step) isSent() bool {
	owner, _, _ := strings.Cut(s.Via, ".")
	return owner == "message" || owner == "worker" || owner == "child" || owner == "cluster" || owner == "disconnect"
}
