// Package export turns a run into files: a Chrome trace and a GIF. It also writes any export safely.
package export

import (
	"bufio"
	"crypto/rand"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/natefinch/atomic"

	"github.com/frameloop/frameloop/internal/view/words"
	"github.com/frameloop/frameloop/trace"
)

// An Exporter takes a run's events, and then writes one file.
type Exporter interface {
	Add(trace.Event)
	// Encode is called once, when the run is over.
	Encode(io.Writer) error
}

// WriteFile writes a file whole or not at all: a file that was there stays until the new one is complete.
func WriteFile(name string, encode func(io.Writer) error) error {
	if err := writeFile(name, encode); err != nil {
		return unwritable(name, err)
	}
	return nil
}

func unwritable(name string, err error) error {
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathErr.Err // its path may be the temporary file's
	}
	return words.Say("export.unwritable").Text("file", name).Phrase("reason", words.Of(err)).Wrap(err)
}

func writeFile(name string, encode func(io.Writer) error) error {
	old, err := os.Stat(name)
	exists := err == nil
	if exists && !old.Mode().IsRegular() { // a pipe or a device must not be replaced
		return fill(name, os.O_WRONLY, 0, encode)
	}
	mode := fs.FileMode(0o666)
	if _, err := os.Readlink(name); err == nil && !exists { // nor a link to a file that is still to be made
		return fill(name, os.O_WRONLY|os.O_CREATE, mode, encode)
	}
	if exists {
		mode = old.Mode().Perm()
		if name, err = filepath.EvalSymlinks(name); err != nil {
			return err
		}
	}
	temporary := filepath.Join(filepath.Dir(name), ".frameloop-"+rand.Text())
	if err = fill(temporary, os.O_WRONLY|os.O_CREATE|os.O_EXCL, mode, encode); err == nil {
		err = atomic.ReplaceFile(temporary, name)
	}
	if err != nil {
		_ = os.Remove(temporary) // the first error is the one to tell
	}
	return err
}

func fill(name string, flags int, mode fs.FileMode, encode func(io.Writer) error) error {
	file, err := os.OpenFile(name, flags, mode)
	if err != nil {
		return err
	}
	buffer := bufio.NewWriter(file)
	if err = encode(buffer); err == nil {
		err = buffer.Flush()
	}
	return errors.Join(err, file.Close())
}
