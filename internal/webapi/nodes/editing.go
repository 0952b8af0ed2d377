package nodes

import (
	"slices"
	"strings"

	"github.com/frameloop/frameloop/dom"
	"github.com/frameloop/frameloop/internal/base/webtext"
	"github.com/frameloop/frameloop/internal/document/forms"
)

// This file edits contenteditable at the selection, and leaves the markup that Chromium leaves.
//
// Departure: there is no formatting, clipboard or undo, and a line is a block or ends at a br, however it wraps.

// Place puts the caret at a point or, with extend, moves the selection's focus there.
func (s *Selection) Place(n *dom.Node, offset int, extend bool) {
	anchor, _ := s.ends()
	if !extend || anchor.node == nil {
		anchor = point{n, offset}
	}
	s.set(anchor, point{n, offset})
}

// In reports whether the selection is within an element.
func (s *Selection) In(element *dom.Node) bool {
	return s.live != nil && element.Contains(s.live.start.node) && element.Contains(s.live.end.node)
}

// Enter puts the caret at the start of an editing host, unless it is inside already.
func (s *Selection) Enter(host *dom.Node) {
	if !s.In(host) {
		s.collapse(s.stops(host)[0].point)
	}
}

// A stop is a place where the caret can stand. Lines are numbered from 0.
type stop struct {
	point
	line int
}

func (s *Selection) isBlock(n *dom.Node) bool {
	return n.IsElement() && !slices.ContainsFunc([]string{"inline", "contents", "none"}, func(display string) bool {
		return strings.HasPrefix(s.b.page.ComputedValue(n, "display"), display)
	})
}

func (s *Selection) blockOf(n, host *dom.Node) *dom.Node {
	for n != host && !s.isBlock(n) {
		n = n.Parent()
	}
	return n
}

func (s *Selection) keepsSpaces(n *dom.Node) bool {
	return s.b.page.ComputedValue(n, "white-space-collapse") != "collapse"
}

// stops lists them in order. Of two points that look the same, it has the first.
func (s *Selection) stops(host *dom.Node) (stops []stop) {
	line, open := -1, false
	begin := func(p point) {
		if !open {
			line, open = line+1, true
			stops = append(stops, stop{p, line})
		}
	}
	var visit func(n *dom.Node)
	visit = func(n *dom.Node) {
		switch {
		case n.IsText():
			kept, offset := s.keepsSpaces(n.Parent()), 0
			afterSpace := !open
			for _, c := range n.Data() {
				from, collapses := offset, !kept && webtext.IsSpace(c)
				if offset += webtext.Length(string(c)); collapses && afterSpace {
					continue
				}
				begin(point{n, from})
				if afterSpace = collapses; kept && c == '\n' {
					open = false
				} else {
					stops = append(stops, stop{point{n, offset}, line})
				}
			}
		case !n.IsElement():
		case n.Tag() == "br":
			begin(before(n))
			open = false
		case n.Tag() == "img" || forms.EditingHost(n) == nil:
			begin(before(n))
			stops = append(stops, stop{after(n), line})
		default:
			block := s.isBlock(n)
			open = open && !block
			for child := range n.Children() {
				visit(child)
			}
			open = open && !block
		}
	}
	if visit(host); stops == nil {
		begin(point{host, 0})
	}
	return stops
}

// stopAt returns the index of the stop that p looks the same as.
func (s *Selection) stopAt(stops []stop, p point, host *dom.Node) int {
	i, exact := slices.BinarySearchFunc(stops, p, func(at stop, p point) int { return at.compare(p) })
	beginsLine := i < len(stops) && (i == 0 || stops[i].line != stops[i-1].line && p.node.Contains(stops[i].node) && s.blockOf(p.node, host) != s.blockOf(stops[i-1].node, host))
	if exact || beginsLine {
		return i
	}
	return i - 1
}

// Move takes the caret where a key says, and reports whether it is a key that moves it.
func (s *Selection) Move(host *dom.Node, key string, extend bool) bool {
	if !slices.Contains([]string{"ArrowLeft", "ArrowRight", "ArrowUp", "ArrowDown", "Home", "End"}, key) {
		return false
	}
	_, focus := s.ends()
	stops := s.stops(host)
	at := s.stopAt(stops, focus, host)
	startOf := func(line int) int {
		i, _ := slices.BinarySearchFunc(stops, line, func(at stop, line int) int { return at.line - line })
		return i
	}
	switch line := stops[at].line; {
	case key == "ArrowLeft" && !extend && !s.collapsed():
		at = s.stopAt(stops, s.live.start, host)
	case key == "ArrowRight" && !extend && !s.collapsed():
		at = s.stopAt(stops, s.live.end, host)
	case key == "ArrowLeft":
		at--
	case key == "ArrowRight":
		at++
	case key == "Home":
		at = startOf(line)
	case key == "End":
		at = startOf(line+1) - 1
	case key == "ArrowUp":
		at = min(startOf(line-1)+at-startOf(line), startOf(line)-1)
	default:
		at = min(startOf(line+1)+at-startOf(line), startOf(line+2)-1)
	}
	to := stops[max(0, min(at, len(stops)-1))]
	s.Place(to.node, to.offset, extend)
	return true
}

// SelectAll selects all that an editing host holds.
func (s *Selection) SelectAll(host *dom.Node) {
	stops := s.stops(host)
	s.set(stops[0].point, stops[len(stops)-1].point)
}

// Edit carries out an inputType, and reports whether that changed anything.
func (s *Selection) Edit(host *dom.Node, inputType, text string) (changed bool) {
	s.b.withReactions(func() {
		stops, r := s.stops(host), *s.live
		at := s.stopAt(stops, r.start, host)
		switch {
		case !s.collapsed():
		case inputType == "deleteContentBackward" && at > 0:
			r = liveRange{stops[at-1].point, stops[at].point}
		case inputType == "deleteContentForward" && at+1 < len(stops):
			r = liveRange{stops[at].point, stops[at+1].point}
		case stops[at].node.IsText() || stops[at].node != host:
			r = liveRange{stops[at].point, stops[at].point}
		}
		caret := r.start
		if changed = r.start != r.end || strings.HasPrefix(inputType, "insert"); r.start != r.end {
			caret = s.delete(r, host)
		}
		switch inputType {
		case "insertText":
			caret = s.insertText(caret, text, host)
		case "insertLineBreak":
			caret = s.insertBreak(caret, host)
		case "insertParagraph":
			caret = s.insertParagraph(caret, host)
		}
		if changed {
			s.collapse(caret)
			s.changed()
		}
	})
	return changed
}

func isBlank(block *dom.Node) bool {
	for n := range block.Descendants() {
		if n.IsText() && strings.TrimFunc(n.Data(), webtext.IsSpace) != "" || n.Tag() == "img" || n.Tag() == "br" {
			return false
		}
	}
	return true
}

// holdOpen gives an empty block the br that keeps its line.
func (s *Selection) holdOpen(block *dom.Node) {
	for n := range block.Descendants() {
		if n.IsText() && n.Data() != "" && s.keepsSpaces(block) {
			return
		}
	}
	if isBlank(block) {
		s.b.realm.Check(block.ReplaceChildren(block.Document().CreateElement("br")))
	}
}

// onlyBreak returns the br that holdOpen left in a block, or nil.
func onlyBreak(block *dom.Node) *dom.Node {
	if br := block.FirstChild(); br != nil && br == block.LastChild() && br.Tag() == "br" {
		return br
	}
	return nil
}

// delete removes a range, joins the blocks at its ends, and returns the caret.
func (s *Selection) delete(r liveRange, host *dom.Node) point {
	caret := s.b.newRange(host)
	caret.start, caret.end = r.start, r.start
	first, last := s.blockOf(r.start.node, host), s.blockOf(r.end.node, host)
	if r.start.node == r.end.node && r.start.node.IsText() {
		s.b.realm.Check(r.start.node.ReplaceData(r.start.offset, r.end.offset-r.start.offset, ""))
	} else {
		s.b.contents(r, true)
	}
	if !last.Contains(first) {
		var next *dom.Node
		if first.Contains(last) {
			next = childTowards(first, last)
		}
		for _, child := range slices.Collect(last.Children()) {
			if child != onlyBreak(last) {
				s.b.realm.Check(first.InsertBefore(child, next))
			}
		}
		last.Remove()
	}
	if n := caret.start.node; n.IsText() && n.Data() == "" {
		n.Remove()
	} else if n.IsText() {
		at := caret.start
		s.balanceSpaces(at, host)
		caret.start = at // rewriting the spaces must not move it
	}
	s.holdOpen(first)
	return caret.start
}

func (s *Selection) insertText(at point, text string, host *dom.Node) point {
	if !at.node.IsText() {
		n, placeholder := host.Document().CreateText(text), onlyBreak(at.node)
		s.b.realm.Check(at.node.InsertBefore(n, at.child()))
		if at = (point{n, 0}); placeholder != nil {
			placeholder.Remove()
		}
	} else {
		s.b.realm.Check(at.node.ReplaceData(at.offset, 0, text))
	}
	at.offset += webtext.Length(text)
	s.balanceSpaces(at, host)
	if text != " " {
		s.balanceSpaces(point{at.node, at.offset - webtext.Length(text)}, host)
	}
	return at
}

// balanceSpaces writes the spaces around a point so that none collapses, with as few no-break spaces as will do.
func (s *Selection) balanceSpaces(at point, host *dom.Node) {
	const noBreak = 0xA0
	units, from, to := webtext.Units(at.node.Data()), at.offset, at.offset
	for from > 0 && (units[from-1] == ' ' || units[from-1] == noBreak) {
		from--
	}
	for to < len(units) && (units[to] == ' ' || units[to] == noBreak) {
		to++
	}
	if from == to || s.keepsSpaces(s.blockOf(at.node, host)) {
		return
	}
	spaces := make([]rune, to-from)
	for i := range spaces {
		if spaces[i] = ' '; i == 0 && (from == 0 || len(spaces) > 1) || i > 0 && spaces[i-1] == ' ' || from+i == len(units)-1 {
			spaces[i] = noBreak
		}
	}
	if string(spaces) != webtext.Substring(at.node.Data(), from, to) {
		s.b.realm.Check(at.node.ReplaceData(from, to-from, string(spaces)))
	}
}

// between returns the same place as a point between nodes, for which it may split a text.
func (s *Selection) between(at point) point {
	switch {
	case !at.node.IsText():
		return at
	case at.offset == 0:
		return before(at.node)
	case at.offset < nodeLength(at.node):
		s.b.splitText(at.node, at.offset)
	}
	return after(at.node)
}

func (s *Selection) insertBreak(at point, host *dom.Node) point {
	at = s.between(at)
	br := host.Document().CreateElement("br")
	s.b.realm.Check(at.node.InsertBefore(br, at.child()))
	if br.NextSibling() == nil { // one alone would show no new line
		s.b.realm.Check(at.node.AppendChild(br.Clone(false)))
	}
	return after(br)
}

func (s *Selection) insertParagraph(at point, host *dom.Node) point {
	at = s.between(at)
	block := s.blockOf(at.node, host)
	end, next := point{block, block.ChildCount()}, block.Clone(false)
	if block == host { // the rest of the line moves into a block of its own
		next = host.Document().CreateElement("div")
		for child := range host.Children() {
			if s.isBlock(child) && at.compare(before(child)) <= 0 {
				end = before(child)
				break
			}
		}
	}
	parent, following := block.Parent(), block.NextSibling()
	if block == host {
		parent, following = host, end.child()
	}
	next.RemoveAttr("id")
	s.b.realm.Check(next.AppendChild(s.b.contents(liveRange{at, end}, true)))
	if block == host && isBlank(host) {
		empty := next.Clone(false)
		s.b.realm.Check(host.InsertBefore(empty, following))
		block = empty
	}
	s.b.realm.Check(parent.InsertBefore(next, following))
	s.holdOpen(block)
	s.holdOpen(next)
	return s.stops(next)[0].point
}
