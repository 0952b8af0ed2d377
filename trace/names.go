package trace

import "strconv"

var (
	kindNames = [...]string{
		Begin: "begin", Source: "source", Wait: "wait", Enqueue: "enqueue", Cancel: "cancel", Start: "start", End: "end",
		Call: "call", Return: "return", Statement: "statement", Mutation: "mutation", Console: "console", Error: "error",
		Input: "input", Vsync: "vsync", Painted: "painted", Choice: "choice", Note: "note", Hint: "hint",
		Observed: "observed", Worked: "worked", Promised: "promise", Subscribe: "subscribe", Adopt: "adopt", Settle: "settle",
		Pause: "pause", Resume: "resume", Looked: "look",
		Connection: "connection", Buffer: "buffer",
	}
	workNames = [...]string{
		Task: "task", Microtask: "microtask", Tick: "tick", AnimationFrame: "animation-frame", IdleCallback: "idle-callback",
		PoolWork: "pool-work", Checkpoint: "checkpoint", Script: "script", Callback: "callback", Dispatch: "dispatch",
		Listener: "listener", Rendering: "rendering", RenderingStep: "rendering-step", Style: "style", Layout: "layout",
		Paint: "paint", Phase: "phase",
	}
	changeNames = [...]string{
		NodeInserted: "node-inserted", NodeRemoved: "node-removed", AttributeSet: "attribute-set",
		AttributeRemoved: "attribute-removed", DataChanged: "data-changed",
	}
	inputNames = [...]string{
		PointerMove: "pointer-move", PointerDown: "pointer-down", PointerUp: "pointer-up", Wheel: "wheel",
		KeyDown: "key-down", KeyUp: "key-up", TextInput: "text-input",
		TouchStart: "touch-start", TouchEnd: "touch-end", ChooseOption: "choose-option",
		Resize: "resize", HideTab: "hide-tab", ShowTab: "show-tab", GoBack: "go-back", GoForward: "go-forward",
	}
)

// String returns the kind's name as JSON has it, such as "enqueue".
func (k Kind) String() string { return nameOf(kindNames[:], k) }

// String returns the work's name as JSON has it, such as "animation-frame", or "" for none.
func (w Work) String() string { return nameOf(workNames[:], w) }

// String returns the type's name as JSON has it, such as "attribute-set".
func (t ChangeType) String() string { return nameOf(changeNames[:], t) }

// String returns the type's name as JSON has it, such as "pointer-down".
func (t InputType) String() string { return nameOf(inputNames[:], t) }

func nameOf[T ~uint8](names []string, value T) string {
	if int(value) >= len(names) {
		return strconv.Itoa(int(value))
	}
	return names[value]
}
