package network

import (
	"cmp"
	"maps"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/nlnwa/whatwg-url/url"

	"github.com/frameloop/frameloop/internal/view/words"
	"github.com/frameloop/frameloop/route"
)

// A rule is a route, and how often it has answered.
type rule struct {
	route.Route
	pattern  *regexp.Regexp
	anyQuery bool
	socket   bool // its URL is ws: or wss:
	answer   Response
	used     int
}

// AddRoutes adds routes, and then those of a routes file unless that is "". They come before mocks and the root.
func (s *Server) AddRoutes(routes []route.Route, file string) error {
	if err := s.addRoutes(routes, ""); err != nil || file == "" {
		return err
	}
	data, err := s.disk.Read(file)
	if err != nil {
		return err
	}
	if routes, err = route.Parse(data); err == nil {
		err = s.addRoutes(routes, filepath.Dir(file))
	}
	if err != nil {
		return words.Of(err).At(file).Wrap(err)
	}
	return nil
}

// Prepend adds a route ahead of the others.
func (s *Server) Prepend(r route.Route) error {
	added, err := s.newRule(r)
	if err == nil {
		s.rules = slices.Insert(s.rules, 0, added)
	}
	return err
}

// addRoutes takes the routes' files to be relative to a folder.
func (s *Server) addRoutes(routes []route.Route, folder string) error {
	for i, r := range routes {
		if r.File != "" && !filepath.IsAbs(r.File) {
			r.File = filepath.Join(folder, r.File)
		}
		added, err := s.newRule(r)
		if err != nil {
			return words.Say("route.invalid").Int("number", i+1).Phrase("problem", words.Of(err)).Wrap(err)
		}
		s.rules = append(s.rules, added)
	}
	return nil
}

func (s *Server) newRule(r route.Route) (*rule, error) {
	address := strings.TrimSpace(r.URL)
	if !strings.HasPrefix(address, "*") {
		u, err := url.ParseRef(Origin, address)
		if err != nil || address == "" {
			return nil, words.Say("route.bad-url").Text("url", strconv.Quote(r.URL)).Err()
		}
		address = u.Href(true)
	}
	if r.Times < 0 {
		return nil, words.Say("route.bad-times").Err()
	}
	answer, err := s.scripted(r.Response)
	return &rule{Route: r, pattern: wildcard(address), anyQuery: !strings.Contains(address, "?"), socket: strings.HasPrefix(address, "ws"), answer: answer}, err
}

// wildcard matches the whole of a text, with * for any part of it.
func wildcard(pattern string) *regexp.Regexp {
	quoted := regexp.QuoteMeta(strings.ToValidUTF8(pattern, "*"))
	return regexp.MustCompile("(?s)^" + strings.ReplaceAll(quoted, `\*`, ".*") + "$")
}

func (r *rule) matches(method, href string) bool {
	if r.Times > 0 && r.used >= r.Times || r.Method != "" && !strings.EqualFold(strings.TrimSpace(r.Method), method) {
		return false
	}
	if r.anyQuery {
		href = withoutQuery(href)
	}
	// A socket's handshake is a request to the http: form of its URL, so a bare path matches it too.
	rest, isSocket := strings.CutPrefix(href, "ws")
	return r.pattern.MatchString(href) || isSocket && !r.socket && r.pattern.MatchString("http"+rest)
}

// routed answers a request from the first route that matches it.
func (s *Server) routed(request route.Request) (response Response, found bool, err error) {
	i := slices.IndexFunc(s.rules, func(r *rule) bool { return r.matches(request.Method, request.URL) })
	if i < 0 {
		return response, false, nil
	}
	r := s.rules[i]
	if r.used++; r.Answer == nil {
		response = r.answer
	} else {
		response, err = s.scripted(r.Answer(request))
	}
	response.rule = r
	if response.File == "" {
		response.File = strings.TrimPrefix(withoutQuery(request.URL), Origin)
	}
	return response, true, err
}

// scripted turns a route's answer into the network's.
func (s *Server) scripted(given route.Response) (response Response, err error) {
	status, chunked := cmp.Or(given.Status, 200), len(given.Chunks) > 0
	switch {
	case status < 200 || status > 599:
		return response, words.Say("route.bad-status").Int("status", status).Err()
	case given.Body != "" && given.File != "", chunked && given.Body+given.File != "":
		return response, words.Say("route.two-bodies").Err()
	case given.Fail && !chunked:
		return Response{Delay: given.Delay}, nil
	}
	response = Response{Status: status, Type: "text/plain", Body: []byte(given.Body), File: given.File, Delay: given.Delay, Broken: given.Fail}
	if given.File != "" {
		response.Type = mediaType(given.File)
		if response.Body, err = s.disk.Read(given.File); err != nil {
			return Response{}, err
		}
	}
	response.Headers = map[string]string{}
	for _, name := range slices.Sorted(maps.Keys(given.Headers)) {
		response.Headers[strings.ToLower(name)] = given.Headers[name]
	}
	response.Type = cmp.Or(response.Headers["content-type"], response.Type)
	var after time.Duration
	for _, chunk := range given.Chunks {
		after += max(chunk.Delay, 0)
		response.Chunks = append(response.Chunks, Chunk{Data: []byte(chunk.Body), After: after})
		response.Body = append(response.Body, chunk.Body...)
	}
	response.Script = given.Chunks
	return response, nil
}
