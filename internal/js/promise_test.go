package js_test

import (
	"testing"

	"github.com/frameloop/frameloop/internal/js/jstest"
)

// These take the ways out of the engine's own then and resolve. The lines are what Node prints.
func TestPromisesWithSharedResolvingFunctions(t *testing.T) {
	for text, want := range map[string]string{
		`Promise.resolve(1).then(n => n + 1).then(log); Promise.resolve(5).then().then(log)`:                                                      "2|5",
		`Promise.resolve().then(() => { throw 'no' }).then(() => log('skipped')).catch(log)`:                                                      "no",
		`Promise.resolve().then(() => Promise.resolve('late')).then(log); Promise.resolve().then().then().then(() => log('soon'))`:                "soon|late",
		`Promise.resolve().then(() => ({ then(resolve) { resolve('first'); resolve('second') } })).then(log)`:                                     "first",
		`Promise.resolve().then(() => ({ get then() { throw 'getter' } })).catch(log)`:                                                            "getter",
		`const p = Promise.resolve().then(() => p); p.catch(e => log(e.name))`:                                                                    "TypeError",
		`class P extends Promise {}; log(P.resolve(1) instanceof P); log(P.resolve(1).then() instanceof P); P.resolve(1).then(n => -n).then(log)`: "true|true|-1",
		`const p = Promise.resolve(); Object.defineProperty(p, 'constructor', { get() { log('read') } }); log(p.then() instanceof Promise)`:       "read|true",
		`try { Promise.prototype.then.call({}) } catch (e) { log(e.name) }; log(Promise.resolve(1) === Promise.resolve(1))`:                       "TypeError|false",
		`async function* g() { yield 1 }; Promise.resolve().then(() => { g().next(); return 'outer' }).then(log)`:                                 "outer",
	} {
		jstest.Prints(t, text, want)
	}
}
