package network

import (
	"maps"
	"slices"
	"strings"

	"github.com/nlnwa/whatwg-url/url"
)

// Answers reports whether a route or a mock would answer a request. Node's clients ask, since they do not see the root.
func (s *Server) Answers(method, address string) bool {
	u, err := url.Parse(address)
	if err != nil {
		return false
	}
	href := u.Href(true)
	_, whole := s.mocks[href]
	_, bare := s.mocks[withoutQuery(href)]
	return whole || bare || slices.ContainsFunc(s.rules, func(r *rule) bool { return r.matches(method, href) })
}

// HasHost reports whether a route or a mock is for a host of this name.
func (s *Server) HasHost(host string) bool {
	isOnHost := func(address string) bool {
		u, err := url.Parse(address)
		return err == nil && strings.EqualFold(u.Hostname(), host)
	}
	return s.Answers("GET", "https://"+host+"/") || slices.ContainsFunc(slices.Collect(maps.Keys(s.mocks)), isOnHost) ||
		slices.ContainsFunc(s.rules, func(r *rule) bool { return isOnHost(r.URL) })
}
