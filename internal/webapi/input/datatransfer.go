package input

import (
	"cmp"
	"slices"
	"strings"

	"github.com/frameloop/frameloop/dom"
	"github.com/frameloop/frameloop/internal/js/idl"
)

// Departure: it holds only text, so it has no items, and its files are an empty array.
// https://html.spec.whatwg.org/multipage/dnd.html#the-datatransfer-interface
type dataTransfer struct {
	idl.Wrapper
	types                     []string
	texts                     map[string]string
	dropEffect, effectAllowed string
	writable, readable        bool
}

// newDataTransfer returns what dragging an element starts with. A link or an image brings its address.
func newDataTransfer(source *dom.Node) *dataTransfer {
	d := &dataTransfer{texts: map[string]string{}, dropEffect: "none", effectAllowed: "uninitialized"}
	if tag := source.Tag(); tag == "a" || tag == "img" {
		address := cmp.Or(source.Attr("href"), source.Attr("src"))
		d.set("text/plain", address)
		d.set("text/uri-list", address)
	}
	return d
}

func (d *dataTransfer) set(format, text string) {
	if _, known := d.texts[format]; !known {
		d.types = append(d.types, format)
	}
	d.texts[format] = text
}

// allowedEffects returns what a drop may do, the usual thing first.
func (d *dataTransfer) allowedEffects() []string {
	switch d.effectAllowed {
	case "uninitialized", "all":
		return []string{"copy", "link", "move"}
	case "copyLink":
		return []string{"copy", "link"}
	case "copyMove":
		return []string{"copy", "move"}
	case "linkMove":
		return []string{"link", "move"}
	}
	return []string{d.effectAllowed}
}

func formatOf(in idl.Input) string {
	format := strings.ToLower(strings.TrimSpace(in.String()))
	return cmp.Or(map[string]string{"text": "text/plain", "url": "text/uri-list"}[format], format)
}

func describeDataTransfer(i *idl.Interface) {
	r, m := i.Realm(), idl.On[*dataTransfer](i)
	m.Constructor(0, func(idl.Call) *dataTransfer {
		return &dataTransfer{texts: map[string]string{}, dropEffect: "none", effectAllowed: "none", writable: true, readable: true}
	})
	effects := []string{"none", "copy", "link", "move"}
	m.String("dropEffect", func(d *dataTransfer) string { return d.dropEffect }, func(d *dataTransfer, effect string) {
		if slices.Contains(effects, effect) {
			d.dropEffect = effect
		}
	})
	m.String("effectAllowed", func(d *dataTransfer) string { return d.effectAllowed }, func(d *dataTransfer, effect string) {
		if d.writable && slices.Contains(append([]string{"copyLink", "copyMove", "linkMove", "all", "uninitialized"}, effects...), effect) {
			d.effectAllowed = effect
		}
	})
	m.Attribute("types", func(d *dataTransfer) idl.Value { return idl.FrozenArray(r, d.types, r.String) }, nil)
	m.Attribute("files", func(*dataTransfer) idl.Value { return idl.FrozenArray(r, nil, r.String) }, nil)
	m.Method("getData", 1, func(d *dataTransfer, c idl.Call) idl.Value {
		if !d.readable {
			return r.String("")
		}
		return r.String(d.texts[formatOf(c.Arg(0))])
	})
	m.Action("setData", 2, func(d *dataTransfer, c idl.Call) {
		if d.writable {
			d.set(formatOf(c.Arg(0)), c.Arg(1).String())
		}
	})
	m.Action("clearData", 0, func(d *dataTransfer, c idl.Call) {
		d.types = slices.DeleteFunc(d.types, func(format string) bool {
			cleared := d.writable && (c.Arg(0).Missing() || format == formatOf(c.Arg(0)))
			if cleared {
				delete(d.texts, format)
			}
			return cleared
		})
	})
	m.Action("setDragImage", 3, func(*dataTransfer, idl.Call) {}) // the system draws that, outside the page
}
