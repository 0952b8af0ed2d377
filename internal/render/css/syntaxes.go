package css

// namedSyntax returns what <name> stands for in a syntax, or "" for a primitive type.
func namedSyntax(name string) string {
	for _, named := range namedSyntaxes {
		if named[0] == name {
			return named[1]
		}
	}
	return ""
}

var namedSyntaxes = [...][2]string{
	{"size", "<length-percentage+> | min-content | max-content | fit-content | stretch | -webkit-fill-available"},
	{"offset", "<length-percentage> | auto"},
	{"amount", "<number+> | <percentage+>"},
	{"factor", "<number> | <percentage>"},
	{"box", "border-box | padding-box | content-box"},
	{"line-width", "<length+> | thin | medium | thick"},
	{"line-style", "none | hidden | solid | dotted | dashed | double | groove | ridge | inset | outset"},
	{"overflow", "visible | hidden | clip | scroll | auto | overlay"},
	{"shadow", "<color> ? && [ <length> {2,2} [ <length+> <length> ? ] ? ] && inset ?"},
	{"text-shadow", "<color> ? && [ <length> {2,2} <length+> ? ]"},
	{"counters", "none | [ <name> <integer> ? ] +"},
	{"family", `<string> | <name> +`},

	{"baseline", "[ first | last ] ? baseline"},
	{"content-alignment", `normal | <baseline> | space-between | space-around | space-evenly | stretch |
		[ safe | unsafe ] ? [ center | start | end | flex-start | flex-end | left | right ]`},
	{"self-alignment", `normal | stretch | <baseline> | anchor-center |
		[ safe | unsafe ] ? [ center | start | end | self-start | self-end | flex-start | flex-end | left | right ]`},

	{"inflexible", "<length-percentage+> | min-content | max-content | auto"},
	{"track", "<inflexible> | <flex+> | minmax( <inflexible> , [ <inflexible> | <flex+> ] ) | fit-content( <length-percentage+> )"},
	{"repeat", "repeat( [ <count> | auto-fill | auto-fit ] , [ <line-names> ? <track> ] + <line-names> ? )"},
	{"tracks", "none | [ <line-names> ? [ <track> | <repeat> ] ] + <line-names> ?"},
	{"grid-line", "auto | span && [ <count> || <line-name> ] | <integer> || <line-name>"},

	{"color-space", "in <name> [ [ shorter | longer | increasing | decreasing ] hue ] ?"},
	{"stops", "[ <color> <length-percentage> {0,2} [ , <length-percentage> ] ? ] #"},
	{"linear", "[ [ [ <angle> | to [ [ left | right ] || [ top | bottom ] ] ] || <color-space> ] , ] ? <stops>"},
	{"old-linear", "[ [ <angle> | [ left | right ] || [ top | bottom ] ] , ] ? <stops>"},
	{"extent", "closest-side | closest-corner | farthest-side | farthest-corner | <length-percentage+> {1,2}"},
	{"radial", "[ [ [ circle | ellipse ] || <extent> || at <position> || <color-space> ] , ] ? <stops>"},
	{"conic", "[ [ from <angle> || at <position> || <color-space> ] , ] ? [ <color> [ <angle> | <percentage> ] {0,2} ] #"},
	{"image", `<url> | linear-gradient( <linear> ) | repeating-linear-gradient( <linear> ) |
		radial-gradient( <radial> ) | repeating-radial-gradient( <radial> ) |
		conic-gradient( <conic> ) | repeating-conic-gradient( <conic> ) | -webkit-linear-gradient( <old-linear> )`},

	{"rounding", "round <length-percentage+> {1,4} [ / <length-percentage+> {1,4} ] ?"},
	{"radius", "<length-percentage+> | closest-side | farthest-side"},
	{"shape", `inset( <length-percentage> {1,4} <rounding> ? ) | rect( <offset> {4,4} <rounding> ? ) |
		xywh( <length-percentage> {4,4} <rounding> ? ) | circle( <radius> ? [ at <position> ] ? ) |
		ellipse( [ <radius> {2,2} ] ? [ at <position> ] ? ) | path( [ [ nonzero | evenodd ] , ] ? <string> ) |
		polygon( [ [ nonzero | evenodd ] , ] ? [ <length-percentage> {2,2} ] # )`},

	{"filters", `none | [ blur( <length+> ? ) | hue-rotate( <angle> ? ) | drop-shadow( <text-shadow> ) |
		brightness( <amount> ? ) | contrast( <amount> ? ) | grayscale( <amount> ? ) | invert( <amount> ? ) |
		opacity( <amount> ? ) | saturate( <amount> ? ) | sepia( <amount> ? ) ] +`},
	{"transform", `translate( <length-percentage> {1,2}, ) | translateX( <length-percentage> ) |
		translateY( <length-percentage> ) | translateZ( <length> ) | translate3d( <length-percentage> {2,2}, , <length> ) |
		scale( <factor> {1,2}, ) | scaleX( <factor> ) | scaleY( <factor> ) | scaleZ( <factor> ) | scale3d( <factor> {3,3}, ) |
		rotate( <angle> ) | rotateX( <angle> ) | rotateY( <angle> ) | rotateZ( <angle> ) | rotate3d( <number> {3,3}, , <angle> ) |
		skew( <angle> {1,2}, ) | skewX( <angle> ) | skewY( <angle> ) | perspective( <length+> ) |
		matrix( <number> {6,6}, ) | matrix3d( [ <number> {4,4}, ] {4,4}, )`},

	{"content", `<string> | <image> | attr( <name> ) | counter( <name> [ , <name> ] ? ) |
		counters( <name> , <string> [ , <name> ] ? ) | open-quote | close-quote | no-open-quote | no-close-quote`},
	{"cursor", `auto | default | none | context-menu | help | pointer | progress | wait | cell | crosshair | text |
		vertical-text | alias | copy | move | no-drop | not-allowed | grab | grabbing | all-scroll | zoom-in | zoom-out |
		col-resize | row-resize | n-resize | e-resize | s-resize | w-resize | ne-resize | nw-resize | se-resize |
		sw-resize | ew-resize | ns-resize | nesw-resize | nwse-resize`},
	{"easing", `ease | linear | ease-in | ease-out | ease-in-out | step-start | step-end |
		cubic-bezier( <number+> , <number> , <number+> , <number> ) | linear( [ <number> && <percentage> {0,2} ] # ) |
		steps( <count> [ , [ jump-start | jump-end | jump-none | jump-both | start | end ] ] ? )`},
}
