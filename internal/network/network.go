// Package network answers a page's requests from its root and its mocks. It opens no socket.
package network

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	neturl "net/url"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"syscall"

	"github.com/nlnwa/whatwg-url/url"

	"github.com/frameloop/frameloop/internal/files"
	"github.com/frameloop/frameloop/internal/infra"
)

// Origin is where the root is served from.
const Origin = "http://localhost"

// A Response is the answer to a request.
type Response struct {
	URL    string
	Status int
	// Type is the Content-Type header.
	Type string
	Body []byte
	// File is what to call the resource in messages: its path as the user would write it.
	File string
}

// OK reports whether the status means success.
func (r Response) OK() bool { return r.Status/100 == 2 }

// StatusText returns the words that go with the status.
func (r Response) StatusText() string { return map[int]string{200: "OK", 404: "Not Found"}[r.Status] }

// A Server answers requests.
type Server struct {
	root *files.Root
	dir  string // the root as the user wrote it
	// ObjectURL returns the blob behind a blob: URL.
	ObjectURL func(url string) (body []byte, mediaType string, ok bool)
	mocks     map[string]Response
}

// New returns a server for a root. mocks maps URLs to the files that answer them.
func New(root *files.Root, dir string, mocks map[string]string, maxBytes int) (*Server, error) {
	s := &Server{root: root, dir: dir, mocks: map[string]Response{}}
	for _, address := range slices.Sorted(maps.Keys(mocks)) {
		u, err := url.ParseRef(Origin, address)
		if err != nil {
			return nil, fmt.Errorf("the mock's URL %q is not valid", address)
		}
		file := mocks[address]
		body, err := files.ReadFile(file, maxBytes)
		if err != nil {
			return nil, fmt.Errorf("the mock for %s: %w", address, err)
		}
		s.mocks[u.Href(true)] = Response{Status: 200, Type: mediaType(file), Body: body, File: file}
	}
	return s, nil
}

// URLOf returns the URL of a slash-separated path within the root.
func URLOf(name string) string {
	return Origin + (&neturl.URL{Path: "/" + name}).EscapedPath()
}

// Resolve returns the absolute form of a URL that a page wrote.
func Resolve(base, ref string) (string, error) {
	u, err := url.ParseRef(base, ref)
	if err != nil {
		return "", fmt.Errorf("%q is not a valid URL", ref)
	}
	return u.Href(false), nil
}

// Get answers a request for an absolute URL. An error stands for a network
// error, and its text tells the user what to do about it.
func (s *Server) Get(address string) (Response, error) {
	u, err := url.Parse(address)
	if err != nil {
		return Response{}, fmt.Errorf("%q is not a valid URL", address)
	}
	response, err := s.get(u)
	response.URL = u.Href(true)
	return response, err
}

func (s *Server) get(u *url.Url) (Response, error) {
	href := u.Href(true)
	withoutQuery, _, _ := strings.Cut(href, "?")
	for _, key := range []string{href, withoutQuery} {
		if mock, ok := s.mocks[key]; ok {
			return mock, nil
		}
	}
	switch {
	case u.Scheme() == "data":
		return dataURL(href)
	case u.Scheme() == "blob":
		if body, mediaType, ok := s.ObjectURL(href); ok {
			return Response{Status: 200, Type: mediaType, Body: body, File: href}, nil
		}
		return Response{}, fmt.Errorf("%s names no blob; it may have been revoked", href)
	case strings.HasPrefix(href, Origin+"/"):
		return s.file(string(infra.PercentDecode(u.Pathname())))
	}
	return Response{}, fmt.Errorf("%s is out of reach, since frameloop never uses the network; answer it with --mock %s=FILE", href, href)
}

func (s *Server) file(urlPath string) (Response, error) {
	if strings.HasSuffix(urlPath, "/") {
		urlPath += "index.html"
	}
	name := path.Clean(strings.TrimLeft(urlPath, "/"))
	response := Response{Status: 200, Type: mediaType(name), File: filepath.Join(s.dir, filepath.FromSlash(name))}
	body, err := s.root.Read(name)
	switch {
	case errors.Is(err, fs.ErrNotExist), errors.Is(err, syscall.ENOTDIR), errors.Is(err, files.ErrNotRegular):
		response.Status, response.Type = 404, "text/plain"
	case err != nil:
		return response, fmt.Errorf("%s was refused: %w", urlPath, err)
	}
	response.Body = body
	return response, nil
}

// mediaTypes is fixed, because package mime's answers depend on the machine.
var mediaTypes = map[string]string{
	".html": "text/html; charset=utf-8", ".htm": "text/html; charset=utf-8", ".css": "text/css",
	".js": "text/javascript", ".mjs": "text/javascript", ".cjs": "text/javascript", ".ts": "text/javascript",
	".json": "application/json", ".xml": "application/xml", ".csv": "text/csv", ".svg": "image/svg+xml",
	".png": "image/png", ".jpg": "image/jpeg", ".jpeg": "image/jpeg", ".gif": "image/gif", ".webp": "image/webp",
}

func mediaType(name string) string {
	return cmp.Or(mediaTypes[strings.ToLower(path.Ext(name))], "text/plain")
}
