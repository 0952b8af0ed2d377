package encoding

import (
	"bytes"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/transform"

	"github.com/frameloop/frameloop/internal/base/tables"
	"github.com/frameloop/frameloop/internal/js/idl"
)

// A Decoder turns the bytes of one encoding into text.
type Decoder struct {
	name             string
	transformer      transform.Transformer
	replacement      []byte // how the encoding spells U+FFFD, if it can
	fatal, ignoreBOM bool

	pending []byte // the start of a character that the last chunk cut off
	started bool
}

// NewDecoder returns a decoder for a label such as "gbk", or nil if no encoding has that label.
func NewDecoder(label string) *Decoder {
	found, err := htmlindex.Get(label)
	if err != nil {
		return nil
	}
	name, err := htmlindex.Name(found)
	if err != nil || name == "replacement" {
		return nil
	}
	tables.NeedEncoding(name)
	d := &Decoder{name: name, transformer: found.NewDecoder()}
	d.replacement, _ = found.NewEncoder().Bytes([]byte("\uFFFD"))
	return d
}

// Decode returns the text of the next chunk. Bad bytes become U+FFFD, and make ok false.
func (d *Decoder) Decode(chunk []byte, last bool) (text string, ok bool) {
	input := slices.Concat(d.pending, chunk)
	// No encoding gives more than three bytes for one, so the only error is a cut-off character.
	output := make([]byte, 3*len(input)+utf8.UTFMax)
	written, read, _ := d.transformer.Transform(output, input, last)
	text, d.pending = string(output[:written]), input[read:]
	genuine := 0
	if len(d.replacement) > 0 {
		genuine = bytes.Count(input[:read], d.replacement)
	}
	if !d.started && !d.ignoreBOM {
		text = strings.TrimPrefix(text, "\uFEFF")
	}
	if d.started = !last && (d.started || written > 0); last {
		d.pending = nil
		d.transformer.Reset()
	}
	return text, strings.Count(text, "\uFFFD") <= genuine
}

// Fatal reports whether the script asked for bad bytes to be an error.
func (d *Decoder) Fatal() bool { return d.fatal }

// ConstructDecoder makes a decoder from a label and options, which are a call's arguments.
func ConstructDecoder(c idl.Call) *Decoder {
	label, options := c.Arg(0).StringOr("utf-8"), c.Arg(1).Dict()
	d := NewDecoder(label)
	if d == nil {
		panic(c.Engine.NewError("RangeError", "The encoding label provided ('"+label+"') is invalid."))
	}
	d.fatal, d.ignoreBOM = options.Get("fatal").Bool(), options.Get("ignoreBOM").Bool()
	return d
}

func (d *Decoder) decoder() *Decoder { return d }

type hasDecoder interface{ decoder() *Decoder }

// DescribeDecoderOptions adds the attributes of an interface whose values are, or embed, a Decoder.
//
// https://encoding.spec.whatwg.org/#textdecodercommon
func DescribeDecoderOptions(i *idl.Interface) {
	m := idl.On[hasDecoder](i)
	m.String("encoding", func(h hasDecoder) string { return h.decoder().name }, nil)
	m.Bool("fatal", func(h hasDecoder) bool { return h.decoder().fatal }, nil)
	m.Bool("ignoreBOM", func(h hasDecoder) bool { return h.decoder().ignoreBOM }, nil)
}

// https://encoding.spec.whatwg.org/#interface-textdecoder
func describeDecoder(i *idl.Interface) {
	m := idl.On[*Decoder](i)
	m.Constructor(0, ConstructDecoder)
	DescribeDecoderOptions(i)
	m.Method("decode", 0, func(d *Decoder, c idl.Call) idl.Value {
		var chunk []byte
		if !c.Arg(0).Missing() {
			chunk = bytesArgument(c, 0)
		}
		text, ok := d.Decode(chunk, !c.Arg(1).Dict().Get("stream").Bool())
		if d.fatal && !ok {
			panic(c.TypeError("The encoded data was not valid."))
		}
		return c.String(text)
	})
}
