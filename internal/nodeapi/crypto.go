package nodeapi

import (
	"crypto/aes"
	"crypto/cipher"
	"crypto/hkdf"
	"crypto/hmac"
	"crypto/md5"
	"crypto/pbkdf2"
	"crypto/sha1"
	"crypto/sha256"
	"crypto/sha3"
	"crypto/sha512"
	"encoding/binary"
	"fmt"
	"hash"
	"math/rand/v2"

	"github.com/dop251/goja"
	"golang.org/x/crypto/scrypt"
)

// digest returns the constructor of a hash that internal/crypto/digests.js names.
func digest(name string) func() hash.Hash {
	return map[string]func() hash.Hash{
		"md5": md5.New, "sha1": sha1.New, "sha224": sha256.New224, "sha256": sha256.New, "sha384": sha512.New384, "sha512": sha512.New,
		"sha512-224": sha512.New512_224, "sha512-256": sha512.New512_256,
		"sha3-224": func() hash.Hash { return sha3.New224() }, "sha3-256": func() hash.Hash { return sha3.New256() },
		"sha3-384": func() hash.Hash { return sha3.New384() }, "sha3-512": func() hash.Hash { return sha3.New512() },
	}[name]
}

// Crypto returns the natives of crypto.js.
func (n natives) Crypto() map[string]any {
	a := n.api
	var last lastKey
	return map[string]any{
		"hash": func(name string) hash.Hash { return digest(name)() },
		"hmac": func(name string, key []byte) hash.Hash { return hmac.New(digest(name), key) },
		"sum":  func(h hash.Hash) goja.ArrayBuffer { return a.rt.NewArrayBuffer(h.Sum(nil)) },
		"pbkdf2": func(into, password, salt []byte, name string, rounds int) error {
			return last.derive(into, fmt.Sprintf("%x,%x,%s,%d", password, salt, name, rounds), func() ([]byte, error) {
				return pbkdf2.Key(digest(name), string(password), salt, rounds, len(into))
			})
		},
		"scrypt": func(into, password, salt []byte, cost, blockSize, parallel int) error {
			return last.derive(into, fmt.Sprintf("%x,%x,%d,%d,%d", password, salt, cost, blockSize, parallel), func() ([]byte, error) {
				return scrypt.Key(password, salt, cost, blockSize, parallel, len(into))
			})
		},
		"hkdf": func(into, secret, salt, info []byte, name string) error {
			key, err := hkdf.Key(digest(name), secret, salt, string(info), len(into))
			copy(into, key)
			return err
		},
		"random": a.Machine.fillAtRandom,
		"aes":    newAES,
	}
}

// lastKey spares real time, since lessons derive one key again and again.
type lastKey struct {
	inputs string
	key    []byte
}

func (l *lastKey) derive(into []byte, inputs string, compute func() ([]byte, error)) (err error) {
	if len(into) > 0 && (inputs != l.inputs || len(into) != len(l.key)) {
		l.inputs = inputs
		l.key, err = compute()
	}
	copy(into, l.key)
	return err
}

// Departure: the bytes follow from the run's seed, so that a run can be repeated. They are no secret.
func (m *Machine) fillAtRandom(data []byte) {
	if m.random == nil {
		var key [32]byte
		binary.LittleEndian.PutUint64(key[:], m.Seed)
		m.random = rand.NewChaCha8(key)
	}
	_, _ = m.random.Read(data) // it cannot fail
}

// An aesMode turns data into its cipher text, or back, in place.
type aesMode struct {
	Crypt func(to, from []byte)
	// Tag is GCM's, for the whole of a plain text.
	Tag func(into, plain, extra []byte)
}

func newAES(mode string, key, iv []byte, encrypts bool) (*aesMode, error) {
	block, err := aes.NewCipher(key)
	switch {
	case err != nil:
		return nil, err
	case mode == "gcm":
		return newGCM(block, append([]byte(nil), iv...))
	case mode == "ctr":
		return &aesMode{Crypt: cipher.NewCTR(block, iv).XORKeyStream}, nil
	case encrypts:
		return &aesMode{Crypt: cipher.NewCBCEncrypter(block, iv).CryptBlocks}, nil
	}
	return &aesMode{Crypt: cipher.NewCBCDecrypter(block, iv).CryptBlocks}, nil
}

// newGCM works a piece at a time, as Go's does not: GCM is CTR, and its first block of key stream gives the counter away.
func newGCM(block cipher.Block, iv []byte) (*aesMode, error) {
	gcm, err := cipher.NewGCMWithNonceSize(block, len(iv))
	if err != nil {
		return nil, err
	}
	counter := gcm.Seal(nil, iv, make([]byte, aes.BlockSize), nil)[:aes.BlockSize]
	block.Decrypt(counter, counter)
	return &aesMode{
		Crypt: cipher.NewCTR(block, counter).XORKeyStream,
		Tag:   func(into, plain, extra []byte) { copy(into, gcm.Seal(nil, iv, plain, extra)[len(plain):]) },
	}, nil
}
