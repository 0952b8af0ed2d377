package bytecode

import "github.com/dop251/goja"

// stride runs steps until it comes to one that cannot do its work, which it returns, or the stack is full. It runs no script and throws nothing.
func (q *Quick) stride(vm *vm) *step {
	steps, stack, pc, sp := q.steps, vm.stack, vm.pc, vm.sp
	for sp < len(stack) {
		s := &steps[pc]
		var loaded goja.Value
		var holds bool
		switch s.kind {
		case probe:
			if s.Rest--; s.Rest < 0 {
				break
			}
			if s.passes(vm) {
				pc += int(s.n)
				continue
			}
		case constant:
			stack[sp] = s.value
			pc, sp = pc+1, sp+1
			continue
		case pop:
			pc, sp = pc+1, sp-1
			continue
		case duplicate:
			loaded = stack[sp-1-int(s.n)]
			goto push
		case bury:
			stack[sp-1-int(s.n)] = stack[sp-1]
			pc++
			continue

		case loadArgument:
			if int(s.n) <= vm.args {
				loaded = stack[vm.sb+int(s.n)]
			}
			goto push
		case loadSlot:
			loaded = stack[s.slot(vm)]
			goto push
		case loadVariable:
			loaded = vm.stash.out(int(s.level)).values[s.n]
			goto push
		case loadGlobal:
			if global := globalScope(vm.stash); global != nil {
				loaded = global.values[s.n]
			}
			goto push
		case resolveGlobal:
			if globalScope(vm.stash) != nil {
				vm.refStack, q.resolved = append(vm.refStack, s.reference), s.detail
				pc++
				continue
			}
		case loadResolved:
			if from := q.resolvedVariable(vm); from != nil {
				loaded = *from
			}
			goto push
		case storeResolved:
			if to := q.resolvedVariable(vm); to != nil {
				*to, vm.refStack = stack[sp-1], vm.refStack[:len(vm.refStack)-1]
				pc, sp = pc+1, sp-int(s.pops)
				continue
			}
		case storeSlot, storeLexical:
			if to := &stack[s.slot(vm)]; s.kind == storeSlot || *to != nil {
				*to = stack[sp-1]
				pc, sp = pc+1, sp-int(s.pops)
				continue
			}
		case storeVariable:
			if to := &vm.stash.out(int(s.level)).values[s.n]; *to != nil {
				*to = stack[sp-1]
				pc, sp = pc+1, sp-int(s.pops)
				continue
			}

		case jump:
			pc += int(s.n)
			continue
		case jumpIfTrue, jumpIfFalse:
			if q.isTruthy(&stack[sp-1]) == (s.kind == jumpIfTrue) {
				pc, sp = pc+int(s.n), sp-int(s.pops)
			} else {
				pc, sp = pc+1, sp-1
			}
			continue
		case jumpUnlessCase:
			if q.isStrictlyEqual(&stack[sp-1], &s.value) {
				pc += 4
			} else {
				pc += int(s.n)
			}
			continue
		case not:
			stack[sp-1] = q.truth(!q.isTruthy(&stack[sp-1]))
			pc++
			continue
		case compareStrictly:
			holds = q.isStrictlyEqual(&stack[sp-2], &stack[sp-1]) == (s.op == StrictlyEqual)
			goto decide
		case compare:
			var known bool
			if holds, known = q.compare(s.op, &stack[sp-2], &stack[sp-1]); known {
				goto decide
			}
		case calculate:
			left := sp - 1
			if s.op >= Add {
				left--
			}
			if result := q.calculate(s.op, &stack[left], &stack[sp-1]); result != nil {
				stack[left] = result
				pc, sp = pc+1, left+1
				continue
			}

		case getProperty:
			if found := q.dataProperty(stack[sp-1], s.name); found != nil {
				stack[sp-1] = found
				pc++
				continue
			}
		case getMethod:
			loaded = q.dataProperty(stack[sp-1], s.name)
			goto push
		case setProperty:
			if q.overwrite(stack[sp-2], s.name, stack[sp-1]) {
				stack[sp-2] = stack[sp-1]
				pc, sp = pc+1, sp-1-int(s.pops)
				continue
			}
		case defineProperty:
			if q.define(stack[sp-2], s.name, stack[sp-1]) {
				pc, sp = pc+1, sp-1
				continue
			}
		case getElement:
			if found := q.element(stack[sp-2], stack[sp-1]); found != nil {
				stack[sp-2] = found
				pc, sp = pc+1, sp-1
				continue
			}
		case enumerate:
			if next := q.enumerate(stack[sp-1]); next != nil {
				vm.iterStack = append(vm.iterStack, iteration{f: next.pointer()})
				pc, sp = pc+1, sp-1
				continue
			}
		case newCallback:
			loaded = q.newCallback(vm, s, stack[sp-1], pc, sp)
			goto push
		case enter:
			if sp+int(s.level)+int(s.n) < len(stack) {
				pc, sp = pc+1, enterCall(vm, stack, sp, int(s.level), int(s.n))
				continue
			}
		}
		break

	push:
		if loaded == nil {
			break
		}
		stack[sp] = loaded
		pc, sp = pc+1, sp+1
		continue

	decide:
		switch {
		case s.pops == 0: // no jump follows
			stack[sp-2] = q.truth(holds)
			pc, sp = pc+1, sp-1
		case holds:
			pc, sp = pc+2, sp-2
		default:
			pc, sp = pc+int(s.n), sp-2
		}
	}
	vm.pc, vm.sp = pc, sp
	return &steps[pc]
}

func (s *step) slot(vm *vm) int { return vm.sb + int(s.n) + vm.args&int(s.level) }

func (p *Probe) passes(vm *vm) bool {
	switch {
	case p.Statement == nil || len(vm.callStack) > p.MostDepth:
		return false
	case p.Pass != nil:
		return p.Pass()
	}
	return p.Meter.Pass(p.Statement, p.Cost)
}
