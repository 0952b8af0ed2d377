package frametest

import "github.com/frameloop/frameloop/node"

// Request sends a request to a Node script's server, such as "/users" or `POST /users {"name": "Li"}`, and waits for the response.
func (p *Page) Request(request string) node.Response {
	p.t.Helper()
	p.Do("request " + request)
	responses := p.Responses()
	return responses[len(responses)-1]
}

// Responses returns one for each request action so far.
func (p *Page) Responses() []node.Response { return p.driver.Responses() }

// ExitCode returns the status that a Node script has exited with, or would if it ended now.
func (p *Page) ExitCode() int { return p.driver.Status() }
