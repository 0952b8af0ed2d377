package blobs

import (
	"fmt"
	"strings"

	"github.com/frameloop/frameloop/internal/js/idl"
)

// A Store holds the object URLs of a page and its workers.
//
// https://w3c.github.io/FileAPI/#BlobURLStore
type Store struct {
	origin  string
	blobs   map[string]*Blob
	created int
}

// NewStore returns an empty store for an origin such as "http://localhost".
func NewStore(origin string) *Store { return &Store{origin: origin, blobs: map[string]*Blob{}} }

// Content returns the bytes and the type of the blob that an object URL stands for.
func (s *Store) Content(objectURL string) (data []byte, contentType string, ok bool) {
	objectURL, _, _ = strings.Cut(objectURL, "#")
	if b := s.blobs[objectURL]; b != nil {
		return b.Bytes, b.Type, true
	}
	return nil, "", false
}

func (s *Store) describe(i *idl.Interface) {
	i.Static().Function("createObjectURL", 1, func(c idl.Call) idl.Value {
		b := idl.As[*Blob](c.Arg(0), "Blob")
		s.created++
		objectURL := fmt.Sprintf("blob:%s/00000000-0000-4000-8000-%012x", s.origin, s.created)
		s.blobs[objectURL] = b
		return c.String(objectURL)
	})
	i.Static().Action("revokeObjectURL", 1, func(c idl.Call) { delete(s.blobs, c.Arg(0).String()) })
}
