package project

import (
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/hashicorp/go-envparse"

	"github.com/frameloop/frameloop/internal/view/words"
)

// longestValue keeps variables that each repeat the one before from filling the memory.
const longestValue = 1 << 20

var reference = regexp.MustCompile(`\\\$|\$\{[A-Za-z_]\w*\}|\$[A-Za-z_]\w*`)

// Env returns the variables that .env files give to import.meta.env. This machine's own are never read.
func (p *Project) Env() map[string]string {
	if p.env != nil {
		return p.env
	}
	written := map[string]string{}
	for _, name := range []string{".env", ".env.local", ".env." + Mode, ".env." + Mode + ".local"} {
		text, err := p.Text(name)
		if err != nil {
			continue
		}
		read, err := envparse.Parse(strings.NewReader(text))
		if err != nil {
			p.Broken(name, words.Say("app.bad-env")) // the library's error quotes the file, which may hold secrets
			continue
		}
		maps.Copy(written, read)
	}
	p.env = p.expanded(written)
	maps.DeleteFunc(p.env, func(name, _ string) bool { return !strings.HasPrefix(name, "VITE_") })
	return p.env
}

// expanded fills in the variables' references to each other. One that is unknown, or in a cycle, is empty.
func (p *Project) expanded(written map[string]string) map[string]string {
	values := map[string]string{}
	var valueOf func(name string) string
	valueOf = func(name string) string {
		text, known := written[name]
		if _, done := values[name]; done || !known {
			return values[name]
		}
		values[name] = ""
		size := 0
		values[name] = reference.ReplaceAllStringFunc(text, func(found string) string {
			if found == `\$` {
				return "$"
			}
			value := valueOf(strings.Trim(found, "${}"))
			if size += len(value); size > longestValue {
				p.Broken(".env", words.Say("app.bad-env"))
				return ""
			}
			return value
		})
		return values[name]
	}
	for _, name := range slices.Sorted(maps.Keys(written)) {
		valueOf(name)
	}
	return values
}
