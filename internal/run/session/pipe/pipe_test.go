package pipe

import (
	"errors"
	"math"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/frameloop/frameloop/internal/run/program"
	"github.com/frameloop/frameloop/internal/run/session"
	"github.com/frameloop/frameloop/limit"
	"github.com/frameloop/frameloop/trace"
)

func TestMain(m *testing.M) {
	ServeIfAsked()
	m.Run()
}

func connect(t testing.TB) *Client {
	c := Start("")
	t.Cleanup(func() {
		c.Stop()
		c.Wait()
	})
	return c
}

func script(source string) *session.Config {
	return &session.Config{Config: program.Config{File: "a.js", Source: source, HasSource: true}}
}

func permit(opened int, until time.Duration) session.Request {
	return session.Request{Op: session.Advance, Program: opened, Permit: &session.Permit{Until: until, Events: math.MaxInt}}
}

// await reads replies until one satisfies done.
func await(t testing.TB, c *Client, done func(session.Reply) bool) session.Reply {
	t.Helper()
	for {
		select {
		case reply, open := <-c.Replies:
			if !open {
				t.Fatal("the session ended")
			}
			if done(reply) {
				return reply
			}
		case <-time.After(time.Minute):
			t.Fatal("the session went quiet")
		}
	}
}

func ask(t testing.TB, c *Client, r session.Request) session.Reply {
	t.Helper()
	id := c.Send(r)
	return await(t, c, func(reply session.Reply) bool { return reply.ID == id && !reply.More })
}

func printed(reply session.Reply) bool {
	return slices.ContainsFunc(reply.Events, func(e trace.Event) bool { return e.Kind == trace.Console })
}

func TestOutputGetsOutOfAScriptThatHangs(t *testing.T) {
	c, config := connect(t), script(`console.log('before'); /(a+)+(?=b)\1/.test('a'.repeat(60))`)
	config.Watchdog.Busy = time.Hour
	c.Send(permit(c.Send(session.Request{Op: session.Open, Config: config, Stream: true}), session.Forever))
	await(t, c, printed)

	c.process.Kill()
	death := await(t, c, func(r session.Reply) bool { return r.Error != nil }).Error
	if _, open := <-c.Replies; open || !death.Fatal || strings.Contains(death.Text, "goroutine") {
		t.Errorf("its death is told as %+v", death)
	}
}

func TestANewPermitCutsAnEndlessOneShort(t *testing.T) {
	c := connect(t)
	p := c.Send(session.Request{Op: session.Open, Config: script("setInterval(console.log, 5)"), Stream: true})
	c.Send(permit(p, session.Forever))
	await(t, c, printed)
	if reply := ask(t, c, permit(p, 0)); reply.Error != nil || reply.Status.Idle {
		t.Errorf("the reply is %+v", reply)
	}
}

func TestARunawayLeavesAHeldProgramAlone(t *testing.T) {
	c, slow := connect(t), script("for (const n = 7n ** 30000n; ; ) /(a+)+(?=b)\\1/.test('a'.repeat(12))")
	slow.Watchdog.Busy = 100 * time.Millisecond
	held := c.Send(session.Request{Op: session.Open, Statements: true, Config: script("for (const end = Date.now() + 99; Date.now() < end;); console.log('done')")})
	c.Send(permit(held, 50*time.Millisecond))
	stopped := ask(t, c, permit(c.Send(session.Request{Op: session.Open, Config: slow}), time.Hour)).Error
	if _, limited := errors.AsType[*limit.Error](stopped); stopped == nil || !limited || stopped.Fatal {
		t.Fatalf("the runaway ended with %+v", stopped)
	}
	c.Send(permit(held, time.Second))
	if reply := ask(t, c, session.Request{Op: session.Query, Program: held, What: "console"}); len(reply.Lines) != 1 {
		t.Errorf("the reply is %+v", reply)
	}
}

func TestFillingTheMemoryEndsTheSession(t *testing.T) {
	c, hoard := connect(t), script("for (const kept = []; ; ) kept.push(new Uint8Array(1e6).fill(1))")
	hoard.Watchdog.Megabytes = 60
	failure := ask(t, c, permit(c.Send(session.Request{Op: session.Open, Config: hoard}), time.Hour)).Error
	if failure == nil || !failure.Fatal || failure.Flag != "--max-memory" {
		t.Errorf("the failure is %+v", failure)
	}
}

func TestGobKeepsZeros(t *testing.T) {
	c := connect(t)
	p := c.Send(session.Request{Op: session.Open, Config: script("console.log(1)")})
	if reply := ask(t, c, session.Request{Op: session.Advance, Program: p, By: &session.Span{}}); reply.Error != nil {
		t.Error(reply.Error)
	}
	c.Send(session.Request{Op: session.Advance, Program: p, To: "idle"})
	if reply := ask(t, c, session.Request{Op: session.View, Program: p, Cursor: &session.Place{}}); reply.View == nil || reply.View.Steps.Cursor != 0 {
		t.Errorf("the reply is %+v", reply)
	}
	zero := session.Budgets{MaxTask: new(time.Duration)}
	if reply := ask(t, c, session.Request{Op: session.Check, Config: script("1"), Budgets: zero}); reply.Report.Status != program.StatusFailed {
		t.Errorf("the report is %+v", reply.Report)
	}
}

func TestAChildThatCannotStartSaysSo(t *testing.T) {
	c := Start("no such folder")
	defer c.Stop()
	if failure := (<-c.Replies).Error; failure == nil || !failure.Fatal || !strings.Contains(failure.Text, "could not start") {
		t.Errorf("the failure is %+v", failure)
	}
}
