package words

import (
	"fmt"
	"go/ast"
	goparser "go/parser"
	"go/token"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/BurntSushi/toml"
	"github.com/nicksnyder/go-i18n/v2/i18n"
)

const moduleRoot = "../../.."

var (
	placeholder = regexp.MustCompile(`\{\{(?:capital )?\.(\w+)\}\}`)
	idShape     = regexp.MustCompile(`^([a-z]+)(\.[a-z][a-z0-9-]*)+$`)
)

// placesIn returns the sorted names of the arguments that each text of a language uses.
func placesIn(t *testing.T, l Language) map[string][]string {
	t.Helper()
	places := map[string][]string{}
	names, _ := fs.Glob(catalogue, "catalogue/*."+string(l)+".toml")
	for _, name := range names {
		data, _ := catalogue.ReadFile(name)
		file, err := i18n.ParseMessageFileBytes(data, name, map[string]i18n.UnmarshalFunc{"toml": toml.Unmarshal})
		if err != nil {
			t.Fatalf("%s: %v", name, err)
		}
		for _, m := range file.Messages {
			if area := idShape.FindStringSubmatch(m.ID); area == nil || !strings.HasPrefix(name, "catalogue/"+area[1]+".") {
				t.Errorf("%s has the ID %q, which is not of the form AREA.NAME for that file", name, m.ID)
			}
			text := m.One + m.Other
			if m.Other == "" || strings.Contains(placeholder.ReplaceAllString(text, ""), "{{") {
				t.Errorf("%s: %s is empty, or has a place that is neither {{.name}} nor {{capital .name}}", name, m.ID)
			}
			var used []string
			for _, match := range placeholder.FindAllStringSubmatch(text, -1) {
				used = append(used, match[1])
			}
			places[m.ID] = slices.Compact(slices.Sorted(slices.Values(used)))
		}
	}
	return places
}

func TestEveryLanguageHasEveryTextWithTheSameFacts(t *testing.T) {
	english := placesIn(t, English)
	for _, l := range Languages() {
		places := placesIn(t, l)
		for id := range places {
			if _, ok := english[id]; !ok {
				t.Errorf("%s is in %s, and not in English", id, l)
			}
		}
		for id, want := range english {
			if got, ok := places[id]; !ok {
				t.Errorf("%s is missing in %s (catalogue/words.%s.toml has the terms to use)", id, l, l)
			} else if !slices.Equal(got, want) {
				t.Errorf("%s uses %v in %s, and %v in English", id, got, l, want)
			}
		}
	}
}

func eachSourceFile(t *testing.T, visit func(*token.FileSet, *ast.File)) {
	t.Helper()
	set := token.NewFileSet()
	err := filepath.WalkDir(moduleRoot, func(path string, entry fs.DirEntry, err error) error {
		if err == nil && entry.IsDir() && slices.Contains([]string{".git", "node_modules", "testdata"}, entry.Name()) {
			return fs.SkipDir
		}
		if err != nil || !strings.HasSuffix(path, ".go") || strings.HasSuffix(path, "_test.go") {
			return err
		}
		file, err := goparser.ParseFile(set, path, nil, goparser.SkipObjectResolution)
		if err == nil {
			visit(set, file)
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
}

func literal(node ast.Node) string {
	if l, ok := node.(*ast.BasicLit); ok && l.Kind == token.STRING {
		text, _ := strconv.Unquote(l.Value)
		return text
	}
	return ""
}

// chain reads Say("id").Text("a", …).Count(…) as "id" and its arguments' names.
func chain(node ast.Node) (id string, args []string) {
	call, ok := node.(*ast.CallExpr)
	if !ok || len(call.Args) == 0 {
		return "", nil
	}
	switch callee := call.Fun.(type) {
	case *ast.Ident:
		if callee.Name == "Say" {
			return literal(call.Args[0]), nil
		}
	case *ast.SelectorExpr:
		switch id, args = chain(callee.X); callee.Sel.Name {
		case "Say":
			return literal(call.Args[0]), nil
		case "Count":
			return id, append(args, countArg)
		case "Text", "Int", "Time", "Phrase":
			return id, append(args, literal(call.Args[0]))
		}
	}
	return "", nil
}

func TestTheCodeAndTheCatalogueAgree(t *testing.T) {
	places := placesIn(t, English)
	unused := maps.Clone(places)
	eachSourceFile(t, func(set *token.FileSet, file *ast.File) {
		checked := map[token.Pos]bool{}
		ast.Inspect(file, func(node ast.Node) bool {
			delete(unused, literal(node))
			id, args := chain(node)
			if id == "" || checked[node.Pos()] { // the longest chain comes first
				return true
			}
			checked[node.Pos()] = true
			wanted, ok := places[id]
			if !ok {
				t.Errorf("%s: %s is not in the catalogue", set.Position(node.Pos()), id)
			}
			for _, name := range wanted {
				if !slices.Contains(args, name) {
					t.Errorf("%s: %s lacks the argument %s", set.Position(node.Pos()), id, name)
				}
			}
			return true
		})
	})
	scripts, _ := filepath.Glob(moduleRoot + "/web/site/*.ts")
	for _, name := range scripts {
		script, _ := os.ReadFile(name)
		maps.DeleteFunc(unused, func(id string, _ []string) bool { return strings.Contains(string(script), strconv.Quote(id)) })
	}
	for id := range unused {
		t.Errorf("%s is in the catalogue, and no code names it", id)
	}
}

func TestUsersTextStaysText(t *testing.T) {
	const text = "{{.text}} %d <b>"
	if got := Verbatim(text).Then(Message{}).Then(Verbatim("Next.")).String(); got != text+" Next." {
		t.Errorf("got %q", got)
	}
}

func TestPhrasesMakeAList(t *testing.T) {
	if got := Say("words.verbatim").Phrase("text", Verbatim("a"), Verbatim("b")).String(); got != "a, b" {
		t.Errorf("got %q", got)
	}
}

func TestAnErrorKeepsItsMessage(t *testing.T) {
	err := Say("words.list-separator").Err()
	if got := Of(err).ID; got != "words.list-separator" {
		t.Errorf("the error's message is %q", got)
	}
	if got := Of(fmt.Errorf("outer%w", err)).String(); got != "outer, " {
		t.Errorf("a wrapped error says %q", got)
	}
}

func TestOnlyAnArticleGetsACapital(t *testing.T) {
	for phrase, want := range map[string]string{"the timer": "The timer", "an event": "An event", "a": "a", "then callback": "then callback"} {
		if got := capital(phrase); got != want {
			t.Errorf("capital(%q) = %q, want %q", phrase, got, want)
		}
	}
}

func TestAMissingTextOrFactShowsItsID(t *testing.T) {
	for _, m := range []Message{Say("words.nothing"), Say("nowhere.nothing"), Say("words.verbatim")} {
		if got := m.String(); !strings.HasPrefix(got, m.ID+" (") {
			t.Errorf("%s gives %q", m.ID, got)
		}
	}
}

func BenchmarkSentence(b *testing.B) {
	m := Verbatim("One.").Then(Verbatim("Two."))
	for b.Loop() {
		_ = m.String()
	}
}
