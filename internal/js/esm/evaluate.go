package esm

import (
	"cmp"
	"slices"

	"github.com/dop251/goja"

	"github.com/frameloop/frameloop/internal/js"
)

type moduleStatus uint8

const (
	unlinked moduleStatus = iota
	linked
	evaluating
	evaluatingAsync
	evaluated
)

// evaluation is the state of a module's run. The modules of a cycle finish together, with its root.
//
// https://tc39.es/ecma262/#sec-cyclic-module-records
type evaluation struct {
	status        moduleStatus
	err           *js.Error
	ancestorIndex int
	cycleRoot     *Module
	asyncOrder    int // above 0 while it waits, or awaits
	asyncParents  []*Module
	pending       int // the imports that it waits for
	// These are told when a root has run: the promise that import() waits for, and whoever reports its exception.
	done      *js.Promise
	reporters []func(*js.Error)
}

// Run links and evaluates a module that has loaded. It calls failed at once for
// a syntax error, and from a later microtask for an exception.
func (m *Module) Run(failed func(*js.Error)) {
	if err := m.link(); err != nil {
		failed(err)
		return
	}
	root := m.evaluate()
	root.reporters = append(root.reporters, failed)
	root.tellIfOver()
}

// Err returns what m threw when it ran, if it has.
func (m *Module) Err() *js.Error { return m.err }

// Awaiting reports whether m has started to run, and waits at a top-level await of its own or of an import.
func (m *Module) Awaiting() bool { return m.status == evaluatingAsync }

// evaluate returns the module that stands for m's cycle.
//
// https://tc39.es/ecma262/#sec-moduleevaluation
func (m *Module) evaluate() *Module {
	m = cmp.Or(m.cycleRoot, m)
	var stack []*Module
	if err := m.evaluateInner(&stack); err != nil {
		for _, member := range stack {
			member.status, member.err = evaluated, err
		}
	}
	return m
}

// promise returns one that settles when m has run. It is made on demand, since its reactions show as microtasks.
func (m *Module) promise() *goja.Object {
	if m.done == nil {
		m.done = m.engine.NewPromise()
		m.tellIfOver()
	}
	return m.done.Object
}

func (m *Module) tellIfOver() {
	if m.status != evaluated {
		return
	}
	if m.err == nil {
		if m.done != nil {
			m.done.Resolve(nil)
		}
		return
	}
	for _, report := range m.reporters {
		m.engine.QueueMicrotask(js.Label{Via: "import"}, func() { report(m.err) })
	}
	if m.reporters = nil; m.done != nil {
		m.done.Reject(m.err.Value)
	}
}

// https://tc39.es/ecma262/#sec-innermoduleevaluation
func (m *Module) evaluateInner(stack *[]*Module) *js.Error {
	if m.status >= evaluating {
		return m.err
	}
	index := len(*stack)
	m.status, m.ancestorIndex, *stack = evaluating, index, append(*stack, m)
	for _, r := range m.Requests {
		required := m.required[r]
		if err := required.evaluateInner(stack); err != nil {
			return err
		}
		if required.status == evaluating {
			m.ancestorIndex = min(m.ancestorIndex, required.ancestorIndex)
		} else if required = required.cycleRoot; required.err != nil {
			return required.err
		}
		if required.asyncOrder > 0 {
			m.pending++
			required.asyncParents = append(required.asyncParents, m)
		}
	}
	if m.pending > 0 || m.awaits() {
		m.modules.waited++
		m.asyncOrder = m.modules.waited
	}
	if m.pending == 0 {
		if err := m.execute(); err != nil {
			return err
		}
	}
	if m.ancestorIndex == index {
		for _, member := range (*stack)[index:] {
			member.status, member.cycleRoot = evaluated, m
			if member.asyncOrder > 0 {
				member.status = evaluatingAsync
			}
		}
		*stack = (*stack)[:index]
	}
	return nil
}

// execute runs m's body, as far as its first await.
func (m *Module) execute() *js.Error {
	e := m.engine
	if m.foreign != nil {
		return e.Try(func() {
			exports := m.foreign()
			m.values = map[string]goja.Value{}
			for _, name := range exports.Keys() {
				m.values[name] = exports.Get(name)
			}
		})
	}
	m.code.Finished = m.finished
	return m.code.Run()
}

// finished is told at once when a body that awaits has ended. The standard hears of that a microtask later.
func (m *Module) finished(err *js.Error) {
	switch label := (js.Label{Via: "import"}); {
	case err != nil:
		m.engine.QueueMicrotask(label, func() { m.rejected(err) })
	case m.status == evaluatingAsync && m.done == nil && len(m.asyncParents) == 0:
		m.succeed() // nothing waits, so nothing could tell the difference
	default:
		m.engine.QueueMicrotask(label, m.fulfilled)
	}
}

// awaits reports whether m has a top-level await of its own.
func (m *Module) awaits() bool { return m.code != nil && m.code.Awaits }

// https://tc39.es/ecma262/#sec-async-module-execution-fulfilled
func (m *Module) fulfilled() {
	if m.status == evaluated {
		return
	}
	m.succeed()
	ready := m.gatherAvailableAncestors(nil)
	slices.SortFunc(ready, func(a, b *Module) int { return a.asyncOrder - b.asyncOrder })
	for _, parent := range ready {
		if parent.status == evaluated {
			continue
		}
		if err := parent.execute(); err != nil {
			parent.rejected(err)
		} else if !parent.awaits() {
			parent.succeed()
		}
	}
}

func (m *Module) succeed() {
	m.status, m.asyncOrder = evaluated, 0
	m.tellIfOver()
}

func (m *Module) gatherAvailableAncestors(ready []*Module) []*Module {
	for _, parent := range m.asyncParents {
		if slices.Contains(ready, parent) || parent.err != nil || parent.cycleRoot.err != nil {
			continue
		}
		if parent.pending--; parent.pending == 0 {
			if ready = append(ready, parent); !parent.awaits() {
				ready = parent.gatherAvailableAncestors(ready)
			}
		}
	}
	return ready
}

// https://tc39.es/ecma262/#sec-async-module-execution-rejected
func (m *Module) rejected(err *js.Error) {
	if m.status == evaluated {
		return
	}
	m.status, m.err, m.asyncOrder = evaluated, err, 0
	m.tellIfOver()
	for _, parent := range m.asyncParents {
		parent.rejected(err)
	}
}
