package session

import (
	"io/fs"
	"maps"
	"path"
	"slices"
	"strconv"
	"strings"
	"testing/fstest"

	"github.com/frameloop/frameloop/internal/base/files"
	"github.com/frameloop/frameloop/internal/guard/watchdog"
	"github.com/frameloop/frameloop/internal/run/check"
	"github.com/frameloop/frameloop/internal/run/explore"
	"github.com/frameloop/frameloop/internal/run/program"
	"github.com/frameloop/frameloop/internal/view/words"
)

// A Session holds the programs that a client has opened. The zero value works. It is for one goroutine at a time.
type Session struct {
	// Guard, if set, is given a program's limits before each request about it.
	Guard func(watchdog.Limits)
	// Next, if set, returns the request that is waiting its turn, or nil.
	Next func() *Request
	// Counted, if set, is given a program's count of events at each of them.
	Counted func(events int)

	runs     map[int]*run
	searches map[int]*search
}

// Handle carries out a request, and returns when it has sent the last reply. Calls of send never
// overlap, but may come from other goroutines. It must not keep a reply's slice of Events.
func (s *Session) Handle(r Request, send func(Reply)) {
	partial := func(reply Reply) {
		reply.ID, reply.More = r.ID, true
		send(reply)
	}
	reply, err := s.answer(r, partial)
	reply.ID, reply.Error = r.ID, FailureOf(err, r.Lang)
	send(reply)
}

// Close ends every program.
func (s *Session) Close() {
	for _, run := range s.runs {
		run.close()
	}
	s.runs, s.searches = nil, nil
}

func (s *Session) answer(r Request, partial func(Reply)) (Reply, error) {
	switch {
	case r.malformed != nil && (r.Version == Version || r.Version == 0):
		return Reply{}, r.malformed
	case r.Version != Version:
		return Reply{}, words.Say("session.version").Int("given", r.Version).Int("spoken", Version).Err()
	}
	type operation func(Request, func(Reply)) (Reply, error)
	operate, err := choose("op", r.Op, map[Op]operation{
		Open: s.open, Close: s.close, Explore: s.explore, Check: s.check,
		Call: s.onRun((*run).call), Linger: s.onRun((*run).linger), Seek: s.onTrial((*run).seek), Finish: s.onTrial((*run).endTest),
		Route: s.onTrial((*run).addRoute), Answer: s.onTrial((*run).unasked), Orders: s.orders,
		Examples: examples, Read: read, Predict: s.predict, Races: s.races, Report: s.report,
		Input: s.onRun((*run).input), Advance: s.onRun((*run).advance), Evaluate: s.onRun((*run).evaluate),
		Query: s.onRun((*run).query), View: s.onRun((*run).view),
		Source: s.onRun((*run).source), Paint: s.onRun((*run).paint), Learn: s.onRun((*run).learn), Halt: s.onRun((*run).halt),
	})
	if err != nil {
		return Reply{}, err
	}
	return operate(r, partial)
}

// choose looks up the value of a request's field among those that it may have.
func choose[K ~string, V any](field string, given K, choices map[K]V) (V, error) {
	chosen, ok := choices[given]
	if ok {
		return chosen, nil
	}
	var names []string
	for _, name := range slices.Sorted(maps.Keys(choices)) {
		names = append(names, string(name))
	}
	return chosen, words.Say("session.unknown").Text("field", field).Text("given", strconv.Quote(string(given))).Text("choices", strings.Join(names, ", ")).Err()
}

func (s *Session) open(r Request, partial func(Reply)) (Reply, error) {
	if s.runs[r.ID] != nil {
		return Reply{}, words.Say("session.already-open").Int("program", r.ID).Err()
	}
	config, err := s.configOf(r)
	if err != nil {
		return Reply{}, err
	}
	t, err := s.newTrial(r, &config)
	if err != nil {
		return Reply{}, err
	}
	opened, err := start(r, config, t, partial, s.Next)
	if err != nil {
		return Reply{}, err
	}
	if s.runs == nil {
		s.runs = map[int]*run{}
	}
	s.runs[r.ID], opened.counted = opened, s.Counted
	return Reply{Status: opened.status()}, nil
}

func (s *Session) close(r Request, _ func(Reply)) (Reply, error) {
	if s.searches[r.Program] != nil {
		delete(s.searches, r.Program)
		return Reply{}, nil
	}
	closing, err := s.find(r)
	if err == nil {
		delete(s.runs, r.Program)
		closing.close()
	}
	return Reply{}, err
}

func (s *Session) find(r Request) (*run, error) {
	if found := s.runs[r.Program]; found != nil {
		return found, nil
	}
	return nil, words.Say("session.not-open").Int("program", r.Program).Err()
}

// onRun makes an operation of a method of the program that a request names.
func (s *Session) onRun(method func(*run, Request) (Reply, error)) func(Request, func(Reply)) (Reply, error) {
	return func(r Request, partial func(Reply)) (Reply, error) {
		found, err := s.find(r)
		if err != nil {
			return Reply{}, err
		}
		s.guard(found.limits)
		found.partial = partial
		reply, err := found.attend(r, method)
		reply.Status, reply.LeftOut = found.status(), found.changedGaps()
		return reply, err
	}
}

func (s *Session) explore(r Request, partial func(Reply)) (Reply, error) {
	if r.Search == nil {
		r.Search = &Search{}
	}
	config, err := s.configOf(r)
	if err != nil {
		return Reply{}, err
	}
	sent := 0
	result, err := explore.Orders(config, explore.Options(*r.Search), func(sofar explore.Result) {
		for ; sent < len(sofar.Orders); sent++ {
			partial(Reply{Found: &sofar.Orders[sent]})
		}
	})
	if err != nil {
		return Reply{}, err
	}
	return Reply{Explored: &result}, nil
}

func (s *Session) check(r Request, partial func(Reply)) (Reply, error) {
	config, err := s.configOf(r)
	if err != nil {
		return Reply{}, err
	}
	if r.Watch != "" {
		defer files.Watch(r.Watch, func() { partial(Reply{Reading: true}) })()
	}
	job := check.Job{Config: config, Budgets: check.Budgets(r.Budgets), AllOrders: (*explore.Options)(r.Search)}
	return Reply{Report: new(job.Run())}, nil
}

// configOf returns what a request is to run, and puts its limits in force.
func (s *Session) configOf(r Request) (config program.Config, err error) {
	switch {
	case r.Config == nil:
		return config, words.Say("session.needs").Text("op", string(r.Op)).Text("field", "config").Err()
	case r.Search != nil && r.Config.Schedule != "":
		return config, words.Say("session.scheduled").Err()
	}
	if config = r.Config.Config; r.Config.Files != nil || r.Config.Bytes != nil {
		config.FS, err = r.Config.memory()
	}
	s.guard(config.Watchdog)
	return config, err
}

func (s *Session) guard(limits watchdog.Limits) {
	if s.Guard != nil {
		s.Guard(limits)
	}
}

func (c *Config) memory() (fs.FS, error) {
	all := map[string][]byte{}
	maps.Copy(all, c.Bytes)
	for name, text := range c.Files {
		all[name] = []byte(text)
	}
	held := fstest.MapFS{}
	for _, name := range slices.Sorted(maps.Keys(all)) {
		clean := path.Join(".", name)
		if !fs.ValidPath(clean) || clean == "." {
			return nil, words.Say("session.bad-path").Text("path", strconv.Quote(name)).Err()
		}
		held[clean] = &fstest.MapFile{Data: all[name]}
	}
	return held, nil
}
