package animation

import (
	"math"

	"github.com/frameloop/frameloop/internal/render/css"
)

// ease applies an easing function, of which nil is the linear one. before says
// that the animation has yet to reach x, which decides a step that falls exactly there.
//
// https://drafts.csswg.org/css-easing/
func ease(f *css.Value, x float64, before bool) float64 {
	if f == nil {
		return x
	}
	switch f.Text {
	case "ease":
		return bezier(0.25, 0.1, 0.25, 1, x)
	case "ease-in":
		return bezier(0.42, 0, 1, 1, x)
	case "ease-out":
		return bezier(0, 0, 0.58, 1, x)
	case "ease-in-out":
		return bezier(0.42, 0, 0.58, 1, x)
	case "cubic-bezier":
		return bezier(f.Items[0].Resolve(0), f.Items[2].Resolve(0), f.Items[4].Resolve(0), f.Items[6].Resolve(0), x)
	case "step-start", "step-end":
		return steps(1, f.Is("step-start"), f.Is("step-end"), x, before)
	case "steps":
		first, both := f.Has("start") || f.Has("jump-start"), f.Has("jump-both")
		return steps(f.Items[0].Number, first || both, !first && !f.Has("jump-none"), x, before)
	}
	if f.Kind == css.Function {
		return piecewise(f.Arguments(), x)
	}
	return x
}

func bezier(x1, y1, x2, y2, x float64) float64 {
	// Past its ends, the curve goes on along its tangents.
	switch {
	case x <= 0 && x1 > 0:
		return x * y1 / x1
	case x <= 0 && y1 == 0 && x2 > 0:
		return x * y2 / x2
	case x >= 1 && x2 < 1:
		return 1 + (x-1)*(y2-1)/(x2-1)
	case x >= 1 && y2 == 1 && x1 < 1:
		return 1 + (x-1)*(y1-1)/(x1-1)
	case x <= 0 || x >= 1:
		return max(0, min(x, 1))
	}
	at := func(a, b, t float64) float64 { return 3*(1-t)*t*((1-t)*a+t*b) + t*t*t }
	low, high := 0.0, 1.0
	for range 36 {
		if middle := (low + high) / 2; at(x1, x2, middle) < x {
			low = middle
		} else {
			high = middle
		}
	}
	return at(y1, y2, high)
}

func steps(count float64, jumpsAtStart, jumpsAtEnd bool, x float64, before bool) float64 {
	step, jumps := math.Floor(x*count), count-1
	if before && step == x*count {
		step--
	}
	if jumpsAtStart {
		step, jumps = step+1, jumps+1
	}
	if jumpsAtEnd {
		jumps++
	}
	if x >= 0 {
		step = max(step, 0)
	}
	if x <= 1 {
		step = min(step, jumps)
	}
	return step / jumps
}

// piecewise is linear() with stops.
func piecewise(stops []*css.Value, x float64) float64 {
	var inputs, outputs []float64
	greatest := math.Inf(-1)
	for i, stop := range stops {
		parts := stop.Parts()
		if len(parts) == 1 {
			inputs, outputs = append(inputs, math.NaN()), append(outputs, parts[0].Resolve(0))
			if i == 0 {
				inputs[0], greatest = 0, 0
			}
		}
		for _, input := range parts[1:] {
			greatest = max(greatest, input.Resolve(1))
			inputs, outputs = append(inputs, greatest), append(outputs, parts[0].Resolve(0))
		}
	}
	if last := len(inputs) - 1; math.IsNaN(inputs[last]) {
		inputs[last] = max(greatest, 1)
	}
	spread(inputs)
	i := 0
	for i+2 < len(inputs) && inputs[i+1] <= x {
		i++
	}
	if inputs[i] == inputs[i+1] {
		return outputs[i+1]
	}
	return outputs[i] + (outputs[i+1]-outputs[i])*(x-inputs[i])/(inputs[i+1]-inputs[i])
}

// spread spaces each run of NaN evenly between its neighbours. The first and last must be numbers.
func spread(numbers []float64) {
	known := 0
	for i, number := range numbers {
		if !math.IsNaN(number) {
			for j := known + 1; j < i; j++ {
				numbers[j] = numbers[known] + (number-numbers[known])*float64(j-known)/float64(i-known)
			}
			known = i
		}
	}
}
