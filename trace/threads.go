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
