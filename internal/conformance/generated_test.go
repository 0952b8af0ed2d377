package conformance

import (
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/frameloop/frameloop/internal/run/program"
)

var (
	realNode   = flag.String("node", "", "record generated programs anew with this Node 24")
	realNode10 = flag.String("node10", "", "record generated programs anew with this Node 10")
	seedCount  = flag.Int("seeds", 50, "how many programs of each family to record")
)

// Line n of a family's file is what real Node printed for the seed n. Each program prints one line.
func TestGeneratedProgramsPrintWhatNodeDid(t *testing.T) {
	for _, f := range families {
		t.Run(f.name, func(t *testing.T) {
			recording, host, node := filepath.Join("testdata", "generated", f.name+".txt"), program.Node, *realNode
			if f.node10 {
				host, node = program.Node10, *realNode10
			}
			if node != "" {
				f.record(t, node, recording)
			}
			for i, want := range strings.Split(strings.TrimSuffix(string(read(t, recording)), "\n"), "\n") {
				t.Run(strconv.Itoa(i+1), func(t *testing.T) {
					got, stderr := printed(t, program.Config{File: f.write(t, i+1), Host: host})
					if strings.Join(got, "\n") != want {
						t.Errorf("%s\nprinted %s\nNode:   %s\n%s", f.program(i+1), strings.Join(got, "\n"), want, stderr)
					}
				})
			}
		})
	}
}

func (f family) write(t *testing.T, seed int) (file string) {
	t.Helper()
	file = filepath.Join(t.TempDir(), fmt.Sprint(seed, f.extension))
	if err := os.WriteFile(file, []byte(f.program(seed)), 0o600); err != nil {
		t.Fatal(err)
	}
	return file
}

func (f family) record(t *testing.T, node, recording string) {
	t.Helper()
	var lines []byte
	for seed := 1; seed <= *seedCount; seed++ {
		line, err := exec.CommandContext(t.Context(), node, f.write(t, seed)).Output()
		if err != nil {
			t.Fatalf("%s\n%v", f.program(seed), err)
		}
		lines = append(lines, line...)
	}
	if err := os.WriteFile(recording, lines, 0o600); err != nil {
		t.Fatal(err)
	}
}
