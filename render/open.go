package render

import (
	"cmp"
	"errors"
	"io/fs"
	"strings"

	"golang.org/x/text/encoding"

	"github.com/frameloop/frameloop/dom"
	"github.com/frameloop/frameloop/internal/base/files"
	"github.com/frameloop/frameloop/internal/document/host"
	"github.com/frameloop/frameloop/internal/document/markup"
	"github.com/frameloop/frameloop/internal/loop/clock"
	"github.com/frameloop/frameloop/internal/loop/network"
	"github.com/frameloop/frameloop/internal/loop/tracer"
	"github.com/frameloop/frameloop/internal/render/display"
	"github.com/frameloop/frameloop/internal/render/pipeline"
	"github.com/frameloop/frameloop/internal/render/style"
	"github.com/frameloop/frameloop/limit"
	"github.com/frameloop/frameloop/trace"
)

// Options says how large a document is shown, and where its style sheets and images are. The zero value works.
type Options struct {
	// Width and Height give the viewport in CSS pixels. The default is 800 by 600.
	Width, Height int
	// FS, Root and Mocks are as for a page that runs; see package setup.
	FS    fs.FS
	Root  string
	Mocks map[string]string
}

func (o Options) disk() files.Disk { return files.Disk{FS: o.FS, MaxBytes: limit.Defaults().FileBytes} }

// Open renders an HTML file with its style sheets and images. Its scripts and animations do not run.
// It is an error if a sheet or an image element's file does not load, unless a mock says that it is meant to fail.
func Open(file string, options Options) (*View, error) {
	data, err := options.disk().Read(file)
	if err != nil {
		return nil, err
	}
	return open(file, files.DecodeFile(file, data), options)
}

// OpenSource is [Open] for a file whose text is given, and which need not exist.
func OpenSource(file, html string, options Options) (*View, error) {
	return open(file, files.Given(file, html), options)
}

func open(file string, source files.Source, o Options) (*View, error) {
	width, height := cmp.Or(o.Width, pipeline.DefaultWidth), cmp.Or(o.Height, pipeline.DefaultHeight)
	root, name, err := o.disk().Root(o.Root, file)
	if err = cmp.Or(err, pipeline.CheckViewport(width, height)); err != nil {
		return nil, err
	}
	l := &loader{encoding: source.Encoding, images: map[string]*display.Image{}}
	if l.server, err = network.New(root, o.Mocks, o.disk()); err != nil {
		return nil, err
	}
	document, clock := dom.NewDocument(), clock.NewClock(1)
	host.SetLimits(document, limit.Defaults().Nodes, limit.Defaults().Depth)
	p := pipeline.New(pipeline.Config{
		Document: document, Width: width, Height: height, Image: l.image,
		Clock: clock, Tracer: tracer.New(clock, trace.OutputOnly, func(trace.Event) {}),
	})
	p.Style().Import = l.sheet
	if err := markup.NewParser(document, file, source.Text).Finish(); err != nil {
		return nil, err
	}
	l.base = markup.BaseURL(document, network.URLOf(name))
	l.loadInto(p)
	if p.UpdateLayout(); len(l.failures) > 0 { // a style element's imports load only now
		return nil, errors.Join(l.failures...)
	}
	return (*View)(p), nil
}

// A loader gets a document's files, at once.
type loader struct {
	server   *network.Server
	base     string
	encoding encoding.Encoding
	images   map[string]*display.Image // by reference
	failures []error
}

func (l *loader) loadInto(p *pipeline.Pipeline) {
	for element := range p.Document().Descendants() {
		if style.LinksToSheet(element) {
			sheet, _ := l.sheet(element.Attr("href"), l.base) // get has noted a failure
			p.Style().SetLinkedSheet(element, sheet)
		} else if display.ShowsImage(element) {
			reference, _ := display.AddressOf(element)
			if img := l.image(reference); img != nil {
				display.Show(element, img)
			}
		}
	}
}

func (l *loader) get(reference, base string) network.Response {
	var response network.Response
	url, err := l.server.Resolve(cmp.Or(base, l.base), reference)
	if err == nil {
		response, err = l.server.Get(url)
	}
	if response.Gap.Kind != "" {
		err = response.Gap.Cause().Err()
	}
	if err != nil {
		l.failures = append(l.failures, err)
	}
	return response
}

func (l *loader) sheet(reference, base string) (style.File, error) {
	response := l.get(reference, base)
	if !response.OK() {
		return style.File{}, network.NotLoaded(reference)
	}
	text, _ := files.Decode(response.Body, l.encoding)
	return style.File{URL: response.URL, Name: response.File, Text: text}, nil
}

func (l *loader) image(reference string) *display.Image {
	img, known := l.images[reference]
	if !known && strings.TrimSpace(reference) != "" {
		if response := l.get(reference, l.base); response.OK() {
			var err error
			if img, err = display.Decode(response.Body); err != nil {
				l.failures = append(l.failures, display.NotShown(network.Describe(response.URL), err).Err())
			}
		}
		l.images[reference] = img
	}
	return img
}
