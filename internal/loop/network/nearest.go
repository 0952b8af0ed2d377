package network

import (
	"path"
	"strings"

	"github.com/frameloop/frameloop/internal/base/webtext"
)

// Nearest returns the file of a name that is in the folder of a URL, or else in the closest above that. It is no request.
func (s *Server) Nearest(address, name string) []byte {
	rest, served := strings.CutPrefix(withoutQuery(address), Origin+"/")
	for dir := path.Clean("/" + string(webtext.PercentDecode(rest))); served && dir != "/"; {
		dir = path.Dir(dir)
		if data, err := s.root.Read(path.Join(dir, name)[1:]); err == nil {
			return data
		}
	}
	return nil
}
