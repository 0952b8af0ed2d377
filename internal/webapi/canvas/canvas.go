// Package canvas is <canvas> with its 2D context, and <img>, as scripts see them.
package canvas

import (
	"encoding/base64"
	"image/color"
	"math"
	"strconv"
	"strings"

	"github.com/frameloop/frameloop/dom"
	"github.com/frameloop/frameloop/internal/base/webtext"
	"github.com/frameloop/frameloop/internal/document/host"
	"github.com/frameloop/frameloop/internal/js/idl"
	"github.com/frameloop/frameloop/internal/loop/network"
	"github.com/frameloop/frameloop/internal/render/canvas"
	"github.com/frameloop/frameloop/internal/render/display"
	"github.com/frameloop/frameloop/internal/render/layout"
	"github.com/frameloop/frameloop/internal/webapi/blobs"
	"github.com/frameloop/frameloop/internal/webapi/events"
	"github.com/frameloop/frameloop/trace"
)

// Page is what canvases and images need of the page. Every field must be set.
type Page struct {
	Document *dom.Document
	// Resolve returns the absolute form of a URL that the page wrote.
	Resolve func(ref string) (string, error)
	// Fetch requests an absolute URL for an image, and calls done in a later task.
	// The page has already explained any failure to the user.
	Fetch func(image *dom.Node, url string, done func(network.Response, error))
	// Read answers an absolute URL at once, and leaves no mark on the run.
	Read func(url string) (network.Response, error)
	// DelayLoad holds back the window's load event until its result is called.
	DelayLoad func() (release func())
	// Box brings layout up to date and returns an element's box, or nil. via names the reader.
	Box func(element *dom.Node, via string) *layout.Box
	// Repaint is called whenever a canvas in the document is drawn on, so it must be quick.
	Repaint func()
	// Resized is called when an <img> gets another picture, or loses the one it had.
	Resized func(element *dom.Node)
}

// Bindings serves the canvases and images of one page.
type Bindings struct {
	page   Page
	realm  *idl.Realm
	events *events.Events

	colors      map[string]color.NRGBA
	fonts       map[string]parsedFont
	available   map[string]*display.Image // by URL: the images that need no second request
	made        []string                  // the data: and blob: URLs among them, oldest first
	madeBytes   int
	backgrounds map[string]*display.Image
}

// Install defines the interfaces, and starts loading the document's images as they appear.
func Install(ev *events.Events, page Page) *Bindings {
	r := ev.Realm
	b := &Bindings{page: page, realm: r, events: ev}
	r.Extend(b.describeCanvas, "HTMLCanvasElement")
	r.Extend(b.describeImage, "HTMLImageElement")
	r.Global.Value("Image", b.imageConstructor)
	r.Define("CanvasRenderingContext2D", "", b.describeContext)
	r.Define("OffscreenCanvasRenderingContext2D", "", b.describeContext)
	r.Define("OffscreenCanvas", "", b.describeOffscreen)
	r.Define("CanvasGradient", "", b.describeGradient)
	r.Define("CanvasPattern", "", describePattern)
	r.Global.Async("createImageBitmap", 1, b.createBitmap)
	r.Define("ImageBitmap", "", describeBitmap)
	r.Define("ImageData", "", describeImageData)
	r.Define("Path2D", "", describePath2D)
	r.Define("TextMetrics", "", describeTextMetrics)
	host.Watch(page.Document, host.Watcher{Attribute: b.attributeChanged, Connected: b.notice, Cloned: func(_, clone *dom.Node) { b.notice(clone) }})
	return b
}

func (b *Bindings) attributeChanged(change host.AttributeChange) {
	switch element := change.Element; change.Name {
	case "src", "srcset":
		if display.ShowsImage(element) {
			b.updateImage(element)
		}
	case "width", "height":
		if c := contextSlot.Get(element); c != nil {
			c.Reset(canvasSize(element))
		}
	}
}

// A context belongs to a <canvas> element or to an OffscreenCanvas.
type context struct {
	idl.Wrapper
	*canvas.Context
	owner idl.Value
}

// A <canvas> keeps its context, and an <img> its request, where painting finds them.
const (
	contextSlot = host.Slot[*context](host.ContentSlot)
	requestSlot = host.Slot[*request](host.ContentSlot)
)

// Content returns what has been drawn.
func (x *context) Content() display.Content { return &x.Surface }

func (b *Bindings) newContext(owner idl.Value, width, height int, opaque bool) *context {
	c := &context{Context: canvas.NewContext(width, height, opaque), owner: owner}
	c.Rendered = b.realm.Engine.Work // so that a loop that draws for ever is stopped in good time
	return c
}

func wantsOpaque(options idl.Input) bool {
	return options.Object() != nil && !options.Dict().Get("alpha").BoolOr(true)
}

// dimension reads a width or height attribute.
func dimension(element *dom.Node, name string, fallback int) int {
	text := strings.TrimPrefix(strings.TrimLeftFunc(element.Attr(name), webtext.IsSpace), "+")
	digits := strings.TrimSuffix(text, strings.TrimLeft(text, "0123456789"))
	if value, err := strconv.ParseInt(digits, 10, 32); err == nil {
		return int(value)
	}
	return fallback
}

// reflectDimension defines a width or height property that sets the attribute.
func reflectDimension(m idl.Members[*dom.Node], name string, fallback int, get func(*dom.Node) int) {
	m.Int(name, get, func(element *dom.Node, value int) {
		if value < 0 {
			value = fallback
		}
		element.SetAttr(name, strconv.Itoa(value))
	})
}

const defaultWidth, defaultHeight = 300, 150

func canvasSize(element *dom.Node) (width, height int) {
	return dimension(element, "width", defaultWidth), dimension(element, "height", defaultHeight)
}

// surfaceOf returns what a <canvas> shows, which is blank if it has no context.
func surfaceOf(element *dom.Node) *canvas.Surface {
	if c := contextSlot.Get(element); c != nil {
		return &c.Surface
	}
	width, height := canvasSize(element)
	return &canvas.NewContext(width, height, false).Surface
}

// https://html.spec.whatwg.org/multipage/canvas.html#the-canvas-element
func (b *Bindings) describeCanvas(i *idl.Interface) {
	m := idl.On[*dom.Node](i)
	reflectDimension(m, "width", defaultWidth, func(n *dom.Node) int { return dimension(n, "width", defaultWidth) })
	reflectDimension(m, "height", defaultHeight, func(n *dom.Node) int { return dimension(n, "height", defaultHeight) })
	m.Method("getContext", 1, func(element *dom.Node, call idl.Call) idl.Value {
		if kind := call.Arg(0).String(); kind != "2d" {
			i.Realm().Tracer.Unsimulated("api", `getContext("`+kind+`")`, i.Realm().Engine.Here())
			return idl.Null()
		}
		c := contextSlot.Get(element)
		if c == nil {
			width, height := canvasSize(element)
			c = b.newContext(call.This, width, height, wantsOpaque(call.Arg(1)))
			c.Changed = func() {
				if element.IsConnected() {
					b.page.Repaint()
				}
			}
			contextSlot.Set(element, c)
			if c.IsOpaque() {
				c.Changed()
			}
		}
		return call.Wrap("CanvasRenderingContext2D", c)
	})
	m.Method("toDataURL", 0, func(element *dom.Node, c idl.Call) idl.Value {
		file, mediaType := encode(c, element, c.Arg(0), c.Arg(1))
		if file == nil {
			return c.String("data:,")
		}
		return c.String("data:" + mediaType + ";base64," + base64.StdEncoding.EncodeToString(file))
	})
	m.Action("toBlob", 1, func(element *dom.Node, c idl.Call) {
		callback, blob := c.Arg(0).Function(), idl.Null()
		if file, mediaType := encode(c, element, c.Arg(1), c.Arg(2)); file != nil {
			blob = blobs.New(c.Realm, file, mediaType)
		}
		c.QueueTask(trace.DOMManipulation, "toBlob", func() { b.realm.Callback("toBlob", callback, nil, blob) })
	})
}

// encode returns a canvas as a JPEG file if that is asked for, and otherwise as a PNG.
// The file is nil if there can be none: JPEG allows only 65,535 pixels a side.
//
// https://html.spec.whatwg.org/multipage/canvas.html#serialising-bitmaps-to-a-file
func encode(c idl.Call, element *dom.Node, format, quality idl.Input) (file []byte, mediaType string) {
	mediaType, level := webtext.Lower(format.String()), quality.Number()
	if !(level >= 0 && level <= 1) {
		level = 0.92
	}
	surface := surfaceOf(element)
	if !surface.IsUsable() {
		return nil, ""
	}
	width, height := surface.Size()
	c.Engine.Work(width * height / 4)
	var err error
	if mediaType == "image/jpeg" {
		file, err = surface.JPEG(int(math.Round(level * 100)))
	} else {
		mediaType = "image/png"
		file, err = surface.PNG()
	}
	if err != nil {
		return nil, ""
	}
	return file, mediaType
}

type offscreen struct {
	width, height int
	context       *context
}

func (o *offscreen) surface() *canvas.Surface {
	if o.context == nil {
		return &canvas.NewContext(o.width, o.height, false).Surface
	}
	return &o.context.Surface
}

func (o *offscreen) resize(width, height int) {
	if o.width, o.height = max(width, 0), max(height, 0); o.context != nil {
		o.context.Reset(o.width, o.height)
	}
}

// https://html.spec.whatwg.org/multipage/canvas.html#the-offscreencanvas-interface
func (b *Bindings) describeOffscreen(i *idl.Interface) {
	m := idl.On[*offscreen](i)
	m.Constructor(2, func(c idl.Call) *offscreen {
		return &offscreen{width: int(min(c.Arg(0).Count(), math.MaxInt32)), height: int(min(c.Arg(1).Count(), math.MaxInt32))}
	})
	m.Int("width", func(o *offscreen) int { return o.width }, func(o *offscreen, width int) { o.resize(width, o.height) })
	m.Int("height", func(o *offscreen) int { return o.height }, func(o *offscreen, height int) { o.resize(o.width, height) })
	m.Method("getContext", 1, func(o *offscreen, c idl.Call) idl.Value {
		if c.Arg(0).Enum("OffscreenRenderingContextType", "2d", "webgl", "webgl2", "webgpu", "bitmaprenderer") != "2d" {
			return idl.Null()
		}
		if o.context == nil {
			o.context = b.newContext(c.This, o.width, o.height, wantsOpaque(c.Arg(1)))
		}
		return c.Wrap("OffscreenCanvasRenderingContext2D", o.context)
	})
}

// pictureOf converts an argument that may be any source of an image. The
// result has no Image if the source is an <img> that has yet to load.
//
// https://html.spec.whatwg.org/multipage/canvas.html#check-the-usability-of-the-image-argument
func (b *Bindings) pictureOf(c idl.Call, in idl.Input) canvas.Picture {
	var surface *canvas.Surface
	element, isNode := idl.Unwrap[*dom.Node](c.Realm, in.Value)
	if o, ok := idl.Unwrap[*offscreen](c.Realm, in.Value); ok {
		surface = o.surface()
	} else if made, ok := idl.Unwrap[*bitmap](c.Realm, in.Value); ok {
		surface = &made.Surface
	} else if isNode && element.Tag() == "canvas" {
		surface = surfaceOf(element)
	}
	switch {
	case surface != nil && !surface.IsUsable():
		panic(c.Exception("InvalidStateError", "The image argument has a width or height of 0."))
	case surface != nil:
		return surface.Picture()
	case !isNode || element.Tag() != "img":
		panic(c.TypeError("The provided value is not of type '(HTMLCanvasElement or HTMLImageElement or ImageBitmap or OffscreenCanvas)'."))
	}
	request := b.requestOf(element)
	if request.broken {
		panic(c.Exception("InvalidStateError", "The HTMLImageElement provided is in the 'broken' state."))
	}
	return canvas.Picture{Image: request.image}
}
