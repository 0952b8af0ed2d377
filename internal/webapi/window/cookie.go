package window

import (
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/frameloop/frameloop/dom"
	"github.com/frameloop/frameloop/internal/base/webtext"
	"github.com/frameloop/frameloop/internal/js/idl"
	"github.com/frameloop/frameloop/internal/loop/clock"
)

// maxCookies is Chromium's bound for one site. Past it, the oldest goes.
const maxCookies = 180

type cookie struct {
	name, pair string
	expires    time.Time // zero for the end of the run
}

// Departure: cookies have no domain or path, and requests neither send nor set them.
//
// https://html.spec.whatwg.org/multipage/dom.html#dom-document-cookie
func describeCookies(i *idl.Interface) {
	var jar []cookie
	now := func() time.Time { return clock.Epoch().Add(i.Realm().Clock.Now()) }
	expired := func(c cookie) bool { return !c.expires.IsZero() && !c.expires.After(now()) }
	idl.On[*dom.Node](i).String("cookie", func(*dom.Node) string {
		var pairs []string
		for _, c := range jar {
			if !expired(c) {
				pairs = append(pairs, c.pair)
			}
		}
		return strings.Join(pairs, "; ")
	}, func(_ *dom.Node, text string) {
		c := parseCookie(text, now())
		jar = slices.DeleteFunc(jar, func(old cookie) bool { return old.name == c.name || expired(old) })
		jar = append(jar[max(len(jar)+1-maxCookies, 0):], c)
	})
}

func parseCookie(text string, now time.Time) (c cookie) {
	split := func(s string) (name, value string) {
		name, value, _ = strings.Cut(s, "=")
		return strings.TrimSpace(name), strings.TrimSpace(value)
	}
	pair, attributes, _ := strings.Cut(text, ";")
	if c.pair = strings.TrimSpace(pair); strings.Contains(pair, "=") {
		name, value := split(pair)
		c.name, c.pair = name, name+"="+value
	}
	for attribute := range strings.SplitSeq(attributes, ";") {
		switch name, value := split(attribute); webtext.Lower(name) {
		case "max-age":
			if seconds, err := strconv.ParseInt(value, 10, 32); err == nil {
				c.expires = now.Add(time.Duration(seconds) * time.Second)
				return c
			}
		case "expires":
			c.expires, _ = time.Parse(time.RFC1123, value) // a bad date counts as none
		}
	}
	return c
}
