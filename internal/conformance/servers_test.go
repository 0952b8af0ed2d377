package conformance

import (
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/frameloop/frameloop/internal/run/explore"
	"github.com/frameloop/frameloop/internal/run/program"
	"github.com/frameloop/frameloop/route"
)

func TestExploreVariesWhatComesFromOutsideAProcess(t *testing.T) {
	server := script(program.Node, "require('http').createServer((req, res) => { log(req.url); res.end() }).listen(80)")
	server.Actions = []string{"request /a", "request /b"}
	client := script(program.Node, "setTimeout(() => log('early'), 10); for (const path of ['/a', '/b']) require('http').get('http://api.test' + path, (res) => log(path))")
	client.Routes = []route.Route{{URL: "http://api.test/*", Response: route.Response{Delay: time.Second}}}
	for want, config := range map[string]program.Config{"/a /b, /b /a": server, "early /a /b, early /b /a": client} {
		var got []string
		for _, lines := range ordersOf(t, config, explore.Options{}) {
			got = append(got, strings.Join(lines, " "))
		}
		if slices.Sort(got); strings.Join(got, ", ") != want {
			t.Errorf("got %q, want %s", got, want)
		}
	}
}
