package node_test

import (
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/frameloop/frameloop/node"
	"github.com/frameloop/frameloop/route"
	"github.com/frameloop/frameloop/trace"
)

// hashes prints when each of five hashes of 96 ms ends, in those units.
const hashes = `const ends = [];
for (let i = 0; i < 5; i++) require('crypto').pbkdf2('a', 'b', 200000, 64, 'sha512', () => ends.push(Math.round(performance.now() / 96)));
process.on('exit', () => console.log(ends.join('')));`

func TestThePoolHasTheSizeThatIsNamed(t *testing.T) {
	for size, want := range map[string]string{"4": "11112", "2": "11223", "5": "11111", "99999": "11111", "0": "12345", "many": "12345"} {
		if r := run(t, hashes, node.Options{Env: map[string]string{"UV_THREADPOOL_SIZE": size}}); r.err != nil || r.stdout.String() != want+"\n" {
			t.Errorf("a pool of %s: error %v, output %q", size, r.err, r.stdout.String())
		}
	}
	if r := run(t, hashes, node.Options{CPUSlowdown: 2}); r.stdout.String() != "22224\n" {
		t.Errorf("a slower machine printed %q", r.stdout.String())
	}
}

func TestAFullPoolIsAFinding(t *testing.T) {
	for script, want := range map[string]bool{
		hashes: true,
		"process.env.UV_THREADPOOL_SIZE = 5;" + hashes:                   false,
		"for (let i = 0; i < 99; i++) require('fs').stat('.', () => {})": false,
	} {
		_, findings := serve(t, script)
		if slices.ContainsFunc(findings, func(f trace.Finding) bool { return f.Kind == trace.PoolFull && f.Pos.Line == 2 }) != want {
			t.Errorf("%s\nfindings: %v", script, findings)
		}
	}
}

func TestLookupsLeaveHalfOfThePoolFree(t *testing.T) {
	r := run(t, `
		const { lookup } = require('dns');
		const say = (what) => console.log(what, Math.round(performance.now() / 50));
		for (let i = 0; i < 4; i++) lookup('api.test', (error, address) => say(address));
		lookup('other.test', (error) => say(error.code));
		require('fs').stat('.', () => say('stat'));`,
		node.Options{Latency: 50e6, Routes: []route.Route{{URL: "https://api.test/users"}}})
	const want = "stat 0\n192.0.2.1 1\n192.0.2.1 1\n192.0.2.1 2\n192.0.2.1 2\nENOTFOUND 3\n"
	if gaps := r.Gaps(); r.stdout.String() != want || len(gaps) != 1 || gaps[0].Subject != "https://other.test/" {
		t.Errorf("gaps %v, output:\n%s%s", gaps, r.stdout.String(), r.stderr.String())
	}
}

func TestRandomBytesFollowTheSeed(t *testing.T) {
	id := func(seed uint64) string {
		return run(t, "console.log(crypto.randomUUID())", node.Options{Seed: seed}).stdout.String()
	}
	if first, again, other := id(1), id(1), id(2); first != again || first == other {
		t.Errorf("got %q, %q and %q", first, again, other)
	}
}

func TestAFileThatIsNotUTF8GetsOneHint(t *testing.T) {
	disk := fstest.MapFS{"gbk.txt": {Data: []byte("a\n\xd6\xd0")}, "good.txt": {Data: []byte("\uFFFD")}}
	for script, want := range map[string]int{
		"fs.readFile('gbk.txt', 'utf8', () => fs.readFileSync('gbk.txt', 'utf8'))": 1,
		"fs.promises.readFile('gbk.txt', { encoding: 'utf-8' })":                   1,
		"fs.readFileSync('gbk.txt'); fs.readFileSync('gbk.txt', 'latin1')":         0,
		"fs.readFileSync('good.txt', 'utf8')":                                      0,
	} {
		r := run(t, "const fs = require('fs');"+script, node.Options{FS: disk, Root: "."})
		if hints := r.stderr.String(); r.ExitCode() != 0 || strings.Count(hints, "gbk.txt:2 has bytes") != want || want == 0 && hints != "" {
			t.Errorf("%s\nsaid %q", script, hints)
		}
	}
}
