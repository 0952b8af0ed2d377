package inspect

import (
	"strings"

	"github.com/dop251/goja"

	"github.com/frameloop/frameloop/internal/js"
)

// Format is util.format: it fills in the first argument's % codes, and adds the other arguments after it.
//
// https://nodejs.org/api/util.html#utilformatformat-args
func (p *Printer) Format(args ...goja.Value) string { return p.FormatWith(p.Defaults(), args...) }

// FormatWith is util.formatWithOptions.
func (p *Printer) FormatWith(options Options, args ...goja.Value) string {
	var out strings.Builder
	separator, hasTemplate := "", len(args) > 0 && goja.IsString(args[0])
	if hasTemplate && len(args) > 1 {
		args, separator = p.substitute(&out, options, args[0].String(), args[1:]), " "
	}
	for _, v := range args {
		out.WriteString(separator)
		if p.Legacy && !hasTemplate { // then Node 10 quotes strings too
			out.WriteString(p.Inspect(v, options))
		} else {
			out.WriteString(p.plain(v, options))
		}
		separator = " "
	}
	return out.String()
}

func (p *Printer) plain(v goja.Value, options Options) string {
	if _, ok := v.(*goja.Object); ok {
		return p.Inspect(v, options)
	}
	return Primitive(v)
}

// substitute writes template, and returns the arguments that it did not use.
func (p *Printer) substitute(out *strings.Builder, options Options, template string, args []goja.Value) []goja.Value {
	for {
		before, after, found := strings.Cut(template, "%")
		out.WriteString(before)
		switch {
		case !found:
			return args
		case strings.HasPrefix(after, "%"):
			out.WriteByte('%')
			after = after[1:]
		case after != "" && len(args) > 0 && strings.ContainsRune("sdifjoOc", rune(after[0])):
			out.WriteString(p.code(after[0], args[0], options))
			args, after = args[1:], after[1:]
		default:
			out.WriteByte('%')
		}
		template = after
	}
}

func (p *Printer) code(code byte, v goja.Value, options Options) string {
	rt := p.Engine.Runtime()
	_, isSymbol := v.(*goja.Symbol)
	switch {
	case code == 'c': // CSS, which a terminal has no use for
		return ""
	case code == 's':
		if o, ok := v.(*goja.Object); ok && (p.Legacy || js.IsFunction(o) || p.hasOwnToString(o)) {
			return v.String()
		}
		options.Depth = 0
		return p.plain(v, options)
	case code == 'j':
		return p.Engine.Internal("value", `
			try {
				return JSON.stringify(value);
			} catch (error) {
				if (/circular/i.test(error?.message)) return '[Circular]';
				throw error;
			}`, v).String()
	case code == 'o':
		options.Depth, options.ShowHidden = 4, true
		return p.Inspect(v, options)
	case code == 'O':
		return p.Inspect(v, options)
	case isSymbol:
		return "NaN"
	case goja.IsBigInt(v) && code != 'f':
		return Primitive(v)
	case code == 'i':
		return Primitive(p.Engine.Invoke(rt.Get("parseInt"), nil, v))
	case code == 'f':
		return Primitive(p.Engine.Invoke(rt.Get("parseFloat"), nil, v))
	}
	return Primitive(v.ToNumber())
}

// hasOwnToString reports whether a script wrote o's toString.
func (p *Printer) hasOwnToString(o *goja.Object) bool {
	for _, method := range []goja.Value{o.Get("toString"), o.GetSymbol(goja.SymToPrimitive)} {
		if _, pos := p.Engine.Describe(method); pos.Line != 0 {
			return true
		}
	}
	return false
}
