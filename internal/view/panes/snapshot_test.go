package panes_test

import (
	"bytes"
	"encoding/json"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/frameloop/frameloop/internal/view/history"
	"github.com/frameloop/frameloop/internal/view/panes"
)

var update = flag.Bool("update", false, "rewrite the snapshots in testdata")

// outline writes JSON with a line for each row. It leaves out IDs, steps and times, which any change to a host moves.
func outline(t *testing.T, name string, data json.RawMessage, indent string) string {
	d := json.NewDecoder(bytes.NewReader(data))
	open, _ := d.Token()
	var own, nested string
	for d.More() {
		key := "-"
		if open == json.Delim('{') {
			token, _ := d.Token()
			key = token.(string)
		}
		var value json.RawMessage
		if err := d.Decode(&value); err != nil {
			t.Fatal(err)
		}
		switch {
		case slices.Contains([]string{"id", "step", "pos", "focus", "left"}, key):
		case value[0] == '{' || bytes.HasPrefix(value, []byte("[{")):
			nested += outline(t, key, value, indent+"  ")
		default:
			own += fmt.Sprintf(" %s=%s", key, value)
		}
	}
	return indent + name + own + "\n" + nested
}

func TestSnapshots(t *testing.T) {
	for _, c := range []struct {
		file, click string
		show        func(panes.View) []any
	}{
		{"queues.js", "", func(v panes.View) []any { return []any{v.Source, v.Loop} }},
		{"click.html", "click #inner", func(v panes.View) []any { return []any{v.Tree, v.Page} }},
		{"phases.cjs", "", func(v panes.View) []any { return []any{v.Loop, v.Phases, v.Pool} }},
	} {
		t.Run(c.file, func(t *testing.T) {
			source, err := os.ReadFile(filepath.Join("testdata", c.file))
			if err != nil {
				t.Fatal(err)
			}
			h := record(t, c.file, string(source), c.click)
			var got strings.Builder
			for _, model := range c.show(panes.At(h, panes.Request{Viewpoint: at(printing(t, h, "here")), Jobs: 3})) {
				var data bytes.Buffer
				encoder := json.NewEncoder(&data)
				encoder.SetEscapeHTML(false)
				if err := encoder.Encode(model); err != nil {
					t.Fatal(err)
				}
				got.WriteString(outline(t, strings.TrimLeft(fmt.Sprintf("%T", model), "*"), data.Bytes(), ""))
			}
			path := filepath.Join("testdata", c.file+".txt")
			if *update {
				if err := os.WriteFile(path, []byte(got.String()), 0o644); err != nil {
					t.Fatal(err)
				}
			}
			want, _ := os.ReadFile(path)
			if diff := cmp.Diff(string(want), got.String()); diff != "" {
				t.Errorf("%s differs; -update rewrites it:\n%s", path, diff)
			}
		})
	}
}

func at(c history.Cursor) panes.Viewpoint { return panes.Viewpoint{Cursor: c} }
