package browser

import (
	"cmp"
	"errors"
	"time"

	"github.com/frameloop/frameloop/dom"
	"github.com/frameloop/frameloop/internal/js"
	"github.com/frameloop/frameloop/internal/js/idl"
	"github.com/frameloop/frameloop/internal/loop/tasks"
	"github.com/frameloop/frameloop/internal/view/words"
	"github.com/frameloop/frameloop/trace"
)

// longestCall is how much virtual time Call waits for a promise.
const longestCall = time.Minute

// Eval runs a script in a task of its own, ahead of any that wait, and returns its value as
// the console would print it. The error is what it threw, and does not end the page.
func (p *Page) Eval(script string) (result string, err error) {
	err = p.evaluate(script, func(value idl.Value) { result = p.window.printer.Format(value) })
	return result, err
}

func (p *Page) evaluate(script string, use func(idl.Value)) (err error) {
	w, ran := p.window, false
	w.tasks.Post(&tasks.Task{Queue: trace.UserInteraction, Priority: tasks.Input, Via: trace.ViaEval, Steps: func() {
		w.realm.Run(nil, func() *js.Error {
			value, thrown := w.engine.RunScript(w.generatedSource("eval", script))
			if thrown == nil {
				thrown = w.engine.Try(func() { use(value) })
			}
			if thrown != nil {
				err = errors.New(thrown.Error())
			}
			return nil
		})
		ran = true
	}})
	stopped := p.await(words.Say("page.awaited.eval"), func() bool { return ran })
	return errors.Join(stopped, err)
}

// Call is [Page.Eval] with values in JSON. If the script's value is a function, it is called with the element, unless
// that is nil, and then a list of arguments. Time passes until a promise that comes of it settles, for a virtual minute at most.
//
// What JSON lacks, such as NaN, a Date or a Map, is an object of the form {"$js": "Date", "value": 0}, both ways.
func (p *Page) Call(script string, element *dom.Node, arguments string) (result string, err error) {
	w, settled := p.window, false
	finish := func(value idl.Value) {
		settled = true
		if thrown := w.engine.Try(func() { result = w.engine.Internal("value", encodeValue, value).String() }); thrown != nil {
			err = errors.New(thrown.Error())
		}
	}
	failed := p.evaluate(script, func(value idl.Value) {
		args := w.engine.List(w.engine.Internal("text", decodeValue, w.realm.String(cmp.Or(arguments, "[]"))))
		if element != nil {
			args = append([]idl.Value{w.realm.Node(element)}, args...)
		}
		if w.engine.Internal("value", `return typeof value === "function";`, value).ToBoolean() {
			value = w.engine.Invoke(value, nil, args...)
		}
		if w.engine.AsPromise(value) == nil {
			finish(value)
			return
		}
		w.engine.Await(value, finish, func(reason idl.Value) { settled, err = true, errors.New(w.engine.ErrorOf(reason).Error()) })
	})
	if failed == nil {
		failed = p.run(p.Now()+longestCall, func() bool { return settled })
	}
	if failed == nil && !settled {
		failed = words.Say("page.never-settled").Err()
	}
	return result, cmp.Or(failed, err)
}

const encodeValue = `const special = ($js, value) => ({ $js, value });
	return JSON.stringify(value, function (key, plain) {
		const v = this[key];
		if (v === undefined || typeof v === "function" || typeof v === "symbol") return key === "" || Array.isArray(this) ? special("undefined") : undefined;
		if (typeof v === "number" && (!isFinite(v) || Object.is(v, -0))) return special("Number", Object.is(v, -0) ? "-0" : String(v));
		if (typeof v === "bigint") return special("BigInt", String(v));
		if (v instanceof Date) return special("Date", v.getTime());
		if (v instanceof RegExp) return special("RegExp", [v.source, v.flags]);
		if (v instanceof Map || v instanceof Set) return special(v instanceof Map ? "Map" : "Set", [...v]);
		if (v instanceof Error) return special("Error", [v.name, v.message]);
		if (v instanceof Node || v === globalThis) return String(v);
		return v instanceof NodeList || v instanceof HTMLCollection || v instanceof DOMTokenList || ArrayBuffer.isView(v) ? Array.from(v) : plain;
	});`

const decodeValue = `const makers = {
		undefined() {}, Number, BigInt, Date: (v) => new Date(v), RegExp: (v) => new RegExp(...v), Map: (v) => new Map(v), Set: (v) => new Set(v),
		Error: ([name, message]) => Object.assign(new Error(message), { name }),
	};
	return Array.from(JSON.parse(text, (_, v) => (v !== null && Object.hasOwn(makers, v.$js ?? "") ? makers[v.$js](v.value) : v)));`
