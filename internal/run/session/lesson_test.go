package session_test

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"
)

// tell sends a request, whose fields are given as JSON with a $ for each value.
func (c *client) tell(op, fields string, values ...any) reply {
	c.t.Helper()
	parts := strings.Split(fields, "$")
	for i, value := range values {
		encoded, _ := json.Marshal(value)
		parts[i] += string(encoded)
	}
	c.id++
	return c.raw(fmt.Sprintf(`{"version":1,"id":%d,"op":%q,%s}`, c.id, op, strings.Join(parts, "")))
}

// watch runs a script to its end, and returns a function that gives the view at a step.
func (c *client) watch(config map[string]any) func(step any) reply {
	c.tell("open", `"config":$,"statements":true`, config)
	program := c.id
	c.tell("advance", `"program":$,"permit":{"until":60000,"events":100000}`, program)
	c.tell("races", `"program":$`, program)
	return func(step any) reply { return c.tell("view", `"program":$,"cursor":$`, program, step) }
}

func script(host, source string) map[string]any {
	return map[string]any{"file": "a.js", "host": host, "source": "const say = (text) => () => console.log(text);\n" + source, "files": map[string]string{}}
}

func TestAWrongGuessIsToldWhy(t *testing.T) {
	for _, c := range []struct{ host, source, guess, why, step string }{
		{"browser", "say('a')(); say('b')()", "b a", `line 1 is "a", not "b". No queue`, `"a"`},
		{"browser", "setTimeout(say('b')); say('a')()", "b a", "What is running finishes first", "joins the timer queue"},
		{"browser", "setTimeout(say('b')); queueMicrotask(say('a'))", "b a", "A microtask prints", "microtask"},
		{"browser", "queueMicrotask(say('a')); queueMicrotask(say('b'))", "b a", "in one queue", "microtask"},
		{"browser", "setTimeout(say('b'), 200); setTimeout(say('a'), 100)", "b a", "still waiting", "setTimeout"},
		{"browser", "Promise.resolve().then(say('a')).then(say('a')).then(say('b'))", "a b a", `line 2 is "a", not "b". When`, "microtask"},
		{"node", "queueMicrotask(say('b')); process.nextTick(say('a'))", "b a", "empties the nextTick queue", "nextTick"},
		{"node", "queueMicrotask(() => process.nextTick(say('b'))); queueMicrotask(say('a'))", "b a", "finishes them all", "microtask"},
	} {
		client, config := connect(t), script(c.host, c.source)
		got := client.tell("predict", `"config":$,"statements":true,"guess":$`, config, strings.Fields(c.guess))
		if text := fmt.Sprint(got.get("quiz.verdict.text")); got.get("quiz.verdict.right") != false || !strings.Contains(text, c.why) {
			t.Errorf("%s: the reply is %v, without %q", c.source, got, c.why)
			continue
		}
		if said := fmt.Sprint(client.watch(config)(got.get("quiz.verdict.step")).get("view.sentence.text")); !strings.Contains(said, c.step) {
			t.Errorf("%s: the step says %q, without %q", c.source, said, c.step)
		}
	}
}

func TestAQuizGivesNothingAway(t *testing.T) {
	c := connect(t)
	lines := func(source string) string {
		return fmt.Sprint(c.tell("predict", `"config":$`, script("browser", source)).get("quiz.lines"))
	}
	if one, other := lines("for (const n of '1234') say(n)()"), lines("for (const n of '4132') say(n)()"); one != other || len(one) != len("[1 2 3 4]") {
		t.Errorf("the lines are %s and %s", one, other)
	}
	if few := lines("say(1)(); say(1)()"); few != "[]" {
		t.Errorf("one line twice gives %s", few)
	}
	if many := lines("let n = 0; setInterval(() => say(n++)())"); len(strings.Fields(many)) != 12 {
		t.Errorf("endless output gives %s", many)
	}
	if got := c.tell("predict", `"config":$,"guess":["1","3"]`, script("browser", "say(1)(); say(2)()")); got.get("error") == nil {
		t.Errorf("a guess with a strange line gets %v", got)
	}
}

func TestEitherOrderOfARaceIsRight(t *testing.T) {
	c, config := connect(t), script("node", "setImmediate(say('a')); setTimeout(say('b'))")
	usual := c.tell("predict", `"config":$,"guess":["a","b"]`, config)
	other := c.tell("predict", `"config":$,"guess":["b","a"]`, config)
	if usual.get("quiz.verdict.right") != true || usual.get("quiz.verdict.schedule") != nil || other.get("quiz.verdict.right") != true {
		t.Fatalf("the verdicts are %v and %v", usual, other)
	}
	view := c.watch(config)
	end := view(1e6)
	if got := end.get("view.orders.rows.1.schedule"); got != other.get("quiz.verdict.schedule") || end.get("view.orders.rows.0.playing") != true {
		t.Errorf("the orders are %v", end.get("view.orders"))
	}
	if marked := view(end.get("view.orders.rows.1.step")); !strings.Contains(fmt.Sprint(marked.get("view.sentence.race")), `"b"`) || marked.get("view.console.total") != 0.0 {
		t.Errorf("where the orders part, the sentence is %v", marked.get("view.sentence"))
	}
	config["schedule"] = other.get("quiz.verdict.schedule")
	if end := c.watch(config)(1e6); end.get("view.console.rows.0.text") != "b" || end.get("view.orders.rows.1.playing") != true {
		t.Errorf("the other order gives %v", end.get("view.orders"))
	}
}

func TestAGuessIsNotBlamedForARace(t *testing.T) {
	config := script("node", "setImmediate(say('a')); setTimeout(say('b')); setTimeout(() => { say('c')(); say('d')() }, 500)")
	got := connect(t).tell("predict", `"config":$,"guess":["b","a","d","c"]`, config)
	if got.get("quiz.verdict.right") != false || got.get("quiz.verdict.agreed") != 2.0 || got.get("quiz.verdict.schedule") == nil {
		t.Errorf("the verdict is %v", got)
	}
}

func TestAScriptSkipsTheEmptyDocument(t *testing.T) {
	steps := func(source string) (said string, page any) {
		view := connect(t).watch(script("browser", source))
		at := view(0)
		for at.get("view.steps.moves.0.found") == true {
			at = view(at.get("view.steps.moves.0.forward"))
			said += fmt.Sprintln(at.get("view.sentence.tag"), at.get("view.sentence.text"))
		}
		return said, at.get("view.places.2.needed")
	}
	if said, page := steps("setTimeout(say('a'), 100)"); strings.Count(said, "\n") > 14 || strings.Contains(said, "frame") || page != false {
		t.Errorf("the page is needed: %v. The steps are\n%s", page, said)
	}
	if said, page := steps("setTimeout(() => document.body.append('a'), 100)"); !strings.Contains(said, "frame") || page != true {
		t.Errorf("the page is needed: %v. The steps are\n%s", page, said)
	}
	if said, _ := steps("addEventListener('load', say('a'))"); !strings.Contains(said, "fires load") {
		t.Errorf("the steps are\n%s", said)
	}
}

func TestAViewListsGapsThatHadNoHint(t *testing.T) {
	view := connect(t).watch(map[string]any{"file": "a.html", "files": map[string]string{
		"a.html": `<script>fetch('missing.json')</script><script type="text/babel">f()</script>`,
	}})
	end := view(1e6)
	if end.get("view.gaps.rows.1.kind") != "ignored-script" || end.number("view.gaps.rows.1.step") != -1 || end.number("view.gaps.rows.0.step") < 0 {
		t.Errorf("the gaps are %v", end.get("view.gaps"))
	}
}

func TestReadAndReport(t *testing.T) {
	c := connect(t)
	got := c.tell("read", `"text":{"name":"a.html","source":"// Question: Why?\nsetImmediate(f)"}`)
	if got.get("read.file") != "a.js" || got.get("read.offer.host") != "node" || got.get("read.lesson.question") != "Why?" {
		t.Errorf("read gives %v", got)
	}
	first := c.tell("examples", `"lang":"zh"`)
	if got := c.tell("read", `"text":$,"lang":"zh"`, first.get("examples.0.text")); got.get("read.lesson.title") != "调用栈" || got.get("read.lesson.held") != true {
		t.Errorf("the first example is read as %v", got)
	}
	if page := fmt.Sprint(c.tell("report", `"config":$`, script("node", "say(6 * 7)()")).get("text")); !strings.Contains(page, "<pre>42\n") {
		t.Errorf("the report is %.300s", page)
	}
}
