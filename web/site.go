package main

import (
	"bytes"
	"compress/gzip"
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"
	"sync"
	"testing/fstest"
)

// assetsFolder has every file but the page and its service worker. Each name there changes with the content.
const assetsFolder = "assets"

// A site is the built files. It is safe for concurrent use.
type site struct {
	mu    sync.Mutex
	files fstest.MapFS
	// assets has the files that the page asks for by a plain name.
	assets map[string]asset
}

// An asset is manifest.ts's Asset.
type asset struct {
	Path  string `json:"path"`
	Bytes int    `json:"bytes"`
}

func newSite() *site { return &site{files: fstest.MapFS{}, assets: map[string]asset{}} }

func (s *site) put(name string, data []byte) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.files[name] = &fstest.MapFile{Data: data}
}

// add returns the path of a new file.
func (s *site) add(name string, data []byte) string {
	stem, extension, _ := strings.Cut(name, ".")
	hash := sha256.Sum256(data)
	hashed := path.Join(assetsFolder, fmt.Sprintf("%s-%x.%s", stem, hash[:5], extension))
	s.put(hashed, data)
	return hashed
}

func (s *site) name(plain, hashed string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.assets[plain] = asset{hashed, len(s.files[hashed].Data)}
}

// addPacked compresses a file, since a static host may not. The page unpacks it. Some hosts would take ".gz" for their own doing.
func (s *site) addPacked(name string, data []byte) {
	var packed bytes.Buffer
	w, _ := gzip.NewWriterLevel(&packed, 8) // a valid level; the highest takes much longer
	_, _ = w.Write(data)                    // a buffer takes anything
	_ = w.Close()
	s.name(name, s.add(name+".gzip", packed.Bytes()))
}

// checkFolder refuses a folder in which writing the site would replace files of somebody else's.
func checkFolder(folder string) error {
	if worker, err := os.ReadFile(filepath.Join(folder, serviceWorker)); err == nil && bytes.HasPrefix(worker, []byte(signature)) {
		return nil
	}
	for _, name := range []string{"index.html", serviceWorker} {
		if _, err := os.Lstat(filepath.Join(folder, name)); err == nil {
			return fmt.Errorf("%s has an %s that is not this site's. Choose another folder", folder, name)
		} else if !errors.Is(err, fs.ErrNotExist) {
			return err
		}
	}
	return nil
}

// write deletes nothing: a tab that has an earlier version open may yet ask for that version's files.
func (s *site) write(folder string) error {
	if err := os.MkdirAll(filepath.Join(folder, assetsFolder), 0o777); err != nil {
		return err
	}
	for name, file := range s.files {
		if err := os.WriteFile(filepath.Join(folder, name), file.Data, 0o666); err != nil {
			return err
		}
	}
	return nil
}
