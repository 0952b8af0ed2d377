package markup

import (
	"github.com/nlnwa/whatwg-url/url"

	"github.com/frameloop/frameloop/dom"
)

// BaseURL returns what the relative URLs of a document with the given URL resolve against.
//
// Departure: a base element counts only as a child of head, the one place where it is valid.
//
// https://html.spec.whatwg.org/multipage/urls-and-fetching.html#document-base-resolved
func BaseURL(doc *dom.Document, documentURL string) string {
	if doc.Head() == nil {
		return documentURL
	}
	for child := range doc.Head().Children() {
		if child.Tag() == "base" && child.HasAttr("href") {
			if resolved, err := url.ParseRef(documentURL, child.Attr("href")); err == nil {
				return resolved.String()
			}
		}
	}
	return documentURL
}
