package nodeapi

import (
	"crypto/hmac"
	"crypto/md5"
	"crypto/sha1"
	"crypto/sha256"
	"crypto/sha512"
	"hash"
	"strings"
)

// digest returns the constructor of a hash, or nil.
func digest(algorithm string) func() hash.Hash {
	return map[string]func() hash.Hash{
		"md5": md5.New, "sha1": sha1.New, "sha224": sha256.New224, "sha256": sha256.New, "sha384": sha512.New384, "sha512": sha512.New,
	}[strings.ToLower(strings.ReplaceAll(algorithm, "-", ""))]
}

// Crypto returns the natives of crypto.js.
func (natives) Crypto() map[string]any {
	return map[string]any{
		"hash": func(algorithm string) any {
			if start := digest(algorithm); start != nil {
				return start()
			}
			return nil
		},
		"hmac": func(algorithm string, key []byte) any {
			if start := digest(algorithm); start != nil {
				return hmac.New(start, key)
			}
			return nil
		},
	}
}
