package main

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/frameloop/frameloop/internal/base/tables/located"
)

func (b builder) engines() error {
	scratch, err := os.MkdirTemp("", "frameloop-web")
	if err != nil {
		return err
	}
	defer os.RemoveAll(scratch) //nolint:errcheck // it is only a temporary folder
	self, err := os.Executable()
	if err != nil {
		return err
	}
	methods, err := scriptMethods(filepath.Join(b.folder, "..", "internal"))
	if err != nil {
		return err
	}
	environment := append(os.Environ(), "GOOS=js", "GOARCH=wasm", methodsVariable+"="+strings.Join(methods, " "))
	// Inlining makes the engine a fifth larger. Go's own packages keep it, since they gain the most and grow the least.
	flags := append([]string{"-gcflags=github.com/...=-l", "-gcflags=golang.org/...=-l"}, patchFlags(methods)...)
	flags = append(flags, "-trimpath", "-buildvcs=false", "-ldflags=-s -w", "-toolexec="+strconv.Quote(filepath.ToSlash(self))+" "+wrapperArgument)
	var tables [][]byte
	for name, set := range located.Sets() {
		tables = append(tables, set...)
		b.addPacked(name, slices.Concat(set...))
	}
	for _, part := range []struct {
		name, tags string
		without    [][]byte
	}{{"engine", "site", tables}, {"transform", "", nil}} {
		out := filepath.Join(scratch, part.name)
		command := exec.Command("go", slices.Concat([]string{"build", "-tags=" + part.tags, "-o", out}, flags, []string{"./" + part.name})...)
		command.Dir, command.Env, command.Stderr = b.folder, environment, os.Stderr
		if err := command.Run(); err != nil {
			return fmt.Errorf("compiling the %s: %w", part.name, err)
		}
		module, err := os.ReadFile(out)
		if err == nil {
			module, err = joinData(module, part.without)
		}
		if err != nil {
			return err
		}
		b.addPacked(part.name+".wasm", module)
	}
	return nil
}

const (
	headerBytes = 8
	dataSection = 11
	i32Const    = 0x41
	end         = 0x0b
)

// joinData makes one segment of a module's data. The linker cuts the zeros out, which leaves 100,000 segments
// whose addresses compress far worse than the zeros would. It puts zeros in place of the tables in without.
//
// https://webassembly.github.io/spec/core/binary/modules.html#data-section
func joinData(module []byte, without [][]byte) ([]byte, error) {
	joined := slices.Clone(module[:headerBytes])
	for r := bytes.NewBuffer(module[headerBytes:]); r.Len() > 0; {
		id, section := r.Next(1)[0], vector(r)
		if id == dataSection {
			memory, err := memoryOf(bytes.NewBuffer(section))
			if err != nil {
				return nil, err
			}
			for _, table := range without {
				at := bytes.Index(memory, table)
				if at < 0 || bytes.Contains(memory[at+1:], table) {
					return nil, fmt.Errorf("the engine does not have a table of %d bytes exactly once", len(table))
				}
				clear(memory[at : at+len(table)])
			}
			const segments, active, address = 1, 0, 0
			section = append(binary.AppendUvarint([]byte{segments, active, i32Const, address, end}, uint64(len(memory))), memory...)
		}
		joined = append(binary.AppendUvarint(append(joined, id), uint64(len(section))), section...)
	}
	return joined, nil
}

func memoryOf(section *bytes.Buffer) (memory []byte, err error) {
	for range number(section) {
		kind, address, closing := section.Next(2), number(section), section.Next(1) // an address is never negative
		if !bytes.Equal(kind, []byte{0, i32Const}) || !bytes.Equal(closing, []byte{end}) {
			return nil, errors.New("this Go's linker writes data in a way that joinData does not know")
		}
		data := vector(section)
		memory = append(memory, make([]byte, max(0, address+len(data)-len(memory)))...)
		copy(memory[address:], data)
	}
	return memory, nil
}

func number(r *bytes.Buffer) int {
	n, _ := binary.ReadUvarint(r) // the linker has just written it
	return int(n)
}

func vector(r *bytes.Buffer) []byte { return r.Next(number(r)) }
