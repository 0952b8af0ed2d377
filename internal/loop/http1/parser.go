// Package http1 reads HTTP/1 messages from bytes as they trickle in.
//
// The syntax of lines and fields is left to textproto and httpguts. Package http's own readers would block
// for more bytes, lose the fields' case and order, and bring TLS into the WebAssembly build.
//
// https://www.rfc-editor.org/rfc/rfc9112
package http1

import (
	"bytes"
	"slices"
	"strconv"
	"strings"
)

// MaxHead is the most bytes that a head may have, unless a Parser says otherwise.
const MaxHead = 16 << 10

// A Fault is the code that Node has for what is wrong with a message.
type Fault string

// A Part is the next piece of a message. At most one of Head, Data, End and Fault is set; with none, more bytes are needed.
type Part struct {
	Head     *Head
	Data     []byte
	End      bool
	Trailers []string
	Fault    Fault
}

// Empty reports whether the part says nothing.
func (p Part) Empty() bool { return p.Head == nil && p.Data == nil && !p.End && p.Fault == "" }

type state uint8

const (
	inHead state = iota
	inBody
	untilClose
	inChunkSize
	inChunk
	afterChunk
	inTrailers
	failed
)

// A Parser reads the requests of one connection, or its responses. The zero value reads requests.
type Parser struct {
	Responses bool
	MaxHead   int

	input []byte
	state state
	left  uint64 // of the body, or of the chunk
}

// Feed adds bytes.
func (p *Parser) Feed(data []byte) { p.input = append(p.input, data...) }

// Idle reports whether the parser is between messages.
func (p *Parser) Idle() bool { return p.state == inHead && len(p.input) == 0 }

// SkipBody says that the head just read has no body, whatever it claims, as when it answers HEAD.
func (p *Parser) SkipBody() { p.state, p.left = inBody, 0 }

// EndsWithClose reports whether the present body lasts until the connection closes.
func (p *Parser) EndsWithClose() bool { return p.state == untilClose }

// Rest gives up the bytes that have not been parsed, for a connection that leaves HTTP.
func (p *Parser) Rest() []byte { return p.take(len(p.input)) }

func (p *Parser) take(n int) []byte {
	taken := p.input[:n:n]
	p.input = p.input[n:]
	return taken
}

func (p *Parser) fail(fault Fault) Part {
	p.state, p.input = failed, nil
	return Part{Fault: fault}
}

// upTo takes the input through a delimiter. Until that has come it returns nil, and a fault if the wait is too long.
func (p *Parser) upTo(delimiter string) ([]byte, Part) {
	limit := p.MaxHead
	if limit == 0 {
		limit = MaxHead
	}
	if i := bytes.Index(p.input[:min(len(p.input), limit)], []byte(delimiter)); i >= 0 {
		return p.take(i + len(delimiter)), Part{}
	}
	if len(p.input) >= limit {
		return nil, p.fail("HPE_HEADER_OVERFLOW")
	}
	return nil, Part{}
}

// Next returns the next part.
func (p *Parser) Next() Part {
	switch p.state {
	case inHead:
		return p.head()
	case inBody, inChunk, untilClose:
		return p.body()
	case inChunkSize, afterChunk:
		return p.chunkLine()
	case inTrailers:
		return p.trailers()
	}
	p.input = nil
	return Part{}
}

func (p *Parser) head() Part {
	p.input = bytes.TrimLeft(p.input, "\r\n")
	if fault := p.badStart(); fault != "" {
		return p.fail(fault)
	}
	block, wait := p.upTo("\r\n\r\n")
	if block == nil {
		return wait
	}
	h, fault := parseHead(block, p.Responses)
	if fault == "" {
		fault = p.frame(h)
	}
	if fault != "" {
		return p.fail(fault)
	}
	return Part{Head: h}
}

// badStart refuses what is not HTTP at once, since its head may never end.
func (p *Parser) badStart() Fault {
	begins := func(word string) bool {
		n := min(len(word), len(p.input))
		return string(p.input[:n]) == word[:n]
	}
	switch {
	case p.Responses && !begins("HTTP/"):
		return "HPE_INVALID_CONSTANT"
	case !p.Responses && !slices.ContainsFunc(strings.Fields(Methods), func(method string) bool { return begins(method + " ") }):
		return "HPE_INVALID_METHOD"
	}
	return ""
}

// https://www.rfc-editor.org/rfc/rfc9112#name-message-body-length
func (p *Parser) frame(h *Head) Fault {
	lengths, chunked := h.values("content-length"), h.says("transfer-encoding", "chunked")
	p.SkipBody()
	switch {
	case p.Responses && (h.Status < 200 || h.Status == 204 || h.Status == 304):
	case len(lengths) > 1:
		return "HPE_UNEXPECTED_CONTENT_LENGTH"
	case len(lengths) == 1:
		var err error
		if p.left, err = strconv.ParseUint(lengths[0], 10, 63); err != nil || chunked {
			return "HPE_INVALID_CONTENT_LENGTH"
		}
	case chunked:
		p.state = inChunkSize
	case p.Responses:
		p.state = untilClose
	}
	return ""
}

func (p *Parser) body() Part {
	switch {
	case p.state == inBody && p.left == 0:
		p.state = inHead
		return Part{End: true}
	case len(p.input) == 0:
		return Part{}
	case p.state == untilClose:
		return Part{Data: p.Rest()}
	}
	n := min(p.left, uint64(len(p.input)))
	if p.left -= n; p.left == 0 && p.state == inChunk {
		p.state = afterChunk
	}
	return Part{Data: p.take(int(n))}
}

func (p *Parser) chunkLine() Part {
	line, wait := p.upTo("\r\n")
	if line == nil {
		return wait
	}
	digits, _, _ := strings.Cut(strings.TrimSpace(string(line)), ";")
	size, err := strconv.ParseUint(digits, 16, 63)
	switch {
	case p.state == afterChunk && len(line) == 2:
		p.state = inChunkSize
	case p.state == afterChunk, err != nil:
		return p.fail("HPE_INVALID_CHUNK_SIZE")
	case size == 0:
		p.state = inTrailers
	default:
		p.state, p.left = inChunk, size
	}
	return p.Next()
}

func (p *Parser) trailers() Part {
	delimiter := "\r\n\r\n"
	if bytes.HasPrefix(p.input, []byte("\r\n")) {
		delimiter = "\r\n"
	}
	block, wait := p.upTo(delimiter)
	if block == nil {
		return wait
	}
	fields, fault := parseFields(lines(block))
	if fault != "" {
		return p.fail(fault)
	}
	p.state = inHead
	return Part{End: true, Trailers: fields}
}
