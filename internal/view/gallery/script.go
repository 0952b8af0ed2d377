package gallery

import (
	"slices"
	"strings"

	"github.com/tdewolff/parse/v2"
	"github.com/tdewolff/parse/v2/js"
)

// The names that only one of the hosts has.
const (
	nodeGlobals    = "process,require,setImmediate,clearImmediate,module,exports,global,Buffer,__dirname,__filename"
	nodeModules    = "assert,async_hooks,buffer,child_process,crypto,events,fs,http,net,os,path,perf_hooks,process,readline,stream,timers,url,util,worker_threads"
	browserGlobals = "document,window,requestAnimationFrame,requestIdleCallback,MutationObserver,XMLHttpRequest,addEventListener,alert,location"
)

// A script is what a text's syntax tells of it.
type script struct {
	parses, module bool
	// needsNode and needsBrowser are the first thing that it uses of that host's own.
	needsNode, needsBrowser string
}

func scan(source string) script {
	tree, err := js.Parse(parse.NewInputString(source), js.Options{})
	if err != nil {
		return script{}
	}
	s := scanner{script: script{parses: true}, guarded: map[string]bool{}}
	js.Walk(&s, tree)
	for _, variable := range tree.Undeclared {
		switch name := string(variable.Data); {
		case s.guarded[name] || variable.Decl != js.NoDecl:
		case s.needsNode == "" && among(nodeGlobals, name):
			s.needsNode = name
		case s.needsBrowser == "" && among(browserGlobals, name):
			s.needsBrowser = name
		}
	}
	return s.script
}

func among(names, name string) bool { return slices.Contains(strings.Split(names, ","), name) }

type scanner struct {
	script
	functions int             // around the node in hand
	guarded   map[string]bool // by typeof, so that the script does without them
}

func (s *scanner) Enter(node js.INode) js.IVisitor {
	switch n := node.(type) {
	case *js.FuncDecl, *js.ArrowFunc, *js.MethodDecl:
		s.functions++
	case *js.ImportStmt:
		name := strings.Trim(string(n.Module), `"'`)
		if first, _, _ := strings.Cut(name, "/"); s.needsNode == "" && (strings.HasPrefix(name, "node:") || among(nodeModules, first)) {
			s.needsNode = name
		}
		s.module = true
	case *js.ExportStmt, *js.ImportMetaExpr:
		s.module = true
	case *js.ForOfStmt:
		s.module = s.module || n.Await && s.functions == 0
	case *js.UnaryExpr:
		s.module = s.module || n.Op == js.AwaitToken && s.functions == 0
		if variable, ok := n.X.(*js.Var); ok && n.Op == js.TypeofToken {
			s.guarded[string(variable.Data)] = true
		}
	}
	return s
}

func (s *scanner) Exit(node js.INode) {
	switch node.(type) {
	case *js.FuncDecl, *js.ArrowFunc, *js.MethodDecl:
		s.functions--
	}
}
