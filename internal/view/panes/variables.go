package panes

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/frameloop/frameloop/internal/view/colors"
	"github.com/frameloop/frameloop/internal/view/explain"
	"github.com/frameloop/frameloop/internal/view/history"
	"github.com/frameloop/frameloop/internal/view/words"
	"github.com/frameloop/frameloop/trace"
)

// Variables is what the chosen call can see: its locals, its closure, and the script's own globals.
type Variables struct {
	List[Variable]
	// Hint stands in for an empty list.
	Hint string `json:"hint,omitzero"`
}

// A Variable is a variable, or a field of an object that is open. A row with only a Note is a heading, or tells of fields that are not kept.
type Variable struct {
	Note  string `json:"note,omitzero"`
	Depth int    `json:"depth,omitzero"`
	Name  string `json:"name,omitzero"`
	Value string `json:"value,omitzero"`
	// Role is the value's colour.
	Role colors.Role `json:"role,omitzero"`
	// Changed says that it has changed since the step before, or that something inside it has.
	Changed bool `json:"changed,omitzero"`
	// Path is set on an object that can be opened, by putting it in [Request.Opened]. It holds from step to step.
	Path string `json:"path,omitzero"`
	Open bool   `json:"open,omitzero"`
}

// Variables returns some of the rows, with the objects at the opened paths open.
func (s *Scene) Variables(opened []string, r Range) Variables {
	before, _ := s.history.Prev(s.Cursor, history.ByStatement)
	if s.history.Grain(s.Cursor) == history.ByEvent {
		before, _ = s.history.Prev(before, history.ByStatement)
	}
	l := variableList{Scene: s, opened: opened, before: before}
	call := s.chosenCall()
	hint := words.Say("variables.pane.hint")
	switch {
	case s.thread.Unwatched:
		hint = words.Say("variables.suspended")
	case s.Frame >= trace.LookDepth:
		hint = words.Say("variables.pane.too-deep").Count(trace.LookDepth)
	default:
		l.addScopes(call)
	}
	variables := Variables{List: listOf(len(l.rows), r, 0, func(i int) Variable { return l.rows[i]() })}
	if len(l.rows) == 0 {
		variables.Hint = hint.In(s.Language)
	}
	return variables
}

// chosenCall is zero while the call stack is empty.
func (s *Scene) chosenCall() history.Call {
	skip := s.Frame
	for call := range s.thread.Stack() {
		if skip--; skip < 0 {
			return call
		}
	}
	return history.Call{}
}

// A variableList words only the rows that are asked for.
type variableList struct {
	*Scene
	opened []string
	before history.Cursor // the step before
	rows   []func() Variable
}

func (l *variableList) addScopes(call history.Call) {
	group, headed := "local", ""
	shadowed := map[string]bool{}
	headings := map[string]words.Message{
		"local": words.Say("variables.pane.local"), "closure": words.Say("variables.pane.closure"), "global": words.Say("variables.pane.global"),
	}
	if call.Name != "" && !l.isTopLevel(call) {
		headings["local"] = words.Say("variables.pane.local-of").Text("name", call.Name)
	}
	for scope := l.state.Contents(cmp.Or(call.Scope, l.thread.Home)); scope != nil; scope = l.state.Contents(scope.Outer) {
		if scope.TopLevel {
			group = "global"
		} else if scope.Ref == call.Closure && group == "local" {
			group = "closure"
		}
		for i, field := range scope.Fields {
			if shadowed[field.Name] {
				continue
			}
			if shadowed[field.Name] = true; headed != group {
				headed = group
				l.addNote(headings[group], 0)
			}
			l.add(scope, i, group, 0, false)
		}
		l.addMore(scope, 0)
	}
}

// isTopLevel reports whether a call is the script at the bottom of the stack, which is named for its file.
func (l *variableList) isTopLevel(call history.Call) bool { return call.Name == call.Pos.File }

func (l *variableList) addNote(note words.Message, depth int) {
	l.rows = append(l.rows, func() Variable { return Variable{Note: note.In(l.Language), Depth: depth} })
}

func (l *variableList) addMore(of *history.Contents, depth int) {
	if more := of.Total - of.Kept; more > 0 {
		l.addNote(words.Say("variables.pane.more").Count(more), depth)
	}
}

// add adds the field of a scope or an object, and all that is open inside it.
func (l *variableList) add(of *history.Contents, i int, within string, depth int, inObject bool) {
	field := of.Fields[i]
	path, object := within+"/"+strconv.Quote(field.Name), l.state.Contents(field.Value.Object)
	opens := field.Value.Object != 0 && (object == nil || object.Total > 0)
	open := opens && slices.Contains(l.opened, path)
	l.rows = append(l.rows, func() Variable {
		// What a new scope or object starts with has not changed, but for a function's parameters.
		fresh := of.Since[i] > l.before && (of.Since[i] > of.Seen || !inObject && !of.TopLevel && field.Value.Type != trace.UnsetValue)
		row := Variable{
			Depth: depth, Name: words.Printable(field.Name), Value: explain.ValueText(l.state, field.Value).Printable().In(l.Language),
			Role: valueRole(field.Value.Type), Changed: fresh && field.Value.Type != trace.UnsetValue || l.changedInside(object, 2), Open: open,
		}
		if opens {
			row.Path = path
		}
		return row
	})
	switch {
	case !open:
	case object == nil:
		l.addNote(words.Say("variables.pane.unread"), depth+1)
	default:
		for i := range object.Fields {
			l.add(object, i, path, depth+1, true)
		}
		l.addMore(object, depth+1)
	}
}

// changedInside looks so many objects deep.
func (l *variableList) changedInside(object *history.Contents, levels int) bool {
	if object == nil || object.Changed > l.before && object.Changed > object.Seen {
		return object != nil
	}
	return levels > 1 && slices.ContainsFunc(object.Fields, func(f trace.Field) bool {
		return l.changedInside(l.state.Contents(f.Value.Object), levels-1)
	})
}

func valueRole(t trace.ValueType) colors.Role {
	switch t {
	case trace.StringValue:
		return colors.String
	case trace.NumberValue:
		return colors.Number
	case trace.KeywordValue:
		return colors.Keyword
	case trace.FunctionValue, trace.AccessorValue, trace.UnsetValue:
		return colors.Muted
	}
	return colors.Text
}
