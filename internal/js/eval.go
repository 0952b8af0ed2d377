package js

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/dop251/goja"
	"github.com/dop251/goja/ast"
	"github.com/dop251/goja/parser"

	"github.com/frameloop/frameloop/internal/js/inside"
	"github.com/frameloop/frameloop/internal/loop/clock"
	"github.com/frameloop/frameloop/trace"
)

// goja compiles eval's code from its text, so its probes are written into that.
//
// Departure: a function's body and a loop's round each have one probe, which charges by their length.

const (
	// evalProbes names the probes, so it must be a name that can be spelled.
	evalProbes = "__frameloop_probes"
	// lexemesPerStatement is the length of code that costs as much as a plain statement.
	lexemesPerStatement = 6
	// maxEvalProbe bounds a probe's index.
	maxEvalProbe = 1 << 30
)

// evalTable is the probes of eval's code. An index is twice a number of statements, plus one for a loop that the clock ends.
type evalTable struct {
	readOnly
	engine *Engine
}

func (evalTable) Len() int { return maxEvalProbe }

func (t evalTable) Get(n int) goja.Value {
	s := site{traits: traits{time.Duration(n/2) * clock.CostStatement, acting}, timed: n%2 == 1}
	if t.engine.watch != nil {
		t.engine.observe(&s)
	}
	t.engine.Work(n / 2)
	t.engine.runStatement(&s)
	return goja.Undefined()
}

// evalProber returns a function that adds probes to eval's code.
func (e *Engine) evalProber() *goja.Object {
	return e.cached("evalProber", func() *goja.Object {
		u := newUnit(Source{Pos: trace.Position{File: inside.EvalFile}}, "const "+evalProbes+" = 0", "", "")
		tree, _ := parser.ParseFile(nil, "", u.parsed, 0)
		r := e.newRewriter(u)
		tree.Body[0].(*ast.LexicalDeclaration).List[0].Initializer = r.constant(e.rt.NewDynamicArray(evalTable{engine: e}), 1)
		program, _ := r.compile(tree)
		_, _ = e.run(program)
		e.hideEvalProbes()
		return e.Function("", 1, func(call goja.FunctionCall) goja.Value {
			if !goja.IsString(call.Argument(0)) {
				return call.Argument(0)
			}
			code := call.Argument(0).String()
			e.chargeCompiling(code)
			e.checkExpressionDepth(code)
			if probed := probeText(code); probed != code {
				return e.rt.ToValue(probed)
			}
			return call.Argument(0)
		})
	})
}

// hideEvalProbes keeps the probes out of a function's text.
func (e *Engine) hideEvalProbes() {
	probe := regexp.MustCompile(` ` + evalProbes + `\[\d+\](\?0:|[,;])(/\*\*/1)?`)
	inside.Around(e.functionToString, func(call goja.FunctionCall, toString inside.Call) goja.Value {
		text := toString(call)
		if !strings.Contains(text.String(), evalProbes) {
			return text
		}
		return e.rt.ToValue(probe.ReplaceAllString(text.String(), ""))
	})
}

// checkExpressionDepth holds eval's code, which the rewriter does not otherwise see, to its limit.
func (e *Engine) checkExpressionDepth(code string) {
	if len(code) < maxExpressionDepth {
		return
	}
	if u, fault := parseClassic(Source{Pos: trace.Position{File: inside.EvalFile}, Text: code}, "", ""); fault == nil {
		e.newRewriter(u.unit).statements(u.tree.Body)
	}
}

// A textProbe follows a lexeme, and charges for those up to end that no probe further in does.
type textProbe struct {
	after, end int
	ending     string // which joins it to the code that follows
	timed      bool
	lexemes    int
}

func probeText(code string) string {
	list := scan(code)
	var all, open []*textProbe
	classes := map[int]bool{} // the depths at which the next brace opens a class
	opening := map[int]int{}  // of each closing parenthesis
	for i, l := range list {
		for len(open) > 0 && open[len(open)-1].end < i {
			open = open[:len(open)-1]
		}
		if len(open) > 0 {
			open[len(open)-1].lexemes++
		}
		var p *textProbe
		from, follows := opening[i-1]
		switch head := list.at(from - 1); {
		case l.is("class"):
			classes[l.depth] = !list.at(i+1).is(":") && !list.at(i+1).is("(")
		case l.is("{") && classes[l.depth]:
			classes[l.depth] = false
		case l.is("{") && (list.at(i-1).is("=>") || follows && !head.is("if") && !head.is("switch") && !head.is("catch") && !head.is("with")):
			if p = list.bodyProbe(i); p != nil && follows && (head.is("while") || head.is("for")) {
				p.lexemes, p.timed = (i-from)/2, list[from:i].isTimed()
			}
		case l.is("=>") && !list.at(i+1).is("{"):
			p = &textProbe{after: i, end: list.endOfExpression(i), ending: "?0:"}
		case l.is("("):
			if opening[l.match] = i; !list.at(l.match + 1).is("{") {
				p = list.testProbe(i)
			}
		}
		if p != nil {
			all, open = append(all, p), append(open, p)
		}
	}
	inserts := map[int]string{}
	for _, p := range all {
		n := p.lexemes / lexemesPerStatement * 2
		if p.timed {
			n++
		}
		inserts[p.after] += fmt.Sprintf(" %s[%d]%s", evalProbes, n, p.ending)
	}
	var probed strings.Builder
	copied := 0
	for i, l := range list {
		if insert, ok := inserts[i]; ok {
			probed.WriteString(code[copied:l.end()] + insert)
			copied = l.end()
		}
	}
	return probed.String() + code[copied:]
}

// bodyProbe returns the probe of the function or loop whose body opens at brace. It follows "use strict".
func (list lexemes) bodyProbe(brace int) *textProbe {
	after := brace
	for strings.IndexAny(list.at(after+1).text, `"'`) == 0 {
		if !list.at(after + 2).is(";") {
			return nil
		}
		after += 2
	}
	return &textProbe{after: after, end: list[brace].match, ending: ";"}
}

// testProbe is for a loop with no braces. It is nil unless the parenthesis at open starts the head of one with a test.
func (list lexemes) testProbe(open int) *textProbe {
	head := list[open]
	p := &textProbe{after: open, end: head.match, ending: ","}
	switch {
	case list.at(open - 1).is("for"):
		for p.after < head.match && (!list[p.after].is(";") || list[p.after].depth != head.depth+1) {
			p.after++
		}
		if p.after >= head.match {
			return nil
		}
		if list.at(p.after + 1).is(";") {
			p.ending = ",/**/1"
		}
	case !list.at(open-1).is("while") || list.at(open+1).is(")"):
		return nil
	}
	p.timed = list[p.after:max(head.match, p.after)].isTimed()
	return p
}

// isTimed reports whether a loop's head looks as if only the clock ends the loop.
func (list lexemes) isTimed() bool {
	return !slices.ContainsFunc(list, func(l lexeme) bool { return l.is("&&") }) &&
		slices.ContainsFunc(list, func(l lexeme) bool { return l.text == "now" || l.text == "Date" })
}

// endOfExpression returns about where the expression that follows the lexeme at i ends.
func (list lexemes) endOfExpression(i int) int {
	for depth := list[i].depth; i+1 < len(list); i++ {
		if next := list[i+1]; next.depth < depth || next.depth == depth && (next.is(",") || next.is(";") || next.is("=>") || next.newLine) {
			break
		}
	}
	return i
}
