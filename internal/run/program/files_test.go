package program

import (
	"errors"
	"io/fs"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/frameloop/frameloop/limit"
	"github.com/frameloop/frameloop/setup"
)

func memory(texts map[string]string) fs.FS {
	held := fstest.MapFS{}
	for name, text := range texts {
		held[name] = &fstest.MapFile{Data: []byte(text)}
	}
	return held
}

func printed(config Config) (stdout, stderr string, err error) {
	var out, errOut strings.Builder
	_, err = Run(config, Output{Stdout: &out, Stderr: &errOut})
	return out.String(), errOut.String(), err
}

func TestAProgramRunsFromMemory(t *testing.T) {
	held := memory(map[string]string{
		"site/index.html": `<script type=module>
			import word from './lib/word.mjs';
			console.log(word, await (await fetch('https://api.example/user')).text());
			for (const url of ['../user.txt', '%2e%2e%2fuser.txt', 'files_test.go']) console.log(await fetch(url).then(r => r.ok, () => false));
		</script>`,
		"site/main.js": `const fs = require('fs');
			console.log(require('./lib/word.mjs').default, fs.readdirSync('.').join(), fs.existsSync('../user.txt'))`,
		"site/lib/word.mjs": "export default 'hello'",
		"user.txt":          "mocked",
	})
	const page = "hello mocked\nfalse\nfalse\nfalse\n"
	for _, c := range []struct {
		file, root string
		host       Host
		want       string
	}{
		{"site/index.html", "", Browser, page},
		{"./site/index.html", "site/", Browser, page},
		{"/site/index.html", "/site", Browser, page},
		{"site/main.js", "", Node, "hello index.html,lib,main.js false\n"},
	} {
		options := setup.Options{FS: held, Root: c.root, Mocks: map[string]string{"https://api.example/user": "user.txt"}}
		if got, problems, err := printed(Config{File: c.file, Host: c.host, Options: options}); got != c.want || err != nil {
			t.Errorf("%s in %q printed %q and %q, with the error %v", c.file, c.root, got, problems, err)
		}
	}
}

func TestMemoryHidesTheMachine(t *testing.T) {
	t.Chdir("../../../examples")
	held := memory(map[string]string{"a.js": "", "big.js": "// eleven b"})
	for want, config := range map[string]Config{
		"cannot read b.js: no such file or directory":                         {File: "b.js"},
		"the root a.js is not a folder":                                       {File: "a.js", Options: setup.Options{Root: "a.js"}},
		"the mock for /x: cannot read examples.go: no such file or directory": {File: "a.js", Options: setup.Options{Mocks: map[string]string{"/x": "examples.go"}}},
	} {
		config.FS = held
		if _, _, err := printed(config); err == nil || err.Error() != want {
			t.Errorf("got %v, want %s", err, want)
		}
	}
	for _, config := range []Config{{File: "big.js"}, {File: "a.js", Options: setup.Options{Mocks: map[string]string{"/x": "big.js"}}}} {
		config.FS, config.Limits.FileBytes = held, 10
		_, _, err := printed(config)
		if _, stopped := errors.AsType[*limit.Error](err); !stopped {
			t.Errorf("a file over the limit gives %v", err)
		}
	}
}

func TestModulesAndBodiesAreAlwaysUTF8(t *testing.T) {
	held := memory(map[string]string{
		"wide.js": "\xff\xfe1\x00", "marked.js": "\uFEFF1",
		"text.js": `for (const url of ['wide.js', 'marked.js']) {
			const request = new XMLHttpRequest();
			request.open('GET', url, false);
			request.send();
			fetch(url).then(r => r.text()).then(text => console.log(escape(text), request.responseText));
		}`,
		"import.mjs": "await import('./marked.js'); await import('./wide.js').catch(e => console.log(e.name))",
		"require.js": "require('./marked.js'); try { require('./wide.js') } catch (e) { console.log(e.name) }",
	})
	const hint = "frameloop: wide.js:1 has bytes that are not UTF-8, which show as \uFFFD: convert the file to UTF-8\n"
	for _, c := range []struct {
		file           string
		host           Host
		stdout, stderr string
	}{
		{"text.js", Browser, "%uFFFD%uFFFD1%00 1\n1 1\n", hint},
		{"import.mjs", Browser, "SyntaxError\n", hint},
		{"import.mjs", Node, "SyntaxError\n", hint},
		{"require.js", Node, "SyntaxError\n", hint},
	} {
		stdout, stderr, err := printed(Config{File: c.file, Host: c.host, Options: setup.Options{FS: held}})
		if stdout != c.stdout || stderr != c.stderr || err != nil {
			t.Errorf("%s on %s printed %q and %q, with the error %v", c.file, c.host, stdout, stderr, err)
		}
	}
}

func TestStandardInputThatIsNotUTF8GetsAHint(t *testing.T) {
	var config Config
	if err := config.ReadStdin(strings.NewReader("\nconsole.log('caf\xe9')")); err != nil {
		t.Fatal(err)
	}
	if stdout, stderr, err := printed(config); stdout != "caf\uFFFD\n" || !strings.Contains(stderr, "stdin.js:2 has bytes") {
		t.Errorf("printed %q and %q, with the error %v", stdout, stderr, err)
	}
}
