package trace

import (
	"encoding/json"
	"time"

	"github.com/frameloop/frameloop/internal/view/words"
)

type eventJSON struct {
	Time   float64 `json:"time"`
	Kind   string  `json:"kind"`
	Work   string  `json:"work,omitzero"`
	Thread int32   `json:"thread,omitzero"`
	ID     ID      `json:"id,omitzero"`
	Cause  ID      `json:"cause,omitzero"`
	Queue  Queue   `json:"queue,omitzero"`
	Via    string  `json:"via,omitzero"`
	Name   string  `json:"name,omitzero"`
	File   string  `json:"file,omitzero"`
	Line   int32   `json:"line,omitzero"`
	Column int32   `json:"column,omitzero"`
	Text   *string `json:"text,omitzero"`

	Device   *deviceJSON   `json:"device,omitzero"`
	Delay    *delayJSON    `json:"delay,omitzero"`
	Change   *changeJSON   `json:"change,omitzero"`
	Route    *routeJSON    `json:"route,omitzero"`
	Delivery *deliveryJSON `json:"delivery,omitzero"`
	Input    *inputJSON    `json:"input,omitzero"`
	Frame    *frameJSON    `json:"frame,omitzero"`
	Effort   *effortJSON   `json:"effort,omitzero"`
	Decision *decisionJSON `json:"decision,omitzero"`
	Link     *Link         `json:"link,omitzero"`
	Fill     *Fill         `json:"fill,omitzero"`
	Promise  *Promise      `json:"promise,omitzero"`
	Reaction *Reaction     `json:"reaction,omitzero"`
	Look     *Look         `json:"look,omitzero"`
}

type (
	deviceJSON struct {
		Width  int     `json:"width"`
		Height int     `json:"height"`
		Hz     float64 `json:"hz"`
		Phase  float64 `json:"phase"`
	}
	delayJSON struct {
		Asked   float64 `json:"asked"`
		Due     float64 `json:"due"`
		Clamped bool    `json:"clamped"`
	}
	changeJSON struct {
		Type   string    `json:"type"`
		Node   NodeID    `json:"node"`
		Parent NodeID    `json:"parent,omitzero"`
		Before NodeID    `json:"before,omitzero"`
		Name   string    `json:"name,omitzero"`
		Value  string    `json:"value,omitzero"`
		Tree   *nodeJSON `json:"tree,omitzero"`
	}
	nodeJSON struct {
		ID         NodeID      `json:"id"`
		Name       string      `json:"name"`
		Data       string      `json:"data,omitzero"`
		Attributes [][2]string `json:"attributes,omitzero"`
		Children   []*nodeJSON `json:"children,omitzero"`
	}
	routeJSON struct {
		Path    []targetJSON `json:"path"`
		Bubbles bool         `json:"bubbles"`
		Trusted bool         `json:"trusted"`
	}
	targetJSON struct {
		Node  NodeID `json:"node,omitzero"`
		Label string `json:"label"`
	}
	deliveryJSON struct {
		CurrentTarget targetJSON `json:"currentTarget"`
		Phase         int        `json:"phase"`
	}
	inputJSON struct {
		Type     string  `json:"type"`
		X        float64 `json:"x,omitzero"`
		Y        float64 `json:"y,omitzero"`
		Button   int     `json:"button,omitzero"`
		DeltaX   float64 `json:"deltaX,omitzero"`
		DeltaY   float64 `json:"deltaY,omitzero"`
		Key      string  `json:"key,omitzero"`
		Shift    bool    `json:"shift,omitzero"`
		Ctrl     bool    `json:"ctrl,omitzero"`
		Alt      bool    `json:"alt,omitzero"`
		Meta     bool    `json:"meta,omitzero"`
		Selector string  `json:"selector,omitzero"`
	}
	frameJSON struct {
		Number     int  `json:"number"`
		Dropped    bool `json:"dropped"`
		Composited bool `json:"composited,omitempty"`
	}
	effortJSON struct {
		Count  int  `json:"count"`
		Forced bool `json:"forced"`
	}
	decisionJSON struct {
		Options []string `json:"options"`
		Taken   int      `json:"taken"`
	}
)

// MarshalJSON writes the event as a line of "frameloop explain --json": times
// are in milliseconds, zero fields are left out, and so are a picture's pixels.
func (e Event) MarshalJSON() ([]byte, error) {
	out := eventJSON{
		Time: ms(e.Time), Kind: e.Kind.String(), Work: e.Work.String(), Thread: e.Thread, ID: e.ID, Cause: e.Cause,
		Queue: e.Queue, Via: e.Via, Name: e.Name, File: e.Pos.File, Line: e.Pos.Line, Column: e.Pos.Column,
	}
	if e.Text != "" || e.Kind == Console {
		out.Text = &e.Text
	}
	switch d := e.Detail.(type) {
	case Device:
		out.Device = &deviceJSON{d.Width, d.Height, d.Hz, ms(d.Phase)}
	case Delay:
		out.Delay = &delayJSON{ms(d.Asked), ms(d.Due), d.Clamped}
	case Change:
		out.Change = &changeJSON{d.Type.String(), d.Node, d.Parent, d.Before, d.Name, d.Value, d.Tree.json()}
	case Route:
		out.Route = &routeJSON{make([]targetJSON, len(d.Path)), d.Bubbles, d.Trusted}
		for i, target := range d.Path {
			out.Route.Path[i] = targetJSON{target.Node, target.Label}
		}
	case Delivery:
		out.Delivery = &deliveryJSON{targetJSON{d.CurrentTarget.Node, d.CurrentTarget.Label}, d.Phase}
	case UserInput:
		out.Input = &inputJSON{d.Type.String(), d.X, d.Y, d.Button, d.DeltaX, d.DeltaY, d.Key, d.Shift, d.Ctrl, d.Alt, d.Meta, d.Selector}
	case Frame:
		out.Frame = &frameJSON{d.Number, d.Dropped, d.Composited}
	case Effort:
		out.Effort = &effortJSON{d.Count, d.Forced}
	case Link:
		out.Link = &d
	case Fill:
		out.Fill = &d
	case Decision:
		out.Decision = &decisionJSON{d.Options, d.Taken}
	case Promise:
		out.Promise = &d
	case Reaction:
		out.Reaction = &d
	case Look:
		out.Look = &d
	}
	return json.Marshal(out)
}

func (n *Node) json() *nodeJSON {
	if n == nil {
		return nil
	}
	out := &nodeJSON{ID: n.ID, Name: n.Name, Data: n.Data}
	for _, a := range n.Attributes {
		out.Attributes = append(out.Attributes, [2]string{a.Name, a.Value})
	}
	for i := range n.Children {
		out.Children = append(out.Children, n.Children[i].json())
	}
	return out
}

// MarshalJSON writes the finding as "frameloop check --json" has it.
func (f Finding) MarshalJSON() ([]byte, error) {
	return json.Marshal(struct {
		Kind    FindingKind `json:"kind"`
		File    string      `json:"file"`
		Line    int32       `json:"line"`
		Column  int32       `json:"column"`
		MS      float64     `json:"ms"`
		Time    float64     `json:"time"`
		Count   int         `json:"count"`
		Message string      `json:"message"`
		Advice  string      `json:"advice"`
		Library string      `json:"library,omitempty"`
	}{f.Kind, f.Pos.File, f.Pos.Line, f.Pos.Column, ms(f.Duration), ms(f.Time), f.Count, f.Message, f.Kind.Advice(), Library(f.Pos.File)})
}

func ms(d time.Duration) float64 { return words.Milliseconds(d) }
