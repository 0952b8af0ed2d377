package inside

import (
	"reflect"
	_ "unsafe" // for go:linkname

	"github.com/dop251/goja"
	"github.com/dop251/goja/unistring"

	"github.com/frameloop/frameloop/internal/js/inside/mirror"
)

type (
	regexpPattern struct{}
	regexpResult  struct {
		indexes []int
		groups  []string
	}
)

//go:linkname findSubmatchIndex github.com/dop251/goja.(*regexpPattern).findSubmatchIndex
func findSubmatchIndex(p *regexpPattern, subject goja.String, start int) (regexpResult, int)

// Source returns the text that a regular expression shows, to read or replace. It has no part in matching.
func Source(regexp *goja.Object) *goja.String {
	return mirror.At[goja.String](mirror.Implementation(regexp), "source")
}

// A Group is where part of a match is. Start is negative if the group took no part.
type Group struct {
	Name       string
	Start, End int
}

// Groups returns those of the first match from an index on, the whole match first. It leaves lastIndex alone.
func Groups(regexp *goja.Object, subject goja.String, from int) []Group {
	found, _ := findSubmatchIndex((*regexpPattern)(mirror.Named(mirror.Implementation(regexp), "pattern").UnsafePointer()), subject, from)
	groups := make([]Group, len(found.groups))
	for i, name := range found.groups {
		groups[i] = Group{name, found.indexes[2*i], found.indexes[2*i+1]}
	}
	return groups
}

// Getter returns that of an accessor of one of goja's prototypes.
func Getter(o *goja.Object, name unistring.String) *goja.Object {
	property := (*mirror.At[map[unistring.String]goja.Value](mirror.Implementation(o), "values"))[name]
	return *mirror.At[*goja.Object](reflect.ValueOf(property).Elem(), "getterFunc")
}
