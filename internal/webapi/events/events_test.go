package events_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/frameloop/frameloop/dom"
	"github.com/frameloop/frameloop/internal/js"
	"github.com/frameloop/frameloop/internal/js/idl/idltest"
	"github.com/frameloop/frameloop/internal/webapi/events"
	"github.com/frameloop/frameloop/trace"
)

func newWindow(t *testing.T) (*idltest.Realm, *events.Events) {
	r := idltest.New(t)
	ev := events.Install(r.Realm, "Window")
	ev.InstallDocument(dom.NewDocument())
	return r, ev
}

func expectLog(t *testing.T, r *idltest.Realm, want string) {
	t.Helper()
	if got := strings.Join(r.Log, " | "); got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
}

func TestScripts(t *testing.T) {
	for name, c := range map[string]struct{ script, want string }{
		"a listener is added once": {`
			const f = () => log("f");
			addEventListener("x", f); addEventListener("x", f, {once: true}); addEventListener("x", f, true);
			dispatchEvent(new Event("x"));
			removeEventListener("x", f, {capture: true});
			dispatchEvent(new Event("x"))`, "f | f | f"},
		"subclasses": {`
			class Bell extends EventTarget {}
			class Ring extends CustomEvent { loud = true }
			const bell = new Bell;
			bell.addEventListener("x", {handleEvent(e) { log([e.loud, e.detail, e.target === bell, event === e]) }});
			bell.dispatchEvent(new Ring("x", {detail: 5})); log(event)`, "true,5,true,true | undefined"},
		"a handler keeps its place": {`
			onclick = () => log("old"); addEventListener("click", () => log("listener"));
			onclick = () => { log("new"); return false };
			log(dispatchEvent(new Event("click", {cancelable: true})))`, "new | listener | false"},
		"dictionaries": {`
			const e = new PointerEvent("pointerup", {clientX: 1.5, ctrlKey: 1, relatedTarget: globalThis});
			log([e.clientX, e.width, e.getModifierState("Control"), e.relatedTarget === globalThis, e.view, e.isTrusted])`,
			"1.5,1,true,true,,false"},
		"a required member": {`try { new PromiseRejectionEvent("x", {}) } catch (e) { log(e.name) }`, "TypeError"},
		"an exception does not stop the others": {`
			addEventListener("x", () => { throw "oops" }); addEventListener("x", () => log("next"));
			dispatchEvent(new Event("x"))`, "Uncaught oops | next"},
		"signals": {`
			const controller = new AbortController, any = AbortSignal.any([controller.signal, AbortSignal.timeout(5)]);
			addEventListener("x", () => log("never"), {signal: any});
			controller.signal.onabort = () => log(any.aborted);
			any.onabort = () => log(any.reason.name);
			controller.abort(); dispatchEvent(new Event("x"));
			AbortSignal.timeout(9).onabort = (e) => log(e.target.reason.name)`, "true | AbortError | TimeoutError"},
	} {
		t.Run(name, func(t *testing.T) {
			r, _ := newWindow(t)
			r.Eval(c.script)
			expectLog(t, r, c.want)
		})
	}
}

func TestMicrotasksRunBetweenListenersOnlyOnAnEmptyStack(t *testing.T) {
	r, ev := newWindow(t)
	r.Eval(`for (const n of [1, 2]) addEventListener("x", (e) => { log(e.isTrusted); Promise.resolve().then(() => log(n)) });
		dispatchEvent(new Event("x"))`)
	r.Do(func() { ev.Fire(ev.Global, "x") })
	expectLog(t, r, "false | false | 1 | 2 | true | 1 | true | 2")
}

func TestOnerror(t *testing.T) {
	r, ev := newWindow(t)
	r.Uncaught = func(err *js.Error) { r.Log = append(r.Log, fmt.Sprint("handled ", ev.ReportError(err))) }
	r.Eval(`onerror = (message, file, line) => { log([message, file, line]); return true };
		addEventListener("x", () => { throw new RangeError("far") });
		dispatchEvent(new Event("x"))`)
	expectLog(t, r, "Uncaught RangeError: far,test.js,2 | handled true")
}

func TestTraceShowsOnlyWhatIsHeard(t *testing.T) {
	r, ev := newWindow(t)
	r.Eval(`addEventListener("heard", function hear() {})`)
	r.Trace = nil
	r.Do(func() {
		ev.Fire(ev.Global, "unheard")
		ev.Fire(ev.Global, "heard")
	})
	for _, e := range r.Trace {
		if e.Kind == trace.Start {
			r.Log = append(r.Log, fmt.Sprint(e.Via, " ", e.Name, " ", e.Detail))
		}
	}
	expectLog(t, r, "heard  {[{0 window (0,0)-(0,0)}] false true} | heard hear {{0 window (0,0)-(0,0)} 2}")
}
