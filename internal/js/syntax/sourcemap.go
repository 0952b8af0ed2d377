package syntax

import (
	"encoding/json"
	"errors"
	"net/url"
	"path"
	"slices"
	"strings"
	"unicode/utf16"

	"github.com/dop251/goja/file"
	"github.com/go-sourcemap/sourcemap"

	"github.com/frameloop/frameloop/trace"
)

// mappedScheme starts each source's name in a map. goja rewrites a name that is a path, and leaves a URL alone.
const mappedScheme = "source:"

// A Map leads from a script back to the files that it was made from.
//
// https://tc39.es/ecma426/
type Map struct {
	// Originals are those of the files whose text is known.
	Originals []Original
	positions *sourcemap.Consumer
}

// An Original is a file as the user wrote it.
type Original struct{ Name, Text string }

type rawMap struct {
	SourceRoot, Mappings    string
	Sources, SourcesContent []string
	Sections                []json.RawMessage
}

var (
	rawMaps Memo[string, rawMap]
	// positions are by a map's mappings, its sources' names, and the script.
	positions Memo[[3]string, *sourcemap.Consumer]
)

// ParseMap reads a script's source map. locate gives the name to show for each source, and its text in case the map lacks that.
// Departure: an index map, which has sections, is refused.
func ParseMap(data, script string, locate func(source string) (name string, text func() string)) (*Map, error) {
	raw, known := rawMaps.Get(data)
	if !known {
		if err := json.Unmarshal([]byte(data), &raw); err != nil {
			return nil, err
		}
		rawMaps.Put(data, raw.Mappings, raw)
	}
	raw.Sources = slices.Clone(raw.Sources)
	if len(raw.Sections) > 0 {
		return nil, errors.ErrUnsupported
	}
	m := new(Map)
	for i, source := range raw.Sources {
		if raw.SourceRoot != "" && !path.IsAbs(source) {
			source = strings.TrimSuffix(raw.SourceRoot, "/") + "/" + source
		}
		name, read := locate(source)
		original := Original{Name: name}
		if i < len(raw.SourcesContent) {
			original.Text = raw.SourcesContent[i]
		}
		if original.Text == "" {
			original.Text = read()
		}
		if raw.Sources[i] = mappedScheme + url.QueryEscape(name); original.Text != "" {
			m.Originals = append(m.Originals, original)
		}
	}
	if strings.Trim(raw.Mappings, ";") == "" { // a file of types alone has no positions to find
		return m, nil
	}
	job := [...]string{raw.Mappings, strings.Join(raw.Sources, " "), script}
	if m.positions, known = positions.Get(job); known {
		return m, nil
	}
	// The library finds nothing past its last mapping, so it gets one more, beyond the script's end.
	last := strings.Repeat(";", 2+strings.Count(script, "\n")) + "AAAA"
	// It also drops those that lead to the very start of a file, so a first one moves them all a line down.
	first := "AACA"
	if raw.Mappings[0] != ';' {
		first += ","
	}
	plain, _ := json.Marshal(map[string]any{"sources": raw.Sources, "mappings": first + raw.Mappings + last})
	var err error
	if m.positions, err = sourcemap.Parse("", plain); err == nil {
		positions.Put(job, script, m.positions)
	}
	return m, err
}

// original returns where a map says that the code at an offset came from.
func original(f *file.File, offset int) trace.Position {
	text := f.Source()
	start, column := strings.LastIndexByte(text[:offset], '\n')+1, 0
	for _, r := range strings.TrimLeft(text[start:offset], filler) {
		column += utf16.RuneLen(r)
	}
	// goja asks the map with a column of bytes that counts from 1. The map's are UTF-16 units, from 0.
	pos := ask(f, start+max(column-1, 0))
	if escaped, mapped := strings.CutPrefix(pos.Filename, mappedScheme); mapped {
		pos.Filename, _ = url.QueryUnescape(escaped)
		pos.Line--
	}
	return trace.Position{File: pos.Filename, Line: int32(pos.Line), Column: int32(pos.Column + 1)}
}

// ask is f.Position, for a file whose map may name a source that it does not have. The library would panic at that.
func ask(f *file.File, offset int) (pos file.Position) {
	defer func() {
		if recover() != nil {
			pos = file.Position{Filename: mappedScheme + url.QueryEscape(f.Name()), Line: 2}
		}
	}()
	return f.Position(offset)
}
