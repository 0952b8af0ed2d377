package nodeapi

import (
	"bytes"
	"compress/flate"
	"compress/gzip"
	"compress/zlib"
	"errors"
	"hash/crc32"
	"io"
	"runtime"
	"slices"

	"github.com/dop251/goja"
)

// zlib's own numbers for how much to flush.
const (
	noFlush = 0
	finish  = 4
)

// Zlib returns the natives of zlib.js. A format is "gzip", "zlib" or "raw", or for inflating "either" of the first two.
func (n natives) Zlib() map[string]any {
	rt := n.api.rt
	return map[string]any{
		"crc32": func(sum uint32, data []byte) uint32 { return crc32.Update(sum, crc32.IEEETable, data) },
		"deflater": func(format string, level int, dictionary []byte) (*coder, error) {
			c := &coder{rt: rt, flow: &flow{}}
			return c, c.deflate(format, level, slices.Clone(dictionary))
		},
		"inflater": func(format string, _ int, dictionary []byte) *coder {
			c := &coder{rt: rt, flow: &flow{}}
			c.inflate(format, slices.Clone(dictionary))
			return c
		},
	}
}

// A coder compresses or decompresses, a piece of output at a time.
type coder struct {
	rt *goja.Runtime
	*flow
	work func() // until the input is used up, or there is enough output
}

// A flow is the data on its way through a coder.
type flow struct {
	input  []byte
	flush  int
	output bytes.Buffer
	wanted int
	ended  bool
	fault  error
}

// A piece is what one trip to the pool gives.
type piece struct {
	Data goja.ArrayBuffer
	// Used counts bytes of input, and More says that another trip is needed.
	Used int
	More bool
	// Fault is zlib's message for bad data.
	Fault string
}

// Feed gives the next input, and says how much to flush after it.
func (c *coder) Feed(input []byte, flush int) { c.input, c.flush = input, flush }

// Next works until it has so much output.
func (c *coder) Next(size int) piece {
	before := len(c.input)
	if c.wanted = size; !c.ended && c.output.Len() < size {
		c.work()
	}
	p := piece{Data: c.rt.NewArrayBuffer(slices.Clone(c.output.Next(size))), Used: before - len(c.input)}
	if p.More = len(p.Data.Bytes()) == size; !p.More {
		p.Fault = describeFault(c.fault)
	}
	return p
}

func describeFault(err error) string {
	switch {
	case err == nil:
		return ""
	case errors.Is(err, io.EOF), errors.Is(err, io.ErrUnexpectedEOF):
		return "unexpected end of file"
	case errors.Is(err, gzip.ErrHeader), errors.Is(err, zlib.ErrHeader):
		return "incorrect header check"
	case errors.Is(err, gzip.ErrChecksum), errors.Is(err, zlib.ErrChecksum):
		return "incorrect data check"
	case errors.Is(err, zlib.ErrDictionary):
		return "Bad dictionary"
	}
	return "invalid block type" // Departure: zlib has a message for each way that a block can be wrong.
}

type compressor interface {
	io.WriteCloser
	Flush() error
}

// Departure: Go's compressor gives other bytes than zlib's, and a few more of them. Each reads the other's.
func (c *coder) deflate(format string, level int, dictionary []byte) (err error) {
	var w compressor
	switch format {
	case "raw":
		w, err = flate.NewWriterDict(&c.output, level, dictionary)
	case "zlib":
		if len(dictionary) == 0 {
			dictionary = nil
		}
		w, err = zlib.NewWriterLevelDict(&c.output, level, dictionary)
	default:
		var member *gzip.Writer
		if member, err = gzip.NewWriterLevel(&c.output, level); err == nil {
			member.OS, w = 3, member // Unix
		}
	}
	c.work = func() {
		for len(c.input) > 0 && c.output.Len() < c.wanted {
			n, _ := w.Write(c.input[:min(len(c.input), readSize)]) // a bytes.Buffer does not fail
			c.input = c.input[n:]
		}
		switch {
		case len(c.input) > 0:
		case c.flush == finish:
			c.ended, c.fault = true, w.Close()
		case c.flush != noFlush:
			c.flush, c.fault = noFlush, w.Flush()
		}
	}
	return err
}

// An inflation turns Go's decompressors, which pull their input, inside out. They
// run in a goroutine that takes strict turns with the script, so no timing shows.
type inflation struct {
	*flow
	resume, parked chan struct{}
}

func (c *coder) inflate(format string, dictionary []byte) {
	in := inflation{c.flow, make(chan struct{}), make(chan struct{})}
	c.work = func() {
		in.resume <- struct{}{}
		<-in.parked
	}
	// A script may drop a stream half way.
	runtime.AddCleanup(c, func(resume chan struct{}) { close(resume) }, in.resume)
	go func() {
		in.await()
		in.fault = in.all(format, dictionary)
		in.ended = true
		close(in.parked)
	}()
}

func (in inflation) await() {
	if _, open := <-in.resume; !open {
		runtime.Goexit()
	}
}

func (in inflation) park() {
	in.parked <- struct{}{}
	in.await()
}

// peek waits for input, and reports false if there will be no more.
func (in inflation) peek() (byte, bool) {
	for len(in.input) == 0 {
		if in.flush == finish {
			return 0, false
		}
		in.park()
	}
	return in.input[0], true
}

func (in inflation) ReadByte() (byte, error) {
	b, ok := in.peek()
	if !ok {
		return 0, io.EOF
	}
	in.input = in.input[1:]
	return b, nil
}

func (in inflation) Read(into []byte) (int, error) {
	if _, ok := in.peek(); !ok {
		return 0, io.EOF
	}
	n := copy(into, in.input)
	in.input = in.input[n:]
	return n, nil
}

func (in inflation) Write(data []byte) (int, error) {
	for in.output.Write(data); in.output.Len() >= in.wanted; {
		in.park()
	}
	return len(data), nil
}

func (in inflation) copy(r io.Reader, err error) error {
	if err == nil {
		_, err = io.Copy(in, r)
	}
	return err
}

func (in inflation) all(format string, dictionary []byte) error {
	const gzipMagic = 0x1f
	switch first, some := in.peek(); {
	case format == "raw":
		return in.copy(flate.NewReaderDict(in, dictionary), nil)
	case format == "zlib", format == "either" && first != gzipMagic:
		return in.copy(zlib.NewReaderDict(in, dictionary))
	case some && first != gzipMagic:
		return gzip.ErrHeader
	}
	for next := byte(gzipMagic); next == gzipMagic; next, _ = in.peek() {
		member, err := gzip.NewReader(in)
		if err == nil {
			member.Multistream(false) // or it keeps a member's end back until it has seen what follows
		}
		if err := in.copy(member, err); err != nil {
			return err
		}
	}
	return nil
}
