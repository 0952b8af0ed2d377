package explain

import (
	"regexp"
	"strconv"
	"sync"

	"github.com/frameloop/frameloop/internal/base/preview"
	"github.com/frameloop/frameloop/internal/view/history"
	"github.com/frameloop/frameloop/internal/view/words"
	"github.com/frameloop/frameloop/trace"
)

// ValueText writes a value on one line, with the first of its contents as they stand in a state.
func ValueText(state *history.State, v trace.Value) words.Message {
	switch contents := state.Contents(v.Object); {
	case v.Type == trace.UnsetValue:
		return words.Say("variables.unset")
	case v.Type == trace.AccessorValue:
		return words.Say("variables.accessor")
	case contents != nil:
		return words.Verbatim(preview.Of(v, contents.Fields, contents.Total))
	}
	return words.Verbatim(preview.Brief(v))
}

// printVariables prints the changes that the event at c brings, under the statement that made them.
func (a *account) printVariables(c history.Cursor) {
	look, ok := a.history.Event(c).Detail.(trace.Look)
	if !ok || !a.Variables {
		return
	}
	pos := a.history.State(c - 1).Thread(a.history.Event(c).Thread).Pos()
	s := stepAt(a.history, c)
	if job := s.thread.Innermost(); pos.Line == 0 && job != nil {
		pos = job.Pos // of the await that a module's top level has resumed from
	}
	changes := s.changes(look)
	if look.Suspended {
		changes = []words.Message{words.Say("variables.suspended")}
	}
	for _, change := range changes {
		a.flushDropped()
		a.printRow(s, row{text: change, color: cyan, pos: pos})
	}
}

// changes lists each variable that a look has changed, and each object that has changed by the shortest path from a variable.
func (s step) changes(look trace.Look) (changes []words.Message) {
	type place struct {
		path  string
		value trace.Value
	}
	var queue []place
	seen := map[trace.Ref]bool{0: true}
	tell := func(p place) {
		changes = append(changes, words.Say("variables.row").Text("name", p.path).Phrase("value", ValueText(s.state, p.value)))
	}
	scopes := []trace.Ref{look.Home}
	for call := range s.thread.Stack() {
		if scopes = append(scopes, call.Scope); len(scopes) > trace.LookDepth {
			break
		}
	}
	for _, ref := range scopes {
		for scope := s.state.Contents(ref); scope != nil && !seen[scope.Ref]; scope = s.state.Contents(scope.Outer) {
			seen[scope.Ref] = true
			for i, f := range scope.Fields {
				if scope.Since[i] == s.cursor && !isHoisted(scope, f) {
					tell(place{f.Name, f.Value})
				}
				queue = append(queue, place{f.Name, f.Value})
			}
		}
	}
	for i := 0; i < len(queue) && changesObjects(look); i++ {
		p := queue[i]
		object := s.state.Contents(p.value.Object)
		if object == nil || seen[object.Ref] {
			continue
		}
		if seen[object.Ref] = true; object.Changed == s.cursor && object.Seen < s.cursor {
			tell(p)
		}
		for _, f := range object.Fields {
			if f.Value.Object != 0 {
				queue = append(queue, place{p.path + member(p.value.Type, f.Name), f.Value})
			}
		}
	}
	return changes
}

// isHoisted reports whether a variable has only what its scope gives it from the start.
func isHoisted(scope *history.Contents, f trace.Field) bool {
	return f.Value.Type == trace.UnsetValue || scope.Seen == scope.Changed && (f.Value.Text == "undefined" || f.Value.Type == trace.FunctionValue)
}

func changesObjects(look trace.Look) bool {
	for _, change := range look.Changes {
		if change.Outer == 0 && !change.TopLevel {
			return true
		}
	}
	return false
}

var identifier = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^([\pL_$][\pL\pN_$]*|\[\[\w+\]\])$`) })

func member(of trace.ValueType, name string) string {
	switch {
	case of == trace.MapValue:
		return ".get(" + name + ")"
	case of == trace.ListValue:
		return "[" + name + "]"
	case identifier().MatchString(name):
		return "." + name
	}
	return "[" + strconv.Quote(name) + "]"
}
