package cssom

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"github.com/frameloop/frameloop/internal/js/idl"
	"github.com/frameloop/frameloop/internal/render/animation"
	"github.com/frameloop/frameloop/internal/render/css"
)

// readKeyframes takes a list of keyframes, or an object that has a list of values for each property.
//
// https://drafts.csswg.org/web-animations-1/#processing-a-keyframes-argument
func (o *CSSOM) readKeyframes(in idl.Input) []animation.Keyframe {
	keyframes := []animation.Keyframe{}
	switch {
	case in.Nullish():
	case in.Iterable():
		keyframes = append(keyframes, idl.Sequence(in, readKeyframe)...)
	default:
		keyframes = append(keyframes, readColumns(in)...)
	}
	previous := 0.0
	for _, k := range keyframes {
		switch {
		case k.Offset < 0 || k.Offset > 1:
			panic(in.TypeError("Offsets must be null or in the range [0,1]."))
		case k.Offset < previous:
			panic(in.TypeError("Offsets must be monotonically non-decreasing."))
		case !math.IsNaN(k.Offset):
			previous = k.Offset
		}
	}
	return keyframes
}

// eachProperty visits the members that name a property which can be animated.
// Longhands come after their shorthands, so that they win.
func eachProperty(in idl.Input, visit func(*css.Property, idl.Input)) {
	members := in.Dict()
	if in.Nullish() {
		return
	}
	for _, name := range slices.Sorted(slices.Values(in.Object().Keys())) {
		if p := propertyOfMember(name); p != nil && animation.Animatable(p) {
			visit(p, members.Get(name))
		}
	}
}

func propertyOfMember(member string) *css.Property {
	if strings.HasPrefix(member, "--") {
		return css.Lookup(member)
	}
	var name []rune
	for _, r := range strings.Replace(member, "cssFloat", "float", 1) {
		if r == '-' {
			return nil
		} else if r >= 'A' && r <= 'Z' {
			name = append(name, '-')
		}
		name = append(name, r)
	}
	return css.Lookup(string(name))
}

func readComposite(in idl.Input) string {
	return strings.TrimPrefix(in.Enum("CompositeOperationOrAuto", "auto", "replace", "add", "accumulate"), "auto")
}

func declare(k *animation.Keyframe, p *css.Property, text string) {
	block := css.Block{Declarations: k.Declarations}
	block.Set(css.Options{}.Parse(nil, p, text), false)
	k.Declarations = block.Declarations
}

func readKeyframe(in idl.Input) animation.Keyframe {
	d := in.Dict()
	k := animation.Keyframe{
		Composite: readComposite(d.Get("composite")), Easing: readEasing(d.Get("easing")), Offset: optionalNumber(d.Get("offset")),
	}
	eachProperty(in, func(p *css.Property, value idl.Input) { declare(&k, p, value.String()) })
	return k
}

// oneOrMany converts a sequence, or a single value as a sequence of one.
func oneOrMany[V any](in idl.Input, convert func(idl.Input) V) []V {
	if in.Iterable() {
		return idl.Sequence(in, convert)
	}
	return []V{convert(in)}
}

func readColumns(in idl.Input) []animation.Keyframe {
	d := in.Dict()
	composites, easings := oneOrMany(d.Get("composite"), readComposite), oneOrMany(d.Get("easing"), readEasing)
	offsets := oneOrMany(d.Get("offset"), optionalNumber)

	var keyframes []animation.Keyframe
	eachProperty(in, func(p *css.Property, values idl.Input) {
		texts := oneOrMany(values, idl.Input.String)
		for i, text := range texts {
			offset := 1.0
			if len(texts) > 1 {
				offset = float64(i) / float64(len(texts)-1)
			}
			at, found := slices.BinarySearchFunc(keyframes, offset, func(k animation.Keyframe, offset float64) int { return cmp.Compare(k.Offset, offset) })
			if !found {
				keyframes = slices.Insert(keyframes, at, animation.Keyframe{Offset: offset})
			}
			declare(&keyframes[at], p, text)
		}
	})
	for i := range keyframes {
		k := &keyframes[i]
		switch {
		case i < len(offsets) && !math.IsNaN(offsets[i]):
			k.Offset = offsets[i]
		case !d.Get("offset").Missing():
			k.Offset = math.NaN()
		default:
			k.Spaced = true
		}
		if len(easings) > 0 {
			k.Easing = easings[i%len(easings)]
		}
		if len(composites) > 0 {
			k.Composite = composites[i%len(composites)]
		}
	}
	return keyframes
}

// Departure: a shorthand comes back as its longhands.
func (o *CSSOM) writeKeyframes(keyframes []animation.Keyframe) idl.Value {
	r := o.realm
	offsets := (&animation.Effect{Keyframes: keyframes}).Offsets()
	var records []idl.Value
	for i, k := range keyframes {
		if k.Spaced {
			k.Offset = math.NaN()
		}
		fields := []idl.Field{
			{Name: "offset", Value: o.timeValue(k.Offset)}, {Name: "easing", Value: r.String(easingText(k.Easing))},
			{Name: "composite", Value: r.String(cmp.Or(k.Composite, "auto"))},
		}
		for _, d := range k.Declarations {
			name := d.Property.Name
			if !d.Property.IsCustom() {
				name = camelCase(name)
			}
			fields = append(fields, idl.Field{Name: name, Value: r.String(d.Value.String())})
		}
		records = append(records, r.Record(append(fields, idl.Field{Name: "computedOffset", Value: r.Float(offsets[i])})...))
	}
	return idl.Array(r, records, func(v idl.Value) idl.Value { return v })
}
