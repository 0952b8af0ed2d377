package http1

import (
	"bufio"
	"bytes"
	"net/textproto"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/net/http/httpguts"
	"golang.org/x/text/encoding/charmap"
)

// Methods lists the methods that Node's server takes.
const Methods = "ACL BIND CHECKOUT CONNECT COPY DELETE GET HEAD LINK LOCK M-SEARCH MERGE MKACTIVITY MKCALENDAR MKCOL MOVE " +
	"NOTIFY OPTIONS PATCH POST PROPFIND PROPPATCH PURGE PUT QUERY REBIND REPORT SEARCH SOURCE SUBSCRIBE TRACE UNBIND UNLINK UNLOCK UNSUBSCRIBE"

// IsMethod reports whether a word is one of [Methods].
func IsMethod(word string) bool { return slices.Contains(strings.Fields(Methods), word) }

// A Head is a message's first line and its headers.
type Head struct {
	// A request has Method and Target, and a response Status and Reason.
	Method, Target string
	Status         int
	Reason         string
	Version        string
	// Fields has each name and then its value, as they were sent.
	Fields []string
}

func (h *Head) values(name string) (values []string) {
	for field := range slices.Chunk(h.Fields, 2) {
		if strings.EqualFold(field[0], name) {
			values = append(values, field[1])
		}
	}
	return values
}

func (h *Head) says(name, token string) bool {
	return httpguts.HeaderValuesContainsToken(h.values(name), token)
}

// KeepsAlive reports whether the sender means to use the connection again.
func (h *Head) KeepsAlive() bool {
	if h.Version == "1.0" {
		return h.says("connection", "keep-alive")
	}
	return !h.says("connection", "close")
}

// Upgrades reports whether the sender wants to leave HTTP after this head.
func (h *Head) Upgrades() bool {
	asked := h.says("connection", "upgrade") && len(h.values("upgrade")) > 0
	return h.Method == "CONNECT" || asked && (h.Status == 0 || h.Status == 101) //nolint:usestdlibvars // see the package comment
}

// lines splits a block that ends in an empty line. Its bytes are Latin-1.
func lines(block []byte) (all []string) {
	text, _ := charmap.ISO8859_1.NewDecoder().Bytes(block) // every byte has a meaning
	reader := textproto.NewReader(bufio.NewReader(bytes.NewReader(text)))
	for line, _ := reader.ReadLine(); line != ""; line, _ = reader.ReadLine() {
		all = append(all, line)
	}
	return all
}

// parseFields keeps the case and the order, which textproto's own ReadMIMEHeader loses.
func parseFields(lines []string) (fields []string, fault Fault) {
	for _, line := range lines {
		name, value, ok := strings.Cut(line, ":")
		if !ok || !httpguts.ValidHeaderFieldName(name) || !httpguts.ValidHeaderFieldValue(value) {
			return nil, "HPE_INVALID_HEADER_TOKEN"
		}
		fields = append(fields, name, textproto.TrimString(value))
	}
	return fields, ""
}

func parseHead(block []byte, isResponse bool) (h *Head, fault Fault) {
	all, h := lines(block), &Head{}
	if len(all) == 0 {
		return nil, "HPE_INVALID_CONSTANT"
	}
	first, rest, _ := strings.Cut(all[0], " ")
	second, third, _ := strings.Cut(rest, " ")
	version := third
	if isResponse {
		h.Status, _ = strconv.Atoi(second)
		if h.Reason, version = third, first; h.Status < 100 || len(second) != 3 {
			return nil, "HPE_INVALID_STATUS"
		}
	} else if h.Method, h.Target = first, second; second == "" {
		return nil, "HPE_INVALID_URL"
	}
	var ok bool
	if h.Version, ok = strings.CutPrefix(version, "HTTP/"); !ok {
		return nil, "HPE_INVALID_CONSTANT"
	} else if h.Version != "1.0" && h.Version != "1.1" {
		return nil, "HPE_INVALID_VERSION"
	}
	h.Fields, fault = parseFields(all[1:])
	return h, fault
}
