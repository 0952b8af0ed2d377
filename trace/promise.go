package trace

// A PromiseID names a promise within one run. The first is 1.
//
// A trace has the promises that the user's code makes, waits on or resolves another with.
// Those that stay inside the host are left out.
type PromiseID uint32

// A PromiseState says how a promise has turned out.
type PromiseState string

// The states of a promise.
const (
	PromisePending   PromiseState = "pending"
	PromiseFulfilled PromiseState = "fulfilled"
	PromiseRejected  PromiseState = "rejected"
)

// Promise is a promise as it stands after an event.
type Promise struct {
	ID    PromiseID    `json:"id"`
	State PromiseState `json:"state"`
	// Result is the value or the reason of a settled promise, briefly, as a console would write it.
	Result string `json:"result,omitzero"`
	// Follows is the promise that it was resolved with. It is 0 for any other thenable, and for a promise whose then is a script's.
	Follows PromiseID `json:"follows,omitzero"`
}

// A PauseID names one pause of an async function or a generator within one run. The first is 1.
type PauseID uint32

// Reaction is something that waits on a promise. It is the Detail of the microtask that it turns into, too.
type Reaction struct {
	// On is the promise that it waits on. It is 0 for a yield, and for an await of what is no promise.
	On PromiseID `json:"on,omitzero"`
	// For is the promise that depends on it: the one that then or the async function returned, say.
	For PromiseID `json:"for,omitzero"`
	// Pause is set if a function waits. TopLevel says that the function is a module's top level.
	Pause    PauseID `json:"pause,omitzero"`
	TopLevel bool    `json:"topLevel,omitzero"`
}

// The values of [Event.Via] that say what made a promise, beside the name of an API such as "then" or "fetch".
const (
	ViaNewPromise = "new Promise"
	// ViaAsync is the call of an async function, which Name names.
	ViaAsync = "async"
)

// ViaExecutor is the Via of a Call of the function that was given to new Promise.
const ViaExecutor = "executor"

func (Promise) detail()  {}
func (Reaction) detail() {}
