package rewrite

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/dop251/goja"
	"github.com/dop251/goja/ast"

	"github.com/frameloop/frameloop/internal/js/meter"
	"github.com/frameloop/frameloop/internal/js/syntax"
	"github.com/frameloop/frameloop/internal/loop/clock"
)

// goja compiles eval's code from its text, so its probes are written into that.
//
// Departure: a function's body and a loop's round each have one probe, which charges by their length.

const (
	// evalProbes names the probes, so it must be a name that can be spelled.
	evalProbes = "__frameloop_probes"
	// lexemesPerStatement is the length of code that costs as much as a plain statement.
	lexemesPerStatement = 6
	// MaxTextProbe bounds a probe's index.
	MaxTextProbe = 1 << 30
)

// DeclareTextProbes rewrites the unit "const _ = 0" so that it gives the probes the name that [ProbeText] uses.
func (r *Rewriter) DeclareTextProbes(probes *goja.Object) {
	r.unit.Tree.Body[0].(*ast.LexicalDeclaration).List[0] = &ast.Binding{Target: identifier(evalProbes, 1), Initializer: r.constant(probes, 1)}
}

// TextProbe returns the statement that the probe with an index stands for, and how many plain ones it covers.
func TextProbe(index int) (meter.Statement, int) {
	statements := index / 2
	traits := meter.Traits{Cost: time.Duration(statements) * clock.CostStatement, Conduct: meter.Acting}
	return meter.Statement{Traits: traits, Timed: index%2 == 1}, statements
}

var textProbePattern = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(` ` + evalProbes + `\[\d+\](\?0:|[,;])(/\*\*/1)?`)
})

// WithoutProbes undoes [ProbeText], for a function's text. It reports whether there were any.
func WithoutProbes(code string) (string, bool) {
	if !strings.Contains(code, evalProbes) {
		return code, false
	}
	return textProbePattern().ReplaceAllString(code, ""), true
}

// A textProbe follows a lexeme, and charges for those up to end that no probe further in does.
type textProbe struct {
	after, end int
	ending     string // which joins it to the code that follows
	timed      bool
	length     int
}

// ProbeText returns code with its probes. A probe's index is twice a number of statements, plus one for a loop that the clock ends.
func ProbeText(code string) string {
	list := syntax.Scan(code)
	var all, open []*textProbe
	classes := map[int]bool{} // the depths at which the next brace opens a class
	opening := map[int]int{}  // of each closing parenthesis
	for i, l := range list {
		for len(open) > 0 && open[len(open)-1].end < i {
			open = open[:len(open)-1]
		}
		if len(open) > 0 {
			open[len(open)-1].length++
		}
		var p *textProbe
		from, follows := opening[i-1]
		switch head := list.At(from - 1); {
		case l.Is("class"):
			classes[l.Depth] = !list.At(i+1).Is(":") && !list.At(i+1).Is("(")
		case l.Is("{") && classes[l.Depth]:
			classes[l.Depth] = false
		case l.Is("{") && (list.At(i-1).Is("=>") || follows && !head.Is("if") && !head.Is("switch") && !head.Is("catch") && !head.Is("with")):
			if p = bodyProbe(list, i); p != nil && follows && (head.Is("while") || head.Is("for")) {
				p.length, p.timed = (i-from)/2, looksTimed(list[from:i])
			}
		case l.Is("=>") && !list.At(i+1).Is("{"):
			p = &textProbe{after: i, end: endOfExpression(list, i), ending: "?0:"}
		case l.Is("("):
			if opening[l.Match] = i; !list.At(l.Match + 1).Is("{") {
				p = testProbe(list, i)
			}
		}
		if p != nil {
			all, open = append(all, p), append(open, p)
		}
	}
	inserts := map[int]string{}
	for _, p := range all {
		n := p.length / lexemesPerStatement * 2
		if p.timed {
			n++
		}
		inserts[p.after] += fmt.Sprintf(" %s[%d]%s", evalProbes, n, p.ending)
	}
	var probed strings.Builder
	copied := 0
	for i, l := range list {
		if insert, ok := inserts[i]; ok {
			probed.WriteString(code[copied:l.End()] + insert)
			copied = l.End()
		}
	}
	return probed.String() + code[copied:]
}

// bodyProbe returns the probe of the function or loop whose body opens at brace. It follows "use strict".
func bodyProbe(list syntax.Lexemes, brace int) *textProbe {
	after := brace
	for strings.IndexAny(list.At(after+1).Text, `"'`) == 0 {
		if !list.At(after + 2).Is(";") {
			return nil
		}
		after += 2
	}
	return &textProbe{after: after, end: list[brace].Match, ending: ";"}
}

// testProbe is for a loop with no braces. It is nil unless the parenthesis at open starts the head of one with a test.
func testProbe(list syntax.Lexemes, open int) *textProbe {
	head := list[open]
	p := &textProbe{after: open, end: head.Match, ending: ","}
	switch {
	case list.At(open - 1).Is("for"):
		for p.after < head.Match && (!list[p.after].Is(";") || list[p.after].Depth != head.Depth+1) {
			p.after++
		}
		if p.after >= head.Match {
			return nil
		}
		if list.At(p.after + 1).Is(";") {
			p.ending = ",/**/1"
		}
	case !list.At(open-1).Is("while") || list.At(open+1).Is(")"):
		return nil
	}
	p.timed = looksTimed(list[p.after:max(head.Match, p.after)])
	return p
}

// looksTimed reports whether a loop's head looks as if only the clock ends the loop.
func looksTimed(list syntax.Lexemes) bool {
	return !slices.ContainsFunc(list, func(l syntax.Lexeme) bool { return l.Is("&&") }) &&
		slices.ContainsFunc(list, func(l syntax.Lexeme) bool { return l.Text == "now" || l.Text == "Date" })
}

// endOfExpression returns about where the expression that follows the lexeme at i ends.
func endOfExpression(list syntax.Lexemes, i int) int {
	for depth := list[i].Depth; i+1 < len(list); i++ {
		if next := list[i+1]; next.Depth < depth || next.Depth == depth && (next.Is(",") || next.Is(";") || next.Is("=>") || next.NewLine) {
			break
		}
	}
	return i
}
