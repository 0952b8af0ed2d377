package bytecode

import "github.com/dop251/goja"

// This file has the common cases of operators, on goja's values where they lie: a copy would go through memory to be taken apart.

func (m *VM) truth(holds bool) goja.Value {
	if holds {
		return m.yes
	}
	return m.no
}

func (m *VM) isTruthy(v *goja.Value) bool {
	if w := wordsAt(v); w.Type == m.boolean {
		return *(*bool)(w.Data)
	}
	return (*v).ToBoolean()
}

func (m *VM) isNothing(v *goja.Value) bool {
	return wordsAt(v).Type == m.null || wordsAt(v).Type == m.undefined
}

func (m *VM) isStrictlyEqual(left, right *goja.Value) bool {
	a, b := wordsAt(left), wordsAt(right)
	switch {
	case a.Type == m.null || a.Type == m.undefined || b.Type == m.null || b.Type == m.undefined:
		return a.Type == b.Type
	case a.Type == m.integer && b.Type == m.integer:
		return *(*int64)(a.Data) == *(*int64)(b.Data)
	}
	return (*left).StrictEquals(*right)
}

func (m *VM) integers(left, right *goja.Value) (a, b int64, ok bool) {
	if wordsAt(left).Type != m.integer || wordsAt(right).Type != m.integer {
		return 0, 0, false
	}
	return *(*int64)(wordsAt(left).Data), *(*int64)(wordsAt(right).Data), true
}

// compare is for the comparisons that may convert an operand.
func (m *VM) compare(op Op, left, right *goja.Value) (holds, known bool) {
	a, b, known := m.integers(left, right)
	switch op {
	case Less:
		return a < b, known
	case LessOrEqual:
		return a <= b, known
	case Greater:
		return a > b, known
	case GreaterOrEqual:
		return a >= b, known
	}
	if known {
		return (a == b) == (op == Equal), true
	}
	return (m.isNothing(left) && m.isNothing(right)) == (op == Equal), m.isNothing(left) || m.isNothing(right)
}

// calculate returns nil unless the operands and the result are integers. An operator with one operand is given it twice.
func (m *VM) calculate(op Op, left, right *goja.Value) goja.Value {
	a, b, ok := m.integers(left, right)
	if !ok {
		return nil
	}
	result := a
	switch op {
	case Increment:
		result++
	case Decrement:
		result--
	case Add:
		result += b
	case Subtract:
		result -= b
	case Remainder:
		if a < 0 || b <= 0 { // which may give -0 or NaN
			return nil
		}
		result %= b
	case And:
		result = int64(int32(a) & int32(b))
	case Or:
		result = int64(int32(a) | int32(b))
	}
	switch {
	case result == a:
		return *left
	case result == b:
		return *right
	case result < -1<<53 || result > 1<<53:
		return nil
	}
	return m.boxInteger(result)
}
