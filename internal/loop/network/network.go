// Package network answers a page's requests from its routes, its mocks and its root. It opens no socket.
package network

import (
	"cmp"
	"errors"
	"io/fs"
	"maps"
	neturl "net/url"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"syscall"

	"github.com/nlnwa/whatwg-url/url"

	"github.com/frameloop/frameloop/internal/base/files"
	"github.com/frameloop/frameloop/internal/base/webtext"
	"github.com/frameloop/frameloop/internal/view/words"
	"github.com/frameloop/frameloop/limit"
	"github.com/frameloop/frameloop/route"
	"github.com/frameloop/frameloop/trace"
)

// Origin is where the root is served from.
const Origin = "http://localhost"

// A Server answers requests.
type Server struct {
	root  *files.Root
	disk  files.Disk
	rules []*rule
	log   []route.Request
	// ObjectURL returns the blob behind a blob: URL. By default there is none.
	ObjectURL func(url string) (body []byte, mediaType string, ok bool)
	// Elsewhere, if set, returns the file that is served in place of a missing one, or "".
	Elsewhere func(name string) string
	mocks     map[string]Response
	climbs    map[string]string // references that went above the root, by the URL that they became
	asked     map[string]bool   // the URLs of the files and mocks that were served
}

// What a mock gives in place of a file, for a request that is meant to fail.
const (
	MockNotFound = ":404"
	MockOffline  = ":offline"
)

// New returns a server for a root. mocks maps URLs to the files on disk that answer them.
func New(root *files.Root, mocks map[string]string, disk files.Disk) (*Server, error) {
	s := &Server{root: root, disk: disk, mocks: map[string]Response{}, climbs: map[string]string{}, asked: map[string]bool{}}
	s.ObjectURL = func(string) ([]byte, string, bool) { return nil, "", false }
	for _, address := range slices.Sorted(maps.Keys(mocks)) {
		u, err := url.ParseRef(Origin, address)
		if err != nil {
			return nil, words.Say("options.mock-url").Text("url", strconv.Quote(address)).Err()
		}
		if s.mocks[u.Href(true)], err = mock(mocks[address], disk); err != nil {
			return nil, words.Say("options.mock-file").Text("url", address).Phrase("problem", words.Of(err)).Wrap(err)
		}
	}
	return s, nil
}

func mock(file string, disk files.Disk) (Response, error) {
	switch file {
	case MockNotFound:
		return Response{Status: 404, Type: "text/plain"}, nil
	case MockOffline:
		return Response{}, nil
	}
	body, err := disk.Read(file)
	return Response{Status: 200, Type: mediaType(file), Body: body, File: file}, err
}

// URLOf returns the URL of a slash-separated path within the root.
func URLOf(name string) string {
	return Origin + (&neturl.URL{Path: "/" + name}).EscapedPath()
}

// Resolve returns the absolute form of a URL that a page wrote.
func Resolve(base, ref string) (string, error) {
	u, err := url.ParseRef(base, ref)
	if err != nil {
		return "", words.Say("files.bad-url").Text("url", strconv.Quote(ref)).Err()
	}
	return u.Href(false), nil
}

// Resolve is the package's Resolve. It also notes a reference that climbs above the root,
// which the URL no longer shows, so that a failure can name the true cause.
func (s *Server) Resolve(base, ref string) (string, error) {
	address, err := Resolve(base, ref)
	if folder, local := strings.CutPrefix(base, Origin+"/"); err == nil && local && strings.HasPrefix(ref, ".") {
		folder, _, _ = strings.Cut(folder, "?")
		if strings.HasPrefix(path.Join(path.Dir(folder), ref), "../") {
			s.climbs[address] = ref
		}
	}
	return address, err
}

// Asked reports whether the file or mock at a URL has been served.
func (s *Server) Asked(address string) bool { return s.asked[withoutQuery(address)] }

func withoutQuery(address string) string {
	address, _, _ = strings.Cut(address, "?")
	return address
}

func failure(kind trace.GapKind, detail string) Response {
	return Response{Gap: trace.Gap{Kind: kind, Detail: detail}}
}

func (s *Server) get(u *url.Url) (Response, error) {
	href := u.Href(true)
	for _, key := range []string{href, withoutQuery(href)} {
		if mock, ok := s.mocks[key]; ok {
			return mock, nil
		}
	}
	switch {
	case u.Scheme() == "data":
		if response, err := dataURL(href); err == nil {
			return response, nil
		}
		return failure(trace.BadURL, ""), nil
	case u.Scheme() == "blob":
		if body, mediaType, ok := s.ObjectURL(href); ok {
			return Response{Status: 200, Type: mediaType, Body: body, File: href}, nil
		}
		return failure(trace.BadURL, ""), nil
	case strings.HasPrefix(href, Origin+"/"):
		return s.file(string(webtext.PercentDecode(u.Pathname())))
	}
	return failure(trace.RemoteURL, ""), nil
}

func (s *Server) file(urlPath string) (Response, error) {
	if strings.HasSuffix(urlPath, "/") {
		urlPath += "index.html"
	}
	name := path.Clean(strings.TrimLeft(urlPath, "/"))
	response := Response{Status: 200, Type: mediaType(name), File: filepath.Join(s.root.Dir, filepath.FromSlash(name))}
	body, err := s.root.Read(name)
	if errors.Is(err, fs.ErrNotExist) && s.Elsewhere != nil {
		if other := s.Elsewhere(name); other != "" {
			return s.file(other)
		}
	}
	switch _, tooLarge := errors.AsType[*limit.Error](err); {
	case tooLarge:
		return Response{}, err
	case errors.Is(err, fs.ErrNotExist), errors.Is(err, syscall.ENOTDIR), errors.Is(err, files.ErrNotRegular):
		response.Status, response.Type = 404, "text/plain"
		response.Gap = trace.Gap{Kind: trace.MissingFile, Detail: response.File}
	case err != nil:
		if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
			err = pathErr.Err // the path may be this machine's
		}
		refused := failure(trace.RefusedFile, err.Error())
		refused.Gap.Wording = words.Of(err).Pack()
		return refused, nil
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
