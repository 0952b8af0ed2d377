package frametest_test

import (
	"fmt"
	"image/color"
	"strings"
	"time"

	"github.com/frameloop/frameloop/frametest"
)

// t stands in for a test's *testing.T. It prints the first line of each failure.
var t printer

type printer struct{}

func (printer) Helper()        {}
func (printer) Cleanup(func()) {}

func (printer) Errorf(format string, args ...any) {
	first, _, _ := strings.Cut(fmt.Sprintf(format, args...), "\n")
	fmt.Println("FAIL:", first)
}

func (printer) Fatalf(format string, args ...any) { panic(fmt.Sprintf(format, args...)) }

// Microtasks run between the listeners of a real click, and not between those of a scripted one.
func Example() {
	page := frametest.OpenHTML(t, `<button>Go</button><script>
		for (const name of ['a', 'b']) {
			document.querySelector('button').addEventListener('click', () => {
				console.log(name);
				queueMicrotask(() => console.log(name + '-microtask'));
			});
		}
	</script>`, nil)
	page.Click("button")
	fmt.Println(page.Console())
	page.Eval("document.querySelector('button').click()")
	fmt.Println(page.Console()[4:])
	// Output:
	// [a a-microtask b b-microtask]
	// [a b a-microtask b-microtask]
}

// The DOM changes at once, and the screen at the next frame.
func ExamplePage_NextFrame() {
	page := frametest.OpenHTML(t, `<body style="background: white">`, nil)
	page.NextFrame()
	page.Eval("document.body.style.background = 'black'")
	page.WantPixel(10, 10, color.White)
	page.NextFrame()
	fmt.Println(page.Pixel(10, 10))
	// Output: {0 0 0 255}
}

func ExamplePage_Advance() {
	page := frametest.OpenHTML(t, `<p>0</p><script>
		setInterval(() => document.querySelector('p').textContent++, 1000);
	</script>`, nil)
	page.Advance(10*time.Minute + time.Millisecond)
	fmt.Println(page.Text("p"))
	// Output: 600
}

func ExamplePage_Findings() {
	page := frametest.OpenHTML(t, `<button>Save</button><script>
		document.querySelector('button').onclick = ({ target }) => {
			target.textContent = 'Saving';
			target.textContent = 'Saved';
		};
	</script>`, nil)
	page.Click("button")
	page.Settle()
	for _, f := range page.Findings() {
		fmt.Printf("line %d: %s\n", f.Pos.Line, f.Message)
	}
	// Output: line 3: "Saving" was replaced by "Saved" before any frame showed it
}

// This page counts on a timer coming before a frame, which no browser promises.
func ExampleAllOrders() {
	frametest.AllOrders(t, nil, func(t frametest.T) {
		page := frametest.OpenHTML(t, `<script>
			setTimeout(() => console.log('timer'));
			requestAnimationFrame(() => console.log('frame'));
		</script>`, nil)
		page.Settle()
		page.WantConsole("timer", "frame")
	})
	// Output: FAIL: the test failed in 1 of 2 orders. With the schedule v2-10ms-0.1 (the frame came before the timer (line 2)):
}
