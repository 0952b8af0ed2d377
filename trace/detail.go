package trace

import (
	"image"
	"time"
)

// Detail is what an event of some kind adds to the common fields. It holds a
// value, not a pointer, of one of this package's types.
type Detail interface{ detail() }

// Device describes the simulated display. Node has none.
type Device struct {
	Width, Height int
	// Hz is the refresh rate. Vsync number n falls at Phase + n/Hz seconds.
	Hz    float64
	Phase time.Duration
}

// Delay says how long a job has to wait.
type Delay struct {
	// Asked is the delay that the script gave.
	Asked time.Duration
	// Due is when the job becomes ready.
	Due time.Duration
	// Clamped reports that the host made the delay longer than Asked.
	Clamped bool
	// Threads is the size of Node's pool, for its work. Asked is then how long the work has a thread.
	Threads int
}

// Change is one mutation of the document.
type Change struct {
	Type ChangeType
	// Node is the node that changed, or the root of the subtree that came or went.
	Node NodeID
	// Parent is the parent gained or lost, and Before the next sibling of an inserted node, if any.
	Parent, Before NodeID
	// Tree is an inserted subtree.
	Tree *Node
	// Name is an attribute's name. Value is its new value, or a node's new data.
	Name, Value string
}

// ChangeType says how the document changed.
type ChangeType uint8

// The types of change. The document itself is the first node to be inserted, with no parent.
const (
	NodeInserted ChangeType = iota + 1
	NodeRemoved
	AttributeSet
	AttributeRemoved
	DataChanged
)

// Node is a copy of a DOM node and its descendants.
type Node struct {
	ID NodeID
	// Name is an element's local name, or "#text", "#comment", "#doctype" or "#document".
	Name       string
	Data       string
	Attributes []Attribute
	Children   []Node
}

// Attribute is an attribute of a [Node].
type Attribute struct{ Name, Value string }

// Route describes an event's dispatch.
type Route struct {
	// Path runs from the target outwards.
	Path    []Target
	Bubbles bool
	// Trusted is true if the host sent the event, and false if a script did.
	Trusted bool
}

// Target is an event target.
type Target struct {
	// Node is 0 if the target is not a node.
	Node NodeID
	// Label is a short name: "div#inner", "window", "MessagePort".
	Label string
	// Box is where an element stood when it was last laid out, if that is known.
	Box image.Rectangle
}

// Delivery says where on its route an event meets a listener.
type Delivery struct {
	CurrentTarget Target
	// Phase is the event's eventPhase: 1 capturing, 2 at the target, 3 bubbling.
	Phase int
}

// UserInput is one thing that a user does with the mouse or the keyboard.
type UserInput struct {
	Type InputType
	// X and Y place the pointer in the viewport, in CSS pixels.
	X, Y float64
	// Button is 0 for the main button, 1 for the middle and 2 for the secondary.
	Button int
	// Clicks is 2 for the second press of a double click. Zero means 1.
	Clicks int
	// DeltaX and DeltaY are the wheel's movement, in CSS pixels.
	DeltaX, DeltaY float64
	// Key is a KeyboardEvent key value, such as "a" or "Enter", or the text of a TextInput.
	Key                    string
	Shift, Ctrl, Alt, Meta bool
	// Selector finds the element that was under the pointer. The page fills it in for the trace.
	Selector string
}

// InputType says what the user did.
type InputType uint8

// The types of input.
const (
	PointerMove InputType = iota + 1
	PointerDown
	PointerUp
	Wheel
	KeyDown
	KeyUp
	// TextInput is text that comes with no key, as from an input method.
	TextInput
	TouchStart
	TouchEnd
	// ChooseOption picks the option that Key names, in the select element that Selector finds.
	ChooseOption
	// Resize makes the viewport X wide and Y high.
	Resize
	HideTab
	ShowTab
	GoBack
	GoForward
)

// Frame identifies a vsync.
type Frame struct {
	// Number counts the vsyncs since the run began.
	Number int
	// Dropped reports that this vsync found the last one still unanswered, so the screen missed a frame.
	Dropped bool
	// Composited reports that, though the page dropped the frame, animations of transform or opacity went on.
	Composited bool
}

// ByCompositor is the Name of a [Painted] event whose picture the compositor made, for a frame that the page dropped.
const ByCompositor = "compositor"

// Effort says how much a style calculation or a layout did.
type Effort struct {
	// Count is the number of elements or boxes.
	Count int
	// Forced reports that a script's read made it happen ahead of the frame.
	Forced bool
}

// Picture is the page as one frame painted it. It costs no pixels until it is drawn.
type Picture struct{ Drawing }

// A Drawing can turn itself into pixels, any number of times and on any goroutine.
type Drawing interface {
	// Image returns the pixels, scale of them for each CSS pixel.
	Image(scale float64) *image.RGBA
}

// Decision is a point where a real engine may go more than one way.
type Decision struct {
	// Options says in plain words what each way is. The first is the usual one.
	Options []string
	// Ways holds the message behind each option. [Decision.Way] reads it.
	Ways  []Message
	Taken int
	// MootUnless, if not nil, gives each option a topic or "". An option with a topic can
	// print nothing that the others cannot, unless the run has an [Observed] event for that topic.
	MootUnless []string
	// Varies says what each option varies: "io", "timers", "frames" or "tasks".
	Varies []string
	// Arrival is set if the question is when something from outside the thread comes.
	Arrival bool
	// State is a digest of the run so far. Runs of one program that agree on it go on alike.
	State uint64
}

func (Device) detail()    {}
func (Delay) detail()     {}
func (Change) detail()    {}
func (Route) detail()     {}
func (Delivery) detail()  {}
func (UserInput) detail() {}
func (Frame) detail()     {}
func (Effort) detail()    {}
func (Picture) detail()   {}
func (Decision) detail()  {}
func (Remark) detail()    {}

// Level says how much of a run is recorded. It never changes the run.
type Level uint8

// The levels of recording.
const (
	// Everything is every event, but no variables.
	Everything Level = iota
	// NoStatements leaves out Statement, Call and Return, which are most of a trace.
	NoStatements
	// OutputOnly is Console, Error and Hint alone.
	OutputOnly
	// WithVariables is Everything, and each change to a variable: see [Look].
	WithVariables
)
