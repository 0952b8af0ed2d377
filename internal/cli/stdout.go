package cli

import (
	"errors"
	"io/fs"
	"os"
	"sync"

	"github.com/frameloop/frameloop/internal/view/words"
)

// stdout is standard output. It keeps its first error, so that a command fails however it printed.
type stdout struct {
	file *os.File
	mu   sync.Mutex
	err  error
}

// Write writes nothing after a failure, so that the output has no gap in it.
func (s *stdout) Write(p []byte) (int, error) {
	if err := s.failure(); err != nil {
		return 0, err
	}
	n, err := s.file.Write(p)
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		s.mu.Lock()
		defer s.mu.Unlock()
		s.err = words.Say("cli.stdout-failed").Phrase("reason", words.Of(pathErr.Err)).Wrap(pathErr.Err)
		return n, s.err
	}
	return n, err
}

// Fd lets a command ask whether it prints to a terminal.
func (s *stdout) Fd() uintptr { return s.file.Fd() }

func (s *stdout) failure() error {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.err
}
