package display

import (
	"strings"

	"github.com/frameloop/frameloop/dom"
	"github.com/frameloop/frameloop/internal/base/webtext"
	"github.com/frameloop/frameloop/internal/document/host"
)

// ShowsImage reports whether an element is an image, or a button that is one.
func ShowsImage(element *dom.Node) bool {
	return element.Tag() == "img" || element.Tag() == "input" && webtext.Lower(element.Attr("type")) == "image"
}

// AddressOf returns the reference to the file that such an element shows.
//
// Departure: srcset is used only when there is no src, and then its first candidate is.
func AddressOf(element *dom.Node) (source string, given bool) {
	if candidates := webtext.Fields(element.Attr("srcset")); len(candidates) > 0 && element.Attr("src") == "" {
		return strings.TrimSuffix(candidates[0], ","), true
	}
	return element.LookupAttr("src")
}

// A Holder is what the bindings keep in an element's ContentSlot.
type Holder interface {
	// Content returns what the element shows, or nil.
	Content() Content
}

const contentSlot = host.Slot[Holder](host.ContentSlot)

// ContentOf returns what an element shows, or nil for an image that has no
// picture and a canvas that has no context.
func ContentOf(element *dom.Node) Content {
	if holder := contentSlot.Get(element); holder != nil {
		return holder.Content()
	}
	return nil
}

// Hold makes holder the source of what an element shows.
func Hold(element *dom.Node, holder Holder) { contentSlot.Set(element, holder) }

// Show gives an element a picture for good, in a document that has no bindings.
func Show(element *dom.Node, img *Image) { contentSlot.Set(element, still{img}) }

type still struct{ img *Image }

func (s still) Content() Content { return s.img }
