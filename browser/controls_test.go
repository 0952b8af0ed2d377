package browser_test

import (
	"math/rand/v2"
	"testing"
	"time"

	"github.com/frameloop/frameloop/browser"
	"github.com/frameloop/frameloop/trace"
)

// Every listener of this page may move, hide, disable, focus or click any element.
const restlessPage = `<style>* { min-width: 60px; min-height: 20px }</style>
<form onsubmit="return false"><label>a<input value="😀b"></label><textarea>x
y</textarea><input type=checkbox><input type=radio name=r><input type=radio name=r required><input type=number>
<input type=range><select size=2><option>a<option>b</select><button>go</button><input type=reset></form>
<a href="#a">a</a><details><summary>s</summary><p tabindex=1>p</details><dialog><button>ok</button></dialog><div id=host><b tabindex=0>b</b></div>
<script>
	host.attachShadow({mode: 'open', delegatesFocus: true}).innerHTML = '<input><slot></slot>';
	const all = [...document.body.querySelectorAll(':not(script)')], any = (list) => list[Math.random() * list.length | 0];
	const deeds = [
		(n) => n.remove(), (n) => document.body.prepend(n), (n) => any(all).append(n), (n) => n.focus(), (n) => n.blur(),
		(n) => n.click(), (n) => n.toggleAttribute('disabled'), (n) => n.toggleAttribute('hidden'), (n) => n.value = '',
		(n) => n.type = any(['text', 'radio', 'range']), (n) => n.setPointerCapture(1), (n) => n.setSelectionRange(1, 1),
		(n) => n.showModal(), (n) => n.close(), (n, event) => event.preventDefault(),
	];
	const types = 'pointerover pointerout pointerdown pointerup mouseenter mousedown mouseup click gotpointercapture wheel ' +
		'focus blur keydown keypress keyup beforeinput textInput input change submit invalid reset';
	let heard = 0;
	for (const type of types.split(' ')) addEventListener(type, (event) => {
		heard++;
		try { if (Math.random() < 0.3) any(deeds)(any([event.target, any(all)].filter((n) => all.includes(n))), event); } catch {}
	}, true);
</script>`

func TestInputSurvivesRestlessListeners(t *testing.T) {
	keys := []string{"Tab", "Tab", "Enter", " ", "a", "1", "Backspace", "Delete", "ArrowLeft", "ArrowDown", "End", "Escape"}
	for seed := range uint64(20) {
		page, err := browser.OpenSource("restless.html", restlessPage, browser.Options{Seed: seed})
		if err != nil {
			t.Fatal(err)
		}
		random := rand.New(rand.NewPCG(seed, 0))
		for step := range 200 {
			page.Send(time.Duration(10+step)*10*time.Millisecond, trace.UserInput{
				Type: trace.PointerMove + trace.InputType(random.IntN(7)), X: random.Float64() * 600, Y: random.Float64() * 120,
				Button: random.IntN(7) / 5, DeltaY: 10, Key: keys[random.IntN(len(keys))], Shift: random.IntN(5) == 0,
			})
		}
		if err := page.Advance(3 * time.Second); err != nil || page.Uncaught() > 0 {
			t.Fatalf("seed %d: %v, %d uncaught errors", seed, err, page.Uncaught())
		}
		got, err := page.Eval(`[heard > 50, document.activeElement.isConnected,
			all.every((n) => n.matches(':focus') === (n === document.activeElement)),
			all.every((n) => n.isConnected || !n.matches(':hover, :active, :focus-within'))].join()`)
		if got != "true,true,true,true" || err != nil {
			t.Errorf("seed %d: heard, connected, one focus, no stale state: %s, %v", seed, got, err)
		}
	}
}

// Each round is 1,000 events, captured and bubbled through twenty listening ancestors.
func BenchmarkDispatch(b *testing.B) {
	const source = `<body><script>
		let calls = 0, target = document.body;
		for (let depth = 0; depth < 20; depth++) {
			target = target.appendChild(document.createElement('div'));
			target.addEventListener('ping', () => calls++, true);
			target.addEventListener('ping', () => calls++);
		}
		for (let i = 0; i < 1000; i++) target.dispatchEvent(new Event('ping', { bubbles: true }));
	</script>`
	for b.Loop() {
		page, err := browser.OpenSource("dispatch.html", source, browser.Options{})
		if err != nil {
			b.Fatal(err)
		}
		if err := page.Load(); err != nil {
			b.Fatal(err)
		}
	}
}

// This is what the bindings cost a page that uses few of them.
func BenchmarkOpenEmptyPage(b *testing.B) {
	for b.Loop() {
		page, err := browser.OpenSource("empty.html", `<button onclick="this.id = event.type"></button>
			<script>document.querySelector('button').click()</script>`, browser.Options{})
		if err != nil {
			b.Fatal(err)
		}
		if err := page.Load(); err != nil {
			b.Fatal(err)
		}
	}
}
