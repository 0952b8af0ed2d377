package rewrite

import (
	"github.com/dop251/goja/ast"
	"github.com/dop251/goja/file"

	"github.com/frameloop/frameloop/internal/js/inside"
	"github.com/frameloop/frameloop/internal/js/meter"
	"github.com/frameloop/frameloop/internal/js/syntax"
	"github.com/frameloop/frameloop/trace"
)

// A Site is a place where there is a probe.
type Site struct {
	meter.Statement
	Kind SiteKind
	// Shown is true in one of the user's files.
	Shown bool
	// Opens is set where compiled code may start: in a loop, at the start of a function, and
	// after a declaration, since it cannot give a variable that outlives it a first value.
	Opens bool
	Scope *Scope
	// pos is worked out when it is first needed.
	pos trace.Position
}

// A SiteKind says what a probe is for.
type SiteKind uint8

// The last three cost nothing, and are there only when calls are traced.
const (
	StatementSite SiteKind = iota
	// LibrarySite is a statement that counts towards the limits, and that is all.
	LibrarySite
	EnterSite
	ResumeSite
	LeaveSite
)

// Position returns where the site is in the user's file.
func (s *Site) Position() trace.Position {
	if s.pos.Line == 0 {
		s.pos = syntax.Position(s.File, s.Offset)
	}
	return s.pos
}

// A Scope is a function, or a script's top level.
type Scope struct {
	Name string
	// TopLevel code is on no call stack, even if it runs inside a wrapper function.
	TopLevel bool

	start          file.Idx
	asyncGenerator bool
	async, awaits  bool
	strict, opened bool
	yields         int // so far
	loops          int // around the node in hand
}

func (r *Rewriter) probe(kind SiteKind, at file.Idx) ast.Expression {
	if r.file.Name() == "" || int(at) <= r.unit.Helpers {
		kind = LibrarySite
	}
	r.sites = append(r.sites, Site{
		Statement: meter.Statement{File: r.file, Offset: int(at) - 1}, Kind: kind, Shown: r.file.Name() != inside.EvalFile, Scope: r.scope,
	})
	if kind == StatementSite {
		r.sites[len(r.sites)-1].Opens, r.scope.opened = !r.scope.opened || r.scope.loops > 0, true
	}
	probe := element(again(r.table, at), len(r.sites)-1, at).(*ast.BracketExpression)
	if r.KeepNames && !r.named && (kind == StatementSite || kind == EnterSite) {
		probe.Member, r.named = keepingNames(probe.Member, at), true
	}
	return probe
}

func (r *Rewriter) probeStatement(kind SiteKind, at file.Idx) ast.Statement {
	s := &ast.ExpressionStatement{Expression: r.probe(kind, at)}
	if r.silent != nil && r.scope.TopLevel {
		r.silent[s] = true
	}
	return s
}

// tracesCalls reports whether the running function's comings and goings need probes.
func (r *Rewriter) tracesCalls() bool {
	return r.traceCalls && !r.scope.TopLevel && r.file.Name() != ""
}

// then returns an expression with e's value that runs a free probe after e.
func (r *Rewriter) then(e ast.Expression, kind SiteKind, at file.Idx) ast.Expression {
	if !r.tracesCalls() {
		return e
	}
	if e == nil {
		return r.probe(kind, at) // which is undefined
	}
	return element(&ast.ArrayLiteral{LeftBracket: at, RightBracket: at, Value: []ast.Expression{e, r.probe(kind, at)}}, 0, at)
}

// underLastProbe gives the latest site the traits of the code that rewrite visits.
func (r *Rewriter) underLastProbe(rewrite func()) {
	own, site := r.own, r.site
	r.own, r.site = meter.Traits{}, len(r.sites)-1
	if r.scope.async { // its call makes a promise
		r.own.Conduct = meter.Acting
	}
	rewrite()
	r.sites[r.site].Add(r.own)
	r.own, r.site = own, site
}
