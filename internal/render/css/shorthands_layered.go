package css

import (
	"cmp"
	"slices"
)

// readLayers reads comma-separated layers, and returns a comma-separated list for each longhand.
func readLayers(longhands []*Property, tokens []token, read func([]token) []*Value) []*Value {
	lists := make([][]*Value, len(longhands))
	given := make([]bool, len(longhands))
	layers := split(tokens, ",")
	for _, layer := range layers {
		values := read(layer)
		if values == nil {
			return nil
		}
		for i, longhand := range longhands {
			lists[i] = append(lists[i], cmp.Or(values[i], longhand.Initial()))
			given[i] = given[i] || values[i] != nil
		}
	}
	values := make([]*Value, len(longhands))
	for i, list := range lists {
		if given[i] || len(layers) > 1 {
			values[i] = Join(list, ",")
		}
	}
	return values
}

// writeLayers is the reverse of readLayers. The list at index lead gives the number of layers.
func writeLayers(values []*Value, lead int, write func(layer []*Value, last bool) *Value) *Value {
	lists := make([][]*Value, len(values))
	for i, v := range values {
		lists[i] = v.Commas()
	}
	layers := make([]*Value, len(lists[lead]))
	for n := range layers {
		layer := make([]*Value, len(values))
		for i, list := range lists {
			layer[i] = list[n%len(list)]
		}
		layers[n] = write(layer, n == len(layers)-1)
	}
	return Join(layers, ",")
}

// readLayered reads transition or animation. The name comes last among the
// longhands, so it gets only the word that no other takes.
func readLayered(p *Property, tokens []token) []*Value {
	return readLayers(p.Longhands, tokens, func(layer []token) []*Value { return readEach(p.Longhands, layer) })
}

func writeLayered(p *Property, values []*Value, computed bool) *Value {
	return writeLayers(values, len(values)-1, func(layer []*Value, _ bool) *Value {
		longhands, duration := p.Longhands, 0
		if p.Name == "transition" {
			// The property is written first, and the behaviour last.
			longhands, duration = slices.Clone(longhands), 1
			longhands[0], longhands[4] = longhands[4], longhands[0]
			layer[0], layer[4] = layer[4], layer[0]
		} else if !computed {
			if layer[0] == longhands[0].Initial() {
				layer[0] = NewKeyword("auto")
			}
			return NewList(layer...)
		}
		var written []*Value
		for i, v := range layer {
			// A delay is only known for one by the duration before it.
			if !longhands[i].isInitial(v) || i == duration && layer[i+2].Number != 0 {
				written = append(written, v)
			}
		}
		switch {
		case len(written) > 0:
			return NewList(written...)
		case p.Name == "transition":
			return layer[0]
		}
		return layer[len(layer)-1]
	})
}

func readPositions(p *Property, tokens []token) []*Value {
	return readLayers(p.Longhands, tokens, func(layer []token) []*Value {
		if x, y, rest := parsePosition(layer); x != nil && len(rest) == 0 {
			return []*Value{x, y}
		}
		return nil
	})
}

func writePositions(_ *Property, values []*Value, _ bool) *Value {
	return writeLayers(values, 0, func(layer []*Value, _ bool) *Value { return NewList(layer...) })
}

// https://drafts.csswg.org/css-backgrounds/#background
func readBackground(p *Property, tokens []token) []*Value {
	if color := p.Longhands[8].term().parse(tokens); color != nil {
		return []*Value{8: color}
	}
	item := func(i int) *term { return p.Longhands[i].item() }
	terms := []*term{
		item(0), syntaxOf("<position> [ / [ cover | contain | [ <length-percentage+> | auto ] {1,2} ] ] ?"),
		item(4), item(5), item(6), item(7), item(8),
	}
	var color *Value
	values := readLayers(p.Longhands[:8], tokens, func(layer []token) []*Value {
		found, rest := matchEach(terms, layer)
		if len(rest) > 0 || len(layer) == 0 || color != nil {
			return nil
		}
		values := []*Value{0: found[0], 4: found[2], 5: found[3], 6: found[4], 7: cmp.Or(found[5], found[4])}
		if color = found[6]; found[1] != nil {
			place := found[1].Items
			if values[1], values[2] = place[0], place[1]; len(place) > 2 {
				values[3] = NewList(place[3:]...)
			}
		}
		return values
	})
	if values == nil {
		return nil
	}
	return append(values, color)
}

func writeBackground(p *Property, values []*Value, computed bool) *Value {
	color := values[8]
	return writeLayers(values[:8], 0, func(layer []*Value, last bool) *Value {
		set := func(i int) bool { return !p.Longhands[i].isInitial(layer[i]) }
		place := NewList(layer[1], layer[2])
		if computed || set(3) {
			place = Join([]*Value{place, layer[3]}, "/")
		}
		var written []*Value
		add := func(wanted bool, v ...*Value) {
			if wanted {
				written = append(written, v...)
			}
		}
		if computed {
			add(last, color)
			return NewList(append(written, layer[0], layer[4], layer[5], place, layer[6], layer[7])...)
		}
		add(set(0), layer[0])
		add(set(1) || set(2) || set(3), place)
		add(set(4), layer[4])
		add(set(5), layer[5])
		add(set(6) || set(7), layer[6], layer[7])
		add(last && color != p.Longhands[8].Initial(), color)
		add(len(written) == 0, layer[0])
		return NewList(written...)
	})
}
