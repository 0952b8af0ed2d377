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
	client := script(program.Node, "setTimeout(log, 10, 'early'); setTimeout(log, 2000, 'late'); require('http').get('http://192.0.2.1/', { agent: false }, () => log('response'))")
	client.Routes = []route.Route{{URL: "http://192.0.2.1/", Response: route.Response{Delay: time.Second}}}
	for want, config := range map[string]program.Config{"/a /b, /b /a": server, "early late response, early response late": client} {
		var got []string
		for _, lines := range ordersOf(t, config, explore.Options{}) {
			got = append(got, strings.Join(lines, " "))
		}
		if slices.Sort(got); strings.Join(got, ", ") != want {
			t.Errorf("got %q, want %s", got, want)
		}
	}
}
