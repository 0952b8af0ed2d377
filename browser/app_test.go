package browser_test

import (
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/frameloop/frameloop/browser"
)

type tree map[string]string

// runApp opens the folder "app", whose page loads a module, and returns all that it printed and its gaps.
func runApp(t *testing.T, main string, given tree) string {
	t.Helper()
	files := fstest.MapFS{"app/index.html": {Data: []byte(`<script type=module src="/` + main + `"></script>`)}}
	for name, text := range given {
		files[strings.TrimPrefix("app/"+name, "app/../")] = &fstest.MapFile{Data: []byte(text)}
	}
	var out strings.Builder
	page, err := browser.Open("app", browser.Options{FS: files, Stdout: &out, Stderr: &out})
	if err != nil {
		t.Fatal(err)
	}
	defer page.Close()
	if err := page.RunUntil(time.Minute); err != nil {
		t.Fatal(err)
	}
	for _, gap := range page.Gaps() {
		out.WriteString(string(gap.Kind) + "\n")
	}
	return strings.ReplaceAll(out.String(), `\`, "/")
}

func TestSourceRunsWithNoBuild(t *testing.T) {
	for name, c := range map[string]struct {
		files tree
		want  string
	}{
		"exports, by conditions in order": {tree{
			"main.tsx":                    `import a from "@s/p"; import b from "@s/p/x/b"; import c from "#c"; console.log(a, b, c)`,
			"package.json":                `{"imports": {"#c": "./c.js"}}`,
			"c.js":                        `export default "c"`,
			"node_modules/@s/p/a.mjs":     `export default "a"`,
			"node_modules/@s/p/lib/b.mjs": `export default "b"`,
			"node_modules/@s/p/package.json": `{"exports": {"./*": null, "./x/*": "./lib/*.mjs",
				".": {"node": "./no.js", "browser": {"require": "./no.js"}, "import": ["./a.mjs"], "default": "./no.js"}}}`,
		}, "a b c\n"},
		"CommonJS": {tree{
			"main.tsx":                    `import p, { mode } from "p"; import q from "q"; console.log(p.mode, mode, p.n, p.fs, q)`,
			"node_modules/p/package.json": `{"main": "lib", "browser": {"fs": false}}`,
			"node_modules/p/lib/index.js": `exports.mode = process.env.NODE_ENV; exports.n = require("./n").n + require("esm").one; exports.fs = require("fs")`,
			"node_modules/p/lib/n.json":   `{"n": 1}`,
			"node_modules/esm/index.js":   `export const one = 1`,
			"node_modules/q/index.js":     `Object.defineProperty(exports, "__esModule", { value: true }); exports.default = "q"`,
		}, "development development 2 {} q\n"},
		"tsconfig.json": {tree{
			"main.tsx":           `import { h } from "@/h.js"; console.log(<i />)`,
			"lib/h.ts":           `export const h = (tag: string) => tag + "!"`,
			"tsconfig.json":      `{"files": [], "references": [{"path": "./tsconfig.node.json"}, {"path": "./tsconfig.app.json"}]}`,
			"tsconfig.node.json": `{"include": ["vite.config.ts"]}`,
			"tsconfig.app.json":  "\ufeff{\"extends\": \"./conf/base\", // why\r\n\"include\": [\"*.tsx\"],}",
			"conf/base.json":     `{"compilerOptions": {"jsx": "react", "jsxFactory": "h", "paths": {"@/*": ["../lib/*"]}}}`,
		}, "i!\n"},
		"assets and the environment": {tree{
			"main.tsx": `import s from "./a.module.css"; import { n } from "./d.json"; import logo from "./a b.svg"; import raw from "./d.json?raw";
				document.body.className = s["my-box"];
				console.log(getComputedStyle(document.body).margin, s["my-box"] !== "my-box", n, logo, raw, await (await fetch("/p.txt")).text());
				console.log(import.meta.env.VITE_A, import.meta.env.SECRET, import.meta.env.DEV)`,
			"a.module.css": `.my-box { margin: 2px }`, "d.json": `{"n":1}`, "a b.svg": "", "public/p.txt": "public", "package.json": "{}",
			".env": "VITE_A=0\nVITE_B=1\nSECRET=2", ".env.local": `VITE_A="${VITE_B} 2"`,
		}, "2px true 1 /a%20b.svg {\"n\":1} public\n1 2 undefined true\n"},
		"async code keeps its ticks, whatever the target": {tree{
			"main.tsx":  `import "./first"; import "./second"; console.log("main")`,
			"first.ts":  `Promise.resolve().then(() => console.log(1)).then(() => console.log(3)); (async () => { await null; console.log(2) })(); export {}`,
			"second.ts": `console.log(0); export {}`, "tsconfig.json": `{"compilerOptions": {"target": "ES5"}}`,
		}, "0\nmain\n1\n2\n3\n"},
	} {
		t.Run(name, func(t *testing.T) {
			if got := runApp(t, "main.tsx", c.files); got != c.want {
				t.Errorf("got %q, want %q", got, c.want)
			}
		})
	}
}

func TestAnAppsFaultsAreNamed(t *testing.T) {
	for name, c := range map[string]struct {
		files tree
		want  []string
	}{
		"a plain page resolves as a browser does": {tree{"main.js": `import "./a"`, "a.js": ""}, []string{"missing-file"}},
		"nothing above the root is found": {
			tree{"main.js": `import "p"`, "package.json": "{}", "../node_modules/p/index.js": ""}, []string{"unmapped-import"},
		},
		"broken settings": {tree{"main.js": `import "./a.ts"`, "a.ts": "", "tsconfig.json": "{oops"}, []string{"tsconfig.json", "broken-settings"}},
		"Sass":            {tree{"main.js": `import "./a.scss"`, "a.scss": "", "package.json": "{}"}, []string{"needs-compiler"}},
		"a library's frames fold": {tree{
			"main.js":                 "import { a } from 'p';\na();",
			"node_modules/p/index.js": "export function a() { b() } function b() { c() } function c() { null.x }",
		}, []string{"at c (app/node_modules/p/index.js:1:", "\n    ... 2 more in p\n    at app/main.js:2:"}},
		"a source map that names no source": {tree{
			"main.js": "null.x\n//# sourceMappingURL=m.map", "m.map": `{"version": 3, "sources": [], "mappings": "AKAA"}`,
		}, []string{"TypeError", "at app/main.js:1:1"}},
		"a source map, past wide characters": {tree{
			"main.js":    "'你好😀';null.x;f()\n//# sourceMappingURL=maps/m.map",
			"maps/m.map": `{"version": 3, "sources": ["../src/原.ts"], "sourcesContent": ["one\n  two\nthree"], "mappings": "AAAA,OACE,OACF"}`,
		}, []string{"at app/src/原.ts:2:3", "    two\n    ^"}},
	} {
		t.Run(name, func(t *testing.T) {
			got := runApp(t, "main.js", c.files)
			for _, want := range c.want {
				if !strings.Contains(got, want) {
					t.Errorf("got %q, want %q in it", got, want)
				}
			}
		})
	}
}
