package frametest_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/frameloop/frameloop/browser"
	"github.com/frameloop/frameloop/frametest"
)

// complaints is a T that keeps what it is told.
type complaints struct {
	frametest.T
	said strings.Builder
}

func (c *complaints) Errorf(format string, args ...any) { fmt.Fprintf(&c.said, format, args...) }

func TestAResponseMayOutlastAdvanceButNotSettle(t *testing.T) {
	const html = `<button onclick="fetch('orders.go?' + ++n).then(((n) => () => console.log(n))(n))">go</button><script>let n = 0</script>`
	test := func(between func(*frametest.Page)) func(frametest.T) {
		return func(t frametest.T) {
			page := frametest.OpenHTML(t, html, &browser.Options{})
			page.Click("button")
			between(page)
			page.Click("button")
			page.Settle()
			page.WantConsole("1", "2")
		}
	}
	advance := test(func(page *frametest.Page) { page.Advance(time.Second) })
	frametest.AllOrders(t, nil, test((*frametest.Page).Settle))
	frametest.AllOrders(t, &frametest.Bounds{Vary: "timers, frames"}, advance)

	got := &complaints{T: t}
	frametest.AllOrders(got, nil, advance)
	if want := "the response for orders.go?1 (line 1) came late"; !strings.Contains(got.said.String(), want) {
		t.Errorf("got %q, want %q", got.said.String(), want)
	}
}
