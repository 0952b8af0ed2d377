package conformance

import (
	"fmt"
	"math/rand/v2"
	"regexp"
	"strconv"
	"strings"
)

// A grammar gives the choices for each <name>. Of each name's choices, those that nest nothing come first,
// up to an empty one. In a choice, each # is a number of its own, and each @ is the same new number.
type grammar map[string][]string

var slot = regexp.MustCompile(`<\w+>|#`)

type generator struct {
	grammar
	*rand.Rand
	count int
}

func (g *generator) number() string {
	g.count++
	return strconv.Itoa(g.count)
}

func (g *generator) expand(text string, depth int) string {
	return slot.ReplaceAllStringFunc(strings.ReplaceAll(text, "@", g.number()), func(name string) string {
		if name == "#" {
			return g.number()
		}
		var choices []string
		for _, choice := range g.grammar[strings.Trim(name, "<>")] {
			if choice != "" {
				choices = append(choices, choice)
			} else if depth <= 0 {
				break
			}
		}
		return g.expand(choices[g.IntN(len(choices))], depth-1)
	})
}

// with returns a grammar that has more choices.
func (g grammar) with(more grammar) grammar {
	all := grammar{}
	for _, part := range []grammar{g, more} {
		for name, choices := range part {
			all[name] = append(all[name], choices...)
		}
	}
	return all
}

// languagePrelude logs each microtask's turn, so that one tick too many shows.
const languagePrelude = `const out = [], log = (...a) => { out.push(a.map(v => v instanceof Error ? v.name + ':' + v.message : JSON.stringify(v)).join('/')) };
const show = n => [v => log(n, v), e => log(n, 'threw', e)], later = v => Promise.resolve().then().then(() => v), fail = n => { throw n };
const thenable = v => ({ then(resolve) { log('then', v); resolve(v) } });
process.on('unhandledRejection', () => {}).on('exit', () => console.log(out.join(' ').replace(/"/g, '')));
(function tick(n) { if (n < 40) Promise.resolve().then(() => { out.push('.'); tick(n + 1) }) })(0);
`

// node10Grammar is what Node 10 can run.
var node10Grammar = grammar{
	"program": {"<call>\n<call>"},
	"call": {
		"(async () => { <do> <do> return <value> })().then(...show(#));",
		"{ const g = <generator>; <request> <request> <request> }",
	},
	"request": {"g.next(#).then(...show(#));", "g.next().then(...show(#));", "g.return(<fulfilled>).then(...show(#));", "g.throw(#).then(...show(#));"},
	// V8 departs from the standard when return() is given a rejected promise during a yield*.
	"fulfilled": {"#", "Promise.resolve(#)", "later(#)", "thenable(#)"},
	"value": {
		"#", "Promise.resolve(#)", "later(#)", "thenable(#)", "Promise.reject(#)", "",
		"(async () => { <do> return <value> })()", "Promise.all([<value>, <value>])", "<generator>.next()",
	},
	"generator": {
		"(async function* () { yield #; yield # })()", "",
		"(async function* () { <step> <step> })()",
		"(async function* (a) { var a = a || 0; log(a); <step> })(#)",
		"({ async *m() { try { <step> <step> } finally { <step> } } }).m()",
	},
	"iterable": {
		"[#, Promise.resolve(#)]", "[later(#), thenable(#)]", "",
		"<generator>", "<generator>", "[<value>, #]",
		"(function* () { try { yield <value>; yield # } finally { log(#); <finish> } })()",
		"{ [Symbol.asyncIterator]: (n = 0) => ({ next: () => later({ value: #, done: n++ > 1 }), return() { log(#); <finish> return later({}) } }) }",
	},
	"finish": {";", ";", "fail(#);"},
	"leave":  {";", "break;", "continue;", "return <value>;", "fail(#);"},
	"do": {
		"log(#);", "log(await <value>);", "",
		"for await (const x of <iterable>) { log(x); <do> <leave> }",
		"try { <do> <do> } catch (e) { log(e) } finally { <do> }",
		"a@: b@: for await (const x of <iterable>) { for (;;) { log(x); continue a@ } }",
		"{ if (#) { function f@() { return # } } } log(typeof f@);",
		"try { missing(log(#)) } catch (e) { log(e) }",
	},
	"step": {
		"log(yield #);", "yield <value>;", "<do>", "",
		"log(yield* <iterable>);", "return <value>;",
		"for await (const x of <iterable>) yield x;",
		"for (const x of (function* () { try { yield # } finally { log(#); <finish> } })()) yield x;",
		"try { <step> } catch (e) { log(e); <step> }",
		"try { <step> } finally { <step> }",
	},
}

var node24Grammar = node10Grammar.with(grammar{
	"value": {
		"Promise.try(() => <value>)", "Array.fromAsync(<source>)", "Array.fromAsync(<source>, x => <value>)",
		"Array.fromAsync({ length: 2, 0: <value>, 1: # })", "[log.none?.(...[#]), #]",
		"new (class extends Array { f = super.at(#) ?? <value> })().f",
		"((s = new AsyncDisposableStack()) => (s.use(<resource>), s.defer(() => <value>), s.use(<resource>), s.disposeAsync()))()",
	},
	// V8's fromAsync never settles if an iterator's return method throws.
	"source":        {"[<value>, #]", "(function* () { try { yield <value> } finally { log(#) } })()", "<generator>"},
	"resource":      {"null", "<plainResource>", "{ [Symbol.asyncDispose]() { log(#); <finish> return <value> } }"},
	"plainResource": {"undefined", "{ [Symbol.dispose]() { log(#); <finish> return Promise.resolve() } }"},
	"do": {
		"{ await using a = <resource>, b = <resource>; <do> }",
		"{ using a = <plainResource>; await using b = <resource>; <do> }",
		"{ await using a = <resource>; using b = <plainResource>; <do> <finish> }",
		"for (await using a of [<resource>, <resource>]) { <do> <leave> }",
		"for (using a of [<plainResource>]) { <do> }",
		`log(/([\w--\d])(#)?/dv.exec('1a').indices, RegExp.$1);`,
	},
	"step": {"{ await using a = <resource>; <step> }", "{ using a = <plainResource>; <step> }"},
})

// Every timer is due as soon as it is set, so that the order is no race.
const throwingPrelude = `const out = [], log = v => { out.push(v) };
const timer = (f, ms) => { setTimeout(f, ms); for (const end = Date.now() + ms + 2; Date.now() < end;); };
process.on('uncaughtException', e => log('caught' + e.message)).on('exit', () => console.log(out.join(' ')));
`

var throwingGrammar = grammar{
	"program": {"<do>\n<do>\n<do>\n<end>", "process.on('unhandledRejection', e => log('rejected' + e.message));\n<do>\n<do>\n<do>\n<end>"},
	"body":    {"log(#); <end>", "", "log(#); <do> <end>", "log(#); <do> <do> <end>"},
	"end":     {";", "throw new Error(#);"},
	"do": {
		"process.nextTick(() => { <body> });", "queueMicrotask(() => { <body> });", "Promise.resolve().then(() => { <body> });",
		"setImmediate(() => { <body> });", "timer(() => { <body> }, 1);", "(async () => { await 0; <body> })();",
	},
}

// A family is a kind of generated program.
type family struct {
	name, extension string
	node10          bool
	grammar         grammar
	// frame holds the prelude and the program.
	frame func(program string) string
}

func after(prelude string) func(string) string {
	return func(program string) string { return prelude + program }
}

func quotedIn(format string) func(string) string {
	return func(program string) string { return languagePrelude + fmt.Sprintf(format, program) }
}

var families = []family{
	{"script", ".js", false, node24Grammar, after(languagePrelude)},
	{"eval", ".js", false, node24Grammar, quotedIn("eval(%q)")},
	{"function", ".js", false, node24Grammar, quotedIn("Function('log, show, later, fail, thenable', %q)(log, show, later, fail, thenable)")},
	{"module", ".mjs", false, node24Grammar, after(languagePrelude + "await using top = null; await 0;\n")},
	{"typescript", ".ts", false, node24Grammar, after(languagePrelude + "let typed: number;\n")},
	// Node 10 has a bug by which "continue" makes a for-await loop close an iterator that is done.
	{"node10", ".js", true, node10Grammar.without("continue"), after(languagePrelude)},
	{"throwing", ".js", false, throwingGrammar, after(throwingPrelude)},
	{"throwing-node10", ".js", true, throwingGrammar.without("queueMicrotask"), after(throwingPrelude)},
}

// without returns a grammar that lacks the choices which mention a word.
func (g grammar) without(word string) grammar {
	rest := grammar{}
	for name, choices := range g {
		for _, choice := range choices {
			if !strings.Contains(choice, word) {
				rest[name] = append(rest[name], choice)
			}
		}
	}
	return rest
}

func (f family) program(seed int) string {
	var stream uint64
	for _, letter := range f.name {
		stream = stream*31 + uint64(letter)
	}
	g := generator{grammar: f.grammar, Rand: rand.New(rand.NewPCG(uint64(seed), stream))}
	return f.frame(g.expand("<program>", 4+seed%3)) + "\n"
}
