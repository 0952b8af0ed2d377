package network

import (
	"slices"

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
