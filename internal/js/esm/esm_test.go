package esm_test

import (
	"strings"
	"testing"

	"github.com/frameloop/frameloop/internal/js/jstest"
	"github.com/frameloop/frameloop/limit"
	"github.com/frameloop/frameloop/trace"
)

func TestModules(t *testing.T) {
	type files = map[string]string
	for want, files := range map[string]files{
		"0|1|undefined|TypeError|a,b,bump,default,n|default": {
			"main": `import f, {n, bump as up} from 'a'; import * as all from 'a'
				log(n); up(); log(all.n); log(f()); try { n = 5 } catch (e) { log(e.name) } log(Object.keys(all)); log(f.name)`,
			"a": "export let n = 0\nexport function bump() { n++ }\nexport default function () { return this }\n(0)\nexport const {a, c: [b = 1]} = {c: []}",
		},
		"hoisted|ReferenceError|main": {
			"main": `import 'a'; export function f() { return 'hoisted' } export let late; log('main')`,
			"a":    `import {f, late} from 'main'; log(f()); try { late } catch (e) { log(e.name) }`,
		},
		"a1|b|tick|a2|c|main": {
			"main": `import 'c'; import 'b'; log('main')`,
			"a":    `log('a1'); await 0; await 0; log('a2')`,
			"b":    `log('b'); Promise.resolve().then(() => log('tick'))`,
			"c":    `import 'a'; log('c')`,
		},
		"main object|1 2 3 default|true|TypeError": {
			"main": "log(import.meta.url + ' ' + typeof import.meta); const m = await import('a'), o = {import() {}}; o.import(/import(')/)\n" +
				"log(`${m.x} ${m['y z']} ${m.all.default.j} ${m.K.name}`); log(m === await import('a')); import('none').catch(e => log(e.name))",
			"a": `export * from 'b'; export {x2 as "y z", default as K} from 'b'; import * as all from 'j' with {type: 'json'}; export {all}`,
			"b": `export var x = 1, x2 = 2; export default class {}`,
			"j": `{"j": 3}`,
		},
		"main:1:9: SyntaxError: The requested module 'a' does not provide an export named 'x'": {"main": `import {x} from 'a'`, "a": `log('ran')`},
		"a:2:7: Error: late": {"main": `import 'a'; log('ran')`, "a": "await 0\nthrow new Error('late')"},
		"a:1:1: 7":           {"main": `import 'a'; log('ran')`, "a": "throw 7"},
		"main:1:12: SyntaxError: Unexpected token 'form'": {"main": `import {x} form 'a'`},
		"main:1:1: SyntaxError: Illegal return statement": {"main": `return`},
		"no file a": {"main": `import 'a'`},
		"3":         {"main": `import n from 'a.ts'; log(n)`, "a.ts": `import type {T} from 'x'; export default 3 as T`},
	} {
		for _, level := range []trace.Level{trace.OutputOnly, trace.Everything} {
			h := jstest.New(t, level, limit.Limits{})
			if err := h.RunModules(files); err != nil || strings.Join(h.Lines, "|") != want {
				t.Errorf("got %q, %v\nwant %s", h.Lines, err, want)
			}
		}
	}
}
