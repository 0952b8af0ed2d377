package trace

// The values of [Event.Via] for the Begin of one of Node's other loops. Name is then its main file, and Text its ID.
const (
	// ViaWorker is a thread of worker_threads.
	ViaWorker = "worker"
	// ViaProcess is a child process.
	ViaProcess = "process"
)

// The names of the notes that one of Node's loops leaves.
const (
	// BlockedNote says that it waits for another, in the middle of a task.
	BlockedNote = "blocked"
	// ExitNote says that it has ended, and others go on.
	ExitNote = "exit"
)

// addOther takes an event of one of Node's other loops. Long work is what those are for, so it counts only if a request waits for it.
func (a *Analysis) addOther(e Event) {
	other := a.others[e.Thread]
	switch {
	case e.Kind == Begin:
		if a.others == nil {
			a.others = map[int32]*Analysis{}
		}
		a.others[e.Thread] = &Analysis{onNode: true}
	case other == nil:
	case e.Kind == Buffer:
		a.noteBackPressure(e)
	case e.Kind == Note && e.Name == ExitNote:
		delete(a.others, e.Thread)
	default:
		if ready, queued := other.queued[e.ID]; queued && e.Kind == Start {
			a.noteRequestWait(e, ready, other.blocker)
		}
		other.addMain(e)
	}
}
