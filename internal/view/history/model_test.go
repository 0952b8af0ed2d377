package history_test

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"time"

	"github.com/frameloop/frameloop/internal/view/history"
	"github.com/frameloop/frameloop/trace"
)

var modelQueues = []trace.Queue{history.Waiting, trace.Microtasks, trace.Timers, trace.Messages}

// A model makes up a run, and keeps its state in the plainest way.
type model struct {
	random  *rand.Rand
	now     time.Duration
	lastID  trace.ID
	queues  map[trace.Queue][]trace.Event
	running []trace.Event
	lines   int

	root     *modelNode
	lastNode trace.NodeID
}

type modelNode struct {
	id         trace.NodeID
	parent     *modelNode
	children   []*modelNode
	attributes []trace.Attribute
}

func newModel(seed uint64) *model {
	return &model{random: rand.New(rand.NewPCG(seed, 0)), queues: map[trace.Queue][]trace.Event{}}
}

func (m *model) next() trace.Event {
	m.now += time.Duration(m.random.IntN(3))
	e := m.pick()
	e.Time = m.now
	return e
}

func (m *model) pick() trace.Event {
	name := modelQueues[m.random.IntN(len(modelQueues))]
	switch n := m.random.IntN(12); {
	case n < 2:
		m.lastID++
		work := []trace.Work{trace.Task, trace.Microtask, trace.Rendering}[m.random.IntN(3)]
		return m.join(trace.Event{Work: work, ID: m.lastID}, name)
	case n < 5 && len(m.queues[name]) > 0:
		return m.leave(name)
	case n < 7 && len(m.running) > 0:
		e := m.running[len(m.running)-1]
		m.running, e.Kind = m.running[:len(m.running)-1], trace.End
		return e
	case n < 10:
		return trace.Event{Kind: trace.Mutation, Detail: m.change()}
	case n < 11:
		m.lines++
		return trace.Event{Kind: trace.Console, Text: "line"}
	}
	return trace.Event{Kind: trace.Statement}
}

func (m *model) join(job trace.Event, name trace.Queue) trace.Event {
	job.Kind, job.Queue = trace.Enqueue, name
	if name == history.Waiting {
		job.Kind, job.Queue, job.Detail = trace.Wait, trace.Timers, trace.Delay{Due: time.Duration(m.random.IntN(50))}
	}
	m.queues[name] = append(m.queues[name], job)
	if name == history.Waiting {
		slices.SortStableFunc(m.queues[name], func(a, b trace.Event) int {
			return cmp.Compare(a.Detail.(trace.Delay).Due, b.Detail.(trace.Delay).Due)
		})
	}
	return job
}

func (m *model) leave(name trace.Queue) trace.Event {
	i := m.random.IntN(len(m.queues[name]))
	job := m.queues[name][i]
	m.queues[name] = slices.Delete(m.queues[name], i, i+1)
	switch m.random.IntN(4) {
	case 0:
		job.Kind = trace.Cancel
	case 1:
		return m.join(job, trace.Timers)
	default:
		job.Kind = trace.Start
		m.running = append(m.running, job)
	}
	return job
}

func (m *model) change() trace.Change {
	if m.root == nil {
		var tree trace.Node
		m.root, tree = m.grow(nil, 0)
		return trace.Change{Type: trace.NodeInserted, Node: tree.ID, Tree: &tree}
	}
	n := m.root
	for len(n.children) > 0 && m.random.IntN(4) > 0 {
		n = n.children[m.random.IntN(len(n.children))]
	}
	switch choice := m.random.IntN(6); {
	case choice < 2:
		child, tree := m.grow(n, 2)
		change := trace.Change{Type: trace.NodeInserted, Node: child.id, Parent: n.id, Tree: &tree}
		i := m.random.IntN(len(n.children) + 1)
		if i < len(n.children) {
			change.Before = n.children[i].id
		}
		n.children = slices.Insert(n.children, i, child)
		return change
	case choice < 4 && n.parent != nil:
		n.parent.children = slices.DeleteFunc(n.parent.children, func(c *modelNode) bool { return c == n })
		return trace.Change{Type: trace.NodeRemoved, Node: n.id, Parent: n.parent.id}
	case choice < 5:
		n.attributes = []trace.Attribute{{Name: "a", Value: fmt.Sprint(m.now)}}
		return trace.Change{Type: trace.AttributeSet, Node: n.id, Name: "a", Value: n.attributes[0].Value}
	}
	n.attributes = nil
	return trace.Change{Type: trace.AttributeRemoved, Node: n.id, Name: "a"}
}

func (m *model) grow(parent *modelNode, depth int) (*modelNode, trace.Node) {
	m.lastNode++
	n, tree := &modelNode{id: m.lastNode, parent: parent}, trace.Node{ID: m.lastNode}
	for range m.random.IntN(depth + 1) {
		child, subtree := m.grow(n, depth-1)
		n.children, tree.Children = append(n.children, child), append(tree.Children, subtree)
	}
	return n, tree
}

// describe writes what the function of that name should for the history's state.
func (m *model) describe() string {
	var b strings.Builder
	for _, job := range slices.Backward(m.running) {
		fmt.Fprint(&b, "running ", job.ID, "\n")
	}
	for _, name := range modelQueues {
		fmt.Fprint(&b, name, " ", len(m.queues[name]))
		for _, job := range m.queues[name] {
			fmt.Fprint(&b, " ", job.ID)
		}
		b.WriteString("\n")
	}
	fmt.Fprintln(&b, m.root.describe(&b, 0), "nodes", m.lines, "lines", m.now)
	return b.String()
}

func (n *modelNode) describe(b *strings.Builder, depth int) (count int) {
	if n == nil {
		return 0
	}
	fmt.Fprintln(b, depth, n.id, n.attributes)
	for _, child := range n.children {
		count += child.describe(b, depth+1)
	}
	return count + 1
}
