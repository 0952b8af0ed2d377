// Package navigator binds the navigator global, which describes the same device on every machine.
//
// https://html.spec.whatwg.org/multipage/system-state.html#the-navigator-object
package navigator

import "github.com/frameloop/frameloop/internal/js/idl"

// Departure: it is always Chrome on Linux, in en-US.
const version = "5.0 (X11; Linux x86_64) AppleWebKit/537.36 (KHTML, like Gecko) Chrome/156.0.0.0 Safari/537.36 frameloop"

type navigator struct{}

// Install defines the navigator global.
func Install(r *idl.Realm) {
	r.Define("Navigator", "", describe)
	r.Global.Value("navigator", func() idl.Value { return r.Wrap("Navigator", navigator{}) })
}

func describe(i *idl.Interface) {
	r, m := i.Realm(), idl.On[navigator](i)
	constant := func(name string, value idl.Value) { m.Attribute(name, func(navigator) idl.Value { return value }, nil) }
	constant("appCodeName", r.String("Mozilla"))
	constant("appName", r.String("Netscape"))
	constant("appVersion", r.String(version))
	constant("userAgent", r.String("Mozilla/"+version))
	constant("platform", r.String("Linux x86_64"))
	constant("product", r.String("Gecko"))
	constant("vendor", r.String("Google Inc."))
	constant("language", r.String("en-US"))
	constant("languages", idl.FrozenArray(r, []string{"en-US"}, r.String))
	constant("onLine", r.Bool(true))
	constant("cookieEnabled", r.Bool(true))
	constant("hardwareConcurrency", r.Int(4))
	constant("maxTouchPoints", r.Int(0))
}
