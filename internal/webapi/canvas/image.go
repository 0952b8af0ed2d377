package canvas

import (
	"fmt"
	"math"
	"strings"

	"github.com/frameloop/frameloop/dom"
	"github.com/frameloop/frameloop/internal/base/webtext"
	"github.com/frameloop/frameloop/internal/js"
	"github.com/frameloop/frameloop/internal/js/idl"
	"github.com/frameloop/frameloop/internal/loop/network"
	"github.com/frameloop/frameloop/internal/render/display"
	"github.com/frameloop/frameloop/internal/render/paint"
	"github.com/frameloop/frameloop/trace"
)

// A request is an <img>'s latest attempt to get a picture.
//
// https://html.spec.whatwg.org/multipage/images.html#image-request
type request struct {
	url     string
	image   *display.Image // while loading, it is still the previous one
	loading bool
	broken  bool
	decodes []*js.Promise
}

// Content returns the picture, if there is one.
func (r *request) Content() display.Content {
	if r.image == nil {
		return nil
	}
	return r.image
}

// notice starts loading an image that was made with its attributes already in place.
func (b *Bindings) notice(element *dom.Node) {
	if display.ShowsImage(element) {
		b.requestOf(element)
	}
}

func (b *Bindings) requestOf(element *dom.Node) *request {
	if r := requestSlot.Get(element); r != nil {
		return r
	}
	return b.updateImage(element)
}

// Departure: an image with loading="lazy" loads at once.
// https://html.spec.whatwg.org/multipage/images.html#update-the-image-data
func (b *Bindings) updateImage(element *dom.Node) *request {
	r := &request{}
	if old := requestSlot.Get(element); old != nil {
		r.image = old.image
		b.settleDecodes(old, false)
	}
	requestSlot.Set(element, r)
	isLatest := func() bool { return requestSlot.Get(element) == r }
	source, given := display.AddressOf(element)
	url, err := b.page.Resolve(source)
	if !given {
		b.show(element, r, nil)
		return r
	}
	release := b.page.DelayLoad()
	announce := func() {
		b.realm.QueueTask(trace.DOMManipulation, trace.ViaImage, func() {
			if isLatest() {
				b.settleDecodes(r, !r.broken)
				b.events.Fire(element, map[bool]string{false: "load", true: "error"}[r.broken])
			}
			release()
		})
	}
	if r.broken = err != nil || strings.TrimFunc(source, webtext.IsSpace) == ""; r.broken {
		b.show(element, r, nil)
		announce()
		return r
	}
	if r.url = url; b.available[url] != nil {
		b.show(element, r, b.available[url])
		announce()
		return r
	}
	r.loading = true
	b.page.Fetch(element, url, func(response network.Response, err error) {
		if img := b.decode(url, response, err); isLatest() {
			r.loading, r.broken = false, img == nil
			b.show(element, r, img)
		}
		announce()
	})
	return r
}

// decode returns nil for a response that is not an image.
func (b *Bindings) decode(url string, response network.Response, err error) *display.Image {
	if err != nil || !response.OK() {
		return nil
	}
	if img := b.available[url]; img != nil {
		return img
	}
	img, err := paint.DecodeImage(response.Body)
	if err != nil {
		b.realm.Tracer.Hint(trace.Position{}, display.NotShown(network.Describe(url), err))
		return nil
	}
	b.keepAvailable(url, img)
	return img
}

// keepAvailable lets the next element that asks for a URL have its image at once. A script
// can make any number of data: and blob: URLs, so only the latest of those are kept.
func (b *Bindings) keepAvailable(url string, img *display.Image) {
	const mostBytes = 64 << 20
	if b.available == nil {
		b.available = map[string]*display.Image{}
	}
	if b.available[url] = img; strings.HasPrefix(url, "http") {
		return
	}
	size := func(url string) int { return len(url) + 4*b.available[url].Width*b.available[url].Height }
	b.made, b.madeBytes = append(b.made, url), b.madeBytes+size(url)
	for ; b.madeBytes > mostBytes; b.made = b.made[1:] {
		b.madeBytes -= size(b.made[0])
		delete(b.available, b.made[0])
	}
}

func (b *Bindings) show(element *dom.Node, r *request, img *display.Image) {
	if r.image != img {
		r.image = img
		b.page.Resized(element)
	}
}

func (b *Bindings) settleDecodes(r *request, decoded bool) {
	for _, promise := range r.decodes {
		if decoded {
			promise.Resolve(idl.Undefined())
		} else {
			promise.Reject(b.realm.Exception("EncodingError", "The source image cannot be decoded."))
		}
	}
	r.decodes = nil
}

// Background returns the image at a URL from a style sheet, or nil.
//
// Departure: it is there at once, with no request. Only a frame that somebody
// looks at is painted, and looking must not change the run.
func (b *Bindings) Background(address string) *display.Image {
	img, _ := remembered(&b.backgrounds, address, func(address string) (*display.Image, bool) {
		url, err := b.page.Resolve(address)
		if err != nil {
			return nil, true
		}
		response, err := b.page.Read(url)
		if err != nil || !response.OK() {
			return nil, true
		}
		img, _ := paint.DecodeImage(response.Body)
		return img, true
	})
	return img
}

// https://html.spec.whatwg.org/multipage/embedded-content.html#the-img-element
func (b *Bindings) describeImage(i *idl.Interface) {
	m := idl.On[*dom.Node](i)
	for axis, names := range [...][2]string{{"width", "naturalWidth"}, {"height", "naturalHeight"}} {
		natural := func(element *dom.Node) int {
			if img := b.requestOf(element).image; img != nil {
				return [...]int{img.Width, img.Height}[axis]
			}
			return 0
		}
		m.Int(names[1], natural, nil)
		reflectDimension(m, names[0], 0, func(element *dom.Node) int {
			if box := b.page.Box(element, names[0]); box != nil {
				content := box.ContentRect()
				return int(math.Round([...]float64{content.Width, content.Height}[axis]))
			}
			return dimension(element, names[0], natural(element))
		})
	}
	m.Bool("complete", func(element *dom.Node) bool { return !b.requestOf(element).loading }, nil)
	m.String("currentSrc", func(element *dom.Node) string { return b.requestOf(element).url }, nil)
	m.Async("decode", 0, func(element *dom.Node, c idl.Call) idl.Value {
		r, promise := b.requestOf(element), c.Engine.NewPromise()
		if r.decodes = append(r.decodes, promise); !r.loading {
			c.QueueTask(trace.DOMManipulation, "decode", func() { b.settleDecodes(r, r.image != nil) })
		}
		return promise.Object
	})
}

// https://html.spec.whatwg.org/multipage/embedded-content.html#dom-image
func (b *Bindings) imageConstructor() idl.Value {
	r := b.realm
	constructor := r.Engine.Constructor("Image", 0, func(args []idl.Value, _ *idl.Object) *idl.Object {
		element := b.page.Document.CreateElement("img")
		for i, name := range []string{"width", "height"}[:min(len(args), 2)] {
			if size := r.Input(args[i]); !size.Missing() {
				element.SetAttr(name, fmt.Sprint(size.Uint()))
			}
		}
		return r.WrapNode(element)
	})
	r.Check(constructor.Set("prototype", r.Prototype("HTMLImageElement")))
	return constructor
}
