package trace

import (
	"strings"
	"time"
	"unicode"

	"github.com/frameloop/frameloop/internal/view/words"
)

// Bounds on what is followed between two frames.
const (
	maxFreshTexts = 1 << 16
	maxLostTexts  = 1 << 10
)

// texts follows the text that scripts have written since the last frame.
type texts struct {
	fresh  map[NodeID]text
	lost   []lostText     // the first that each parent lost
	losers map[NodeID]int // indexes of lost, by parent
	unseen map[NodeID]bool
}

// text is a node's words: a text node's own, or an element's first.
type text struct {
	words        string
	node, parent NodeID
	pos          Position
	since        time.Duration
	step         int
}

type lostText struct {
	text
	until       time.Duration // when the parent last lost any
	replacement string
	returned    bool
}

func (t *texts) change(c Change, now text, byScript bool) {
	if t.fresh == nil {
		t.fresh, t.losers, t.unseen = map[NodeID]text{}, map[NodeID]int{}, map[NodeID]bool{}
	}
	switch c.Type {
	case NodeInserted:
		if c.Tree != nil {
			t.insert(c.Tree, c.Parent, now, byScript)
		}
	case NodeRemoved:
		t.lose(c.Node, now.since)
		delete(t.unseen, c.Node)
	case DataChanged:
		// A text node that was painted has no known parent, so it stands for itself.
		now.node, now.parent = c.Node, c.Node
		if old, ok := t.fresh[c.Node]; ok {
			now.parent = old.parent
		}
		t.lose(c.Node, now.since)
		if now.words = strings.TrimSpace(c.Value); byScript && !t.unseen[c.Node] {
			t.write(now)
		}
	}
}

// insert returns the first words of the subtree.
func (t *texts) insert(n *Node, parent NodeID, now text, byScript bool) string {
	switch n.Name {
	case "script", "style", "title", "template", "noscript":
		t.unseen[n.ID] = true
		return ""
	case "#text":
		now.words = strings.TrimSpace(n.Data)
	}
	if t.unseen[parent] {
		return ""
	}
	first := now
	for i := range n.Children {
		if inner := t.insert(&n.Children[i], n.ID, now, byScript); first.words == "" {
			first.words = inner
		}
	}
	if first.node, first.parent = n.ID, parent; byScript {
		t.write(first)
	}
	return first.words
}

func (t *texts) write(now text) {
	if len(t.fresh) < maxFreshTexts {
		t.fresh[now.node] = now
	}
	if now.words == "" {
		return
	}
	// An element may be filled after it is inserted.
	if parent, ok := t.fresh[now.parent]; ok && parent.words == "" && parent.node != now.node {
		inherited := now
		inherited.node, inherited.parent = parent.node, parent.parent
		t.write(inherited)
	}
	if i, ok := t.losers[now.parent]; ok {
		lost := &t.lost[i]
		lost.replacement = now.words
		// Text that is added to, or put back, is still there to be seen.
		lost.returned = lost.returned || now.words == lost.words ||
			strings.Contains(now.words, lost.words) && !sameWording(now.words, lost.words)
	}
}

func (t *texts) lose(node NodeID, now time.Duration) {
	old, ok := t.fresh[node]
	if delete(t.fresh, node); !ok || old.words == "" {
		return
	}
	if i, ok := t.losers[old.parent]; ok {
		t.lost[i].until = now
	} else if len(t.lost) < maxLostTexts {
		t.losers[old.parent] = len(t.lost)
		t.lost = append(t.lost, lostText{text: old, until: now})
	}
}

// frame returns the texts that were meant to be seen and were not. A number that
// changes faster than the frames, or a probe that is measured and taken away,
// counts only if it went unseen for longer than patience.
func (t *texts) frame(patience time.Duration) []lostText {
	var missed []lostText
	for _, lost := range t.lost {
		reworded := lost.replacement != "" && !sameWording(lost.words, lost.replacement)
		moved := t.fresh[lost.node].words == lost.words
		if !lost.returned && !moved && (reworded || lost.until-lost.since > patience) {
			missed = append(missed, lost)
		}
	}
	t.lost = t.lost[:0]
	clear(t.fresh)
	clear(t.losers)
	return missed
}

// sameWording reports whether two texts differ in their numbers alone.
func sameWording(a, b string) bool {
	drop := func(r rune) rune {
		if unicode.IsDigit(r) || strings.ContainsRune(".,-", r) {
			return -1
		}
		return r
	}
	return strings.Map(drop, a) == strings.Map(drop, b)
}

func (l lostText) finding() (Finding, Message) {
	found := Finding{Kind: NeverPainted, Pos: l.pos, Time: l.since, Step: l.step, Duration: l.until - l.since}
	if l.replacement == "" {
		return found, words.Say("finding.text-removed").Text("text", words.Quote(l.words))
	}
	return found, words.Say("finding.text-replaced").Text("text", words.Quote(l.words)).Text("replacement", words.Quote(l.replacement))
}
