package numeric

import (
	"fmt"
	"slices"
)

// A state is what is known at an instruction: enough to compile on from there, or to exit there.
type state struct {
	*routine
	pc     int
	height int // the number of slots
	// aliases has the registers whose values are elsewhere. A source is never a home too.
	aliases []alias
	// scopes has those that the run has entered, which goja knows nothing of until an exit.
	scopes []scope
	// left counts goja's scopes that the run has left or copied. leaves has the instructions that did the leaving.
	left   int
	leaves []int
	// targets has the variables that have been resolved, and not yet assigned to.
	targets []target
	// forked is set if a comparison's two outcomes are still being compiled apart.
	forked bool
}

// An alias spares a move: loading a variable only notes that an operand is that variable.
type alias struct{ home, source *register }

type scope struct {
	pc        int
	variables []*register
	copied    bool // from one of goja's
}

type target struct {
	pc       int
	variable *register
}

// A label is where ways through a routine meet. Those that differ in shape are compiled apart.
type label struct {
	pc    int
	shape string
}

func (s *state) clone() *state {
	c := *s
	c.aliases, c.scopes, c.leaves, c.targets = slices.Clone(s.aliases), slices.Clone(s.scopes), slices.Clone(s.leaves), slices.Clone(s.targets)
	return &c
}

func (s *state) label() label {
	var known []string
	for _, a := range s.aliases {
		known = append(known, fmt.Sprintf("%p=%p", a.home, a.source))
	}
	slices.Sort(known)
	for _, scope := range s.scopes {
		known = append(known, fmt.Sprint(scope.pc))
	}
	return label{s.pc, fmt.Sprint(s.height, s.left, known)}
}

// value returns the register that holds home's value.
func (s *state) value(home *register) *register {
	for _, a := range s.aliases {
		if a.home == home {
			return a.source
		}
	}
	return home
}

// operand returns the value n below the top.
func (s *state) operand(n int) *register { return s.value(s.slot(s.height - 1 - n)) }

// forget drops home's alias, if it has one.
func (s *state) forget(home *register) {
	s.aliases = slices.DeleteFunc(s.aliases, func(a alias) bool { return a.home == home })
}

func (s *state) isSource(r *register) bool {
	return slices.ContainsFunc(s.aliases, func(a alias) bool { return a.source == r })
}

func (s *state) pop(n int) {
	for range n {
		s.height--
		s.forget(s.slot(s.height))
	}
}

// enterScope returns the variables of the scope that an instruction enters.
func (s *state) enterScope(pc, size int) []*register {
	for len(s.blocks[pc]) < size {
		s.blocks[pc] = append(s.blocks[pc], &register{})
	}
	s.scopes = append(s.scopes, scope{pc: pc, variables: s.blocks[pc]})
	return s.blocks[pc]
}

func (s *state) leaveScope() {
	if len(s.scopes) == 0 {
		s.left, s.leaves = s.left+1, append(s.leaves, s.pc)
		return
	}
	inner := s.scopes[len(s.scopes)-1]
	s.scopes = s.scopes[:len(s.scopes)-1]
	for _, variable := range inner.variables {
		s.forget(variable)
	}
	if inner.copied {
		s.leaves = append(s.leaves, s.pc)
	}
}

// live returns the registers that hold their own values.
func (s *state) live() []*register {
	var all []*register
	for i := range s.height {
		all = append(all, s.slot(i))
	}
	for _, scope := range s.scopes {
		all = append(all, scope.variables...)
	}
	return slices.DeleteFunc(all, func(r *register) bool { return s.value(r) != r })
}
